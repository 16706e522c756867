import time

import openpyxl
from PySide6.QtWidgets import QPushButton

from tcogui.analysis.decision.unconfirmed import unconfirmed_keys
from tcogui.gui.guide.confirm import ConfirmDialog
from tcogui.gui.waiting import WaitDialog
from tcogui.gui.widgets import ComboBox
from tests.support import to_the_cent


def test_a_finance_analysts_task_from_an_empty_window_to_a_workbook(user, tmp_path):
    """256 H100s under contract for 14 months, 61% busy; 80% growth; two runs a year; four quotes."""
    entered = []

    def enter(question, text):
        entered.append(text)
        (user.picks if isinstance(question.editor, ComboBox) else user.types_over)(
            question.editor, text
        )

    def answer(wizard):
        pages = [
            {},
            {"chips": "256", "price": "2.90", "utilisation": "61%"},
            {
                "holding": "A contract for these chips",
                "months_left": "14",
                "renewal_price": "2.60",
            },
            {"growth": "80%", "runs_a_year": "Two"},
            {},
        ]
        for page in pages:
            for name, text in page.items():
                assert wizard.questions[name].isVisible()
                enter(wizard.questions[name], text)
            user.clicks("Next", wizard)
        for words in (
            "always compared. It renews for one year at a time at $2.60",
            "Your quote, for one year",
            "sets both serving and training",
        ):
            assert words in user.sees(wizard)
        assert (
            wizard.alternatives.rows["commit"].chosen.text() == "Stay, but commit for three years"
        )
        quotes = {
            "newer": {
                "supplier": "Nebius",
                "price": "4.80",
                "speed": "2.2",
                "speed_basis": "Vendor's claim",
            },
            "tpu": {"price": "6.10", "credits": "1m"},
            "buy": {"price": "62,000"},
        }
        for kind, quote in quotes.items():
            for name, text in quote.items():
                enter(wizard.alternatives.rows[kind].questions[name], text)
        user.in_next_dialog(confirm, ConfirmDialog)
        user.clicks("Compare", wizard)

    def confirm(dialog):
        assert len(dialog.shown) == 5
        assert dialog.shown[0].swing >= dialog.shown[4].swing > 0
        first = dialog.shown[0].key
        user.clicks("Confirm", dialog)
        assert first not in unconfirmed_keys(user.document.scenario)
        user.clicks("Done", dialog)

    user.in_next_dialog(answer)
    user.clicks("Start with a few questions")
    user.will_choose_file(tmp_path / "decision.xlsx")
    user.presses("Ctrl+E")

    assert len(entered) <= 15
    assert user.document.modified
    book = openpyxl.load_workbook(tmp_path / "decision.xlsx", data_only=True)
    rows = list(book["Inputs"].values)
    header = next(row for row in rows if "Key" in row)
    inputs = {row[header.index("Key")]: row[header.index("Value")] for row in rows}

    def found(prefix, suffix):
        return [v for k, v in inputs.items() if k and k.startswith(prefix) and k.endswith(suffix)]

    assert [found("contracts.", f".{field}") for field in ("chips", "months", "rate")] == [
        [256],
        [14],
        [2.9],
    ]
    assert inputs["workloads.serving.path.0.growth"] == 0.8
    assert inputs["workloads.serving.chip_hours"] == round(256 * 730 * 0.61 * 0.8)
    assert inputs["workloads.training_runs.every_months"] == 6
    assert found("options.stay.", ".rate") == [2.6]
    assert found("options.newer.", ".rate") == [4.8]
    scenario = user.document.scenario
    assert scenario.sources["workloads.serving.speed.b200"].basis == "quoted"
    assert found("options.tpu.", ".rate") == [6.1]
    assert found("options.tpu.", ".amount") == [1_000_000]
    assert found("options.buy.", ".price") == [62_000]
    summary = list(book["Summary"].values)
    total = next(row for row in summary if "Total cost" in row).index("Total cost")
    assert next(r for r in summary if "Stay and renew" in r)[total] == to_the_cent(
        user.total("stay")
    )


def test_the_last_step_follows_the_term_chosen(user):
    def answer(wizard):
        user.clicks("Next", wizard)
        user.types_over(wizard.questions["chips"].editor, "64")
        user.clicks("Next", wizard)
        user.picks(wizard.questions["term"].editor, "Three years")
        for _ in range(3):
            user.clicks("Next", wizard)
        assert "Your quote, for three years" in user.sees(wizard)
        assert wizard.alternatives.rows["commit"].chosen.text() == "Stay, but commit for one year"

    user.in_next_dialog(answer)
    user.clicks("Start with a few questions")
    assert user.window.start.isVisible()


def test_a_page_says_what_it_lacks_and_stays(user):
    def answer(wizard):
        user.clicks("Next", wizard)
        user.clicks("Next", wizard)
        assert "Give one of these three" in user.sees(wizard)
        user.types_over(wizard.questions["chips"].editor, "many")
        user.clicks("Next", wizard)
        assert "“many” is not a number" in user.sees(wizard)
        assert wizard.pages.currentIndex() == 1

    user.in_next_dialog(answer)
    user.clicks("Start with a few questions")
    assert user.window.start.isVisible()


def test_an_alternative_is_added_in_one_action_and_undone_in_one(user):
    user.clicks("Renew the GPUs, or move to TPU?")
    before = user.document.scenario
    user.goes_to("Options")
    user.clicks("Add", entry="A newer GPU")
    assert user.total("newer") > 0
    user.document.simulator.grounds_job.finish_within(None)
    assert "5 things to find out" in " ".join(
        b.text() for b in user.window.findChildren(QPushButton)
    )
    assert user.field("workloads.serving.speed.b200").editor.property("state") == "unconfirmed"
    user.presses("Ctrl+Z")
    assert user.document.scenario == before


def test_a_cancelled_comparison_keeps_the_answers(user, impatient, monkeypatch):
    def endless(answers, files, progress):
        while True:
            progress(0)
            time.sleep(0.01)

    def answer(wizard):
        user.clicks("Next", wizard)
        user.types_over(wizard.questions["chips"].editor, "64")
        for _ in range(4):
            user.clicks("Next", wizard)
        user.in_next_dialog(lambda waiting: user.clicks("Cancel", waiting), WaitDialog)
        user.clicks("Compare", wizard)
        assert wizard.isVisible() and wizard.scenario is None
        assert wizard.questions["chips"].editor.text() == "64"

    monkeypatch.setattr("tcogui.gui.guide.wizard.compare", endless)
    user.in_next_dialog(answer)
    user.clicks("Start with a few questions")
    assert user.window.start.isVisible()


def test_rows_that_do_not_apply_are_off_and_a_refusal_names_the_row_on_screen(user):
    def answer(wizard):
        user.clicks("Next", wizard)
        user.types_over(wizard.questions["monthly_bill"].editor, "60k")
        for _ in range(4):
            user.clicks("Next", wizard)
        rows = wizard.alternatives.rows
        off = [kind for kind, row in rows.items() if not row.chosen.isEnabled()]
        assert off == ["lapse", "hybrid"]
        rows["commit"].chosen.setChecked(True)
        user.clicks("Compare", wizard)
        assert wizard.message.text().startswith("Stay, but commit for three years: Today's")

    user.in_next_dialog(answer)
    user.clicks("Start with a few questions")
