"""What a simulation found, and how to say it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tcogui.model.results import Results
from tcogui.text import display

# A leader that is cheapest in fewer draws than this is no clear winner.
CLEAR_LEAD = 0.7
DEFAULT_DRAWS, DEFAULT_SEED = 5000, 1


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
    payback: tuple[int | None, int | None, int | None]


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
class SimulationResult:
    draws: int
    seed: int
    uncertain_inputs: int
    options: dict[str, SimulatedOption]


def chance_text(chance: float) -> str:
    """Never 0% or 100% by rounding alone."""
    if 0 < chance < 0.005:
        return "under 1%"
    if 0.995 <= chance < 1:
        return "over 99%"
    # 62.5% and 37.5% would both round up, and add to 101%.
    return display.percent(chance, 1 if round(chance * 100 % 1, 9) == 0.5 else 0)


def too_close_to_call(results: Results, simulation: SimulationResult) -> bool:
    leader = results.recommended
    if leader is None or not simulation.uncertain_inputs or len(results.options) == 1:
        return False
    return simulation.options[leader.id].chance_cheapest < CLEAR_LEAD
