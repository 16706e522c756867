from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from tests.gui.results.driving import (
    LEFT,
    click_cell,
    click_chart,
    crowded,
    dialog_of,
    hover,
    texts,
)
from tests.support import case


def click_need(qtbot, panel, row):
    items = panel.needs.items
    with qtbot.waitSignal(panel.document.reveal, timeout=500) as revealed:
        qtbot.mouseClick(items.viewport(), LEFT, pos=items.visualItemRect(items.item(row)).center())
    return revealed.args[0]


def test_the_answer_follows_an_edit_and_its_undo(open_panel):
    panel = open_panel(case("idle"))
    assert texts(panel.ranking) == [["commit", "", "$2.8M"], ["stay", "baseline", "$3.66M"]]
    curves = list(panel.cumulative.curves)
    panel.document.edit({"offers.gpu.on_demand": 2}, "Price")
    assert panel.sentence.text().startswith("“stay” is cheapest at $1.83M")
    assert round(curves[0].yData[-1]) == 3_658_176 / 2
    panel.document.undo_stack.undo()
    assert panel.sentence.text().startswith("“commit” saves $862k")
    assert panel.cumulative.curves == curves


def test_ruled_out_options_come_last_and_say_so(open_panel):
    notes = [row[:2] for row in texts(open_panel(case("not_eligible")).ranking)]
    assert notes == [["stay", "baseline"], ["gated", "ruled out"], ["short", "ruled out"]]


def test_a_problem_replaces_the_figures_and_leads_to_its_field(qtbot, open_panel):
    panel = open_panel(case("rental"))
    panel.document.edit({"workloads.work.runs_on": None}, "Clear")
    assert not panel.answer.isVisible()
    assert click_need(qtbot, panel, 0) == "workloads.work.runs_on"
    panel.document.undo_stack.undo()
    assert panel.answer.isVisible()


def test_a_blank_scenario_says_where_to_begin(qtbot, open_panel):
    panel = open_panel()
    assert not panel.answer.isVisible()
    assert [click_need(qtbot, panel, row) for row in range(2)] == ["offers", "workloads"]


def test_the_ranking_and_the_charts_open_explanations(open_panel):
    panel = open_panel(case("rental"))
    click_cell(panel.ranking, 0, 2)
    assert dialog_of(panel).value.text() == "$266,315.40"
    click_chart(panel.categories, 250_000, 0)
    assert dialog_of(panel).title.text() == "Idle chips"
    assert dialog_of(panel).value.text() == "$70,080"
    click_chart(panel.cumulative, 6, 140_000)
    assert dialog_of(panel).value.text() == "$140,160 so far"  # 8 × 730 × 4 × 6


def test_hover_gives_dates_money_and_names_as_typed(open_panel):
    panel = open_panel(case("rental", {"options.stay.name": "<b>x</b> & y"}))
    text = hover(panel.cumulative, 3, 70_000)
    assert "Mar 2027" in text
    assert "<b>x</b> & y: $70,080" in text


def test_a_chart_is_copied_from_its_menu(qtbot, open_panel):
    chart = open_panel(case("idle")).cumulative
    QApplication.clipboard().clear()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(80, 40), QPoint(80, 40))
    QApplication.sendEvent(chart.canvas.viewport(), event)
    menu = chart.findChild(QMenu)
    assert [action.text() for action in menu.actions()] == ["Copy picture"]
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    assert QApplication.clipboard().pixmap().width() >= 2 * 720


def test_twenty_long_names_do_not_enlarge_the_panel(open_panel):
    panel = open_panel(crowded(120))
    assert len(texts(panel.ranking)) == 20
    assert panel.size().toTuple() == (370, 660)


def test_the_payback_label_stays_inside_a_narrow_chart(qtbot, open_panel):
    panel = open_panel(case("migration"))
    panel.resize(300, 660)
    qtbot.wait(1)
    plot, text = (
        item.sceneBoundingRect()
        for item in (panel.cumulative.plot.area, panel.cumulative.payback_label)
    )
    assert plot.left() - 1 <= text.left() < text.right() <= plot.right() + 1


def test_the_small_charts_lines_are_named_as_well_as_coloured(open_panel):
    ends = open_panel(case("migration")).cumulative.line_names.ends
    assert [end.name for end in ends] == ["stay", "move"]
