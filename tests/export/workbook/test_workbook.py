import errno
import io
import os
import re
import zipfile
from datetime import datetime
from xml.etree import ElementTree

import openpyxl
import pytest
import xlsxwriter
from openpyxl.formula.translate import Translator
from xlsxwriter.worksheet import Worksheet

import tcogui
from tcogui.export.workbook import styles, write
from tcogui.export.workbook.worksheet import QuickWorksheet
from tcogui.export.workbook.write import workbook_bytes
from tcogui.formula import Style, Unit
from tcogui.model.appendix import Appendix
from tcogui.model.results import evaluate
from tcogui.report.budget.flat import accounts_in_use
from tcogui.report.palette import option_colour
from tcogui.scenario.keys import value_at
from tcogui.scenario.validation import validated
from tests.export.spreadsheets import as_shown, cells, table
from tests.support import case, expected_report, to_the_cent

# All are in Excel 2013.
FUNCTIONS = re.compile(
    "ABS|AND|CEILING|CHOOSE|COUNT|COUNTIF|EDATE|EXP|FIXED|IF|IFERROR|INDEX|INT|IRR|ISNUMBER|"
    "_xlfn.ISFORMULA|MATCH|MAX|MIN|MOD|MONTH|OR|PV|ROUND|SUM|SUMIFS|SUMPRODUCT|YEAR"
)


@pytest.fixture
def export(tmp_path):
    def write(scenario):
        (tmp_path / "out.xlsx").write_bytes(workbook_bytes(evaluate(scenario)))
        return tmp_path / "out.xlsx"

    return write


def formulas_in(path):
    with zipfile.ZipFile(path) as archive:
        sheets = [name for name in archive.namelist() if name.startswith("xl/worksheets/sheet")]
        roots = [ElementTree.fromstring(archive.read(name)) for name in sheets]
    return [formula.text for root in roots for formula in root.iterfind(".//{*}f")]


def assert_within_excels_limits(formulas):
    for formula in formulas:
        assert len(formula) < 8192
        bare = re.sub("'[^']*'", "", formula)
        assert all(len(text) <= 255 for text in re.findall('"([^"]*)"', bare))
        bare = re.sub('"[^"]*"', "", bare)
        assert all(map(FUNCTIONS.fullmatch, re.findall(r"([A-Za-z_.]+)\(", bare)))
        if bare.count("(") > 64 or bare.count(",") >= 255:
            arguments = []
            for sign in re.findall("[(),]", bare):
                if sign == "(":
                    arguments.append(1)
                elif sign == ",":
                    arguments[-1] += 1
                else:
                    assert len(arguments) <= 64 and arguments.pop() <= 255


def test_the_large_case_is_lean_and_within_excels_limits(export):
    formulas = formulas_in(export(case("large")))
    assert 10_000 < len(formulas) <= 110_000
    assert_within_excels_limits(formulas)


@pytest.mark.parametrize(("options", "workloads", "bands"), [(20, 1, 1), (2, 50, 24)])
def test_scenarios_at_our_limits_stay_within_excels(export, options, workloads, bands):
    work = {"kind": "usage", "runs_on": "gpu", "chip_hours": 730, "speed": {"h100": 1}}
    contracts = {f"c{n}": {"offer": "gpu", "chips": 8, "rate": 2, "months": 12} for n in range(70)}
    scenario = validated(
        {
            "baseline": "o0",
            "bands": [1 / bands] * bands,
            "finance": {"start": "2027-01", "horizon_months": 1},
            "offers": {"gpu": {"accelerator": "h100", "on_demand": 4}},
            "workloads": {f"w{n}": work | {"shape": [1] * bands} for n in range(workloads)},
            "options": {
                f"o{n}": {"name": "x'" * 150, "contracts": contracts if n == 0 else {}}
                for n in range(options)
            },
        }
    )
    path = export(scenario)
    assert_within_excels_limits(formulas_in(path))
    names = openpyxl.load_workbook(path, read_only=False).sheetnames
    assert len({name.lower() for name in names}) == len(names)
    assert sum(name.startswith("x'x'") for name in names) == options
    assert max(map(len, names)) <= 31


def test_each_live_input_stands_once_with_the_files_own_number(export):
    scenario = case("hybrid")
    rows = [row for row in table(cells(export(scenario))["Inputs"], "Input") if row["Key"]]
    keys, live = [row["Key"] for row in rows], Appendix(evaluate(scenario).model).program.variables
    assert len(keys) == len(set(keys))
    assert {row["Key"]: row["Value"] for row in rows if row["Status"] == "Live"} == {
        key: value_at(scenario, key) for key in live
    }


def test_inputs_show_dates_sources_ranges_and_what_is_fixed(export):
    changes = {
        "offers.spare": {"accelerator": "b200", "on_demand": 6},
        'sources."offers.tpu.on_demand"': {"basis": "quoted", "source": "Letter 7"},
        'ranges."offers.tpu.on_demand"': {"low": 1.5, "high": 3},
    }
    path = export(case("migration", changes))
    rows = {row["Key"]: row for row in table(cells(path)["Inputs"], "Input") if row["Key"]}
    go_live, price = rows["options.move.moves.chat.go_live"], rows["offers.tpu.on_demand"]
    assert (go_live["Value"], go_live["Unit"]) == (7, datetime(2027, 7, 1))
    assert (price["Source"], price["Low"], price["High"]) == ("Quoted. Letter 7", 1.5, 3)
    assert rows["finance.horizon_months"]["Status"] == "Fixed"
    assert rows["workloads.chat.runs_on"]["Status"] == "Fixed"
    assert not any(key.startswith("offers.spare") for key in rows)


def test_typing_is_held_to_the_declared_bounds(export):
    sheet = openpyxl.load_workbook(export(case("migration")))["Inputs"]
    rules = {str(rule.sqref): rule for rule in sheet.data_validations.dataValidation}
    cell = {row[4].value: row[1].coordinate for row in sheet.iter_rows()}
    share = rules[cell["options.move.moves.chat.share"]]
    assert (share.type, share.formula1, share.formula2) == ("decimal", "0", "1")
    assert rules[cell["options.move.moves.chat.go_live"]].type == "whole"


def test_an_options_sheet_has_one_formula_across_each_row(export):
    path = export(case("migration"))
    sheet = openpyxl.load_workbook(path)["move"]
    rows = [row[3:] for row in sheet.iter_rows() if row[3].data_type == "f"]
    assert len(rows) > 20
    for first, *others in rows:
        moved = Translator(first.value, first.coordinate)
        assert [c.value for c in others] == [moved.translate_formula(c.coordinate) for c in others]
    assert [cell.value for cell in sheet[4][3:5]] == ["Signing", datetime(2027, 1, 1)]
    assert sheet.freeze_panes == "C6"
    total = next(row for row in cells(path)["move"] if row[0] == "Total cost")
    assert list(total[3:]) == to_the_cent(
        expected_report("migration")["options"]["move"]["monthly"]
    )


def test_charts_are_native_and_in_the_options_colours(export):
    with zipfile.ZipFile(export(case("migration"))) as archive:
        lines, bars = (archive.read(f"xl/charts/chart{n}.xml").decode() for n in (1, 2))
    assert "lineChart" in lines and "barChart" in bars
    assert all(option_colour(place).removeprefix("#") in lines for place in (0, 1))


@pytest.mark.parametrize(
    "text", ["=2+2", "{=1+1}", "<b>x</b> & y", "<r>x</r>", "#N/A", "https://example.com", "Inputs"]
)
def test_users_text_stays_text(export, text):
    keys = ["title", "notes", "options.move.name", "offers.tpu.name", "workloads.chat.name"]
    changes = dict.fromkeys(keys, text) | {'sources."offers.tpu.on_demand"': {"source": text}}
    workbook = openpyxl.load_workbook(export(case("migration", changes)))
    showing = [c for sheet in workbook for row in sheet.iter_rows() for c in row if c.value == text]
    assert {cell.parent.title for cell in showing} >= {"Summary", "Inputs", "Guide"}
    assert {(cell.data_type, cell.hyperlink) for cell in showing} == {("s", None)}


def test_control_characters_do_not_break_the_file(export):
    path = export(case("migration", {"title": "a\x01b", "options.move.name": "c\x00d\x1be"}))
    summary = cells(path)["Summary"]
    assert summary[0][0] == "a b"
    assert summary[3][0].startswith("“c d e” saves")


def test_an_option_with_no_costs_exports(export):
    finance = {"start": "2027-01", "horizon_months": 1}
    path = export(validated({"baseline": "a", "finance": finance, "options": {"a": {}}}))
    assert cells(path)["Summary"][3][0] == "“a” is the only option, at a cost of $0 in NPV."


@pytest.mark.parametrize(
    ("step", "code", "cause"),
    [("fsync", errno.ENOSPC, "disk is full"), ("replace", errno.EACCES, "locked by another")],
)
def test_a_failed_export_leaves_the_old_file(export, tmp_path, monkeypatch, step, code, cause):
    path = export(case("rental"))
    before = path.read_bytes()

    def fail(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(tcogui.InputError, match=cause):
        tcogui.export_workbook(case("migration"), path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_what_rounds_to_nothing_shows_no_minus(tmp_path):
    amounts = [-1e-9, -0.49, 0, 0.49, -0.5, 1234.4]
    looks = [
        styles.money("EUR"),
        styles.money("EUR", signed=True),
        styles.figure(Unit(Style.MONEY)),
        styles.money_or_none("EUR"),
    ]
    with xlsxwriter.Workbook(tmp_path / "signs.xlsx") as book:
        sheet = book.add_worksheet()
        for row, look in enumerate(looks):
            sheet.write_row(row, 0, amounts, book.add_format(look))
    assert as_shown(tmp_path / "signs.xlsx") == [
        ["–", "–", "–", "–", "-€1", "€1,234"],
        ["–", "–", "–", "–", "-€1", "+€1,234"],
        ["–", "–", "–", "–", "-1", "1,234"],
        ["€0", "€0", "€0", "€0", "-€1", "€1,234"],
    ]


def test_the_quick_worksheet_writes_the_librarys_own_bytes():
    def sheet_xml(kind, formula, text):
        with xlsxwriter.Workbook(content := io.BytesIO()) as book:
            sheet, look = book.add_worksheet("a", kind), book.add_format({"bold": True})
            for row, value in enumerate([1 / 3, -1e-20, 0.0, 1e22, "none", "#NUM!"]):
                formula(sheet, row, 'IF(A1<2,"<&>",B1)', look, value)
                sheet.write_number(row, 9, 7**-row, look)
                text(sheet, row, 30, f" {value} & <b>", look)
                sheet.write_blank(row, 5, None, book.add_format({"indent": row}))
                sheet.write_number(row, 7, row)
            sheet.set_row(3, 30)
            sheet.set_row(8, 30)
            sheet.write_comment(10, 1, "On an empty row")
        with zipfile.ZipFile(content) as archive:
            parts = (archive.read(f"xl/{n}.xml") for n in ("worksheets/sheet1", "sharedStrings"))
            return [re.sub(rb' spans="\d+:\d+"', b"", part) for part in parts]

    assert sheet_xml(
        QuickWorksheet,
        lambda sheet, row, text, look, value: sheet.put_formulas(row, 2, [text], look, [value]),
        QuickWorksheet.put_text,
    ) == sheet_xml(
        None, lambda sheet, row, *rest: sheet.write_formula(row, 2, *rest), Worksheet.write_string
    )


def test_too_many_formulas_are_refused_before_anything_is_worked_out(monkeypatch):
    monkeypatch.setattr(write, "MOST_FORMULAS", 1000)
    monkeypatch.delattr(write, "find_risks")
    with pytest.raises(tcogui.InputError, match=r"options \(2\).*months \(36\).*% fewer options"):
        workbook_bytes(evaluate(case("migration")))


def test_too_long_a_flat_table_is_refused(monkeypatch):
    what_if = {"name": "Cheap", "values": {"offers.tpu.on_demand": 1}, "exported": True}
    results = evaluate(case("migration", {"what_ifs.w": what_if}))
    monkeypatch.setattr(write, "MOST_FLAT_ROWS", 2 * 36 * len(accounts_in_use(results)))
    with pytest.raises(tcogui.InputError, match="Choose at most 0"):
        workbook_bytes(results)


@pytest.fixture(scope="module")
def munich(tmp_path_factory):
    path = tmp_path_factory.mktemp("munich") / "out.xlsx"
    path.write_bytes(workbook_bytes(evaluate(case("munich"))))
    return path


def test_summary_is_in_rank_order_and_gives_a_loser_no_payback(munich):
    expected = expected_report("munich")["options"].values()
    rows = table(cells(munich)["Summary"], "Option")[: len(expected)]
    costs = sorted(option["present_cost"] for option in expected)
    assert [row["Present cost"] for row in rows] == to_the_cent(costs)
    behind = rows[[row["Payback"] for row in rows].index(None) + 1 :]
    assert {row["Payback"] for row in behind} == {"loses money"}


def test_results_stand_in_the_same_rows_on_every_options_sheet(munich):
    sheets = [rows for rows in cells(munich).values() if len(rows) > 4 and rows[3][0] == "Line"][1:]
    for label in ("NPV of cost", "Total cost, all months", "Payback", "Cash", "Total cost"):
        assert len({[row[0] for row in rows].index(label) for rows in sheets}) == 1, label


def test_no_formula_has_a_twelfth_in_decimals_or_a_settled_condition(munich):
    leftover = re.compile(r"0\.0833|[(,][\d.]+[<=>]+[\d.]+[,)]")
    assert [formula for formula in formulas_in(munich) if leftover.search(formula)] == []


def test_sheets_are_protected_and_linked_and_defaults_are_marked(export):
    book = openpyxl.load_workbook(export(case("migration", {"options.move.name": "Bob's #1 50%"})))
    assert {sheet.title for sheet in book if not sheet.protection.sheet} == {"stay", "Bob's #1 50%"}
    assert not any(sheet.protection.password or sheet.protection.objects for sheet in book)
    rows = {row[4].value: row for row in book["Inputs"].iter_rows(min_row=5) if row[4].value}
    assert not rows["offers.gpu.on_demand"][1].protection.locked
    assert rows["finance.horizon_months"][1].protection.locked
    assert [rows[key][3].value for key in ("finance.tax_rate", "offers.gpu.on_demand")] == [
        "Default",
        None,
    ]
    links = {c.hyperlink.location for row in book["Guide"] for c in row if c.hyperlink}
    shown = (sheet.title.replace("'", "''") for sheet in book.worksheets[:-2])
    assert links == {f"'{name}'!A1" for name in shown}
