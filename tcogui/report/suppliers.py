"""A supplier's part in the options: all that its copy, or a request to it, may be made from."""

from collections.abc import Iterator
from typing import NamedTuple

from tcogui.analysis.decision.sellers import party_to, supplier_of
from tcogui.common.errors import InputError
from tcogui.model.build import OptionLines
from tcogui.model.quotes import only_sold
from tcogui.model.results import Results
from tcogui.scenario.records.offer import supplier_key


class Volume(NamedTuple):
    """Of one month."""

    delivered: int
    held: int
    rented_hours: int
    million_tokens: int


def suppliers(results: Results) -> list[str]:
    """Of the offers in use, then sellers. An offer that names no supplier stands for itself."""
    names: dict[str, str] = {}
    scenario = results.scenario
    for name in (
        *(supplier_of(scenario, offer) for offer in scenario.used_offers()),
        *(party_to(scenario, key) for key in _new_purchases(results)),
    ):
        names.setdefault(supplier_key(name), name)
    return list(names.values())


def _new_purchases(results: Results) -> dict[str, str]:
    """By key, with the offer of each."""
    return {d.key: d.market.id for option in results.options for d in option.deals if d.owned}


class Business:
    """Raises InputError if no option has any with the supplier."""

    def __init__(self, results: Results, supplier: str) -> None:
        self.results, self.key, scenario = results, supplier_key(supplier), results.scenario
        names = {supplier_key(name): name for name in suppliers(results)}
        if self.key not in names:
            raise InputError(
                f"No option uses an offer from “{supplier}”. "
                f"Choose one of: {', '.join(names.values()) or 'none'}."
            )
        self.name = names[self.key]
        self.own = [
            o for o in scenario.used_offers() if supplier_key(supplier_of(scenario, o)) == self.key
        ]
        sells = [offer for key, offer in _new_purchases(results).items() if self.is_theirs(key)]
        self.offers = list(dict.fromkeys([*self.own, *sells]))
        # Those on which it only sells hardware.
        self.sold = {o for o in self.offers if o not in self.own or only_sold(scenario, o)}

    def is_theirs(self, key: str) -> bool:
        return supplier_key(party_to(self.results.scenario, key)) == self.key

    def volumes(self, option: OptionLines, offer: str) -> Iterator[tuple[int, Volume]]:
        """The months that have any."""
        if (supply := option.supplies.get(offer)) is None:
            return
        results, chips = self.results, supply.capacity
        lines = (chips.held_chips, chips.rented, None) if chips else (None, None, supply.busy)
        held = [each for each in option.holdings if each.market.id == offer]
        bought = [d for d in held if d.owned and not d.in_place and self.is_theirs(d.key)]
        others = [each for each in held if not self.is_theirs(each.key)]
        for month in range(1, results.model.calendar.horizon + 1):
            amounts = [0, *(0 if x is None else round(results.number(x, month)) for x in lines)]
            amounts[1] -= sum(round(results.number(each.chips, month)) for each in others)
            if offer in self.sold:
                due = (
                    round(results.number(d.size))
                    for d in bought
                    if results.number(d.first) == month
                )
                amounts = [sum(due), 0, 0, 0]
            if any(amounts):
                yield month, Volume(*amounts)
