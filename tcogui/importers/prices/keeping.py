"""An imported quote is kept as a round, with the answer before and after it."""

from collections.abc import Callable

from tcogui.common.errors import InputError
from tcogui.importers.findings import printable
from tcogui.importers.prices.deals.deal import Deal
from tcogui.scenario.editing import Changes, with_values
from tcogui.scenario.schema import Scenario


class KeptAsRound:
    """Its edit is remembered: the model runs while the file is read, and not again on Import."""

    def __init__(self, changes: Callable[[Scenario], Changes], name: str, deals: list[Deal]):
        self._changes, self._name, self._deals = changes, printable(name), deals
        self._last: tuple[Scenario, Changes] | None = None

    def __call__(self, scenario: Scenario) -> Changes:
        if self._last is None or self._last[0] is not scenario:
            changes = self._changes(scenario)
            self._last = (
                scenario,
                changes | (self._rounds(scenario, changes) if self._deals else {}),
            )
        return self._last[1]

    def _rounds(self, scenario: Scenario, changes: Changes) -> Changes:
        # They bring in the model, which a price list does not need.
        from tcogui.analysis.sourcing.rounds import bids_today, recording_round
        from tcogui.model.results import Results, evaluate

        def results_of(each: Scenario, previous: Results | None = None) -> Results | None:
            try:
                return evaluate(each, previous)
            except InputError:
                return None

        after = with_values(scenario, changes)
        if not bids_today(after, None) or (
            after.options == scenario.options and after.sourcing.rounds
        ):
            return {}
        before = results_of(scenario)
        # What was typed so far is about to be replaced, and may be the first offer.
        earlier = recording_round(scenario, before)
        after = with_values(after, earlier)
        listed = {d.price.amount: d.price.list_price for d in self._deals if d.price.list_price}
        return earlier | recording_round(
            after, results_of(after, before), self._name, before=before, list_prices=listed
        )
