"""Chips that are owned are used or sold, and an option that buys does buy."""

from math import ceil

from tcogui.catalog.sizes import nearest_sizes
from tcogui.guide.draft import Draft, assumption, id_of
from tcogui.model.results import evaluate


def sell_what_is_left(draft: Draft, option: str) -> None:
    """Servers go at the end of the month before the last of their work does."""
    scenario = draft.scenario
    moves = scenario.options[id_of(option)].moves
    for key, servers in scenario.purchases.items():
        on_them = [w for w, work in scenario.workloads.items() if work.runs_on == servers.offer]
        if not on_them or any(w not in moves for w in on_them):
            continue
        month = max(1, max(moves[w].go_live for w in on_them) - 1)
        if month < servers.first + (servers.life_months or 0) - 1:
            draft.propose_month(f"{option}.sell.{key}", month, "Once their work has moved.")
            if "finance.used_hardware_value" not in draft.scenario.ranges:
                why = "They fetch their book value. The few sales on record were for less."
                share = scenario.finance.used_hardware_value
                draft.fill("finance.used_hardware_value", share, share / 2, share, assumption(why))


def base_load(draft: Draft, option: str, offer_id: str, month: int) -> int:
    """The valid number of chips that covers the month's average load on an offer."""
    results, offer = evaluate(draft.scenario), draft.scenario.offers[offer_id]
    finance = draft.scenario.finance
    busy = results.series(results.model.options[id_of(option)].supplies[offer_id].busy)
    chips = busy[month : month + 12].mean() / finance.hours_per_month
    return nearest_sizes(offer.accelerator or "", max(1, ceil(chips)), offer.node_chips)[-1]
