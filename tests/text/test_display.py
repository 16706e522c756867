import pytest

from tcogui.text import display
from tcogui.text.knowledge import range_text
from tests.support import case


@pytest.mark.parametrize(
    ("locale", "money", "short", "percent"),
    [
        ("en_US", "$1,234,567.50", "$1.23M", "12.5%"),
        ("de_DE", "$1.234.567,50", "$1,23M", "12,5%"),
        ("fr_FR", "$1\u202f234\u202f567,50", "$1,23M", "12,5%"),
        ("en_IN", "$12,34,567.50", "$1.23M", "12.5%"),
        ("no such place", "$1,234,567.50", "$1.23M", "12.5%"),
    ],
)
def test_numbers_follow_the_locale(locale, money, short, percent):
    display.use_locale(locale)
    assert display.money(1_234_567.5, "USD", 2) == money
    assert display.short_money(1_234_567.5, "USD") == short
    assert display.percent(0.125, 1) == percent


@pytest.mark.parametrize(
    ("show", "arguments", "expected"),
    [
        (display.money, (2.675, "USD", 2), "$2.68"),
        (display.money, (-0.004, "USD", 2), "$0.00"),
        (display.money, (-1500, "EUR"), "−€1,500"),
        (display.money, (5, "CHF"), "CHF 5"),
        (display.short_money, (999_600, "USD"), "$1M"),
        (display.price, (0.0416, "USD"), "$0.0416"),
        (display.price, (4.1, "USD"), "$4.10"),
        (display.percent, (-0.0001,), "0%"),
    ],
)
def test_rounding_and_signs(show, arguments, expected):
    assert show(*arguments) == expected


def test_a_range_names_its_unit_once_and_one_of_a_thing_is_singular():
    key = "options.move.migration.slip_months"
    scenario = case("migration", {key: 1, f'ranges."{key}"': {"low": 0, "high": 6}})
    assert range_text(scenario, key) == "0 to 6 months"
    assert display.input_text(scenario, key) == "1 month"
