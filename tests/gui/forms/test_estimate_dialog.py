import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tcogui.catalog.speed.estimate import estimate_speed
from tcogui.gui.forms.estimate.dialog import BASIS
from tcogui.gui.forms.estimate.question import BY_SIZE

SPEED = "workloads.chat.speed"
MEASURED = {f'sources."{SPEED}.h100"': {"basis": "measured"}, f"{SPEED}.v6e": None}


def estimates(user, act):
    failures = []

    def guarded(dialog):
        try:
            act(dialog)
        except Exception as error:
            failures.append(error)

    user.goes_to("Workloads")
    user.field(f"{SPEED}.h100")
    user.in_next_dialog(guarded)
    user.clicks("Estimate…")
    if failures:
        raise failures[0]


def test_estimating_is_one_edit_that_spares_a_measurement_and_is_remembered(user):
    user.opens("migration", MEASURED)
    before = user.document.scenario

    def fill_in(dialog):
        assert not dialog.ok.isEnabled()
        editors = dialog.form.editors
        user.picks(editors["model"], "Qwen3 32B")
        user.types_over(editors["user_speed"], "25")
        dialog.more.setChecked(True)
        user.picks(editors["precision"], "BF16 (16-bit)")
        user.types_over(editors["chips"], "4")
        editors["formula_only"].setChecked(True)
        assert dialog.rows["v6e"].text(BASIS) == "Only a floor" and not dialog.ok.isEnabled()
        dialog.rows["v6e"].setCheckState(0, Qt.CheckState.Checked)
        user.clicks("Use the ticked speeds", dialog)

    estimates(user, fill_in)
    # The formula's 593.8, scaled as the measurement is to the formula's figure for the H100.
    question = user.document.scenario.estimates[f"{SPEED}.v6e"]
    scale = 2000 / estimate_speed("h100", question).speed
    assert user.value(SPEED) == {"h100": 2000, "v6e": pytest.approx(593.8 * scale, abs=0.1)}
    assert not user.document.scenario.sources[f"{SPEED}.v6e"].confirmed

    def reopen(dialog):
        assert dialog.form.question() == user.document.scenario.estimates[f"{SPEED}.v6e"]
        assert dialog.form.editors["chips"].isVisible()

    estimates(user, reopen)
    user.document.undo_stack.undo()
    assert user.document.scenario == before


def test_a_measurement_is_replaced_when_ticked(user):
    user.opens("migration", MEASURED)

    def tick(dialog):
        user.picks(dialog.form.editors["model"], "Llama 3 70B")
        dialog.table.setFocus()
        QTest.keyClick(dialog.table, Qt.Key.Key_Space)
        user.clicks("Use the ticked speeds", dialog)

    estimates(user, tick)
    assert user.document.scenario.sources[f"{SPEED}.h100"].basis == "estimated"


def test_the_chart_appears_with_the_model_and_names_what_is_left_out(user):
    user.opens("migration", MEASURED)

    def look(dialog):
        assert not dialog.chart.isVisible()
        user.picks(dialog.form.editors["model"], "Llama 3 70B")
        assert dialog.chart.isVisible() and len(dialog.chart.legend.keys) == 3
        assert "speculative decoding" in dialog.chart.footnote.text()
        run = dialog.chart.points[0]
        assert "Measured with vLLM" in dialog.chart.spot_at(run.user_speed, run.cost).lines[-1]

    estimates(user, look)


def test_refusals_and_typing_errors_are_explained(user):
    user.opens("migration", MEASURED)

    def too_large(dialog):
        user.picks(dialog.form.editors["model"], BY_SIZE)
        user.types_over(dialog.form.editors["billion_parameters"], "900B")
        assert "does not fit in the memory" in dialog.working.toPlainText()
        assert not dialog.ok.isEnabled()
        user.types_over(dialog.form.editors["user_speed"], "fast")
        assert dialog.message.text().startswith("Response speed: “fast” is not a number")

    estimates(user, too_large)
