from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tcogui.gui.analysis_view import NO_RANGES
from tcogui.gui.document import Document
from tcogui.gui.risk.switching import NOTHING_TO_COMPARE, SwitchingView
from tcogui.gui.risk.tornado import TornadoView
from tests.small import contract, small
from tests.support import case

PRICE, SPEED = "offers.tpu.on_demand", "workloads.chat.speed.v6e"
RANGE = {f'ranges."{PRICE}"': {"low": 2, "high": 5}}


@pytest.fixture
def shown(qtbot):
    def show(kind, scenario):
        view = kind(Document(scenario))
        qtbot.addWidget(view)
        view.resize(900, 540)
        view.show()
        qtbot.waitUntil(lambda: not view.job.running, timeout=30_000)
        return view

    return show


def test_a_click_on_a_sentence_reveals_its_input(shown, qtbot):
    view = shown(SwitchingView, small(RANGE))
    assert "at least $3.08" in view.findings[0].accessibleName()
    with qtbot.waitSignal(view.document.reveal) as revealed:
        QTest.mouseClick(view.findings[0], Qt.MouseButton.LeftButton)
    assert revealed.args == [PRICE]


def test_an_edit_hides_the_old_sentences_until_there_are_new_ones(shown, qtbot):
    view = shown(SwitchingView, small(RANGE))
    view.document.edit({PRICE: 3}, "Price")
    assert not view.ready
    qtbot.waitUntil(lambda: view.ready, timeout=30_000)
    assert "at most $3.07" in view.findings[0].accessibleName()


def test_the_first_sentence_shows_while_the_search_goes_on(shown, qtbot, monkeypatch):
    view, go_on = shown(SwitchingView, small(RANGE)), Event()
    prices = "tcogui.gui.risk.switching.walk_away_prices"
    monkeypatch.setattr(prices, lambda *_, **__: [] if go_on.wait(30) else None)
    view.document.edit({PRICE: 3}, "Price")
    qtbot.waitUntil(view.content.isVisible, timeout=30_000)
    assert "at most $3.07" in view.findings[0].accessibleName()
    assert not view.ready
    go_on.set()
    qtbot.waitUntil(lambda: view.ready, timeout=30_000)


def test_inputs_that_cannot_reverse_it_are_a_click_away(shown):
    view = shown(SwitchingView, small())
    QTest.mouseClick(view.more, Qt.MouseButton.LeftButton)
    QTest.mouseClick(view.copy_button, Qt.MouseButton.LeftButton)
    assert "wherever the go-live of “chat”" in QApplication.clipboard().text()


def test_the_views_say_why_they_are_empty(shown):
    assert shown(SwitchingView, case("rental")).waiting.message.text() == NOTHING_TO_COMPARE
    assert shown(TornadoView, small()).waiting.message.text() == NO_RANGES


def test_the_tornado_names_its_sides_and_ends(shown):
    chart = shown(TornadoView, small(RANGE)).chart
    assert [item.toPlainText() for item in chart.end_labels] == ["$2.00", "$5.00"]
    assert chart.legend.keys[0].text == "Left of zero: “move” is cheaper"
    # (80 × 4 − 104 × 2) × 730 × 18 − 1,000
    assert "At $2.00 a chip-hour: “move” costs $1.47M less" in chart.spot_at(0, 0).lines


def test_an_end_that_runs_short_of_chips_is_drawn_and_explained(shown):
    deal = contract(offer="tpu", chips=104, start=7, months=18, rate=2)
    spread = {f'ranges."{SPEED}"': {"low": 1000, "high": 2000}}
    view = shown(TornadoView, small({PRICE: None, "options.move.contracts.deal": deal, **spread}))
    assert view.chart.values.names == ["“stay” can win"]
    assert view.chart.spot_at(0, 0).lines[1].endswith("“move” runs short of chips")


def test_the_tornado_calls_a_tie_a_tie_and_gives_bare_numbers_their_unit(shown):
    twin = {"options.move": {"name": "twin"}}
    spread = {'ranges."workloads.chat.speed.h100"': {"low": 1000, "high": 3000}}
    chart = shown(TornadoView, small(twin | spread)).chart
    assert chart.note.text().startswith("Today “stay” costs the same as “twin”.")
    assert chart.names.names[0].endswith("(tokens a second a chip)")


def test_the_tornado_opens_against_the_baseline_and_compares_any_two(shown, qtbot):
    later = {"options.later": {"moves": {"chat": {"to": "tpu", "go_live": 8}}}}
    view = shown(TornadoView, small(RANGE | later | {PRICE: 2}))
    assert view.chart.note.text().startswith("Today “move” costs $1.47M less than “stay”.")
    view.first.activated.emit(view.first.findText("later"))
    view.second.activated.emit(view.second.findText("move"))
    qtbot.waitUntil(lambda: view.ready, timeout=30_000)
    # A month's saving of 112 × 730, less the $1,000 of fees.
    assert view.chart.note.text().startswith("Today “later” costs $80.8k more than “move”.")
