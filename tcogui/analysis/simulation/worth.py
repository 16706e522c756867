"""What it is worth to learn an uncertain input before signing: the value of information."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tcogui.analysis.simulation.average import regrets
from tcogui.analysis.simulation.draws import Array, Unknown, draw_inputs, unknowns
from tcogui.analysis.simulation.sampling import refuse_overflow, sample
from tcogui.common.progress import Progress, part_of, unwatched
from tcogui.formula import Expr
from tcogui.model.results import Results
from tcogui.scenario.keys import place_of

WORTH_DRAWS = 5000
# An input's draws are sorted into so many classes: as many as its effect can be told apart in.
_CLASSES = (4, 12, 48)
# How far an effect's chi-squared must exceed twice its degrees of freedom. Chance alone does
# that about once in 10,000 times.
_EVIDENCE = 15
_ROUNDS = 3

Classes = NDArray[np.intp]


@dataclass(frozen=True)
class Worth:
    keys: tuple[str, ...]
    label: str
    value: float


@dataclass(frozen=True)
class Worths:
    """Falls in the expected present cost of the option chosen. They do not add up."""

    everything: float
    each: list[Worth]


def worth_of_knowing(results: Results, seed: int, *, progress: Progress = unwatched) -> Worths:
    asked = unknowns(results)
    if not asked:
        return Worths(0.0, [])
    beyond = _regrets(results, seed, part_of(progress, 0, 0.8))
    blind = beyond[beyond.mean(axis=1).argmin()]
    # What each option costs beyond the one that is best on average.
    gaps, everything = beyond - blind, float(blind.mean())
    drawn = draw_inputs(results, seed, 0, WORTH_DRAWS)
    classes = [_classes(unknown, seed, drawn) for unknown in asked]
    # Each input's effect is fitted to what the others leave unexplained, so they add no noise.
    expected = gaps.mean(axis=1, keepdims=True)
    unexplained, effects = gaps - expected, np.zeros((len(asked), *gaps.shape))
    for turn in range(_ROUNDS * len(asked)):
        index = turn % len(asked)
        unexplained += effects[index]
        effects[index] = [_effect(row, classes[index]) for row in unexplained]
        unexplained -= effects[index]
        progress(0.8 + 0.2 * (turn + 1) / (_ROUNDS * len(asked)))
    each = []
    for unknown, effect in zip(asked, effects, strict=True):
        gain = -float((expected + effect).min(axis=0).mean())
        each.append(Worth(unknown.keys, _label(results, unknown), max(0.0, min(gain, everything))))
    return Worths(everything, sorted(each, key=lambda worth: -worth.value))


def _costs_and_eligibility(results: Results) -> list[Expr]:
    options = results.options
    return [*(o.totals.present_cost for o in options), *(o.eligibility.eligible for o in options)]


def first_outcomes(
    results: Results, seed: int, *, progress: Progress = unwatched
) -> tuple[Array, NDArray[np.bool_]]:
    """Costs, and whether each is eligible: options × `WORTH_DRAWS`."""
    options = results.options
    found = np.empty((2 * len(options), WORTH_DRAWS))
    for span, values in sample(results, _costs_and_eligibility, WORTH_DRAWS, seed, progress):
        found[:, span] = np.concatenate(values)
    costs, eligible = found[: len(options)], found[len(options) :] > 0
    refuse_overflow(results, costs)
    return costs, eligible


def _regrets(results: Results, seed: int, progress: Progress) -> Array:
    """Options × draws: the cost beyond the cheapest eligible option's."""
    costs, eligible = results.once(first_outcomes, seed, progress=progress)
    if not eligible.any():
        return np.zeros((1, WORTH_DRAWS))
    return np.array(list(regrets(costs, eligible)))[eligible.any(axis=1)]


def _classes(unknown: Unknown, seed: int, drawn: dict[str, Array]) -> list[Classes]:
    """Ways of sorting the draws by what is learnt, from coarse to fine."""
    quantiles = unknown.quantiles(seed, 0, WORTH_DRAWS)
    if len(unknown.keys) == 1:
        values, by_value = np.unique(drawn[unknown.keys[0]], return_inverse=True)
        if len(values) <= _CLASSES[-1]:
            return [by_value * count // len(values) for count in _CLASSES]
    return [(quantiles * count).astype(np.intp) for count in _CLASSES]


def _effect(gaps: Array, sortings: list[Classes]) -> Array:
    """The mean gap of each draw's class, or zeros if the classes differ no more than by chance."""
    best, evidence, total = np.zeros_like(gaps), float(_EVIDENCE), float(np.square(gaps).sum())
    for classes in sortings:
        sizes, sums = np.bincount(classes), np.bincount(classes, gaps)
        means, freedom = sums / np.maximum(sizes, 1), int(np.count_nonzero(sizes)) - 1
        explained = float((means * sums).sum())
        noise = max(total - explained, total * 1e-12) / (len(gaps) - freedom - 1)
        if noise and explained / noise - 2 * freedom > evidence:
            evidence = explained / noise - 2 * freedom
            # Shrunk by the share of the differences that chance accounts for.
            best = means[classes] * (1 - freedom * noise / explained)
    return best


def _label(results: Results, unknown: Unknown) -> str:
    if len(unknown.keys) == 1:
        return str(place_of(results.scenario, unknown.keys[0]))
    return f"“{unknown.group}”: {len(unknown.keys)} inputs that move together"
