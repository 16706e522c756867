"""Which platforms an option moves work to."""

from tcogui.catalog.accelerators import PLATFORMS, accelerators
from tcogui.scenario.keys import chip_name
from tcogui.scenario.records.offer import Offer
from tcogui.scenario.schema import Scenario

TOKENS = "tokens"


def platform_of(offer: Offer) -> str:
    """A chip that the catalog lacks counts as a platform of its own."""
    if offer.accelerator is None:
        return TOKENS
    known = accelerators().get(offer.accelerator)
    return known.platform if known else offer.accelerator


def platform_name(platform: str) -> str:
    return (
        "a pay-per-token service"
        if platform == TOKENS
        else PLATFORMS.get(platform) or chip_name(platform)
    )


def ports_of(scenario: Scenario, option_id: str) -> dict[str, str]:
    """The moves that need the software to run on another platform: that platform, by offer."""
    ports = {}
    for workload_id, move in scenario.options[option_id].moves.items():
        workload = scenario.workloads.get(workload_id)
        before = scenario.offers.get((workload and workload.runs_on) or "")
        after = scenario.offers.get(move.to or "")
        if before and after and move.share and platform_of(before) != platform_of(after):
            ports[move.to or ""] = platform_of(after)
    return ports
