"""What any importer asks, warns of and notes on its way through a file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from tcogui.common.errors import InputError
from tcogui.importers.preview import Preview, PreviewRow, Question, Request, State, and_more
from tcogui.importers.tables.numbers import read_number
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import name_of
from tcogui.scenario.schema import Scenario

_LARGEST_ANSWER = 10_000_000


class Doubt(Exception):
    """Why something cannot come in yet."""


class Findings:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.questions: dict[str, Question] = {}
        self.warnings: list[str] = []
        self._warned: set[str] = set()
        self._places: dict[tuple[State, str, str], tuple[str, int]] = {}

    def warn(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self.warnings.append(warning)

    def note(
        self, place: str, state: State, summary: str, reason: str = "", count: int = 1
    ) -> None:
        """Account for `count` rows. Like rows are shown together, at the place of the first."""
        first, before = self._places.get((state, summary, reason), (place, 0))
        self._places[state, summary, reason] = first, before + count

    @property
    def rows(self) -> list[PreviewRow]:
        return [
            PreviewRow(and_more(place, count), *kind, count)
            for kind, (place, count) in self._places.items()
        ]

    def refusal(self, message: str) -> InputError:
        """With the first row in doubt, which is usually the cause."""
        doubts = [f" {r.place}: {r.reason}" for r in self.rows if r.state is State.IN_DOUBT]
        return InputError(message + "".join(doubts[:1]))

    def ask(
        self,
        question_id: str,
        text: str,
        choices: Mapping[str, str] | None = None,
        usual: str | None = None,
        *,
        warning: str = "",
        remembered: bool = False,
    ) -> str | None:
        """The user's answer if it is among the choices, or else the usual one, with its warning."""
        answer: str | None = self.request.answers.get(question_id, "").strip()
        if not answer or (choices and answer not in choices):
            answer = usual
            if usual is not None and warning:
                self.warn(warning)
        self.questions[question_id] = Question(question_id, text, choices or {}, answer, remembered)
        return answer

    def require(self, question_id: str, text: str, *given: Any, **manner: Any) -> str:
        """As `ask`, for a row that cannot do without: Doubt while it is open. It is asked once."""
        if question_id not in self.questions:
            self.ask(question_id, text, *given, **manner)
        if (answer := self.questions[question_id].answer) is None:
            raise Doubt(text)
        return answer

    def pass_over_answer(self, question_id: str) -> None:
        self.questions[question_id], warning = not_needed(question_id, self.request.answers)
        self.warn(warning)

    def reopen(self, question_id: str) -> None:
        """For a typed answer that makes no sense."""
        self.questions[question_id] = replace(self.questions[question_id], answer=None)

    def ask_number(
        self, question_id: str, text: str, found: int | None = None, *, whole: bool = True
    ) -> float | None:
        answer = self.ask(question_id, text, usual=None if found is None else str(found))
        if answer is None:
            return None
        try:
            value = read_number(answer, None)
        except ValueError:
            value = 0
        if not 0.001 <= value <= _LARGEST_ANSWER or (whole and value % 1):
            raise InputError(
                f"{text} The answer is “{answer[:40]}”. Give a {'whole ' * whole}number above 0 "
                "and up to ten million, with no thousands separator."
            )
        return int(value) if whole else value

    def ask_workload(self, text: str, kind: str | None = None) -> str | None:
        scenario = self.request.scenario
        if scenario is None:
            return None
        names = {
            key: name_of(scenario, "workloads", key)
            for key, workload in scenario.workloads.items()
            if kind in (None, workload.kind)
        }
        only = next(iter(names)) if len(names) == 1 else None
        return self.ask("workload", text, names, only) if names else None

    def preview(
        self,
        form: str,
        layout: str,
        summary: str,
        data: dict[str, Any],
        changes: Callable[[Scenario], Changes],
        rows: Iterable[PreviewRow] = (),
    ) -> Preview:
        """With `rows`, and then those that were noted."""
        questions, shown = list(self.questions.values()), [*rows, *self.rows]
        return Preview(form, layout, summary, shown, questions, self.warnings, data, changes)

    def source(self, day: str | None, note: str) -> dict[str, Any]:
        name = printable(self.request.path.name)
        return {"basis": "measured", "source": name, "date": day, "note": note[:4000]}


def not_needed(question_id: str, answers: Mapping[str, str]) -> tuple[Question, str]:
    """The question that takes an answer which is spare, and the warning that says so."""
    answer = answers[question_id]
    warning = f"The answer “{question_id}={answer}” is not needed, and changes nothing."
    return Question(question_id, "This file does not need it.", {}, answer), warning


def chosen_workload(scenario: Scenario, chosen: str | None, kind: str | None = None) -> str:
    fitting = [key for key, work in scenario.workloads.items() if kind in (None, work.kind)]
    if not fitting:
        wanted = f"{kind} workload" if kind else "workload"
        raise InputError(f"There is no {wanted} for it to go into. Add one, then import it again.")
    if chosen is None and len(fitting) == 1:
        return fitting[0]
    if chosen is None or chosen not in fitting:
        raise InputError("Choose the workload that it belongs to.")
    return chosen


def printable(text: str) -> str:
    """A file's text, fit for a field of the scenario."""
    return "".join(filter(str.isprintable, text[:250]))
