import json
import zipfile
from datetime import datetime

import openpyxl
import pytest
from openpyxl.comments import Comment

import tcogui
from tcogui.analysis.warnings.gather import things_to_check
from tcogui.cli import main
from tcogui.importers.readback.changes import read_workbook
from tcogui.importers.readback.merge import fit_of_written
from tcogui.importers.readback.written import changes_from
from tcogui.model.results import evaluate
from tests.export.spreadsheets import cells, recalculate
from tests.importers.readback.reviewer import PRICE, RATE, value_cell
from tests.support import case

KNOWN = {
    f'sources."{PRICE}"': {"basis": "published", "source": "List", "date": "2026-11"},
    "record.approvers.cfo": {"name": "Kim", "role": "CFO"},
}
SOURCE, OWNER, COMMENT = 3, 9, 10


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    path = tmp_path_factory.mktemp("written") / "exported.xlsx"
    tcogui.export_workbook(case("migration", KNOWN), path)
    return path


@pytest.fixture
def after(exported, tmp_path):
    def save(edit):
        book = openpyxl.load_workbook(exported)
        edit(book)
        book.save(tmp_path / "r.xlsx")
        return tmp_path / "r.xlsx"

    return save


def accepted(review, target=None):
    target = target or review.scenario
    return tcogui.with_values(
        target, review.changes | changes_from(review.written, target, review.changes)
    )


def fill(row, entries):
    for column, value in entries.items():
        assert not row[column].protection.locked
        row[column].value = value


def on_decision(book, label, below=0):
    sheet = book["Decision"]
    return sheet[next(row[0].row for row in sheet if row[0].value == label) + below]


def on_inputs(book, key):
    return book["Inputs"][value_cell(book, key).row]


def everything(book):
    book["Summary"]["C9"].comment = Comment("Ana:\nDo not sign until measured", "Ana")
    fill(on_decision(book, "Reviewers' comments", 1), {0: "Ask legal"})
    fill(
        on_decision(book, "Reliability"),
        {1: "failed", 2: "Ops", 3: datetime(2027, 3, 1), 4: "Two outages"},
    )
    fill(on_decision(book, "Kim"), {3: "2 Apr 2027"})
    fill(on_decision(book, "Kim", 1), {0: "Lee", 1: "Legal", 3: datetime(2027, 4, 3)})
    fill(on_inputs(book, RATE), {SOURCE: "Treasury memo", OWNER: "Sam", COMMENT: "Too low?"})


def test_all_that_was_written_comes_back_through_libreoffice(after, tmp_path):
    review = read_workbook(recalculate([after(everything)], tmp_path)["r"])
    assert (review.changes, review.overwritten, review.warnings) == ({}, [], [])
    scenario = accepted(review)
    assert scenario.options["move"].gates["reliability"].to_data() == {
        "status": "fail",
        "owner": "Ops",
        "date": "2027-03-01",
        "evidence": "Two outages",
    }
    assert [row.to_data() for row in scenario.record.approvers.values()] == [
        {"name": "Kim", "role": "CFO", "signed": "2027-04-02"},
        {"name": "Lee", "role": "Legal", "signed": "2027-04-03"},
    ]
    assert scenario.sources[RATE].to_data() == {"source": "Treasury memo", "owner": "Sam"}
    note, typed, beside = scenario.record.comments.splitlines()
    assert "Do not sign until measured”" in note and note.endswith("Summary › move)")
    assert typed == "“Ask legal” (On Decision)"
    assert beside.startswith("“Too low?”") and "Discount rate" in beside
    assert tcogui.report(scenario)["recommended"] == "stay"
    assert not any(fit_of_written(each, review, scenario).possible for each in review.written)


def test_an_accepted_comment_is_a_warning_and_stands_above_the_signatures(after, tmp_path):
    scenario = accepted(read_workbook(after(everything)))
    assert any("Do not sign" in each.message for each in things_to_check(evaluate(scenario)))
    tcogui.export_workbook(scenario, tmp_path / "again.xlsx")
    assert "Do not sign until measured" in str(cells(tmp_path / "again.xlsx")["Decision"])
    assert read_workbook(tmp_path / "again.xlsx").written == []


@pytest.mark.parametrize(
    ("typed", "source"),
    [
        ("Published. List. 2026-11; letter 7", "List. letter 7"),
        ("Published. Letter 7. 2026-11", "Letter 7"),
        ("Letter 7", "Letter 7"),
    ],
)
def test_a_source_comes_back_without_its_basis_and_date(after, typed, source):
    review = read_workbook(after(lambda book: fill(on_inputs(book, PRICE), {SOURCE: typed})))
    known = accepted(review).sources[PRICE]
    assert (known.source, known.basis, known.date) == (source, "published", "2026-11")


def test_a_new_price_with_an_owner_is_not_called_published(after):
    review = read_workbook(after(lambda book: fill(on_inputs(book, PRICE), {1: 3, OWNER: "Sam"})))
    assert accepted(review).sources[PRICE].to_data() == {"owner": "Sam"}


@pytest.mark.parametrize(
    ("label", "below", "entries", "cause"),
    [
        ("Reliability", 0, {1: "probably"}, "one of Open, Passed, Failed"),
        ("Reliability", 0, {3: "3/4/2027"}, "could be"),
        ("Reliability", 0, {2: "x" * 301}, "Shorten"),
        ("Reliability", 0, {4: "=1+1"}, "formula"),
        ("Kim", 1, {3: "2 Apr 2027"}, "no name"),
    ],
)
def test_what_cannot_be_taken_is_kept_as_a_comment(after, label, below, entries, cause):
    review = read_workbook(after(lambda book: fill(on_decision(book, label, below), entries)))
    assert cause in review.warnings[0].message
    assert [each.kind for each in review.written] == ["comment"]


def test_a_signature_is_not_taken_for_other_figures_or_another_name(after):
    def sign(book):
        fill(on_decision(book, "Kim"), {3: "2 Apr 2027"})

    def caution(review, target):
        return fit_of_written(review.written[0], review, target).caution

    review = read_workbook(after(sign))
    assert caution(review, case("migration", KNOWN | {"record.author": "Me"})) == ""
    assert "changed the scenario" in caution(review, case("migration", KNOWN | {PRICE: 5}))
    review = read_workbook(after(lambda book: (sign(book), fill(on_inputs(book, PRICE), {1: 3}))))
    assert "figures were changed" in caution(review, review.scenario)


def test_two_reviewers_can_sign_in_the_same_empty_row(after):
    scenario = None
    for name in ("Lee", "Max"):
        path = after(lambda book, name=name: fill(on_decision(book, "Kim", 1), {0: name}))
        scenario = accepted(read_workbook(path), scenario)
    assert [row.name for row in scenario.record.approvers.values()] == ["Kim", "Lee", "Max"]


def test_a_thread_is_read_once_with_its_replies_and_authors(after, tmp_path):
    def note(book):
        book["Summary"]["A4"].comment = Comment("[Threaded comment] Your version…", "tc={1}")

    space = 'xmlns="http://schemas.microsoft.com/office/spreadsheetml/2018/threadedcomments"'
    kinds = "http://schemas.microsoft.com/office/2017/10/relationships"
    link = f'<Relationship Id="t" Type="{kinds}/{{}}" Target="{{}}"/></Relationships>'
    links = {
        "xl/_rels/workbook.xml.rels": link.format("person", "persons/person.xml"),
        "xl/worksheets/_rels/sheet1.xml.rels": link.format("threadedComment", "../t.xml"),
    }
    with zipfile.ZipFile(after(note)) as old, zipfile.ZipFile(tmp_path / "t.xlsx", "w") as new:
        for name in old.namelist():
            ending = links.get(name, "</Relationships>").encode()
            new.writestr(name, old.read(name).replace(b"</Relationships>", ending))
        person = '<person displayName="Ana" id="{A}"/>'
        new.writestr("xl/persons/person.xml", f"<personList {space}>{person}</personList>")
        said = "".join(
            f'<threadedComment ref="A4" personId="{{A}}"><text>{text}</text></threadedComment>'
            for text in ("Measured?", "Not yet")
        )
        new.writestr("xl/t.xml", f"<ThreadedComments {space}>{said}</ThreadedComments>")
    assert [each.as_comment for each in read_workbook(tmp_path / "t.xlsx").written] == [
        "“Measured?” (Ana, on Summary)",
        "“Not yet” (Ana, on Summary)",
    ]


def test_the_command_lists_it_for_old_programs_too(after, capsys):
    assert main(["import", "workbook", str(after(everything)), "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert {each["kind"] for each in data["written"]} == {
        "comment",
        "condition",
        "source",
        "sign-off",
    }
    assert data["changes"] == {}
    assert "Do not sign until measured" in str(data["warnings"])
