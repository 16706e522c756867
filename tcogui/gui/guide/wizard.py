"""The guided start: the files, a few short pages on what they leave open, then a complete comparison."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.speed.estimate import model_names
from tcogui.common.errors import InputError
from tcogui.common.progress import Cancelled
from tcogui.gui.files.examples import TUTORIAL_START, tutorial_files
from tcogui.gui.guide.alternatives import TERM_WORDS, AlternativesTable
from tcogui.gui.guide.files import FileList, QuoteQuestions
from tcogui.gui.guide.questions import GuideField, read
from tcogui.gui.pages.base import page_heading
from tcogui.gui.waiting import wait_for
from tcogui.gui.widgets import (
    Growing,
    button,
    column,
    frame,
    holding,
    label,
    one_of,
    restyle,
    row,
    say,
    size_to_fit,
)
from tcogui.guide.answers import Answers, OtherChips
from tcogui.guide.offers import suppliers_of
from tcogui.guide.speeds import DEFAULT_MODEL
from tcogui.guide.today import baseline_name, has_gaps_between_runs, term_of, unanswered
from tcogui.scenario.records.profile import Profile
from tcogui.scenario.schema import Scenario
from tcogui.start.comparison import compare
from tcogui.start.files import FROM_A_BILL, with_bills
from tcogui.text import display


class WizardStep(NamedTuple):
    name: str
    title: str
    purpose: str
    rows: tuple[tuple[str, ...], ...]


_RENEWAL = ("renewal_price", "renewal_prepaid", "renewal_chips")
_STEPS = (
    WizardStep(
        "Files",
        "Which files do you have?",
        "You are then asked only what they leave open. With none, go on to the questions.",
        (("fiscal_year_start", "currency", "usd_rate"), ("", "", "billed_in_dollars")),
    ),
    WizardStep(
        "Today",
        "What do you run today?",
        "Leave empty what you don't know. Unless a bill or an answer shows what you pay, a list "
        "price stands in.",
        (
            ("accelerator", "supplier", "title"),
            ("chips", "monthly_bill", "requests"),
            ("price", "utilisation", "answer_tokens"),
            ("other_accelerator", "other_monthly_bill"),
            ("token_bill", "token_price", "input_token_price"),
            ("prompt_ratio",),
        ),
    ),
    WizardStep(
        "Signed",
        "What is already signed or owned?",
        "It counts in every option, so that leaving it never looks like a saving.",
        (
            ("holding", "months_left", "notice_date"),
            ("age_months", "purchase_price"),
            ("term",),
            _RENEWAL,
            ("promised_spend", "promise_months", "other_spend"),
        ),
    ),
    WizardStep(
        "Demand",
        "How will demand change?",
        "Leave empty what you don't know. It is filled in, and marked until you confirm it.",
        (
            ("growth", "later_growth"),
            ("runs_a_year", "next_run", "training_share"),
            ("pattern", "horizon_months", "discount_rate"),
        ),
    ),
    WizardStep(
        "Software",
        "What does the software depend on?",
        "This sizes the work of moving. An engineer can answer it in a minute.",
        (("model", "models", "framework"), ("custom_operations", "cuda_extensions")),
    ),
    WizardStep(
        "Quotes",
        "What do the quotes leave open?",
        "Each quote becomes an option, in the quantity quoted. Engineering or the supplier may know a "
        "chip's speed. Left empty, it is estimated from published runs.",
        (),
    ),
    WizardStep(
        "Alternatives",
        "Which alternatives should be compared?",
        "Enter any quotes that are not in files. List prices and estimated speeds fill the gaps.",
        (),
    ),
)
_FILES, _QUOTES, _LAST = 0, len(_STEPS) - 2, len(_STEPS) - 1
_OTHER = {"other_accelerator": "accelerator", "other_monthly_bill": "monthly_bill"}
# The questions that a file of each kind answers.
_SETTLED_BY = {
    "bill": {*FROM_A_BILL, *_OTHER, "chips", "requests", "billed_in_dollars"},
    "budget": {"growth", "later_growth"},
}
# Questions that are asked only after a certain other answer.
_FOLLOW_UPS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    **dict.fromkeys(
        ("usd_rate", "billed_in_dollars"), ("currency", lambda code: code not in (None, "USD"))
    ),
    **dict.fromkeys(("token_price", "input_token_price", "prompt_ratio"), ("token_bill", bool)),
    **dict.fromkeys(("promise_months", "other_spend"), ("promised_spend", bool)),
    "other_monthly_bill": ("other_accelerator", bool),
    **dict.fromkeys(
        ("months_left", "notice_date", *_RENEWAL),
        ("holding", "contract".__eq__),
    ),
    **dict.fromkeys(("age_months", "purchase_price"), ("holding", "owned".__eq__)),
    "next_run": ("runs_a_year", has_gaps_between_runs),
    "training_share": ("runs_a_year", bool),
    "answer_tokens": ("requests", bool),
}


class GuidedStart(QDialog):
    def __init__(self, parent: QWidget, paths: Sequence[Path] = (), folder: Path = Path()) -> None:
        super().__init__(parent)
        self.setWindowTitle("Guided start")
        size_to_fit(self, 1280, 600)
        # The tutorial stays readable beside it.
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setAcceptDrops(True)
        self.scenario: Scenario | None = None
        self.questions = {
            name: _question(name) for step in _STEPS for line in step.rows for name in line if name
        }
        self.files, self.quotes = FileList(folder), QuoteQuestions()
        self.alternatives = AlternativesTable()
        self._grids: list[tuple[QGridLayout, WizardStep]] = []
        self._renewal_is_quoted = False
        self.pages = one_of(*map(self._page, _STEPS))
        self._trail = [label() for _ in _STEPS]
        self.message = label(role="error", wrap=True)
        self.back = button("Back", lambda: self._turn_to(self._beside(-1)))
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
        self._turn_to(_FILES)
        self.files.changed.connect(self._files_changed)
        if paths:
            QTimer.singleShot(0, self, partial(self.files.add, paths))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if urls and all(url.isLocalFile() for url in urls):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls()]
        self._turn_to(_FILES)
        QTimer.singleShot(0, self, partial(self.files.add, paths))

    def _files_changed(self) -> None:
        currency = self.questions["currency"].editor
        billed = with_bills(Answers(), self.files.seen)[0].currency
        if billed != "USD" and not currency.property("text"):
            currency.setProperty("text", billed)
        self._follow_up()
        self._turn_to(_FILES)

    def _page(self, step: WizardStep) -> QWidget:
        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(10)
        for line, names in enumerate(step.rows):
            for place, name in enumerate(names):
                if name:
                    grid.addWidget(self.questions[name], line, place)
        for place in range(3):
            grid.setColumnStretch(place, 1)
        if step.rows:
            self._grids.append((grid, step))
        heading = page_heading(step.title, step.purpose)
        if step is _STEPS[_FILES]:
            return holding(column(heading, Growing(self.files), grid, spacing=14))
        if step is _STEPS[_QUOTES]:
            return holding(column(heading, Growing(self.quotes), spacing=14))
        return holding(column(heading, grid if step.rows else self.alternatives, None, spacing=14))

    def _suggest_suppliers(self) -> None:
        self.questions["supplier"].suggest(suppliers_of(self.questions["accelerator"].value()))

    def _follow_up(self) -> None:
        kinds = {file.kind for file in self.files.seen if file.kind != "bill" or file.billed}
        settled = {name for kind in kinds for name in _SETTLED_BY.get(kind, ())}
        if self.questions["holding"].value() == "owned":
            settled -= {"accelerator", "chips"}
        if self._renewal_is_quoted:
            settled |= set(_RENEWAL)
        for name, question in self.questions.items():
            earlier, applies = _FOLLOW_UPS.get(name, ("", bool))
            with suppress(ValueError):
                asked = not earlier or (
                    earlier not in settled and applies(self.questions[earlier].value())
                )
                question.setHidden(name in settled or not asked)
        for grid, step in self._grids:
            for line, names in enumerate(step.rows):
                # A question that a file answers leaves no hole.
                shown = (name for name in names if name not in settled)
                for place, name in enumerate(shown):
                    if name:
                        grid.addWidget(self.questions[name], line, place)

    def _shown_steps(self) -> list[int]:
        return [at for at in range(len(_STEPS)) if at != _QUOTES or self.quotes.has_questions]

    def _beside(self, direction: int) -> int:
        here = self.pages.currentIndex()
        return min(
            (at for at in self._shown_steps() if (at - here) * direction > 0),
            key=lambda at: abs(at - here),
        )

    def _turn_to(self, place: int) -> None:
        self.pages.setCurrentIndex(place)
        self.message.hide()
        self.back.setEnabled(place > 0)
        self.onward.setText("Compare" if place == _LAST else "Next")
        self._prepare(self._answers()[0])
        shown = self._shown_steps()
        for at, step in enumerate(self._trail):
            say(step, f"{shown.index(at) + 1}  {_STEPS[at].name}" if at in shown else "")
            restyle(step, "role", "heading" if at == place else "muted")
        names = (name for line in _STEPS[place].rows for name in line if name)
        if first := next((name for name in names if not self.questions[name].isHidden()), None):
            (self.files if place == _FILES else self.questions[first]).setFocus()

    def _prepare(self, typed: Answers) -> None:
        answers = with_bills(typed, self.files.seen)[0]
        chip = answers.accelerator if answers.has_chips or not answers.token_bill else None
        self.quotes.ask_speeds(self.files.seen, chip)
        self._renewal_is_quoted = any(f.renews(chip, answers.supplier) for f in self.files.seen)
        self._follow_up()
        for question in self.questions.values():
            question.set_currency(answers.billed_in)
        for each in self.alternatives.rows.values():
            each.set_currency(answers.billed_in)
        terms = "It renews as its quote says." if self._renewal_is_quoted else _terms(answers)
        self.alternatives.set_footing(term_of(answers), baseline_name(answers), terms)
        self.alternatives.offer("lapse", bool(term_of(answers)) and answers.has_chips)
        self.alternatives.offer("hybrid", bool(answers.runs_a_year))
        for kind in ("commit", "supplier"):
            self.alternatives.offer(kind, answers.has_chips)

    def _answers(self) -> tuple[Answers, list[GuideField]]:
        given: dict[str, Any] = {}
        faults = []
        for name, question in self.questions.items():
            if not question.isHidden():
                answer, fault = read([question])
                given |= {name: answer.get(question.name)}
                faults += fault
        profile = {name: given.pop(name) for name in list(given) if name in Profile.model_fields}
        other = {field: given.pop(name, None) for name, field in _OTHER.items()}
        if other["accelerator"]:
            given["other_chips"] = [other]
        if {file.path for file in self.files.seen} == set(tutorial_files()):
            given["start"] = TUTORIAL_START
        faulty = [question for question, _ in faults]
        return Answers.model_validate({**given, "profile": profile}), faulty

    def _go_on(self) -> None:
        answers, faulty = self._answers()
        for problem in [] if faulty else unanswered(with_bills(answers, self.files.seen)[0]):
            question = self.questions.get(problem.key, self.questions["other_monthly_bill"])
            if question.isVisible():
                question.complain(problem.message)
                faulty.append(question)
        if self.quotes.isVisible():
            faulty += self.quotes.speeds()[1]
        if on_this_page := [question for question in faulty if question.isVisible()]:
            on_this_page[0].setFocus()
        elif self.pages.currentIndex() < _LAST:
            self._turn_to(self._beside(1))
        else:
            self._finish(answers)

    def _finish(self, answers: Answers) -> None:
        files = self.quotes.answered(self.files.seen)
        try:
            more = {
                "alternatives": tuple(self.alternatives.wishes()),
                "speeds": self.quotes.speeds()[0],
            }
            work = partial(compare, answers.model_copy(update=more), files)
            started = wait_for(self, "Guided start", "Building the comparison…", work)
            paths = {str(file.path) for file in files}
            if unread := [problem for problem in started.left_out if problem.key in paths]:
                self.quotes.ask(started.questions)
                self._turn_to(_QUOTES if self.quotes.has_questions else _FILES)
                raise InputError(unread)
            if started.left_out:
                raise InputError(started.left_out)
        except Cancelled:
            return
        except InputError as error:
            say(self.message, self.alternatives.in_words(error))
        else:
            self.scenario = started.scenario
            self.accept()


def _terms(answers: Answers) -> str:
    """The baseline's terms, so that the renewal is not entered a second time."""
    term, price = term_of(answers), answers.renewal_price
    if not term:
        return "It signs nothing new."
    verb = "renews" if answers.holding == "contract" else "commits"
    at = f" at {display.price(price, answers.billed_in)}" if price else ""
    return f"It {verb} {TERM_WORDS[term]} at a time{at}."


def _question(name: str) -> GuideField:
    chips: dict[str | None, str] = {chip.id: chip.name for chip in accelerators().values()}
    if name == "accelerator":
        return GuideField(Answers, name, chips)
    if name in _OTHER:
        choices = {None: "None", **chips} if _OTHER[name] == "accelerator" else None
        return GuideField(OtherChips, _OTHER[name], choices)
    if name == "model":
        return GuideField(
            Profile, name, {model: model for model in (DEFAULT_MODEL, *model_names())}
        )
    return GuideField(Profile if name in Profile.model_fields else Answers, name)
