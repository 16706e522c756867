"""LibreOffice and IronCalc each work the formulas out afresh, and must agree with tcogui."""

import random
import re
from itertools import takewhile
from types import SimpleNamespace

import pytest

import tcogui
from tcogui.export.workbook.write import workbook_bytes
from tcogui.formula import Style
from tcogui.model.appendix import Appendix
from tcogui.model.results import evaluate
from tcogui.report.data import report_data
from tcogui.report.tables.registry import Output, added_to
from tcogui.scenario.checks import find_problems
from tcogui.scenario.keys import input_at, name_of, value_at
from tests.export.spreadsheets import (
    ENGINES,
    cells,
    copy_without_values,
    differences,
    recalculate,
    table,
)
from tests.export.test_risk import UNSURE
from tests.small import contract, purchase, small
from tests.support import CASE_NAMES, ROOT, case, expected_report, to_the_cent

pytestmark = pytest.mark.long

HOSTILE_NAMES = {
    "options.stay.name": "=2+2",
    "options.move.name": "<r>O'Brien's \"SORT(x)\" [a]: 50%, b/c & more!</r>",
}


# Parts of these sheets keep what was exported.
AS_OF_THE_EXPORT = ("Summary", "Decision", "Risk", "Evidence", "Inputs", "Checks", "Scenario")
# Which rows these have is settled at the export: a month of each term, and no price twice.
ROWS_AS_EXPORTED = ("Quotes", *(topic.title for topic in added_to(Output.WORKBOOK).values()))
# So that their schedules can be compared cell by cell.
KEEP_THEIR_TERMS = ("order_form", "leave_early", "loan", "embedded_lease")


def row_of(sheet, label):
    return next(row for row in sheet.iter_rows() if row[0].value == label)


def type_over(sheet, label, columns, value=1):
    def plant(workbook):
        for column in columns:
            row_of(workbook[sheet], label)[column].value = value

    return plant


def scale_one_month(label, sheet="move"):
    def plant(workbook):
        cell = row_of(workbook[sheet], label)[12]
        cell.value = f"=({cell.value[1:]})*1.001+1"

    return plant


def add_a_cent(workbook):
    cell = row_of(workbook["move"], "Compute")[12]
    cell.value += "+0.01"


OWNED = {"purchases.p": purchase(chips=80, life_months=24, kw_per_chip=1, carbon_intensity=500)}
RENEWAL = "options.renew.contracts.renewal.months"
CANNOT_COUNT = "All checks pass, but this program cannot look for formulas that were typed over."
DEARER = {"offers.gpu.on_demand": 4.1}
# Each is (case, inputs typed in, another edit, the check that must notice).
DAMAGE = {
    "wrong_formula": ("migration", {}, scale_one_month("Compute"), "move: total cost"),
    "wrong_total": ("migration", {}, scale_one_month("Total cost"), "The categories add up"),
    "wrong_hours": ("migration", {}, scale_one_month("tpu: idle hours"), "tpu: idle and busy"),
    "bands": ("burst", {"bands.0": 0.9}, None, "The load bands add up"),
    "bounds": ("migration", {"options.move.moves.chat.share": 85}, None, "Inputs that are empty"),
    "text": ("migration", {"offers.gpu.on_demand": "four"}, None, "Inputs that are empty"),
    "half_month": ("migration", {"options.move.moves.chat.go_live": 6.5}, None, "Inputs that are"),
    "fixed": ("migration", {"finance.horizon_months": 24}, None, "Grey inputs"),
    "summary_total": ("migration", {}, type_over("Summary", "move", [1]), "Summary: move"),
    "summary_formula": (
        "migration",
        DEARER,
        type_over("Summary", "stay", [2], "=1"),
        "Summary: stay",
    ),
    "npv_formula": (
        "migration",
        DEARER,
        type_over("move", "NPV of cost", [1], "=1"),
        "The discounted",
    ),
    "month_number": ("migration", DEARER, type_over("move", "Month number", [9]), "Month numbers"),
    "failed_condition": (
        "migration",
        {},
        type_over("Decision", "Reliability", [1], "Failed"),
        "Conditions",
    ),
    "late_start": (
        "migration",
        {"options.move.migration.start": 9},
        None,
        "move › Migration › Work starts: by the last go-live",
    ),
}
# Each is (case, inputs typed in, the sentence on Summary, with amounts worked by hand).
SENTENCES = {
    # 420,480 million tokens at 2,000 a second is 58,400 chip-hours: $233,600 a month at $4. With
    # $40,000 of staff, 36 months cost $9,849,600.
    "dear_tpu": (
        "migration",
        {"offers.tpu.on_demand": 9},
        "“stay” is the cheapest eligible option, at a cost of $9,849,600 in NPV: ",
    ),
}


def longest_lists():
    each = range(120)
    return small(
        {
            "finance.horizon_months": 6,
            "workloads.chat.path": [{"months": 1, "amount": 1e5 + n, "growth": 0.1} for n in each],
            "offers.gpu.path": [{"months": 1, "level": 1 + n / 500} for n in each],
            "contracts.c": contract(
                months=120,
                prepaid=0.2,
                prepaid_against="last",
                phases=[{"months": 1, "level": 1 + n / 100} for n in each],
            ),
            "spend_commitments.s": {"provider": "x", "periods": [{"months": 1, "amount": 9}] * 120},
            "options.move": None,
        }
    )


WITH_DEAL_TERMS = {
    "every_term": lambda: tcogui.load(ROOT / "tests/scenario/format_3.tco"),
    "longest_lists": longest_lists,
}


def other_inputs(name):
    """Another value for nearly every live input, months and chip counts included."""
    scenario, chance, changes = case(name), random.Random(name), {}
    live = Appendix(evaluate(scenario).model).program.variables
    proposals = [
        {key: _near(input_at(key), value_at(scenario, key), chance)}
        for key in live
        if not key.startswith("bands.")
        and not (name in KEEP_THEIR_TERMS and re.search(r"[a-z]\.months$", key))
    ]
    if "bands.1" in live:
        first, second = scenario.bands[:2]
        proposals.append({"bands.0": first / 2, "bands.1": second + first / 2})
    for proposal in proposals:
        try:
            after = tcogui.with_values(scenario, proposal)
        except tcogui.InputError:
            continue
        if not find_problems(after):
            scenario, changes = after, changes | proposal
    return changes


def _near(number, value, chance):
    if number.unit == "chips":
        return value + chance.choice([1, 4, 8])
    if number.whole:
        return value + chance.choice([-1, 1, 2, 3])
    if value == 0:
        return chance.uniform(0.01, 0.1) * (1 if number.style is Style.PERCENT else 20)
    return value * chance.uniform(0.8, 1.2 if number.allows(value * 1.2) else 1)


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """The exports, and copies of them without values. Every engine recalculates every copy."""
    folder, copies = tmp_path_factory.mktemp("workbooks"), []

    def export(name, scenario):
        (folder / f"{name}.exported.xlsx").write_bytes(workbook_bytes(evaluate(scenario)))
        return folder / f"{name}.exported.xlsx"

    def queue(name, source, inputs=None, edit=None):
        copies.append(copy_without_values(source, folder / f"{name}.xlsx", inputs, edit))

    exported = {name: export(name, case(name)) for name in CASE_NAMES}
    exported["hostile"] = export("hostile", case("migration", HOSTILE_NAMES))
    exported |= {name: export(name, make()) for name, make in WITH_DEAL_TERMS.items()}
    for name, path in exported.items():
        queue(name, path)
    changes = {name: other_inputs(name) for name in CASE_NAMES}
    for name in CASE_NAMES:
        queue(f"{name}-changed", exported[name], changes[name])
    for name, (source, inputs, edit, _) in DAMAGE.items():
        queue(name, exported[source], inputs, edit)
    for name, (source, inputs, _) in SENTENCES.items():
        queue(name, exported[source], inputs)
    queue("a_cent_out", exported["migration"], edit=add_a_cent)
    queue("two_bills", exported["migration"], DEARER, type_over("move", "Compute", [12, 13]))
    renewing = export("example", tcogui.load(ROOT / "data/examples/1_renew_or_move.tco"))
    queue("short_renewal", renewing, {RENEWAL: 12})
    unsure = export("unsure", case("migration", UNSURE))
    queue("close_call", unsure)
    queue("close_call_edited", unsure, {"offers.tpu.on_demand": 2.1})
    queue("close_call_spoilt", unsure, {"options.move.moves.chat.share": 85})
    owned = export("power", small(OWNED))
    queue("powered", owned, {"purchases.p.kw_per_chip": 2})
    queue("unpowered", owned, {"purchases.p.kw_per_chip": 0})
    return folder, copies, exported, changes


@pytest.fixture(scope="module", params=ENGINES)
def books(request, prepared):
    folder, copies, exported, changes = prepared
    done = recalculate(copies, folder, request.param)

    def compare(actual, expected, skip=()):
        found = differences(actual, expected, skip)
        if request.param != "IronCalc":
            return found
        # It holds that EXP(-50)>0 is false, which turns the search for an IRR's starting guess
        # another way at absurd rates. The IRR itself must still agree.
        # Nor can it count formulas, which the workbook then says.
        excused = r"Guess \d+|Formulas on .*|All checks pass\..*"
        return [cell for cell in found if not re.fullmatch(excused, str(cell[3]))]

    return SimpleNamespace(
        exported=exported,
        changes=changes,
        differences=compare,
        read=lambda name: cells(done[name]),
        counts_formulas=request.param != "IronCalc",
    )


def compared(sheets):
    rows = takewhile(lambda row: row.get("Standing"), table(sheets["Summary"], "Option"))
    return {row["Option"]: row for row in rows}


def sentence(sheets):
    return next(row[1] for row in sheets["Ranking"] if row and row[0] == "In a sentence")


def assert_summary_shows(sheets, name, report):
    rows = compared(sheets)
    for option_id, option in report["options"].items():
        row = rows[name_of(case(name), "options", option_id)]
        assert row["Total cost"] == to_the_cent(option["total"])
        assert row["Present cost"] == to_the_cent(option["present_cost"])
        assert (row["Standing"] == "Recommended") == (option_id == report["recommended"])


def verdict(sheets):
    return sheets["Summary"][5][0].partition(" Warnings, ")[0]


@pytest.mark.parametrize("name", CASE_NAMES)
def test_every_formula_gives_the_value_stored_from_the_engine(books, name):
    recalculated = books.read(name)
    assert books.differences(recalculated, cells(books.exported[name])) == []
    assert_summary_shows(recalculated, name, expected_report(name))
    assert verdict(recalculated) == ("All checks pass." if books.counts_formulas else CANNOT_COUNT)


@pytest.mark.parametrize("name", WITH_DEAL_TERMS)
def test_every_deal_term_is_live(books, name):
    recalculated = books.read(name)
    assert books.differences(recalculated, cells(books.exported[name])) == []
    assert verdict(recalculated) == ("All checks pass." if books.counts_formulas else CANNOT_COUNT)


@pytest.mark.parametrize("name", CASE_NAMES)
def test_inputs_changed_in_the_workbook_give_the_engines_results(books, name, tmp_path):
    changes, recalculated = books.changes[name], books.read(f"{name}-changed")
    results = evaluate(case(name, changes))
    assert len(changes) > 0.8 * len(results.model.variables)
    assert_summary_shows(recalculated, name, report_data(results))
    # A fresh export holds the engine's value for every cell, in the same place.
    (tmp_path / "fresh.xlsx").write_bytes(workbook_bytes(results))
    fresh = cells(tmp_path / "fresh.xlsx")
    assert recalculated["Summary"][3][0] == sentence(fresh)
    tables = [
        {name: [list(row.values())] for name, row in compared(sheets).items()}
        for sheets in (recalculated, fresh)
    ]
    assert differences(*tables) == []
    other_rows = [
        s for s in ROWS_AS_EXPORTED if len(fresh.get(s, ())) != len(recalculated.get(s, ()))
    ]
    assert name not in KEEP_THEIR_TERMS or set(other_rows) <= {"Quotes"}
    found = books.differences(recalculated, fresh, skip=(*AS_OF_THE_EXPORT, *other_rows))
    # A credit's description names the month of its release.
    found = [cell for cell in found if (cell[0], *cell[2:4]) != ("Quotes", 2, "Credit")]
    assert [cell for cell in found if not str(cell[3]).endswith("as of the export")] == []
    assert verdict(recalculated).startswith(
        (f"Inputs changed since the export: {len(changes)}.", "Take care: the changed inputs raise")
    )
    assert "Only partly checked" in verdict(recalculated)


def test_the_changes_include_months_and_chip_counts(prepared):
    *_, changes = prepared
    fields = {key.rpartition(".")[2] for each in changes.values() for key in each}
    assert {"go_live", "start", "months", "in_service", "chips", "node_chips"} <= fields


@pytest.mark.parametrize("name", ["wrong_formula", "a_cent_out"])
def test_a_planted_wrong_formula_is_caught(books, name):
    found = books.differences(books.read(name), cells(books.exported["migration"]))
    assert ("move", "Compute") in {(sheet, label) for sheet, _, _, label, _, _ in found}


@pytest.mark.parametrize("name", DAMAGE)
def test_the_workbooks_own_checks_notice_damage(books, name):
    sheets = books.read(name)
    failed = [row["Check"] for row in table(sheets["Checks"], "Check") if row["Result"] == "FAILS"]
    assert any(label.startswith(DAMAGE[name][3]) for label in failed), failed
    assert verdict(sheets).startswith("Do not rely on these figures.")


def test_bills_typed_over_are_noticed_after_an_input_has_changed(books):
    said = verdict(books.read("two_bills"))
    assert said.startswith("Do not rely" if books.counts_formulas else "Inputs changed since")


def test_a_renewal_cut_short_raises_its_warning_on_summary(books):
    said = verdict(books.read("short_renewal"))
    assert said.startswith("Take care: the changed inputs raise")
    assert "flatters every other option" in said


@pytest.mark.parametrize("name", SENTENCES)
def test_the_sentence_follows_the_inputs(books, name):
    assert cells(books.exported["migration"])["Summary"][3][0].startswith("“move” saves $")
    assert books.read(name)["Summary"][3][0].startswith(SENTENCES[name][2])


def test_when_the_winner_flips_all_that_names_it_follows_or_says_it_is_old(books):
    before, after = cells(books.exported["migration"]), books.read("dear_tpu")
    assert before["Summary"][6][0].startswith("Subject to 9 open conditions")
    assert after["Summary"][6][0] == "No condition was set for it, so none has been checked."
    was, now = ([row[0] for row in sheets["Decision"] if row[0]] for sheets in (before, after))
    assert was[4] == "The recommended option is the same as at the export."
    assert now[3] == after["Summary"][3][0]
    assert now[4].startswith("The recommended option has changed since the export.")
    assert now[5] == "The decision, as of the export"


def test_the_simulations_verdict_says_when_it_is_out_of_date(books):
    def under_the_headline(name):
        return books.read(name)["Summary"][4][0]

    verdict = books.read("close_call")["Summary"][3][0]
    assert verdict.startswith("It is too close to call: “move” beats")
    assert under_the_headline("close_call").startswith("As entered, “move” saves $1,269,600")
    for name in ("close_call_edited", "close_call_spoilt"):
        assert under_the_headline(name).startswith(
            f"Out of date, since this workbook has changed. At the export: {verdict}"
        )


def test_energy_is_live_and_turns_unknown_without_power(books):
    def energy(name):
        return [row[8:10] for row in books.read(name)["Summary"] if row[0] == "stay"][-1]

    # 80 chips for 24 months of 730 hours are 1,401,600 hours: at 2 kW and 500 g a kWh.
    assert energy("powered") == pytest.approx((2803.2, 1401.6))
    assert energy("unpowered") == ("unknown", "unknown")


def test_hostile_names_stay_text_and_their_sheets_still_calculate(books):
    sheets = books.read("hostile")
    assert books.differences(sheets, cells(books.exported["hostile"])) == []
    names = set(compared(sheets))
    assert names == set(HOSTILE_NAMES.values())
    assert all(f"“{name}”" in sheets["Summary"][3][0] for name in names)
