"""An estimated speed, with its range and how it was reached."""

from dataclasses import dataclass, field
from typing import Literal

from tcogui.catalog.models import OpenModel
from tcogui.catalog.speed.runs import PublishedRun
from tcogui.common.errors import InputError
from tcogui.scenario.records.knowledge import Source
from tcogui.text import display

Basis = Literal["measured", "published", "formula"]
# `runs`: loaded runs of such models on this chip. `thin`: few, or only on its relatives.
# `floor`: the chip is known to do at least this, and perhaps far more.
Evidence = Literal["runs", "thin", "floor"]
EVIDENCE_NAMES = {"runs": "Fitted to runs", "thin": "Thin evidence", "floor": "Only a floor"}
BASIS_NAMES = {"measured": "Your measurement", "published": "Published run", "formula": "Formula"}
FORMULA_SOURCE = "tcogui's speed formula, fitted to published runs"
CORRECTED_SOURCE = "tcogui's speed formula, corrected by measured serving results"
_LONGEST_SEQUENCE = 32_768


class NoEvidence(InputError):
    """The question is sound, but only a measurement can answer it."""


@dataclass(frozen=True)
class SpeedEstimate:
    """Tokens a second a chip. For serving these are output tokens, at full load."""

    speed: float
    low: float
    high: float
    basis: Basis
    working: list[str]
    warnings: list[str] = field(default_factory=list)
    # The smallest replica that fits in memory, and the smallest that also answers fast enough.
    replica_chips: int | None = None
    fewest_chips: int | None = None
    # The replica that reaches `speed`.
    chips: int | None = None
    run: PublishedRun | None = None
    evidence: Evidence = "runs"
    is_moe: bool = False
    # The month of the newest result, where measured results correct the formula.
    corrected_to: str | None = None

    def as_source(self) -> Source:
        formula = CORRECTED_SOURCE if self.corrected_to else FORMULA_SOURCE
        return Source(
            basis="estimated" if self.basis == "formula" else self.basis,
            source=self.run.url if self.run else formula,
            date=(self.run and self.run.date) or self.corrected_to,
            note=" ".join([*self.working, *self.warnings])[:4000],
            confirmed=False,
        )


def speed_range(speed: float, hours: tuple[float, float]) -> tuple[float, float]:
    """`hours` multiplies the chip-hours, so its high end is the low speed."""
    return speed / hours[1], speed / hours[0]


def range_step(hours: tuple[float, float]) -> str:
    low, high = map(display.significant, hours)
    return f"The range allows for {low} to {high} times the chip-hours, which is a judgement."


def model_step(model: OpenModel) -> str:
    size = f"{display.significant(model.total_b)} billion parameters"
    text = model.name if model.shaped_like else f"{model.name} has {size}"
    if model.is_moe:
        text += f", of which {display.significant(model.active_b)} billion work on each token"
    return f"{text}."


def run_step(run: PublishedRun, conditions: str) -> str:
    about = "; ".join(filter(None, (run.software, run.date or "undated", run.note)))
    speed = display.significant(run.speed)
    return f"A published run reached {speed} tokens a second a chip {conditions} ({about})."


def refusal(cause: str, remedy: str = "") -> NoEvidence:
    measure = "measure the speed in a trial and enter that."
    return NoEvidence(
        f"{cause} {remedy}, or {measure}" if remedy else f"{cause} {measure.capitalize()}"
    )


def refuse_outside_fit(model: OpenModel, what: str, length: float) -> None:
    if model.active_b < 1:
        raise refusal(
            "The estimates do not hold for a model with under 1 billion active parameters."
        )
    if length > _LONGEST_SEQUENCE:
        limit = display.number(_LONGEST_SEQUENCE)
        raise refusal(
            f"The estimates do not hold for a {what} of over {limit} tokens.", "Shorten it"
        )
