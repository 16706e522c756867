"""Paying as you go, idle time is headroom. It is set so that the first month bills what today does."""

import numpy as np

from tcogui.formula import Program
from tcogui.guide.draft import Draft
from tcogui.model.results import evaluate

_WHY = "What makes the first month agree with your bill."
_CLOSE_ENOUGH = 0.02
_TRIED = 201


def keep_utilisation(draft: Draft, workload: str, busy_share: float) -> None:
    low, high = busy_share * 0.9, min(1, busy_share * 1.25)
    draft.assume(f"{workload}.target_utilisation", busy_share, low, high, _WHY)


def match_paid_hours(draft: Draft, workload: str, offer: str, busy_share: float) -> None:
    """For the only workload so far. Rounding up to whole nodes is idle time too, and is in the bill."""
    target, miss = _closest(draft, workload, offer, busy_share)
    if miss > _CLOSE_ENOUGH and (node := draft.scenario.offers[offer].node_chips) > 1:
        why = f"Your bill does not fit whole servers of {node}, so you seem to rent single chips."
        draft.propose(f"offers.{offer}.node_chips", 1, 1, node, why)
        target, _ = _closest(draft, workload, offer, busy_share)
    keep_utilisation(draft, workload, target)


def _closest(draft: Draft, workload: str, offer: str, busy_share: float) -> tuple[float, float]:
    """The target utilisation, and the share by which its hours miss those paid for today."""
    results = evaluate(draft.scenario)
    capacity = results.model.baseline.supplies[offer].capacity
    assert capacity is not None
    paid = results.number(capacity.busy, 1) / busy_share
    targets = np.linspace(busy_share, 1, _TRIED).round(4)
    inputs = {**results.values.inputs, f"{workload}.target_utilisation": targets}
    values = Program([capacity.rented], results.model.program.columns).run(inputs)
    misses = np.abs(values.draws(capacity.rented)[:, 1] / paid - 1).round(9)
    return float(targets[misses.argmin()]), float(misses.min())
