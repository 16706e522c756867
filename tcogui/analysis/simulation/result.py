"""What a simulation found, and how to say it."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from tcogui.model.results import Results
from tcogui.text import display

# A call is too close if the best option stands to lose more than this share of what it stands to
# gain. Where gains and losses are bell-shaped, that is being cheaper in under 7 draws of 10.
_CLOSE = 0.25
DEFAULT_DRAWS, DEFAULT_SEED = 5000, 1

Months = tuple[int | None, int | None, int | None]


@dataclass(frozen=True)
class Spread:
    mean: float
    p10: float
    p50: float
    p90: float


@dataclass(frozen=True)
class SimulatedSaving:
    """Against the baseline, draw by draw."""

    amount: Spread
    chance: float
    chance_of_payback: float
    # P10, P50 and P90 of the payback month; None where it falls after the horizon.
    payback: Months
    # The same, where a draw that loses money never pays back. This is the one to show.
    payback_with_saving: Months


@dataclass(frozen=True)
class SimulatedOption:
    cost: Spread
    chance_cheapest: float
    chance_eligible: float
    # How much more than the cheapest eligible option it costs on average; None if never eligible.
    expected_regret: float | None
    saving: SimulatedSaving | None
    # Rows for P10, P50 and P90 of cumulative cost, and a column for each month.
    fan: NDArray[np.float64]


@dataclass(frozen=True)
class Contest:
    """The option that is best on average, against one rival."""

    rival: str
    chance_ahead: float
    chance_behind: float
    # What it saves where it is ahead, and loses where it is behind, averaged over all draws.
    gain: float
    loss: float


class Standing(Enum):
    """What the simulation makes of the option that is cheapest as entered."""

    UNTESTED = auto()
    CLEAR = auto()
    TOO_CLOSE = auto()
    OVERTURNED = auto()  # another is best on average

    @property
    def in_doubt(self) -> bool:
        return self in (Standing.TOO_CLOSE, Standing.OVERTURNED)


@dataclass(frozen=True)
class SimulationResult:
    draws: int
    seed: int
    uncertain_inputs: int
    options: dict[str, SimulatedOption]
    # None if no option is ever eligible.
    best_on_average: str | None
    # Without the options that run short of chips too often.
    contests: list[Contest]
    # If the leader as entered is not the best on average: the keys of each range that leans against it.
    leaning: list[tuple[str, ...]]

    @property
    def close_contest(self) -> Contest | None:
        """The nearest one that is too close to call. This is the phrase's only meaning."""
        close = (each for each in self.contests if each.loss > _CLOSE * each.gain > 0)
        return max(close, key=lambda each: each.loss / each.gain, default=None)


def chance_text(chance: float) -> str:
    """Never 0% or 100% by rounding alone."""
    if 0 < chance < 0.005:
        return "under 1%"
    if 0.995 <= chance < 1:
        return "over 99%"
    # 62.5% and 37.5% would both round up, and add to 101%.
    return display.percent(chance, 1 if round(chance * 100 % 1, 9) == 0.5 else 0)


def standing_of(results: Results, simulation: SimulationResult | None) -> Standing:
    leader = results.recommended
    if not (leader and simulation and simulation.uncertain_inputs) or len(results.options) == 1:
        return Standing.UNTESTED
    if simulation.best_on_average not in (leader.id, None):
        return Standing.OVERTURNED
    return Standing.TOO_CLOSE if simulation.close_contest else Standing.CLEAR
