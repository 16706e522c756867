"""The guided start: five short pages, then a complete comparison."""

from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.speed.estimate import model_names
from tcogui.common.errors import InputError
from tcogui.common.progress import Cancelled
from tcogui.gui.guide.alternatives import TERM_WORDS, AlternativesTable
from tcogui.gui.guide.questions import GuideField, read
from tcogui.gui.pages.base import page_heading
from tcogui.gui.waiting import wait_for
from tcogui.gui.widgets import button, column, frame, holding, label, one_of, restyle, row, say
from tcogui.guide.alternatives import build_scenario
from tcogui.guide.answers import Answers
from tcogui.guide.offers import suppliers_of
from tcogui.guide.speeds import DEFAULT_MODEL
from tcogui.guide.today import baseline_name, has_gaps_between_runs, term_of, unanswered
from tcogui.scenario.records.profile import Profile
from tcogui.scenario.schema import Scenario
from tcogui.text import display


class WizardStep(NamedTuple):
    name: str
    title: str
    purpose: str
    rows: tuple[tuple[str, ...], ...]


_STEPS = (
    WizardStep(
        "Today",
        "What do you run today?",
        "A chip count or last month's bill is enough. With both, or with what you pay, no list price "
        "has to stand in for yours. Amounts here are in US dollars.",
        (
            ("accelerator", "supplier", "title"),
            ("chips", "monthly_bill", "requests"),
            ("price", "utilisation", "answer_tokens"),
        ),
    ),
    WizardStep(
        "Signed",
        "What is already signed or owned?",
        "It counts in every option, so that leaving it never looks like a saving.",
        (
            ("holding", "term"),
            ("months_left", "notice_date"),
            ("renewal_price", "renewal_prepaid"),
            ("age_months", "purchase_price"),
        ),
    ),
    WizardStep(
        "Demand",
        "How will demand change?",
        "Leave empty what you don't know. It is filled in, and marked until you confirm it.",
        (
            ("growth", "pattern"),
            ("runs_a_year", "next_run", "training_share"),
            ("horizon_months", "discount_rate"),
        ),
    ),
    WizardStep(
        "Software",
        "What does the software depend on?",
        "This sizes the work of moving. An engineer can answer it in a minute.",
        (("model", "models", "framework"), ("custom_operations", "cuda_extensions")),
    ),
    WizardStep(
        "Alternatives",
        "Which alternatives should be compared?",
        "Enter the quotes that you have. List prices and estimated speeds fill the gaps, and more can be added later.",
        (),
    ),
)
# Questions that are asked only after a certain other answer.
_FOLLOW_UPS: dict[str, tuple[str, Any]] = {
    **dict.fromkeys(
        ("months_left", "notice_date", "renewal_price", "renewal_prepaid"),
        ("holding", "contract".__eq__),
    ),
    **dict.fromkeys(("age_months", "purchase_price"), ("holding", "owned".__eq__)),
    "next_run": ("runs_a_year", has_gaps_between_runs),
    "training_share": ("runs_a_year", bool),
    "answer_tokens": ("requests", bool),
}


class GuidedStart(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Guided start")
        self.resize(1230, 480)
        self.scenario: Scenario | None = None
        self.questions = {
            name: _question(name) for step in _STEPS for line in step.rows for name in line
        }
        self.alternatives = AlternativesTable()
        self.pages = one_of(*map(self._page, _STEPS))
        self._trail = [
            label(f"{number}  {step.name}") for number, step in enumerate(_STEPS, start=1)
        ]
        self.message = label(role="error", wrap=True)
        self.back = button("Back", lambda: self._turn_to(self.pages.currentIndex() - 1))
        self.onward = button("Next", self._go_on, "primary")
        self.onward.setDefault(True)
        card = frame("card", column(self.pages, self.message, margin=18))
        buttons = row(button("Cancel", self.reject), None, self.back, self.onward)
        self.setLayout(
            column(row(*self._trail, None, spacing=26), card, buttons, spacing=12, margin=16)
        )
        for question in self.questions.values():
            question.changed.connect(self._follow_up)
        self.questions["accelerator"].changed.connect(self._suggest_suppliers)
        self._suggest_suppliers()
        self._follow_up()
        self._turn_to(0)

    def _page(self, step: WizardStep) -> QWidget:
        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(14)
        for line, names in enumerate(step.rows):
            for place, name in enumerate(names):
                grid.addWidget(self.questions[name], line, place)
        for place in range(3):
            grid.setColumnStretch(place, 1)
        body = grid if step.rows else self.alternatives
        return holding(column(page_heading(step.title, step.purpose), body, None, spacing=18))

    def _suggest_suppliers(self) -> None:
        self.questions["supplier"].suggest(suppliers_of(self.questions["accelerator"].value()))

    def _follow_up(self) -> None:
        for name, (earlier, applies) in _FOLLOW_UPS.items():
            try:
                self.questions[name].setHidden(not applies(self.questions[earlier].value()))
            except ValueError:
                continue

    def _turn_to(self, place: int) -> None:
        self.pages.setCurrentIndex(place)
        self.message.hide()
        self.back.setEnabled(place > 0)
        self.onward.setText("Compare" if place == len(_STEPS) - 1 else "Next")
        for number, step in enumerate(self._trail):
            restyle(step, "role", "heading" if number == place else "muted")
        if _STEPS[place].rows:
            self.questions[_STEPS[place].rows[0][0]].setFocus()
        else:
            answers = self._answers()[0]
            self.alternatives.set_footing(term_of(answers), baseline_name(answers), _terms(answers))
            self.alternatives.offer("lapse", bool(term_of(answers)))
            self.alternatives.offer("hybrid", bool(answers.runs_a_year))

    def _answers(self) -> tuple[Answers, list[GuideField]]:
        given, faults = read(
            [question for question in self.questions.values() if not question.isHidden()]
        )
        profile = {name: given.pop(name) for name in list(given) if name in Profile.model_fields}
        faulty = [question for question, _ in faults]
        return Answers.model_validate({**given, "profile": profile}), faulty

    def _go_on(self) -> None:
        answers, faulty = self._answers()
        for problem in [] if faulty else unanswered(answers):
            if self.questions[problem.key].isVisible():
                self.questions[problem.key].complain(problem.message)
                faulty.append(self.questions[problem.key])
        if on_this_page := [question for question in faulty if question.isVisible()]:
            on_this_page[0].setFocus()
        elif self.pages.currentIndex() < len(_STEPS) - 1:
            self._turn_to(self.pages.currentIndex() + 1)
        else:
            self._finish(answers)

    def _finish(self, answers: Answers) -> None:
        try:
            wishes = tuple(self.alternatives.wishes())
            whole = answers.model_copy(update={"alternatives": wishes})
            self.scenario = wait_for(
                self, "Guided start", "Building the comparison…", partial(build_scenario, whole)
            )
        except Cancelled:
            return
        except InputError as error:
            say(self.message, self.alternatives.in_words(error))
        else:
            self.accept()


def _terms(answers: Answers) -> str:
    """The baseline's terms, so that the renewal is not entered a second time."""
    term, price = term_of(answers), answers.renewal_price
    if not term:
        return "It signs nothing new, as chosen in step 2."
    verb = "renews" if answers.holding == "contract" else "commits"
    at = f" at {display.price(price, 'USD')}" if price else ""
    return f"It {verb} {TERM_WORDS[term]} at a time{at}, as chosen in step 2."


def _question(name: str) -> GuideField:
    if name == "accelerator":
        return GuideField(Answers, name, {chip.id: chip.name for chip in accelerators().values()})
    if name == "model":
        return GuideField(
            Profile, name, {model: model for model in (DEFAULT_MODEL, *model_names())}
        )
    return GuideField(Profile if name in Profile.model_fields else Answers, name)
