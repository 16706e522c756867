"""Options that came from suppliers' files get what every other option has."""

from tcogui.guide.commitments import follow_quote
from tcogui.guide.draft import Draft
from tcogui.guide.migration import add_data_move, months_needed, route_between
from tcogui.guide.moves import add_parallel_run, change_of_service
from tcogui.guide.owned import sell_what_is_left
from tcogui.guide.trends import add_trend
from tcogui.scenario.records.holdings import HoldingRow
from tcogui.scenario.records.offer import supplier_key
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario
from tcogui.scenario.twin_quotes import is_quoted


def quoted_deals(scenario: Scenario) -> dict[str, HoldingRow]:
    """The options' deals whose quantity is quoted."""
    rows = scenario.holdings().items()
    return {key: row for key, row in rows if option_of(key) and is_quoted(scenario, f"{key}.chips")}


def complete_options(draft: Draft, home: str, option_ids: list[str]) -> None:
    for offer in draft.scenario.used_offers():
        if not draft.scenario.offers[offer].path:
            add_trend(draft, f"offers.{offer}")
    for option_id in option_ids:
        _add_later_deals(draft, option_id)
        _complete_moves(draft, home, option_id)
        sell_what_is_left(draft, f"options.{option_id}")


def _add_later_deals(draft: Draft, option_id: str) -> None:
    scenario = draft.scenario
    quoted = {k: row for k, row in quoted_deals(scenario).items() if option_of(k) == option_id}
    last = {row.offer: key for key, row in sorted(quoted.items(), key=lambda item: item[1].first)}
    planned = [
        key
        for key, row in scenario.holdings().items()
        if option_of(key) == option_id and row.offer in last and key not in quoted
    ]
    draft.change(dict.fromkeys(planned))
    for key in last.values():
        follow_quote(draft, f"options.{option_id}", key)


def _complete_moves(draft: Draft, home_id: str, option_id: str) -> None:
    scenario, key = draft.scenario, f"options.{option_id}"
    option, home = scenario.options[option_id], scenario.offers[home_id]
    leaves_in = None
    for workload, move in option.moves.items():
        there = scenario.offers[move.to or ""]
        routes = [route_between(home.accelerator, there.accelerator or "")]
        soonest = 1 + months_needed(routes + ["owned"] * bool(option.purchases))
        go_live = max(soonest, move.go_live)
        why = "When the quote starts, or once the work of moving is done."
        draft.propose_month(f"{key}.moves.{workload}.go_live", go_live, why, soonest)
        add_parallel_run(draft, key, workload)
        if option.purchases or supplier_key(there.provider) != supplier_key(home.provider):
            leaves_in = go_live
    if leaves_in:
        add_data_move(draft, key, leaves_in)
        change_of_service(draft, key, home_id, move.to or "", leaves_in)
