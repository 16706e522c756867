"""A workload's budget and an offer's price path, as one kind of thing that can be edited."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tcogui.common.errors import InputError
from tcogui.scenario.declare import MOST_PHASES
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import value_at
from tcogui.scenario.records.offer import HOURLY_PRICES, Offer
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar


@dataclass(frozen=True)
class Step:
    """A period of either path. Without a figure, it goes on from the month before."""

    months: int
    figure: float | None = None
    growth: float = 0
    name: str = ""


@dataclass(frozen=True)
class EditablePath:
    key: str  # of the workload or the offer
    calendar: Calendar
    steps: tuple[Step, ...]
    first: int
    # What the file calls a period's figure and its growth. The owner's growth has the same name.
    figure_field: str
    growth_field: str
    own_growth: float
    # The figure that an index of 100 stands for.
    base: float | None
    # The input that amounts are counted like, and the amount that a figure of 1 stands for.
    amount_key: str
    amount_of_one: float | None
    # Whether the months' amounts add up, as work does and prices do not.
    adds_up: bool

    @classmethod
    def of(cls, scenario: Scenario, key: str) -> "EditablePath":
        owner, calendar = value_at(scenario, key), Calendar.of(scenario.finance)
        if isinstance(owner, Offer):
            listed = (*HOURLY_PRICES, "token_price", "purchase")
            field = next((field for field in listed if getattr(owner, field)), "on_demand")
            steps = tuple(Step(p.months or 1, p.level, p.drift, p.name) for p in owner.path)
            price = f"{key}.{field}", getattr(owner, field)
            return cls(key, calendar, steps, 1, "level", "drift", owner.drift, 1, *price, False)
        steps = tuple(Step(p.months or 1, p.amount, p.growth, p.name) for p in owner.path)
        own = owner.growth, getattr(owner, owner.size_field), f"{key}.{owner.size_field}"
        first = owner.first_month
        return cls(key, calendar, steps, first, "amount", "growth", *own, 1, not owner.trains)

    @property
    def is_budget(self) -> bool:
        return self.figure_field == "amount"

    def changes(self, steps: Sequence[Step]) -> Changes:
        if len(steps) > MOST_PHASES:
            raise InputError(
                f"There are {len(steps):,} periods, and the limit is {MOST_PHASES}. "
                "Use quarters, or leave out the last years."
            )
        changes: Changes = {f"{self.key}.path": [self._as_data(step) for step in steps] or None}
        if self.is_budget and steps and steps[0].figure is not None:
            # The first amount replaces the workload's own figure, so the two must not differ.
            changes[self.amount_key] = steps[0].figure
        return changes

    def rescaling(self, base: float | None) -> Changes:
        """For a new figure of the workload's own, which the budget's amounts would otherwise ignore."""
        changes: Changes = {self.amount_key: base}
        for place, step in enumerate(self.steps):
            key = f"{self.key}.path.{place}.{self.figure_field}"
            if step.figure is not None and base and self.base:
                changes[key] = tidy(step.figure * base / self.base)
            elif step.figure is not None and base is not None and place == 0:
                changes[key] = base
        return changes

    def from_month(self, start: int, steps: Sequence[Step]) -> list[Step]:
        """Periods that begin in the month `start`, cut or filled to begin with this path."""
        if start > self.first:
            return [Step(start - self.first, growth=self.own_growth), *steps]
        kept, past = [], self.first - start
        for step in steps:
            if step.months > past:
                kept.append(replace(step, months=step.months - past))
            past = max(0, past - step.months)
        if not kept:
            raise InputError(
                f"Its last period ends before {self.calendar.label(self.first)}, the first month "
                "that counts. Check its dates, or change the first month."
            )
        return kept

    def _as_data(self, step: Step) -> dict[str, object]:
        return {
            "months": step.months,
            self.figure_field: step.figure,
            self.growth_field: step.growth or None,
            "name": step.name or None,
        }


def sharing_path(scenario: Scenario, source: str, others: Sequence[str]) -> Changes:
    """Give other offers this one's price path, and the trend that follows it."""
    offer = scenario.offers[source]
    shared = {
        "path": [phase.to_data() for phase in offer.path] or None,
        "drift": offer.drift or None,
    }
    return {f"offers.{other}.{field}": value for other in others for field, value in shared.items()}


def tidy(value: float) -> float:
    """Without the last digits, in which 45,000 × 1.1 is not 49,500."""
    return float(f"{value:.12g}")
