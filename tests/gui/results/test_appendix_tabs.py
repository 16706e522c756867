from PySide6.QtCore import Qt

from tests.gui.results.driving import by_heading, click_cell, dialog_of, open_tab, texts
from tests.small import contract, purchase, small
from tests.support import case


def choose(picker, text):
    picker.setCurrentText(text)
    picker.activated.emit(picker.currentIndex())


def test_fiscal_years_of_every_option(open_page):
    page = open_page(case("books"))
    tab = open_tab(page, page.years)
    choose(tab.view, "Cash of every option")
    assert by_heading(tab.table)["FY2028"]["commit"] == "€197,100"
    assert by_heading(tab.table)["All years"]["commit"] == "€236,520"
    choose(tab.view, "Expense of every option")
    assert by_heading(tab.table)["FY2028"]["commit"] == "€78,840"


def test_cash_total_cost_and_expense_reconcile_and_are_explained(open_page):
    bought = purchase(life_months=48, resale=0, kw_per_chip=0, maintenance=0)
    page = open_page(small({"options.stay.purchases.p": bought, "costs.c": {"once": 1000}}))
    tab = open_tab(page, page.years)
    rows = {label: cells["All years"] for label, cells in by_heading(tab.table).items()}
    # 80 chips at $30,000 have served half of their life.
    assert rows == {
        "Opex (hits EBITDA)": "$1,000",
        "Plus capex": "$2,400,000",
        "Cash": "$2,401,000",
        "Plus residual value": "−$1,200,000",
        "Total cost": "$1,201,000",
        "Opex, as above": "$1,000",
        "Plus depreciation, less resale": "$1,200,000",
        "Expense": "$1,201,000",
    }
    choose(tab.span, "Quarter")
    assert by_heading(tab.table)["Expense"]["FY2028 Q2"] == "$150,000"
    click_cell(tab.table, 6, 1)
    assert dialog_of(page).value.text().startswith("$150,000")


def test_contracts_prices_and_terms(qtbot, open_page):
    old = contract(start=-5, prepaid=0.5)
    page = open_page(small({"contracts.old": old, "offers.gpu.exclusions": "Storage"}))
    tab = open_tab(page, page.contracts)
    signed = by_heading(tab.deals)["Already signed"]
    # $175,200 a month for 24 months, of which 18 are left.
    assert (signed["Total value"], signed["Prepaid at risk"]) == ("$4,204,800", "$1,576,800")
    assert (signed["Then each month"], signed["To"]) == ("$87,600", "Jun 2028")
    # A million tokens take 1,000,000 ÷ 2,000 ÷ 3,600 hours.
    assert texts(tab.details)[0][:5] == ["gpu", "On demand", "$4.00", "2,000", "$0.5556"]
    qtbot.keyClick(tab.view, Qt.Key.Key_End)
    assert list(by_heading(tab.details)["gpu"].values()) == ["not stated", "not stated", "Storage"]


def test_capacity_opens_on_todays_fleet_and_says_when_it_is_full(open_page):
    # 80 chips' work doubles each year, so it passes 120 after 12 × log2(1.5) = 7.02 months.
    page = open_page(small({"contracts.old": contract(chips=120), "workloads.chat.growth": 1}))
    note = open_tab(page, page.capacity).chart.note.text()
    assert "Today's 120 chips are first full at the peak in Sep 2027" in note


def test_an_irr_on_next_to_nothing_is_capped(open_page):
    page = open_page(small({"offers.tpu.on_demand": 1}))
    assert by_heading(page.overview.table)["move"]["IRR"] == "over 1,000%"
