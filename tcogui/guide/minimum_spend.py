"""Turning a contract's recorded minimum spend into a spend commitment, which is priced."""

from tcogui.analysis.decision.sellers import supplier_of
from tcogui.model.results import Results
from tcogui.scenario.editing import Changes, about, adding
from tcogui.scenario.keys import value_at


def as_spend_commitment(results: Results, key: str) -> Changes:
    """For the contract at `key`. The bills of all the supplier's offers will count towards it."""
    scenario, row = results.scenario, value_at(results.scenario, key)
    held = next(h for option in results.options for h in option.holdings if h.key == key)
    supplier = supplier_of(scenario, row.offer)
    new, changes = adding(
        scenario,
        key.rsplit(".", 2)[0] + ".spend_commitments" if not held.in_place else "spend_commitments",
        f"Minimum spend of {held.name[:250]}",
        provider=supplier,
        start=row.start,
        currency=scenario.offers[row.offer].currency,
        periods=[{"months": row.months, "amount": row.minimum_spend}],
        spent=results.number(held.billed_before / held.market.fx) or None,
    )
    old = f"{key}.minimum_spend"
    for known in ("ranges", "sources"):
        if old in getattr(scenario, known):
            changes[about(known, f"{new}.periods.0.amount")] = getattr(scenario, known)[old]
    # An offer without a supplier's name could match no promise.
    return {**changes, old: None, f"offers.{row.offer}.provider": supplier}
