from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from tcogui.gui.results.budget.codes import CodesDialog
from tests.gui.results.driving import (
    LEFT,
    by_heading,
    choose,
    click_cell,
    click_chart,
    dialog_of,
    open_tab,
)
from tests.small import purchase, small

DEARER = {"what_ifs.dear": {"name": "Dearer", "values": {"offers.gpu.on_demand": 5}}}


def totals(table):
    return {label: cells["All months"] for label, cells in by_heading(table).items()}


def show_case(tab, name):
    choose(tab.case, name)
    tab.job.finish_within(None)


def test_a_purchase_is_bridged_to_npv_and_explained(open_page):
    bought = purchase(life_months=48, resale=0, kw_per_chip=0, maintenance=0)
    changes = {"options.stay.purchases.p": bought, "costs.c": {"once": 1000}}
    page = open_page(small({**changes, "finance.discount_rate": 0}))
    tab = open_tab(page, page.budget)
    choose(tab.option, "stay")
    # 80 chips at $30,000 have served half of their life.
    assert totals(tab.table) == {
        "Effect on EBITDA": "−$1,000",
        "Depreciation, less resale": "−$1,200,000",
        "Effect on EBIT": "−$1,201,000",
        "Effect on cash": "−$2,401,000",
        "Of which capex": "−$2,400,000",
        "Closing assets": "",
    }
    assert totals(tab.bridge) == {
        "Effect on cash, all months": "−$2,401,000",
        "Residual value": "+$1,200,000",
        "NPV": "−$1,201,000",
    }
    choose(tab.span, "Quarter")
    assert by_heading(tab.table)["Closing assets"]["FY2027 Q1"] == "$2,250,000"
    click_cell(tab.table, 1, 1)
    assert dialog_of(page).value.text().startswith("−$150,000")
    click_chart(tab.chart, 0.27, -1_000_000)
    assert dialog_of(page).title.text() == "Effect on cash, FY2027 Q1"


def test_a_what_if_is_shown_and_explained_and_overwrites_nothing(open_page):
    scenario = small(DEARER)
    page = open_page(scenario)
    tab = open_tab(page, page.budget)
    choose(tab.option, "stay")
    choose(tab.span, "Month")
    show_case(tab, "Dearer")
    # 80 chips for 730 hours at $5.
    assert by_heading(tab.table)["Effect on EBITDA"]["Feb 2027"] == "−$292,000"
    click_cell(tab.table, 0, 1)
    dialog = dialog_of(page)
    assert dialog.value.text().startswith("−$292,000")
    assert dialog.context.text().startswith("What if: Dearer")
    assert page.document.scenario == scenario and not page.document.undo_stack.count()
    page.document.edit({"workloads.chat.million_tokens": 210_240}, "Halve it")
    tab.job.finish_within(None)
    assert by_heading(tab.table)["Effect on EBITDA"]["Feb 2027"] == "−$146,000"
    assert "Click the figure again" in dialog.title.text()
    show_case(tab, "No credits")
    assert tab.nothing.isVisible() and "no option has credits" in tab.nothing.text()


def test_against_the_baseline_a_saving_has_a_plus(open_page):
    page = open_page(small({"options.move.moves.chat.go_live": 1, "offers.tpu.on_demand": 3}))
    tab = open_tab(page, page.budget)
    choose(tab.view, "Against the baseline")
    # 80 chips at $4 against 100 at $3, which are 104 in nodes of 8, for 12 × 730 hours.
    assert by_heading(tab.table)["Effect on EBITDA"]["FY2028"] == "+$70,080"


def test_ticking_a_what_if_keeps_it_in_the_scenario(open_page):
    page = open_page(small(DEARER))
    tab, before = open_tab(page, page.budget), page.document.scenario.to_file_data()
    for name, key, kept in (
        ("Dearer", "what_ifs", {"dear": DEARER["what_ifs.dear"] | {"exported": True}}),
        ("Prices fall", "budget", {"ready_made": {"prices_fall": True}}),
    ):
        show_case(tab, name)
        tab.exported.click()
        assert page.document.scenario.to_file_data() == before | {"format": 3, key: kept}
        tab.exported.click()
        assert page.document.scenario.to_file_data() == before


def test_account_codes_are_one_undoable_edit(open_page):
    page = open_page(small())
    dialog = CodesDialog(page, page.document, ["compute", "idle"])
    QTest.keyClicks(dialog.fields["compute"]["code"], " 06100")
    QTest.keyClicks(dialog.fields["compute"]["cost_centre"], "AI")
    for text in ("Copy each", "Save"):
        buttons = dialog.findChildren(QPushButton)
        QTest.mouseClick(next(b for b in buttons if b.text().startswith(text)), LEFT)
    accounts = {"compute": {"code": "06100", "cost_centre": "AI"}, "idle": {"cost_centre": "AI"}}
    assert page.document.scenario.to_data()["budget"] == {"accounts": accounts}
    page.document.undo_stack.undo()
    assert "budget" not in page.document.scenario.to_data()


def test_the_window_exports_the_flat_table(user, tmp_path):
    user.opens("loan")
    page = user.goes_to("Results")
    open_tab(page, page.budget)
    user.will_choose_file(tmp_path / "plan.csv")
    user.clicks("Export as CSV…")
    assert "loan,Interest,3200.00" in (tmp_path / "plan.csv").read_text(encoding="utf-8-sig")
