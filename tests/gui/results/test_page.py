import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tcogui.gui.charts.line_names import kept_apart
from tcogui.text import display
from tests.gui.results.driving import (
    by_heading,
    click_chart,
    crowded,
    dialog_of,
    hover,
    open_tab,
)
from tests.support import case

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_the_comparison_of_a_migration(open_page):
    page = open_page(case("migration"))
    rows = by_heading(page.overview.table)
    assert rows["stay"]["Total cost"] == "$9,849,600"
    assert rows["move"]["One-time cost"] == "$758,400"
    assert rows["move"]["Payback"] == "Jun 2028"
    # 30 months of 80 × 730 × 4 − 100 × 730 × 2 − 20,000, less the one-time cost.
    assert rows["move"]["Saving (+) or loss (−)"] == "$1,269,600"
    assert page.overview.cumulative.payback_point.getData()[0].tolist() == [18]
    assert (
        page.overview.bridge.note.text() == "One-time: costs $758k more. Recurring: saves $2.03M."
    )


def test_a_move_that_never_pays_back_has_no_payback_point(open_page):
    overview = open_page(case("small_team")).overview
    move = by_heading(overview.table)["move"]
    assert (move["Payback"], move["Saving (+) or loss (−)"]) == ("loses money", "−$117,360")
    assert not overview.cumulative.payback_point.isVisible()


def test_the_reason_for_ruling_out_is_given(open_page):
    rows = by_heading(open_page(case("not_eligible")).overview.table)
    assert rows["short"]["Eligible"] == "No: runs short of chips in Jan 2027"
    assert "custom_kernels" in rows["gated"]["Eligible"]


def test_a_step_of_the_bridge_is_explained(open_page):
    page = open_page(case("migration"))
    click_chart(page.overview.bridge, 10_000_000, -1)
    assert dialog_of(page).value.text() == "$600,000"  # 24 × 20,000 × 1.25


def test_categories_with_idle_owned_chips_beside_them(open_page):
    page = open_page(case("buy"))
    rows = by_heading(open_tab(page, page.categories).table)
    assert rows["Residual value"]["buy"] == "−$1,177,600"
    assert rows["Idle owned chip-hours"]["buy"] == "420,480"  # 16 × 730 × 36


def test_capacity_follows_the_chosen_option(qtbot, open_page):
    page = open_page(case("idle"))
    tab = open_tab(page, page.capacity)
    # .05 × 200 + .25 × 144 + .4 × 104 + .3 × 56 = 104.4 paid for, and 100 busy.
    assert "▸ Idle: 4.4 chips" in hover(tab.chart, 3, 102.2)
    assert set(tab.chart.held.yData) == {0}
    qtbot.keyClick(tab.option, Qt.Key.Key_Up)
    assert set(tab.chart.held.yData) == {104}


def test_months_by_category_and_unit_costs(qtbot, open_page):
    page = open_page(case("rental"))
    qtbot.keyClick(open_tab(page, page.months).view, Qt.Key.Key_End)
    february = by_heading(page.months.table)["Feb 2027"]
    assert february == {"Total cost": "$23,360", "Compute": "$17,520", "Idle": "$5,840"}
    rows = by_heading(open_tab(page, page.unit_costs).table)
    assert rows["work, all in, a used chip-hour"]["stay"] == "$5.3333"  # 8 × 4 ÷ 6


def test_a_tab_that_was_hidden_during_an_edit_catches_up(open_page):
    page = open_page(case("rental"))
    open_tab(page, page.categories)
    page.document.edit({"offers.gpu.on_demand": 8}, "Price")
    assert by_heading(open_tab(page, page.overview).table)["stay"]["Total cost"] == "$560,640"


@pytest.mark.parametrize(("locale", "mark"), [("en_US", "."), ("de_DE", ",")])
@pytest.mark.parametrize("name", ["=2+2", "+1", "-1", "@x"])
def test_copying_keeps_numbers_as_numbers_and_names_as_text(qtbot, open_page, name, locale, mark):
    display.use_locale(locale)
    table = open_page(case("small_team", {"options.move.name": name})).overview.table
    qtbot.keyClick(table, Qt.Key.Key_A, CONTROL)
    qtbot.keyClick(table, Qt.Key.Key_C, CONTROL)
    lines = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert lines[0][:2] == ["", "NPV of cost"]
    assert lines[2][:3] == [f"'{name}", f"678000{mark}00", f"-117360{mark}00"]


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda: crowded(120), id="twenty options, ten years"),
        pytest.param(lambda: crowded(1), id="one month"),
        pytest.param(lambda: case("rental", {"offers.gpu.on_demand": 0}), id="all zeros"),
        pytest.param(lambda: case("owned"), id="negative amounts and tokens"),
    ],
)
def test_every_tab_paints_within_the_page(open_page, make):
    page = open_page(make())
    for at in range(page.tabs.count()):
        open_tab(page, page.tabs.widget(at))
        assert page.grab().size().toTuple() == (1220, 660)


def test_eight_options_show_whole_and_their_lines_are_named(qtbot, open_page):
    more = {f"options.o{n}": {"name": f"Stay and renew, plan {n}"} for n in range(6)}
    page = open_page(case("migration", more))
    assert page.overview.table.verticalScrollBar().maximum() == 0
    names = {end.name for end in page.overview.cumulative.line_names.ends}
    assert names == {"stay", "move", *(option["name"] for option in more.values())}
    table = open_tab(page, page.categories).table
    qtbot.waitUntil(lambda: table.horizontalScrollBar().maximum() == 0)
    assert table.width() <= page.width()


def test_names_of_lines_that_end_together_are_kept_apart_and_in_view():
    assert kept_apart([0, 50, 52, 99, 99], 10, 5, 100) == [5, 50, 60, 90, 100]


def test_the_heading_says_when_recurring_cost_has_hardware_in_it(open_page):
    assert "Recurring and hardware" in by_heading(open_page(case("buy")).overview.table)["buy"]
    assert "Recurring cost" in by_heading(open_page(case("rental")).overview.table)["stay"]


def test_the_bridge_says_when_recurring_includes_hardware(open_page):
    assert "Recurring and hardware: " in open_page(case("buy")).overview.bridge.note.text()


@pytest.mark.parametrize("name", ["migration", "buy"])
def test_the_payback_label_covers_no_line(open_page, name):
    chart = open_page(case(name)).overview.cumulative
    assert chart.payback_label.isVisible()
    box = chart.payback_label.sceneBoundingRect()
    for curve in chart.curves:
        line = curve.mapToScene(curve.getPath())
        assert not any(box.contains(line.pointAtPercent(step / 200)) for step in range(201))
