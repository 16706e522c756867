import pytest

from tcogui.analysis.simulation.result import chance_text


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (0.004, "under 1%"),
        (0.624, "62%"),
        (0.625, "62.5%"),
        (0.996, "over 99%"),
        (1, "100%"),
    ],
)
def test_a_chance_is_rounded_without_misleading(chance, shown):
    assert chance_text(chance) == shown


def test_two_rivals_always_add_up_to_a_hundred():
    for wins in range(26, 4975):
        shown = (chance_text(wins / 5000), chance_text((5000 - wins) / 5000))
        assert sum(float(text.removesuffix("%")) for text in shown) == 100, wins
