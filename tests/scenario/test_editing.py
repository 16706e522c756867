from datetime import date

import numpy as np
import pytest

import tcogui
from tcogui.scenario import editing
from tcogui.scenario.editing import about, with_values
from tcogui.scenario.files import to_text
from tests.small import MOVE, purchase, small

PRICE, GO_LIVE = "offers.gpu.on_demand", f"{MOVE}.go_live"
KNOWN = {
    about("ranges", PRICE): {"low": 3, "high": 5},
    about("ranges", GO_LIVE): {"low": 5, "high": 9},
    about("sources", GO_LIVE): {"basis": "assumed"},
}


def test_an_edit_leaves_the_original_alone_even_when_refused():
    scenario = small()
    assert with_values(scenario, {PRICE: 5}).offers["gpu"].on_demand == 5
    with pytest.raises(tcogui.InputError):
        with_values(scenario, {PRICE: 6, GO_LIVE: 0})
    assert scenario == small()


def test_none_restores_a_default():
    assert small({GO_LIVE: None}).options["move"].moves["chat"].go_live == 1


def test_numpy_numbers_are_saved_as_plain_ones():
    from_numpy = small({PRICE: np.float32(2.5), GO_LIVE: np.int64(3)})
    assert to_text(from_numpy) == to_text(small({PRICE: 2.5, GO_LIVE: 3}))


@pytest.mark.parametrize(("price", "kept"), [(5, True), (5.01, False), (None, False)])
def test_a_range_stays_while_it_holds_the_value(price, kept):
    after = with_values(small(KNOWN), {PRICE: price})
    assert (PRICE in after.ranges, GO_LIVE in after.ranges) == (kept, True)


def test_only_a_range_that_the_value_left_is_reported_as_dropped():
    before, changes = small(KNOWN), {PRICE: 9, "options.move": None}
    assert editing.dropped_ranges(before, with_values(before, changes), changes) == [PRICE]


@pytest.mark.parametrize(
    ("source", "kept"),
    [({"basis": "quoted"}, True), ({"basis": "published"}, False), ({"confirmed": False}, False)],
)
def test_a_source_that_vouches_for_one_figure_goes_with_it(source, kept):
    before = small({about("sources", PRICE): source})
    assert (PRICE in with_values(before, {PRICE: 4.5}).sources) == kept
    assert PRICE in with_values(before, {PRICE: 4}).sources
    assert PRICE in with_values(before, {PRICE: 4.5, about("sources", PRICE): source}).sources


def test_a_duplicate_takes_its_ranges_and_sources_along():
    before = small(KNOWN)
    key, changes = editing.duplicating(before, "options.move")
    after = with_values(before, changes)
    assert (key, after.options["move_copy"].name) == ("options.move_copy", "move (copy)")
    assert after.options["move_copy"].moves == before.options["move"].moves
    assert after.ranges[f"{key}.moves.chat.go_live"] == before.ranges[GO_LIVE]
    assert after.sources[f"{key}.moves.chat.go_live"] == before.sources[GO_LIVE]
    assert editing.duplicating(after, "options.move")[0] == "options.move_copy_2"


def test_removing_a_workload_removes_its_moves_and_what_is_known_of_them():
    before = small(KNOWN)
    after = with_values(before, editing.removing(before, "workloads.chat"))
    assert (after.options["move"].moves, list(after.ranges), after.sources) == ({}, [PRICE], {})


def test_removing_hardware_removes_its_sale():
    before = small({"purchases.p": purchase(), "options.move.sell.p": 6})
    assert with_values(before, editing.removing(before, "purchases.p")).options["move"].sell == {}


def test_another_kind_drops_the_figures_that_lose_their_unit():
    after = small(editing.changing_kind(small(), "chat", "usage")).workloads["chat"]
    assert (after.kind, after.million_tokens, after.speed) == ("usage", None, {})


@pytest.mark.parametrize(
    ("name", "expected"), [("Zürich GPU", "zurich_gpu"), ("東京", "item"), ("GPU", "gpu_2")]
)
def test_new_ids(name, expected):
    assert editing.new_id(name, {"gpu"}) == expected


def test_a_blank_scenario_starts_next_month_and_costs_nothing():
    blank = editing.blank_scenario(date(2026, 12, 25))
    assert blank.finance.start == "2027-01"
    assert tcogui.report(blank)["options"]["stay"]["total"] == 0
