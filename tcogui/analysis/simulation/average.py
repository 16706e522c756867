"""Which option is best on average, how near its rival is, and which ranges make it so."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tcogui.analysis.simulation.draws import Array, draw_inputs, unknowns
from tcogui.analysis.simulation.result import Contest
from tcogui.analysis.variations import Variations
from tcogui.common.progress import Progress
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT

# An option that does the work in this many fewer of the draws than another is out of the running.
_SHORT_TOO_OFTEN = 0.05
# A range's average effect is taken at the middles of so many equally likely parts.
_PARTS = 8
_DRAWS_FOR_PARTS = 2000
# A range that leans less than this share of what the weightiest does is no reason.
_SLIGHT = 0.1


def regrets(costs: Array, eligible: NDArray[np.bool_]) -> Iterator[Array]:
    """For each option, by draw: its cost beyond the cheapest eligible option's.

    An option that runs short looks cheap, since it leaves work undone. Where it does, it is
    charged at least what the dearest option that does the work costs.
    """
    lowest = costs.min(axis=0, where=eligible, initial=np.inf)
    dearest = costs.max(axis=0, where=eligible, initial=-np.inf)
    for cost, does_the_work in zip(costs, eligible, strict=True):
        charged = np.where(does_the_work, cost, np.maximum(cost, dearest))
        yield np.where(np.isfinite(lowest), charged - lowest, 0.0)


def on_average(
    results: Results, costs: Array, eligible: NDArray[np.bool_]
) -> tuple[str | None, list[Contest]]:
    """The best option, and how it fares against each other one that is in the running."""
    chances, ids = eligible.mean(axis=1), list(results.model.options)
    running = (chances > 0) & (chances >= chances.max() - _SHORT_TOO_OFTEN)
    means = {
        option: float(regret.mean())
        for option, regret, runs in zip(ids, regrets(costs, eligible), running, strict=True)
        if runs
    }
    if not means:
        return None, []
    # A tie goes to the option that leads as entered.
    order = [*(option.id for option in results.ranked()), *ids]
    best = next(o for o in order if o in means and means[o] <= min(means.values()) + HALF_CENT)
    own = next(r for o, r in zip(ids, regrets(costs, eligible), strict=True) if o == best)
    return best, [
        _contest(option, regret - own)
        for option, regret in zip(ids, regrets(costs, eligible), strict=True)
        if option in means and option != best
    ]


def _contest(rival: str, gaps: Array) -> Contest:
    ahead, behind = gaps > HALF_CENT, gaps < -HALF_CENT
    return Contest(
        rival,
        chance_ahead=float(ahead.mean()),
        chance_behind=float(behind.mean()),
        gain=float(gaps.sum(where=ahead)) / len(gaps),
        loss=float(-gaps.sum(where=behind)) / len(gaps),
    )


def leaning_against(
    results: Results, leader: str, rival: str, seed: int, progress: Progress
) -> list[tuple[str, ...]]:
    """The keys of each range that, by itself, narrows the leader's lead on average; the most first."""
    variations, asked = Variations(results, [leader, rival]), unknowns(results)
    drawn = draw_inputs(results, seed, 0, _DRAWS_FOR_PARTS)
    middles = (np.arange(_PARTS) + 0.5) / _PARTS
    entered = np.diff(variations.outcomes({})[0], axis=0).item()
    trials = [
        {key: np.quantile(drawn[key], middles, method="nearest") for key in unknown.keys}
        for unknown in asked
    ]
    pairs = (regrets(*outcomes) for outcomes in variations.in_turn(trials, _PARTS, progress))
    leans = [entered - float((other - own).mean()) for own, other in pairs]
    least = max(HALF_CENT, _SLIGHT * max(leans, default=0))
    ranked = sorted(zip(leans, asked, strict=True), key=lambda each: -each[0])
    return [unknown.keys for lean, unknown in ranked if lean >= least]
