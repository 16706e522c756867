import json
import zipfile
from datetime import datetime

import openpyxl
import pytest
from openpyxl.comments import Comment

import tcogui
from tcogui.cli import main
from tcogui.importers.readback.changes import read_workbook, was_and_now
from tcogui.importers.readback.formulas import same, tokens
from tcogui.importers.readback.layout import SheetPlaces
from tcogui.importers.readback.merge import fit_of, same_decision
from tcogui.importers.tables import archives
from tcogui.scenario.editing import blank_scenario
from tests.export.spreadsheets import recalculate
from tests.importers.readback.reviewer import (
    FORMAT_1,
    GO_LIVE,
    HORIZON,
    PRICE,
    RATE,
    overwrite_compute,
    reviewed,
    value_cell,
)
from tests.support import case


@pytest.fixture
def read(tmp_path):
    return lambda inputs=None, edit=None: read_workbook(reviewed(tmp_path / "r.xlsx", inputs, edit))


def findings(review):
    return review.changes, [(c.sheet, c.cell) for c in review.overwritten], said(review)


def said(review):
    return "\n".join(map(str, review.warnings))


def rewritten(target, change):
    with zipfile.ZipFile(FORMAT_1) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return target


def test_format_1_still_reads_as_untouched():
    review = read_workbook(FORMAT_1)
    assert findings(review) == ({}, [], "")
    assert review.scenario == case("migration")


@pytest.mark.parametrize("release", ["b927a6e", "1727d44"])
def test_an_earlier_releases_workbook_reads_back_with_its_notes(tmp_path, release):
    exported = FORMAT_1.with_name(f"release_{release}.xlsx")
    untouched = read_workbook(exported)
    assert (*findings(untouched), untouched.written) == ({}, [], "", [])
    assert untouched.scenario == case("migration")
    book = openpyxl.load_workbook(exported)
    value_cell(book, PRICE).value = 4.5
    book["Summary"]["A4"].comment = Comment("Do not sign until measured", "Ana")
    overwrite_compute(book)
    book.save(tmp_path / "r.xlsx")
    review = read_workbook(tmp_path / "r.xlsx")
    assert findings(review) == ({PRICE: 4.5}, [("move", "B7")], "")
    assert [each.now for each in review.written] == ["Do not sign until measured"]


def test_neighbouring_overwritten_cells_each_show_their_own_value(tmp_path, capsys):
    def edit(book):
        book["move"]["F7"], book["move"]["G7"] = 111, 222

    main(["import", "workbook", str(reviewed(tmp_path / "r.xlsx", edit=edit))])
    text = capsys.readouterr().out
    assert "move, F7 (Compute): now 111" in text and "move, G7 (Compute): now 222" in text


def test_what_libreoffice_saves_shows_the_reviewers_edits_and_nothing_else(tmp_path):
    awkward = case(
        "migration",
        {
            PRICE: 10 / 3,
            RATE: 0.1 + 0.2 - 0.23,
            "options.move.name": "Bob's “A1” move, 2×",
            "options.stay.name": "H100",
            "title": "<r>=2+2 _x0041_</r>",
            # Far more than a cell holds, even when packed.
            **{f"offers.o{n}": {"name": f"{7**n % 10**40:x}"} for n in range(2000)},
        },
    )
    scenarios = {"awkward": awkward, "hybrid": case("hybrid"), "buy": case("buy")}
    for name, scenario in scenarios.items():
        tcogui.export_workbook(scenario, tmp_path / f"{name}.xlsx")
    reviewed(tmp_path / "edited.xlsx", {PRICE: "=4*0.9", RATE: "8%"}, overwrite_compute)
    saved = recalculate(sorted(tmp_path.glob("*.xlsx")), tmp_path)
    for name, scenario in scenarios.items():
        review = read_workbook(saved[name])
        assert findings(review) == ({}, [], ""), name
        assert (review.scenario, review.written) == (scenario, [])
    assert findings(read_workbook(saved["edited"])) == (
        {RATE: 0.08, PRICE: 3.6},
        [("move", "B7")],
        "",
    )


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        (PRICE, 4.000001, 4.000001),
        (PRICE, 0, 0),
        (PRICE, " $4.50 ", 4.5),
        (RATE, "7.5 %", 0.075),
        (GO_LIVE, "9", 9),
        (GO_LIVE, "Sep 2027", 9),
        (GO_LIVE, datetime(2028, 2, 1), 14),
        (HORIZON, 48, 48),
    ],
)
def test_a_changed_input_is_read(read, key, typed, value):
    review = read({key: typed})
    assert findings(review) == ({key: value}, [], "")
    assert review.inputs[0].live == (key != HORIZON)
    assert len(set(was_and_now(review.scenario, review.inputs[0]))) == 2


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        (PRICE, None, "cleared"),
        (PRICE, -1, "at least 0"),
        (PRICE, "4,5", "not a number"),
        (PRICE, "4,125", "decimals or for thousands"),
        (PRICE, "€4.50", "not in USD"),
        (PRICE, "10%", "is a percentage"),
        (PRICE, True, "not a number"),
        (PRICE, "#DIV/0!", "not a number"),
        (PRICE, datetime(2027, 5, 4), "a date"),
        (PRICE, "=4*0.9", "no result"),
        (RATE, "0.08", "percentage or a fraction"),
        (GO_LIVE, 7.5, "whole number"),
        ("workloads.chat.runs_on", "tpu", "fixed"),
    ],
)
def test_a_doubtful_input_is_named_and_the_others_are_still_read(read, key, typed, cause):
    review = read({key: typed, "offers.tpu.on_demand": 2.5})
    assert review.changes == {"offers.tpu.on_demand": 2.5}
    assert [(w.key, cause in w.message) for w in review.warnings] == [(key, True)]


def test_every_overwritten_formula_is_listed_with_its_row(read):
    def edit(book):
        overwrite_compute(book)
        book["stay"]["F16"] = book["stay"]["F16"].value + "*1.1"
        book["stay"]["G16"] = None
        book["Shared"]["E5"] = 2

    cells = read(edit=edit).overwritten
    assert [(c.sheet, c.cell, c.label) for c in cells if c.sheet != "stay"] == [
        ("Shared", "E5", "Month number"),
        ("move", "B7", "Compute"),
    ]
    stay = [(c.cell, c.now.removeprefix(c.was)) for c in cells if c.sheet == "stay"]
    assert stay == [("F16", "*1.1"), ("G16", "")]


def test_sorted_inputs_are_found_by_key_and_the_workbook_is_not_trusted(read):
    def sort(book):
        sheet = book["Inputs"]
        rows = sorted(sheet.iter_rows(min_row=5, values_only=True), key=lambda row: row[0])
        for cells, values in zip(sheet.iter_rows(min_row=5), rows, strict=True):
            for cell, value in zip(cells, values, strict=True):
                cell.value = value

    review = read({PRICE: 4.5}, sort)
    assert findings(review)[:2] == ({PRICE: 4.5}, [])
    assert "Do not rely" in said(review)


def test_rows_and_columns_inserted_on_inputs_hide_nothing(read):
    def insert(book):
        book["Inputs"].insert_rows(12, 2)
        book["Inputs"].insert_cols(1)
        book["Inputs"]["A12"] = "Ask the supplier"
        overwrite_compute(book)

    review = read({PRICE: 4.5}, insert)
    assert findings(review)[:2] == ({PRICE: 4.5}, [("move", "B7")])
    assert [(each.cell, each.now) for each in review.written] == [("A12", "Ask the supplier")]


def test_a_key_on_two_rows_that_disagree_is_not_guessed(read):
    review = read(edit=lambda book: book["Inputs"].append(["Mine", 9, None, None, PRICE]))
    assert review.changes == {}
    assert "disagree" in said(review)


def test_a_deleted_input_row_is_named(read):
    review = read(edit=lambda book: book["Inputs"].delete_rows(value_cell(book, PRICE).row))
    assert findings(review)[:2] == ({}, [])
    assert review.warnings[0].key == PRICE


def test_renamed_sheets_are_followed_as_excel_respells_their_formulas(read):
    def rename(book):
        overwrite_compute(book)
        for old, new in (("Inputs", "Our inputs"), ("move", "Plan B"), ("Scenario", "x")):
            book[old].title = new
            for cell in (c for sheet in book for row in sheet for c in row if c.data_type == "f"):
                cell.value = cell.value.replace(f"'{old}'!", f"'{new}'!")

    review = read({PRICE: 4.5}, rename)
    assert findings(review)[:2] == ({PRICE: 4.5}, [("Plan B", "B7")])
    assert said(review).count("is now called") == len(review.warnings) == 2


def test_a_deleted_sheet_is_named(read):
    review = read({PRICE: 4.5}, lambda book: book.remove(book["move"]))
    assert findings(review) == (
        {PRICE: 4.5},
        [],
        "The sheet “move” was deleted, so it was not checked.",
    )


def test_shared_formulas_as_excel_writes_them_are_no_change(tmp_path):
    sheet = openpyxl.load_workbook(FORMAT_1)["stay"]
    first, second = (f"<f>{sheet[c].value[1:]}</f>".encode() for c in ("E16", "F16"))

    def share(name, xml):
        if name != "xl/worksheets/sheet4.xml":
            return xml
        assert first in xml and second in xml
        master = first.replace(b"<f>", b'<f t="shared" ref="E16:F16" si="0">')
        return xml.replace(first, master, 1).replace(second, b'<f t="shared" si="0"/>', 1)

    assert findings(read_workbook(rewritten(tmp_path / "s.xlsx", share))) == ({}, [], "")


@pytest.mark.parametrize(
    ("found", "intact"),
    [
        ("if( Inputs!$C$8>0.00001, TRUE(), sum(s!D1:E1))", True),
        ("IF(Inputs!$B$6>1E-05,TRUE,SUM(D1:E1))", False),
        ("IF(Inputs!$C$8>=1E-05,TRUE,SUM(D1:E1))", False),
        ("IF(Inputs!$C$8>1E-04,TRUE,SUM(D1:E1))", False),
        ("IF($C$8>1E-05,TRUE,SUM(D1:E1))", False),
        ("IF(Inputs!$C$8>1E-05,TRUE,SUM(D1:F1))", False),
    ],
)
def test_a_reference_follows_two_inserted_rows_and_a_column(found, intact):
    moved = {"Inputs": SheetPlaces("Inputs", {5: 7}, {1: 2})}
    expected = tokens("IF('Inputs'!$B$6>1E-05,TRUE,SUM(D1:E1))", "s", moved)
    assert same(expected, tokens(found, "s")) is intact


def setting(sheet, cell, value):
    return lambda path: reviewed(path, edit=lambda book: book[sheet].__setitem__(cell, value))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "does not exist"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.write_text("a,b"), "not an Excel workbook"),
        (lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0"), "password"),
        (lambda path: path.write_bytes(FORMAT_1.read_bytes()[:9000]), "damaged or incomplete"),
        (lambda path: rewritten(path, lambda n, x: x[:-99] if "sheet2" in n else x), "damaged or"),
        (lambda path: openpyxl.Workbook().save(path), "carries no tcogui scenario"),
        (setting("Scenario", "A3", "tcogui workbook format 2"), "newer tcogui"),
        (setting("Scenario", "A4", None), "“Scenario” is damaged"),
        (setting("Scenario", "A5", None), "“Scenario” is damaged"),
        (lambda path: reviewed(path, edit=lambda b: b.remove(b["Inputs"])), "was deleted"),
    ],
)
def test_a_bad_workbook_exits_2_with_its_name_and_the_cause(tmp_path, capsys, make, cause):
    make(path := tmp_path / "bad.xlsx")
    assert main(["import", "workbook", str(path)]) == 2
    message = capsys.readouterr().err
    assert cause in message and "bad.xlsx" in message


def test_a_workbook_past_the_limit_is_refused_before_it_is_unpacked(tmp_path, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "big.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.filelist[0].file_size = 500_000_001
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(tcogui.InputError, match="more than 500 MB"):
        archives.read_archive(path)


def test_the_command_prints_json_and_words(tmp_path, capsys):
    path = reviewed(tmp_path / "r.xlsx", {PRICE: 4.5, GO_LIVE: 9, RATE: None}, overwrite_compute)
    assert main(["import", "workbook", str(path), "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["changes"] == {PRICE: 4.5, GO_LIVE: 9}
    assert [(c["sheet"], c["cell"], c["label"], c["now"]) for c in data["overwritten"]] == [
        ("move", "B7", "Compute", "5000000")
    ]
    assert RATE in data["warnings"][0]
    main(["import", "workbook", str(path)])
    text = capsys.readouterr().out
    assert "was Jul 2027, now Sep 2027" in text and "move, B7 (Compute): now 5000000" in text


@pytest.mark.parametrize(
    ("key", "since", "possible", "caution"),
    [
        (PRICE, {RATE: 0.1}, True, ""),
        (PRICE, {PRICE: 5}, True, "to $5.00"),
        (PRICE, {PRICE: 9}, False, "already"),
        (PRICE, {"offers.gpu.currency": "EUR"}, True, "currency"),
        (PRICE, {"offers.gpu.accelerator": "b200"}, True, "“Chip”"),
        (GO_LIVE, {"finance.start": "2027-03"}, True, "“First month”"),
        (GO_LIVE, {"options.move": None}, False, "removed"),
    ],
)
def test_edits_made_since_the_export_are_noticed(read, key, since, possible, caution):
    review, edited = read({key: 9}), case("migration", since)
    fit = fit_of(review.inputs[0], review.scenario, edited)
    assert same_decision(review.scenario, edited)
    assert fit.possible is possible
    assert caution in fit.caution and bool(caution) == bool(fit.caution)


def test_another_decision_is_not_the_same():
    assert not same_decision(case("migration"), blank_scenario())
    assert not same_decision(case("migration"), case("training"))
