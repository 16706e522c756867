"""Edits that would change the answer unnoticed, unless they asked or refused."""

import pytest
from PySide6.QtWidgets import QApplication

from tcogui.gui.forms.currency import CurrencyDialog
from tcogui.gui.forms.details import DetailsDialog
from tcogui.gui.forms.placement import PlacementDialog

TWO_CELLS = ["110\t220\r\n", "110\r\n220\r\n", "110\n220"]


@pytest.mark.parametrize(
    ("answer", "currency", "fee"),
    [
        ("Convert", "EUR", 430_000),
        ("Keep the figures: they are in EUR", "EUR", 500_000),
        ("Cancel", "USD", 500_000),
    ],
)
def test_another_currency_asks_about_the_money(user, answer, currency, fee):
    user.opens("migration", {"costs.fee": {"once": 500_000}})

    def reply(dialog):
        user.clicks("Convert", dialog)
        assert "Type the exchange rate" in user.sees(dialog)
        user.types_over(dialog.rate, "0.86")
        assert "$500,000 becomes €430,000" in user.sees(dialog)
        user.clicks(answer, dialog)

    user.in_next_dialog(reply, CurrencyDialog)
    user.types("finance.currency", "eur")
    assert (user.value("finance.currency"), user.value("costs.fee.once")) == (currency, fee)
    assert user.field("finance.currency").editor.text() == currency
    assert user.document.undo_stack.count() == (answer != "Cancel")


def test_without_money_there_is_nothing_to_ask(user):
    user.window.files.new()
    user.types("finance.currency", "EUR")
    assert user.value("finance.currency") == "EUR"


def test_a_copy_is_offered_its_originals_moves(user):
    slip = {'ranges."options.tpu.moves.serving.go_live"': {"low": 10, "high": 14}}
    user.opens("munich", slip)
    user.goes_to("Workloads")

    def reply(dialog):
        user.picks(dialog.boxes["buy"], "Stays on gpu")
        user.clicks("Add", dialog)

    user.in_next_dialog(reply, PlacementDialog)
    user.clicks("Duplicate this workload")
    moves = {key: each.moves.get("serving_copy") for key, each in user.value("options").items()}
    assert moves["neocloud"] == user.value("options.neocloud.moves.serving")
    assert moves["renew"] is moves["buy"] is None
    assert user.value("ranges")["options.tpu.moves.serving_copy.go_live"].high == 14
    assert user.document.undo_stack.count() == 1


@pytest.mark.parametrize("answer", ["Add", "Cancel"])
def test_a_new_workload_asks_where_it_goes(user, answer):
    user.opens("munich")
    user.goes_to("Workloads")

    def reply(dialog):
        assert dialog.home.findText("api") < 0
        user.picks(dialog.home, "small")
        user.picks(dialog.boxes["tpu"], "Moves to neo in Oct 2027")
        user.clicks(answer, dialog)

    user.in_next_dialog(reply, PlacementDialog)
    user.clicks("Add", entry="Chip-hours, as on a bill")
    if answer == "Cancel":
        assert user.document.undo_stack.count() == 0
        return
    added, move = (
        user.value("workloads.current_usage"),
        user.value("options.tpu.moves.current_usage"),
    )
    assert (added.runs_on, added.speed, move.to, move.go_live) == ("small", {"l40s": 1}, "neo", 10)


def pastes_into(line, text):
    QApplication.clipboard().setText(text)
    line.selectAll()
    line.paste()


@pytest.mark.parametrize("text", TWO_CELLS)
def test_two_cells_are_refused_in_a_field_a_range_and_a_tables_cell(user, text):
    user.opens("munich")
    field = user.field("workloads.small.chip_hours")
    pastes_into(field.editor, text)
    user.presses("Return")
    assert "several cells" in field.message.text()
    user.presses("Escape")

    dialog = DetailsDialog(user.document, field.key, user.window)
    dialog.editors["low"].setText("1")
    pastes_into(dialog.editors["high"], text)
    dialog.accept()
    assert "several cells" in dialog.message.text()

    user.clicks_cell("own", "purchase")
    user.presses("F2")
    pastes_into(user.window.focusWidget(), text)
    user.presses("Return")
    assert "several cells" in user.sees()
    assert user.document.undo_stack.count() == 0


def test_one_cell_is_pasted_with_its_line_end(user):
    user.opens("munich")
    pastes_into(user.field("workloads.small.chip_hours").editor, "110,220\r\n")
    user.presses("Return")
    assert user.value("workloads.small.chip_hours") == 110_220
