import pytest

from tcogui.model.results import evaluate
from tcogui.report.timeline import Piece, timeline
from tests.support import CASE_NAMES, case

ORDER = "options.sign.contracts.order"


def drawn(name, option, changes=None):
    results = evaluate(case(name, changes))
    return timeline(results, results.model.options[option])


def test_a_ramp_is_drawn_in_steps_and_its_idle_chips_beneath():
    picture = drawn("order_form", "sign")
    [bar], [lane] = picture.bars, picture.lanes
    steps = [Piece(1, 1, 0.25, free=True), Piece(2, 3, 0.25), Piece(4, 12, 0.5), Piece(13, 24)]
    assert bar.pieces == steps
    # The work is 23,360 ÷ 730 = 32 chips.
    assert lane.held.tolist() == [32] * 3 + [64] * 9 + [128] * 6
    assert lane.idle.tolist() == [0] * 3 + [32] * 9 + [96] * 6


def test_an_exit_cuts_the_bar_and_leaves_a_gap():
    picture = drawn("order_form", "sign", {f"{ORDER}.exit_fee": 500, f"{ORDER}.exit_month": 6})
    [bar], [lane] = picture.bars, picture.lanes
    assert (bar.pieces[-1], bar.cut_from) == (Piece(4, 6, 0.5), 24)
    assert bar.said[-1] == "Ended after Jun 2027, for $500"
    assert lane.beyond.tolist() == [0] * 6 + [32] * 12


def test_every_kind_of_deal_has_a_bar_and_what_is_in_place_comes_first():
    picture = drawn("munich", "tpu")
    spans = [(b.kind, b.in_place, b.pieces[0].first, b.pieces[-1].last) for b in picture.bars]
    assert spans == [
        ("Contract", True, -26, 9),
        ("Spend commitment", True, 1, 24),
        ("Migration", False, 4, 9),
        ("Contract", False, 10, 45),
        ("Credit", False, 10, 21),
        ("Credit", False, 22, 33),
        ("Spend commitment", False, 10, 45),
    ]
    # Without the H100s, AWS gets about $5.6M of the second year's $9M.
    assert picture.bars[1].pieces[1].at_risk
    assert [lane.name for lane in picture.lanes] == ["gpu", "tpu"]


@pytest.mark.parametrize("name", CASE_NAMES)
def test_the_bars_hold_as_many_chips_as_the_lanes(name):
    results = evaluate(case(name))
    for option in results.options:
        picture, sizes = timeline(results, option), {}
        for holding in option.holdings:
            phases = [phase.chips for phase in holding.phases] or [holding.size]
            sizes[holding.key] = max(map(results.number, phases))
        for month in range(1, picture.calendar.horizon + 1):
            in_bars = sum(
                sizes.get(bar.key, 0) * piece.height
                for bar in picture.bars
                for piece in bar.pieces
                if piece.first <= month <= piece.last
            )
            assert in_bars == pytest.approx(sum(lane.held[month - 1] for lane in picture.lanes))
