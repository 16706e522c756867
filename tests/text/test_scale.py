import random

import pytest

from tcogui.text.scale import scale_for


@pytest.mark.parametrize(
    ("amounts", "texts"),
    [
        ([28_000_000, 30_800_000], ["€28.0M", "€30.8M"]),
        ([8_580_000, 10_200_000], ["€8.58M", "€10.20M"]),
        ([13_270_000, 13_288_000], ["€13.27M", "€13.29M"]),
        ([13_270_000, 13_270_040], ["€13,270,000", "€13,270,040"]),
        ([0, -950, 420], ["€0", "−€950", "€420"]),
    ],
)
def test_amounts_get_the_digits_that_tell_them_apart(amounts, texts):
    assert list(map(scale_for("EUR", amounts).text, amounts)) == texts


def test_amounts_that_differ_never_read_alike():
    chance = random.Random(1)
    for _ in range(500):
        start, step = chance.randrange(10 ** chance.randint(1, 12)), 10 ** chance.randint(0, 9)
        amounts = {start + chance.randrange(3 * step) for _ in range(4)}
        assert len(set(map(scale_for("USD", amounts).text, amounts))) == len(amounts)


def test_a_chart_is_given_the_same_format():
    scale = scale_for("EUR", [6_100_000], signed=True)
    assert scale.text(6_100_000) == "+€6.10M"
    assert scale.office_format == '"+€"#,##0.00,,"M";"−€"#,##0.00,,"M";"€"0'
