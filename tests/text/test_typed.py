import random

import pytest

from tcogui.formula import Style, Unit
from tcogui.scenario.timeline import Calendar
from tcogui.text import display
from tcogui.text.typed import editor_text, read_value

JANUARY_2027 = Calendar(2027 * 12, 36)
PLAIN, SHARE, MONTH = Unit(), Unit(Style.PERCENT), Unit(Style.MONTH)
DOLLARS, TERM = Unit(Style.PRICE, "", "USD"), Unit(Style.WHOLE, "months")


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "fr_FR", "en_IN"])
@pytest.mark.parametrize("unit", [PLAIN, SHARE, DOLLARS], ids=["plain", "share", "price"])
def test_opening_and_closing_an_editor_changes_nothing(locale, unit):
    display.use_locale(locale)
    chance = random.Random(1)
    values = [0, 0.0416, 0.07, 0.1 + 0.2, -0.3, 1000, 12_345_678.9, 1e13, 1e-30, 5e-324]
    values += [chance.random() * 10 ** chance.randint(-15, 13) for _ in range(100)]
    for value in values:
        assert read_value(editor_text(value, unit, JANUARY_2027), unit, JANUARY_2027) == value


def test_months_come_back_as_they_were():
    for month in range(-600, 601):
        assert read_value(editor_text(month, MONTH, JANUARY_2027), MONTH, JANUARY_2027) == month


@pytest.mark.parametrize(
    ("locale", "text", "unit", "expected"),
    [
        ("en_US", "$1,250.5", DOLLARS, 1250.5),
        ("en_US", "1.2m", DOLLARS, 1_200_000),
        ("en_US", "=8*730", PLAIN, 5840),
        ("en_US", "$4.20-8%", DOLLARS, 3.864),
        ("de_DE", "200 + 2,5 %", PLAIN, 205),
        ("en_US", "15", SHARE, 0.15),
        ("en_US", "−7%", SHARE, -0.07),
        ("en_US", "July 27", MONTH, 7),
        ("en_US", "2026-12", MONTH, 0),
        ("de_DE", "1.250,5", PLAIN, 1250.5),
        ("de_DE", "2,49 $", DOLLARS, 2.49),
        ("fr_FR", "1 250,5", PLAIN, 1250.5),
        ("fr_FR", "12,5\u202f%", SHARE, 0.125),
        ("en_IN", "12,34,567.5", PLAIN, 1_234_567.5),
    ],
)
def test_what_people_type(locale, text, unit, expected):
    display.use_locale(locale)
    assert read_value(text, unit, JANUARY_2027) == expected


@pytest.mark.parametrize(
    ("locale", "text", "unit", "cause"),
    [
        ("en_US", "2,49", PLAIN, "like 1,250.5"),
        ("de_DE", "2.49", PLAIN, "like 1.250,5"),
        ("de_DE", "0.125", PLAIN, "not a number"),
        ("en_US", "€4", DOLLARS, "not in USD"),
        ("en_US", "15%", DOLLARS, "percentage"),
        ("en_US", "36m", TERM, "already counted in months"),
        ("en_US", "1/0", PLAIN, "not a number"),
        ("en_US", "nan", PLAIN, "not a number"),
        ("en_US", "1e999", PLAIN, "too large"),
        ("en_US", "13/2027", MONTH, "not a month"),
    ],
)
def test_a_doubtful_entry_is_refused(locale, text, unit, cause):
    display.use_locale(locale)
    with pytest.raises(ValueError, match=cause):
        read_value(text, unit, JANUARY_2027)
