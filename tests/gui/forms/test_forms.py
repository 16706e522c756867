import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tcogui.gui.forms.form import Form
from tcogui.scenario.declare import Input, layout
from tcogui.scenario.keys import ABOUT_INPUTS, inputs_under
from tcogui.scenario.schema import Scenario
from tcogui.text import display
from tests.support import to_the_cent

GO_LIVE = "options.move.moves.chat.go_live"


def test_a_later_go_live_changes_the_answer_and_undo_takes_it_back(user):
    user.opens("migration")
    assert "saves $1.27M" in user.sees()
    user.types(GO_LIVE, "Sep 2027")
    assert user.value(GO_LIVE) == 9
    # Two more months on GPUs: 2 × (80 × 730 × 4 − 100 × 730 × 2).
    assert user.total("move") == to_the_cent(8_580_000 + 175_200)
    assert "saves $1.09M" in user.sees()
    user.presses("Ctrl+Z")
    assert user.field(GO_LIVE).editor.text() == "Jul 2027"
    assert user.total("move") == to_the_cent(8_580_000)
    user.presses("Ctrl+Y")
    assert user.value(GO_LIVE) == 9


def test_a_scenario_is_built_from_nothing(user):
    user.clicks("Empty scenario")
    user.types("finance.horizon_months", "12")
    user.types("finance.discount_rate", "10%")
    user.goes_to("Prices")
    user.clicks("Add")
    for field, text in (("accelerator", "H100"), ("node_chips", "8"), ("on_demand", "$4")):
        user.types_in_cell("new_offer", field, text)
        # Without a screen, the list of chips leaves the window inactive until a key is pressed.
        user.presses("Shift")
    user.goes_to("Workloads")
    user.clicks("Chip-hours, as on a bill")
    user.types("workloads.current_usage.chip_hours", "6*730")
    assert user.total("stay") == to_the_cent(8 * 730 * 4 * 12)

    user.goes_to("Options")
    user.clicks("Add")
    user.types("options.new_option.name", "Commit")
    user.clicks("Add a contract")
    contract = "options.new_option.contracts.contract"
    assert user.document.results is None
    for field, text in (("chips", "8"), ("months", "12"), ("rate", "2.5")):
        user.types(f"{contract}.{field}", text)
    assert user.total("new_option") == to_the_cent(8 * 730 * 2.5 * 12)
    assert "“Commit” saves" in user.sees()


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("finance.discount_rate", "150%", "at most 100%"),
        ("finance.horizon_months", "121", "at most 120"),
        ("finance.horizon_months", "1.5", "whole number"),
        ("workloads.chat.million_tokens", "2,49", "not a number"),
        (GO_LIVE, "soon", "not a month"),
        (GO_LIVE, "Nov 2026", "Jan 2027 or later"),
    ],
)
def test_a_bad_entry_is_explained_beside_its_field_and_changes_nothing(user, key, text, cause):
    user.opens("migration")
    before = user.document.scenario
    user.types(key, text)
    field = user.page.form.field(key)
    assert cause in field.message.text()
    assert field.message.isVisible()
    assert user.document.scenario == before
    user.presses("Escape")
    assert not field.message.isVisible()


def test_a_missing_speed_is_asked_for_at_its_field_while_the_rest_stays_usable(user):
    user.opens("migration")
    user.types("workloads.chat.speed.v6e", "")
    assert "missing" in user.field("workloads.chat.speed.v6e").message.text()
    user.types("title", "Still editable")
    assert user.value("title") == "Still editable"
    user.clicks("1 thing to fix")
    user.window.findings.list.itemActivated.emit(user.window.findings.list.item(0))
    assert user.page.form.field("workloads.chat.speed.v6e").isVisible()


def test_a_warning_appears_beside_its_field(user):
    user.opens("stranded")
    user.types("contracts.signed.chips", "81")
    assert "80 or 88" in user.field("contracts.signed.chips").message.text()


def test_passing_through_every_field_changes_nothing(user):
    user.opens("large", {"workloads.chat.growth": 0.1 + 0.2, "contracts.signed.rate": 0.0416})
    for page in ("Basics", "Workloads", "In place", "Options"):
        for field in user.goes_to(page).form.all_fields:
            field.setFocus()
            field.commit()
    assert user.document.undo_stack.count() == 0


def _declared(record, prefix=""):
    for name, slot in layout(record).items():
        key = prefix + name + ("" if slot.shape == "single" else ".*")
        if isinstance(slot.item, Input):
            yield key
        elif name not in (*ABOUT_INPUTS, "versions", "what_ifs", "budget", "actuals", "rounds"):
            yield from _declared(slot.item, f"{key}.")


def test_every_input_has_a_field_with_help(user):
    cost = {"tiers": [{"from": 0, "price": 1}], "unit_price": 1}
    rows = {
        "contracts": {
            "c": {"offer": "h100", "rate": 1, "phases": [{}], "exit_fee": 0, "lease": {"rate": 0}}
        },
        "spend_commitments": {"s": {"periods": [{}]}},
        "purchases": {"p": {"financing": {"kind": "lease"}}},
        "staff": {"s": {}},
        "costs": {"k": cost},
    }
    option = {**rows, "credits": {"c": {}}, "gates": {"g": {}}, "moves": {"chat": {"to": "b200"}}}
    option |= {"migration": {"tasks": {"t": {}}}, "exits": {"c": 9}, "sell": {"p": 9}}
    user.opens("large", {**rows, "options.stay": option, "finance.fx.EUR": 1.1})
    user.document.edit({"discounts.d": {"provider": "AWS"}, "offers.h100.rates.flex": {}}, "More")
    prices = user.goes_to("Prices")
    prices.reveal("offers.h100.input_token_price")
    prices.reveal("discounts.d")
    shown = {f"offers.x.{field}" for field in prices.model.grid.fields}
    shown |= {field.key for field in prices.discounts.form.all_fields}
    # The column's dialog edits the first two (test_rates.py), and the catalog sets the last.
    shown |= {"offers.x.rates.x.name", "offers.x.rates.x.months", "offers.x.listing"}
    # Only the chosen row has fields, and its rare terms only once they are asked for.
    in_rows = re.compile(rf"options\.stay\.(?!gates)|({'|'.join(rows)})\.")
    keys = (key for key, _, _ in inputs_under("", user.document.scenario))
    places = ["title", *filter(in_rows.match, keys)]
    for place in places + [f"workloads.{name}" for name in user.value("workloads")]:
        user.document.reveal.emit(place)
        assert all(field.declaration.help for field in user.page.form.all_fields)
        shown |= {field.key for field in user.page.form.all_fields}
    for path in ("offers.h100.path", "workloads.chat.path"):
        user.document.edit({path: [{"months": 1}, {"months": 2}, {"months": 5}]}, "More")
        user.document.reveal.emit(path)
        editor = user.form.editors[path]
        for measure in editor.grid.measures.values():
            user.picks(editor.measure, measure)
            user.picks(editor.length, "Other lengths")
            shown |= {editor.grid.key(row, 0) for row in editor.grid.rows}
        # A period is named by its dates.
        shown.add(f"{path}.0.name")
    user.document.edit({"tests.t": {}, "record.approvers.a": {}}, "More")
    for place in ("record", "profile", "tests", "options.stay.gates"):
        user.document.reveal.emit(place)
        shown |= {field.key for field in user.form.all_fields}
    user.document.edit({"sourcing.criteria.c": {}}, "More")
    for place in ("sourcing.buyer", "sourcing.criteria.c"):
        user.document.reveal.emit(place)
        shown |= {field.key for form in user.page.findChildren(Form) for field in form.all_fields}
    # Rejections are listed once there is an answer (test_decision.py).
    shown.add("record.rejections.x")
    # Nothing shows the name of these, so nothing asks for one.
    nameless = re.compile(
        r"((finance|profile|record|sourcing|discounts\.\*|.*(migration|financing|lease|moves\.\*|(tiers|phases|periods|scores)\.\*))\.)?name"
    )
    missing = [
        key
        for key in _declared(Scenario)
        if not nameless.fullmatch(key)
        and not any(re.fullmatch(key.replace("*", "[^.]+"), other) for other in shown)
    ]
    assert missing == []


def test_a_move_is_added_and_taken_away_with_its_choice(user):
    user.opens("migration")
    user.chooses("options.stay.moves.chat.to", "tpu")
    assert user.value("options.stay.moves.chat.to") == "tpu"
    user.chooses("options.stay.moves.chat.to", "Stays on gpu")
    assert user.value("options.stay.moves") == {}


def test_options_are_duplicated_renamed_and_removed(user):
    user.opens("migration")
    user.field("options.move.name")
    user.clicks("Duplicate this option")
    assert user.total("move_copy") == to_the_cent(8_580_000)
    user.types("options.move_copy.name", "Later")
    assert [user.page.items.item(i).text() for i in range(3)] == ["stay", "move", "Later"]
    user.clicks("Remove this option (Delete)")
    assert list(user.value("options")) == ["stay", "move"]


def test_rows_are_duplicated_and_removed(user):
    user.opens("owned")
    user.field(f"staff.{next(iter(user.value('staff')))}.name")
    user.clicks("Duplicate this team")
    assert user.total("sell") == to_the_cent(256_680 + 0.5 * 240_000 * 2)
    user.field(f"purchases.{next(iter(user.value('purchases')))}.name")
    user.clicks("Remove this purchase")
    assert user.value("purchases") == user.value("options.sell.sell") == {}


def test_removing_a_workload_takes_its_moves_along(user):
    user.opens("hybrid")
    user.field("workloads.train.name")
    user.clicks("Remove this workload (Delete)")
    assert user.value("options.hybrid.moves") == {}
    assert user.document.problems == []


def test_a_load_shape_is_typed_band_by_band(user):
    user.opens("idle", {"workloads.work.shape": None})
    for band, load in ((0, "2"), (1, "1.4"), (3, "0.5")):
        user.types(f"workloads.work.shape.{band}", load)
    assert user.total("stay") == to_the_cent(3_658_176)


def test_splitting_a_band_keeps_the_result(user):
    user.opens("idle")
    user.field("bands.0")
    user.clicks("Split the last band in two")
    assert user.value("bands") == (0.05, 0.25, 0.4, 0.15, 0.15)
    assert user.total("stay") == to_the_cent(3_658_176)


def test_price_tiers_are_added(user):
    cost = "options.stay.costs.egress"
    user.opens("rental", {cost: {"quantity": 100, "unit_price": 120}})
    user.field(f"{cost}.growth")
    user.clicks("Add a price tier")
    user.types(f"{cost}.tiers.1.from", "10")
    user.types(f"{cost}.tiers.1.price", "80")
    assert user.total("stay") == to_the_cent(280_320 + (10 * 120 + 90 * 80) * 12)


def test_a_source_and_a_range_are_entered_from_the_field(user):
    user.opens("migration")
    key = "workloads.chat.speed.v6e"

    def fill_in(dialog):
        for name, text in (("source", "Pilot"), ("low", "1,700"), ("high", "2k")):
            user.types_over(dialog.editors[name], text)
        user.clicks("OK", dialog)
        assert "must include the value" in dialog.message.text()
        user.types_over(dialog.editors["low"], "1,200")
        user.clicks("OK", dialog)

    field = user.field(key)
    user.in_next_dialog(fill_in)
    field.details.click()
    scenario = user.document.scenario
    assert (scenario.ranges[key].low, scenario.ranges[key].high) == (1200, 2000)
    assert scenario.sources[key].source == "Pilot"

    assert "(1,200 to 2,000)" in field.caption.text()

    user.types(key, f"{2 * user.value(key)}")
    assert "(2,400 to 4,000)" in field.caption.text()
    assert "Its range moved with it: 2,400 to 4,000" in user.sees()


def test_numbers_are_typed_and_shown_in_the_locale(user):
    display.use_locale("de_DE")
    user.opens("stranded")
    user.types("contracts.signed.rate", "2,49")
    assert user.value("contracts.signed.rate") == 2.49
    assert user.field("workloads.work.chip_hours").editor.text() == "46.720"


def test_names_stay_text(user):
    name = "<b>x</b> & =2+2"
    user.opens(
        "stranded",
        {f"{item}.name": name for item in ("workloads.work", "offers.gpu", "options.move")},
    )
    for page in ("Basics", "Workloads", "Prices", "In place", "Options", "Results"):
        user.goes_to(page)
        for label in user.window.findChildren(QLabel):
            assert "<b>x" not in label.toolTip()
            assert "<b>x" not in label.text() or label.textFormat() == Qt.TextFormat.PlainText
    assert name in user.sees()
