"""From answers and files to a comparison, with whatever is still open."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tcogui.analysis.sourcing.rounds import joining_rounds
from tcogui.catalog.speed.answer import NoEvidence
from tcogui.common.errors import InputError, Problem
from tcogui.common.progress import Progress, unwatched
from tcogui.guide.alternatives import add_what_can_be
from tcogui.guide.answers import Answers, KnownSpeed
from tcogui.guide.commitments import size_holdings
from tcogui.guide.draft import Draft
from tcogui.guide.migration import months_needed, route_between
from tcogui.guide.peaks import share_peak_prices
from tcogui.guide.quoted import complete_options, quoted_deals
from tcogui.guide.speeds import fill_speed, keep_typed_ratios
from tcogui.guide.today import describe_today, term_of, unanswered
from tcogui.guide.trends import add_growth, trust_the_budget
from tcogui.guide.winning_speed import speed_to_win
from tcogui.importers.preview import Preview, Question, Request, State
from tcogui.importers.reading import read_file
from tcogui.model.results import evaluate
from tcogui.scenario.checks import find_problems
from tcogui.scenario.editing import blank_scenario
from tcogui.scenario.keys import chip_name
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.start.files import SeenFile, with_bills

_LONGEST_NOTES = 10_000


@dataclass
class Started:
    scenario: Scenario
    # What was left out, and why. Each is keyed by its alternative, or by its file's path.
    left_out: list[Problem] = field(default_factory=list)
    questions: list[tuple[SeenFile, Question]] = field(default_factory=list)
    # How the files were read, where that may be wrong.
    remarks: list[str] = field(default_factory=list)


def compare(
    answers: Answers, files: Sequence[SeenFile] = (), progress: Progress = unwatched
) -> Started:
    """Raises InputError, keyed by the answer, only if today's work cannot be described."""
    answers, remarks = with_bills(answers, files)
    if problems := unanswered(answers):
        raise InputError(problems)
    building = _Building(answers, progress, remarks)
    building.describe_today([file for file in files if file.kind == "budget"])
    for file in files:
        if file.kind not in ("bill", "budget", "prices"):
            building.take(file)
    for file in files:
        if file.kind == "prices":
            building.take_quote(file)
    return building.finish()


class _Building:
    def __init__(self, answers: Answers, progress: Progress, remarks: list[str]) -> None:
        self._answers, self._progress = answers, progress
        self._draft = Draft(blank_scenario())
        self._started = Started(self._draft.scenario, remarks=remarks)
        self._main = self._home = ""
        self._from_files: set[str | None] = set()

    def describe_today(self, budgets: list[SeenFile]) -> None:
        answers, draft = self._answers, self._draft
        # Growth then says only what follows the budget.
        flat = {"growth": answers.growth or 0, "later_growth": "lasts"} if budgets else {}
        describe_today(draft, answers.model_copy(update=flat))
        self._main, work = next(iter(draft.scenario.workloads.items()))
        self._home, key = work.runs_on or "", f"workloads.{self._main}"
        budgeted = set()
        for budget in budgets:
            workload = budget.answers.get("workload", self._main)
            if workload in budgeted:
                self._leave_out(budget, "That work has a budget already.")
            elif workload not in draft.scenario.workloads:
                self._leave_out(
                    budget, f"Its workload must be one of: {', '.join(draft.scenario.workloads)}."
                )
            elif self.take(budget, {"workload": workload}):
                budgeted.add(workload)
                trust_the_budget(draft, workload)
        if budgets and self._main not in budgeted and not work.trains:
            add_growth(draft, key, answers.growth, slows=answers.later_growth == "slows")

    def take(self, file: SeenFile, usual: dict[str, str] | None = None) -> bool:
        self._progress(0)
        preview = None
        try:
            preview = self._read(self._draft, file, usual or {})
            self._draft.change(preview.changes(self._draft.scenario))
        except InputError as error:
            still_open = [q for q in preview.questions if q.answer is None] if preview else []
            self._started.questions += [(file, question) for question in still_open]
            self._leave_out(file, " ".join(q.text for q in still_open) or error.problems[0].message)
            return False
        doubts = [
            f"{row.place}: {row.reason}" for row in preview.rows if row.state is State.IN_DOUBT
        ]
        asked = [question.text for question in preview.questions if question.answer is None]
        self._started.remarks += [
            f"{file.path.name}: {text}" for text in (*preview.warnings, *doubts, *asked)
        ]
        return True

    def take_quote(self, file: SeenFile) -> None:
        before = self._draft.scenario
        try:
            usual = self._usual_answers(file)
        except InputError as error:
            self._leave_out(file, error.problems[0].message)
            return
        for chip in file.quoted_chips:
            known = self._answers.speeds.get(chip, KnownSpeed())
            try:
                self._fill_speeds(self._draft, chip, known)
            except InputError as error:
                tie = self._speed_to_win(file, usual, chip) if isinstance(error, NoEvidence) else ""
                why = f"Enter the speed of {chip_name(chip)}.{tie} {error.problems[0].message}"
                self._draft.scenario = before
                self._leave_out(file, why)
                return
        if not self.take(file, usual):
            self._draft.scenario = before
            return
        if "provider" in usual:
            self._started.remarks.append(f"{file.path.name}: It names no supplier. Who is it?")
        if not file.quoted_chips:
            self._started.remarks.append(
                f"{file.path.name}: It has no quantity and term, so it gave prices but no option."
            )
        self._from_files |= _changed_options(before, self._draft.scenario)

    def finish(self) -> Started:
        draft, answers, started = self._draft, self._answers, self._started
        self._complete(draft, self._from_files)
        for option in draft.scenario.options:
            self._progress(0)
            size_holdings(draft, f"options.{option}")
        terms = term_of(answers), self._progress, answers.billed_in
        draft.scenario, _, problems = add_what_can_be(draft.scenario, answers.alternatives, *terms)
        started.left_out += problems
        notes = [*(f"Left out. {p.in_words()}" for p in started.left_out), *started.remarks]
        if notes:
            draft.change(
                {"notes": "\n".join(["To check, from the guided start:", *notes])[:_LONGEST_NOTES]}
            )
        if draft.scenario.sourcing.rounds:
            results = None if find_problems(draft.scenario) else evaluate(draft.scenario)
            draft.change(joining_rounds(draft.scenario, results))
        started.scenario = draft.scenario
        return started

    def _complete(self, draft: Draft, options: set[str | None]) -> None:
        complete_options(
            draft, self._home, [key for key in draft.scenario.options if key in options]
        )
        if self._answers.speeds:
            for workload in draft.scenario.workloads:
                keep_typed_ratios(draft, workload)
        share_peak_prices(draft, self._home)

    def _read(self, draft: Draft, file: SeenFile, usual: dict[str, str]) -> Preview:
        answers = {**usual, **file.answers}
        return read_file(
            Request(file.path, None, answers, draft.scenario, self._progress), file.kind
        )[1]

    def _usual_answers(self, file: SeenFile) -> dict[str, str]:
        usual = {}
        scenario = self._draft.scenario
        home = scenario.offers[self._home]
        if file.quoted_chips and not file.renews(home.accelerator, home.provider):
            routes = [route_between(home.accelerator, chip) for chip in file.quoted_chips]
            soonest = 1 + months_needed(routes + ["owned"] * bool(file.preview.data["purchases"]))
            ends = [row.start + (row.months or 0) for row in scenario.contracts.values()]
            if max(ends, default=1) < soonest:
                # It counts only for a quote with no date of its own.
                usual["start"] = Calendar.of(scenario.finance).label(soonest)
        for question in self._read(self._draft, file, usual).questions:
            if question.id == "provider" and question.answer is None:
                usual[question.id] = f"Supplier of {file.path.stem}"[:100]
            if question.id == "option" and question.answer in self._from_files:
                # Files that are given together are rivals, and not revisions of each other.
                usual[question.id] = next(iter(question.choices))
        return usual

    def _fill_speeds(self, draft: Draft, chip: str, known: KnownSpeed) -> None:
        for key, work in draft.scenario.workloads.items():
            if work.runs_on == self._home:
                fill_speed(draft, key, chip, known.speed, known.speed_basis)

    def _speed_to_win(self, file: SeenFile, usual: dict[str, str], chip: str) -> str:
        def build(speed: float) -> tuple[Scenario, str]:
            draft = Draft(self._draft.scenario)
            self._fill_speeds(draft, chip, KnownSpeed(speed=speed))
            draft.change(self._read(draft, file, usual).changes(draft.scenario))
            own = _changed_options(self._draft.scenario, draft.scenario)
            self._complete(draft, self._from_files | own)
            for option in draft.scenario.options:
                size_holdings(draft, f"options.{option}")
            return draft.scenario, next(key for key in draft.scenario.options if key in own)

        return speed_to_win(build)

    def _leave_out(self, file: SeenFile, why: str) -> None:
        self._started.left_out.append(Problem(str(file.path), why, file.path.name))


def _changed_options(before: Scenario, after: Scenario) -> set[str | None]:
    """Those that have a quoted deal that they lacked."""
    had = before.holdings()
    return {option_of(key) for key, row in quoted_deals(after).items() if had.get(key) != row}
