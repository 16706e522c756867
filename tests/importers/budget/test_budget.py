import random
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pytest

import tcogui
from tcogui.common.errors import InputError
from tcogui.importers.preview import Request
from tcogui.importers.reading import read_file
from tcogui.report.paths import path_picture
from tcogui.scenario.editing import blank_scenario
from tests.support import case, expected_report, to_the_cent

APRIL = {"fiscal_year_start": "4"}
INDEX = [100, 105, 110, 220, 225, *[230] * 7]
QUARTERS = [f"Q{(at + 3) % 4 + 1} FY{27 + (at + 3) // 4}" for at in range(12)]


def workbook(folder, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(folder / "demand.xlsx")
    return folder / "demand.xlsx"


def read(text, **answers):
    return read_file(Request(Path("b.csv"), text, answers), "budget")[1]


def amounts(preview):
    return [(period["months"], period.get("amount")) for period in preview.data["path"]]


def imported(text, changes=None, workload="serving", **answers):
    scenario = case("munich", changes)
    request = Request(Path("b.csv"), text, {"workload": workload, **answers}, scenario)
    preview = read_file(request, "budget")[1]
    after = tcogui.with_values(scenario, preview.changes(scenario))
    return list(path_picture(after, f"workloads.{workload}").values), preview


def test_a_budget_by_fiscal_quarter_is_recognised_and_asks_when_the_year_starts(tmp_path):
    file = workbook(tmp_path, ["Product demand"], ["Quarter", *QUARTERS], ["Demand index", *INDEX])
    unsettled = tcogui.import_file(file)
    assert (unsettled["kind"], unsettled["first_month"]) == ("budget", None)
    assert [q["id"] for q in unsettled["questions"] if q["answer"] is None] == list(APRIL)
    settled = tcogui.import_file(file, answers=APRIL)
    assert settled["first_month"] == "2027-01"
    assert settled["path"] == [{"months": 3, "amount": value} for value in INDEX]


def test_it_gives_the_costs_of_the_worked_case():
    scenario = case("munich", {"workloads.serving.path": None})
    text = ",".join(["Quarter", *QUARTERS]) + "\n" + ",".join(["Demand index", *map(str, INDEX)])
    preview = read_file(Request(Path("b.csv"), text, {"workload": "serving"}, scenario))[1]
    after = tcogui.with_values(scenario, preview.changes(scenario))
    assert after.workloads["serving"].path[:6] == case("munich").workloads["serving"].path
    for option, costs in tcogui.report(after)["options"].items():
        expected = expected_report("munich")["options"][option]["present_cost"]
        assert costs["present_cost"] == to_the_cent(expected)


@pytest.mark.parametrize(
    ("headings", "first", "months"),
    [
        ("Jan 2027|Feb 2027|Mar 2027", "2027-01", 1),
        ("Nov-27|Dec-27|Jan-28", "2027-11", 1),
        ("Mär 27|Apr 27|Mai 27", "2027-03", 1),
        ("2027-11|2027-12|2028-01", "2027-11", 1),
        ("01/02/2027|01/03/2027|01/04/2027", "2027-02", 1),
        ("02/01/2027|03/01/2027|04/01/2027", "2027-02", 1),
        ("31.03.2027|30.06.2027|30.09.2027", "2027-01", 3),
        ("2027-04-01|2027-07-01|2027-10-01", "2027-04", 3),
        ("Jan-Mar 2027|Apr-Jun 2027|Jul-Sep 2027", "2027-01", 3),
        ("Nov-Jan 2028|Feb-Apr 2028|May-Jul 2028", "2027-11", 3),
        ("Q3 2027|Q4 2027|Q1 2028", "2027-07", 3),
        ("3Q27|4Q27|1Q28E", "2027-07", 3),
        ("2027Q3|2027Q4|2028Q1", "2027-07", 3),
        ("Q3'27|Q4'27|Q1'28", "2027-07", 3),
        ("FY27 Q4|FY28 Q1|FY28 Q2", "2027-01", 3),
        ("Q4FY2027|Q1FY2028|Q2FY2028", "2027-01", 3),
        ("Q4 2026/27|Q1 2027/28|Q2 2027/28", "2027-01", 3),
        ("H2 FY27|H1 FY28|H2 FY28", "2026-10", 6),
        ("Mar FY27|Apr FY28|May FY28", "2027-03", 1),
        ("P12 FY27|P01 FY28|P02 FY28", "2027-03", 1),
        ("2027|2028|2029", "2027-01", 12),
        ("2027B|2028F|2029 Plan", "2027-01", 12),
        ("FY28|FY29|FY30", "2027-04", 12),
        ("GJ 2027/28|GJ 2028/29|GJ 2029/30", "2027-04", 12),
    ],
)
@pytest.mark.parametrize("down", [False, True])
def test_headings_across_or_down_with_a_title_and_a_total(headings, first, months, down):
    rows = [["Period", *headings.split("|"), "Total"], ["Hours", "2004", "2016", "2028", "6048"]]
    lines = zip(*rows, strict=True) if down else rows
    preview = read("Plan for 2027\n\n" + "\n".join(map(";".join, lines)), **APRIL)
    assert preview.data["first_month"] == first
    assert amounts(preview) == [(months, total / months) for total in (2004, 2016, 2028)]


def test_years_above_quarters_and_their_totals():
    preview = read(",2027,,,2028,,\n,Q3,Q4,FY,Q1,Q2,2028\nHours,30,60,90,90,120,210")
    assert preview.data["first_month"] == "2027-07"
    assert amounts(preview) == [(3, 10), (3, 20), (3, 30), (3, 40)]


def test_quarters_add_up_their_months_or_go_on_from_them():
    months = ",Jan 27,Feb 27,Mar 27,{}\nHours,1,2,3,6"
    assert amounts(read(months.format("Q1 27"))) == [(1, 1), (1, 2), (1, 3)]
    assert amounts(read(months.format("Q2 27"))) == [(1, 1), (1, 2), (1, 3), (3, 2)]
    years = read(",Q3 2027,Q4 2027,2028\nHours,3,6,36")
    assert amounts(years) == [(3, 1), (3, 2), (12, 3)]


def test_a_workbooks_dates_and_percentages(tmp_path):
    days = [datetime(year, 12, 31) for year in (2027, 2028)]
    file = workbook(tmp_path, ["", *days], ["Growth", 0.8, 0.4])
    book = openpyxl.load_workbook(file)
    for cell in book.active[2][1:]:
        cell.number_format = "0%"
    book.save(file)
    data = tcogui.import_file(file)
    assert data["first_month"] == "2027-01"
    assert data["path"] == [{"months": 12, "growth": 0.8}, {"months": 12, "growth": 0.4}]


def test_of_several_rows_the_user_chooses_one_or_their_sum():
    text = ",Jan 27,Feb 27\nChat,10,20\nSearch,3,4\nTotal,13,24\nGrowth,,85%"
    assert amounts(read(text)) == []
    assert amounts(read(text, row="Search")) == [(1, 3), (1, 4)]
    assert amounts(read(text, row="sum")) == [(1, 13), (1, 24)]


@pytest.mark.parametrize(
    "text",
    [
        "Hours,Month\n10,Jan 27\n20,Feb 27",
        ",Feb 27,Jan 27\nHours,20,10",
        ",Jan 27,Feb 27\nHours,10,20\nTotal,10,20",
    ],
)
def test_periods_on_the_right_the_latest_first_or_a_total_beneath(text):
    assert amounts(read(text)) == [(1, 10), (1, 20)]


def test_a_figure_under_a_heading_that_is_no_period_is_in_doubt():
    preview = read(",Jna 27,Feb 27,Mar 27\nHours,10,20,30")
    assert [row.place for row in preview.rows if row.state == "in doubt"] == ["“Jna 27”"]


def test_a_doubtful_decimal_mark_is_asked_about():
    text = ";Jan 27;Feb 27\nHours;45.000;47.250"
    assert amounts(read(text)) == []
    assert amounts(read(text, decimal=",")) == [(1, 45_000), (1, 47_250)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (",Q1 2027,Q3 2027\nHours,1,2", "“Q3 2027” does not follow straight after “Q1 2027”"),
        (",Jan 27,Mar 27,Feb 27\nHours,1,2,3", "does not follow"),
        (",Jan 27,Feb 27\nHours,1,tbd", "Row 2, under “Feb 27”: “tbd” is not a number"),
        (",Jan 27,Feb 27\nHours,1,-2", "below 0"),
        ("a,b\n1,2", "No periods were found"),
    ],
)
def test_what_cannot_be_a_budget_is_refused_with_its_place(text, said):
    with pytest.raises(InputError, match=said):
        read(text)


def test_an_index_that_begins_earlier_is_the_workloads_own_figure_in_its_first_month():
    demand, preview = imported(",FY26,FY27,FY28\nIndex,100,200,300")
    assert demand[:4] == [45_000] * 3 + [67_500]
    assert "left out" in " ".join(preview.warnings)


def test_until_a_later_budget_begins_the_work_grows_as_before():
    demand, _ = imported(",2028,2029\nIndex,100,150", {"workloads.serving.growth": 1})
    assert demand[6] == pytest.approx(45_000 * 2**0.5)
    assert demand[12::12] == pytest.approx([90_000, 135_000])


def test_billions_become_the_workloads_millions_and_changes_compound():
    demand, _ = imported(",Q1 2027,Q2 2027\nTokens (billions),12,15", workload="assistant")
    assert demand[2:4] == [4000, 5000]
    demand, _ = imported(",Q1 2027,Q2 2027,Q3 2027\nGrowth,,10%,10%")
    assert demand[0:9:3] == pytest.approx([45_000, 49_500, 54_450])


def test_amounts_far_from_the_workloads_are_pointed_out():
    _, preview = imported(",Jan 27,Feb 27\nDemand,450,500")
    assert "read it as an index" in " ".join(preview.warnings)


@pytest.mark.parametrize("seed", range(20))
def test_each_months_work_is_its_fiscal_quarters_third(seed):
    draw = random.Random(seed)
    opening, totals = draw.randint(2, 12), [draw.randint(1, 10**6) * 3 for _ in range(20)]
    headings = [f"Q{at % 4 + 1} FY{27 + at // 4}" for at in range(20)]
    text = f",{','.join(headings)}\nChip-hours,{','.join(map(str, totals))}"
    demand, _ = imported(text, {"finance.fiscal_year_start": opening})
    # FY27 began in 2026, this many months before January 2027.
    past = 13 - opening
    assert demand == [totals[(past + month) // 3] / 3 for month in range(36)]


@pytest.mark.parametrize(
    ("row", "answers", "field", "sizes"),
    [
        ("Index,100,150", {"size": "2000"}, "chip_hours", [2000, 3000]),
        ("Chip-hours,700,900", {}, "chip_hours", [700, 900]),
        ("Tokens (billions),4,5", {}, "million_tokens", [4000, 5000]),
    ],
)
def test_a_budget_becomes_the_first_workload(row, answers, field, sizes):
    empty, text = blank_scenario(date(2026, 12, 1)), f",Jan 2027,Feb 2027\n{row}"

    def changes(given):
        return read_file(Request(Path("b.csv"), text, given, empty), "budget")[1].changes(empty)

    if answers:
        with pytest.raises(InputError, match="How many chip-hours are used in Jan 2027"):
            changes({})
    (workload,) = tcogui.with_values(empty, changes(answers)).workloads.values()
    assert (getattr(workload, field), [step.amount for step in workload.path]) == (sizes[0], sizes)


@pytest.mark.parametrize(
    ("headings", "first", "months"),
    [
        # 46388 is 1 January 2027: 127 years and 31 leap days after 1 January 1900, which is 2.
        ("46388|46419|46447", "2027-01", 1),
        ("46418|46446|46477", "2027-01", 1),
        ("46477|46568|46660", "2027-01", 3),
        ("46,478|46,844|47,209", "2027-04", 12),
    ],
)
@pytest.mark.parametrize("down", [False, True])
def test_dates_that_lost_their_format_are_headings(headings, first, months, down):
    rows = [["", *headings.split("|")], ["Hours", "45000", "46500", "48000"]]
    preview = read("\n".join(map(";".join, zip(*rows, strict=True) if down else rows)))
    assert preview.data["first_month"] == first
    assert amounts(preview) == [(months, total / months) for total in (45_000, 46_500, 48_000)]
    assert "Excel's dates" in preview.warnings[0]


def test_a_workbooks_unformatted_dates_are_recognised_and_amounts_are_no_dates(tmp_path):
    data = tcogui.import_file(workbook(tmp_path, ["Month", 46388, 46419], ["Demand", 10, 20]))
    assert (data["kind"], data["first_month"]) == ("budget", "2027-01")
    assert amounts(read(",Mar 27,Apr 27\nA,46388,46419\nB,1,2", row="A"))[0] == (1, 46_388)
    with pytest.raises(InputError, match="No periods"):
        read("A,45000,46000,47000\nB,1,2,3")


def test_stated_totals_are_checked():
    def warnings(text, **answers):
        return " ".join(read(text, **answers).warnings)

    assert "“Total” is 70" in warnings(",Jan 27,Feb 27,Mar 27,Total\nHours,10,20,30,70")
    assert not warnings(",Jan 27,Feb 27,Mar 27,Q1 27,Apr 27,Total\nHours,10,20,30,60,40,101")
    rows = ",Jan 27,Feb 27\nChat,10,20\nof which EU,5,5\nSearch,3,4\nTotal,13,24"
    assert "add up to 18, but “Total” is 13" in warnings(rows, row="sum")
    assert not warnings(rows.replace("of which EU,5,5\n", ""), row="sum")


def test_hidden_and_struck_rows_are_in_no_sum(tmp_path):
    rows = [["Chat", 10, 20], ["Search", 3, 4], ["Old plan", 50, 50], ["Dropped", 7, 7]]
    file = workbook(tmp_path, ["", "Jan 27", "Feb 27"], *rows)
    book = openpyxl.load_workbook(file)
    book.active.row_dimensions[4].hidden = True
    for cell in book.active[5]:
        cell.font = openpyxl.styles.Font(strike=True)
    book.save(file)
    data = tcogui.import_file(file, answers={"row": "sum"})
    assert [period["amount"] for period in data["path"]] == [13, 24]
    assert [row["reason"] for row in data["skipped"]] == [
        "Old plan – It is hidden. Not chosen.",
        "Dropped – It is struck through. Not chosen.",
    ]
