"""Is a contract a lease? The tests of IFRS 16 and ASC 842, as questions that suggest a treatment."""

from collections.abc import Mapping
from dataclasses import dataclass

from tcogui.scenario.editing import Changes, about
from tcogui.scenario.records.financing import TREATMENTS
from tcogui.scenario.records.knowledge import Source
from tcogui.scenario.schema import Scenario

YES, NO, IFRS, US_GAAP = "Yes", "No", "IFRS", "US GAAP"
ADVICE = "This is a suggestion. The choice is yours and your auditor's."
_SHORT_TERM = 12


@dataclass(frozen=True)
class Question:
    text: str
    help: str
    answers: tuple[str, str] = (YES, NO)


IDENTIFIED = Question(
    "Are particular servers set aside for you alone?",
    "A dedicated cluster is. Reserved capacity from a pool, or a savings plan, is not.",
)
SWAPPED = Question(
    "Can the supplier swap them at will, and gain by it?",
    "Swapping them only to repair them does not count.",
)
DIRECTED = Question(
    "Do you decide what runs on them, and when?",
    "Not if the supplier runs them to deliver a service of its own design.",
)
SHORT = Question(
    "Will it end within 12 months, with no option to buy?",
    "Count renewals that you are reasonably certain to take. Under US GAAP, count an option to "
    "buy only if you are reasonably certain to use it.",
)
STANDARD = Question("Which rules do you report under?", "", (IFRS, US_GAAP))
_US_FINANCE_TESTS = {
    Question(
        "Will the servers become yours?",
        "Title passes, or you are reasonably certain to buy them.",
    ): "the servers become yours",
    Question(
        "Is the term about 75% of their life, or more?",
        "For servers that last 5 years, that is 45 months.",
    ): "the term is most of their life",
    Question(
        "Do you pay about 90% of their value, or more?",
        "The present value of the payments for the servers, without power and support.",
    ): "you pay nearly all of their value",
    Question(
        "Are they so specialised that nobody else could use them?", "When the term is over."
    ): "nobody else could use them",
}
QUESTIONS = (IDENTIFIED, SWAPPED, DIRECTED, SHORT, STANDARD, *_US_FINANCE_TESTS)


@dataclass(frozen=True)
class Assessment:
    # The questions that bear on it, as far as the first that has no answer.
    asked: dict[Question, str | None]
    # Empty until enough is answered.
    reason: str = ""
    kind: str | None = None  # None is a service

    @property
    def suggestion(self) -> str:
        return f"Suggested: {TREATMENTS[self.kind]}, because {self.reason}." if self.reason else ""


def assess(answers: Mapping[Question, str | None], months: int | None) -> Assessment:
    # Each step is a question, the answer that settles the matter, why, and as what.
    steps: list[tuple[Question, str, str, str | None]] = [
        (IDENTIFIED, NO, "there is no identified asset", None),
        (SWAPPED, YES, "servers that the supplier can swap are no identified asset", None),
        (DIRECTED, NO, "you do not direct the servers' use", None),
    ]
    if months is None or months <= _SHORT_TERM:
        steps.append((SHORT, YES, "you may leave so short a lease off the balance sheet", None))
    steps.append((STANDARD, IFRS, "you control identified servers, under IFRS", "finance"))
    steps += [(test, YES, reason, "finance") for test, reason in _US_FINANCE_TESTS.items()]
    asked: dict[Question, str | None] = {}
    for question, settling, reason, kind in steps:
        answer = asked[question] = answers.get(question)
        if answer is None:
            return Assessment(asked)
        if answer == settling:
            return Assessment(asked, reason, kind)
    return Assessment(asked, "it is a lease that meets no test of a finance lease", "operating")


def treating_as(contract: str, kind: str | None) -> Changes:
    return {f"{contract}.lease.kind": kind} if kind else {f"{contract}.lease": None}


def treatment_source(scenario: Scenario, contract: str) -> Source | None:
    return scenario.sources.get(f"{contract}.lease.kind")


def sourcing_treatment(contract: str, source: Source | None) -> Changes:
    return {about("sources", f"{contract}.lease.kind"): source}


def with_answers(source: Source | None, assessment: Assessment) -> Source:
    """For a reviewer."""
    said = [f"{question.text} {answer}." for question, answer in assessment.asked.items()]
    note = " ".join([*said, assessment.suggestion])
    return Source(**{**(source.to_data() if source else {}), "note": note})
