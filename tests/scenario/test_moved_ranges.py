import pytest

from tcogui.scenario.editing import about, with_values
from tcogui.scenario.moved_ranges import moved_ranges
from tests.support import case

GROWTH, SPEED = "workloads.chat.growth", "workloads.chat.speed.v6e"
SHARE, GO_LIVE = "options.move.moves.chat.share", "options.move.moves.chat.go_live"


def typed_over(key, old, low, high, changes, **more):
    before = case("migration", {key: old, about("ranges", key): {"low": low, "high": high, **more}})
    return moved_ranges(before, with_values(before, changes), changes)


@pytest.mark.parametrize(
    ("key", "old", "ends", "new", "moved"),
    [
        (GROWTH, 0.4, (0, 0.8), 0.1, (-0.3, 0.5)),
        (SPEED, 1600, (800, 2400), 4000, (2000, 6000)),
        (GO_LIVE, 7, (6, 12), 10, (9, 15)),
        pytest.param(SHARE, 0.5, (0.3, 0.8), 0.9, (0.7, 1), id="as far as its bound"),
        pytest.param(
            GROWTH,
            0.4,
            (-0.4, 0.8),
            -0.6,
            (-0.8, -0.2),
            id="half way to a bound that it cannot have",
        ),
    ],
)
def test_a_range_follows_a_figure_that_is_typed_over(key, old, ends, new, moved):
    spread = typed_over(key, old, *ends, {key: new}, group="together")[key]
    assert (spread.low, spread.high, spread.group) == (*moved, "together")


def test_a_range_that_the_edit_sets_or_that_is_only_a_choice_stays():
    assert not typed_over(SPEED, 1600, 800, 2400, {SPEED: 900, about("ranges", SPEED): None})
    assert not typed_over(SPEED, 1600, 800, 2400, {SPEED: 900}, distribution="held")
