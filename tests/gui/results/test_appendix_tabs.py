import pytest
from PySide6.QtCore import Qt

import tcogui
from tcogui.model.results import evaluate
from tcogui.report.terminal import report_text
from tests.gui.results.driving import by_heading, click_cell, dialog_of, open_tab, texts
from tests.small import contract, purchase, small


def test_contracts_prices_and_terms(open_page):
    old = contract(start=-5, prepaid=0.5)
    page = open_page(small({"contracts.old": old, "offers.gpu.exclusions": "Storage"}))
    tab = open_tab(page, page.contracts)
    # A million tokens take 1,000,000 ÷ 2,000 ÷ 3,600 hours.
    rent = ["gpu", "On demand", "$4.00", "2,000 tokens/s", "$0.5556"]
    assert rent in [row[:5] for row in texts(tab.prices)]
    tab.views.setCurrentIndex(1)
    signed = by_heading(tab.deals)["Already signed"]
    # $175,200 a month for 24 months, of which 18 are left.
    assert (signed["Total value"], signed["Prepaid at risk"]) == ("$4,204,800", "$1,576,800")
    assert (signed["Then each month"], signed["To"]) == ("$87,600", "Jun 2028")
    tab.views.setCurrentIndex(2)
    assert list(by_heading(tab.terms)["gpu"].values()) == ["Guaranteed", "not stated", "Storage"]


def test_a_purchase_is_ranked_among_the_rents_and_explained(open_page):
    page = open_page(small({"options.stay.purchases.p": purchase(price=26_280)}))
    table = open_tab(page, page.contracts).prices
    # 36 months have 26,280 hours.
    assert texts(table)[0][1:3] == ["Bought: p", "$1.00"]
    click_cell(table, 0, 2)
    assert texts(dialog_of(page).parts)[0][:2] == [
        "p: an hour's price less resale",
        "$1.00 a chip-hour",
    ]


def test_capacity_opens_on_todays_fleet_and_says_when_it_is_full(open_page):
    # 80 chips' work doubles each year, so it passes 120 after 12 × log2(1.5) = 7.02 months.
    page = open_page(small({"contracts.old": contract(chips=120), "workloads.chat.growth": 1}))
    note = open_tab(page, page.capacity).chart.note.text()
    assert "Today's 120 chips are first full at the peak in Sep 2027" in note


def test_an_irr_on_next_to_nothing_is_left_out_by_the_window_and_the_terminal(open_page):
    scenario = small({"offers.tpu.on_demand": 1})
    assert tcogui.report(scenario)["options"]["move"]["irr"] > 10
    assert by_heading(open_page(scenario).overview.table)["move"]["IRR"] == "n/a"
    [line] = (line for line in report_text(evaluate(scenario)).splitlines() if "IRR" in line)
    assert line.split()[-1] == "n/a"


@pytest.mark.parametrize(
    ("name", "bought", "rented"),
    [("Own", "Own (Dell)", "Own"), ("Dell's", "Dell's", "H100 rented for peaks")],
)
def test_a_seller_is_not_named_on_a_rent(open_page, name, bought, rented):
    changes = {"offers.gpu.name": name, "offers.gpu.provider": "Dell"}
    changes |= {f"options.{option}.purchases.p": purchase() for option in ("stay", "move")}
    page = open_page(small(changes))
    rows = [row[:2] for row in texts(open_tab(page, page.contracts).prices)]
    assert [bought, "Bought: p"] in rows and [rented, "On demand"] in rows


@pytest.mark.parametrize(
    ("kind", "deal", "price"),
    [
        ("contracts", contract(start=13), "$3.00"),
        ("contracts", contract(rate=None, plan="commit_1y"), "$2.00"),
        # Prices fall by a quarter in the year before it starts.
        ("contracts", contract(rate=None, plan="commit_1y", start=13), "*$1.50"),
        ("purchases", purchase(in_service=13), "$30,000"),
        ("purchases", purchase(price=None, in_service=13), "*$30,000"),
        ("purchases", purchase(chips=0), "–"),
    ],
)
def test_a_deal_shows_its_price_and_marks_a_forecast(open_page, kind, deal, price):
    listed = {"offers.gpu.commit_1y": 2, "offers.gpu.purchase": 40_000, "offers.gpu.drift": -0.25}
    page = open_page(small({**listed, f"options.stay.{kind}.deal": deal}))
    tab = open_tab(page, page.contracts)
    tab.views.setCurrentIndex(1)
    assert by_heading(tab.deals)["stay"]["Unit\nprice"] == price


def test_a_name_is_whole_while_there_is_room(qtbot, open_page):
    page = open_page(small({"options.move.name": "Move to Hyperstack H100 SXM"}))

    def names():
        return {page.overview.table.figures.headerData(r, Qt.Orientation.Vertical) for r in (0, 1)}

    assert names() == {"stay", "Move to Hyperstack H100 SXM"}
    page.resize(900, 660)
    qtbot.waitUntil(lambda: names() == {"stay", "…Hyperstack H100 SXM"})
