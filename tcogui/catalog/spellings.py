"""The many ways in which people write a chip's name."""

import re
from functools import cache, lru_cache

from tcogui.catalog.accelerators import accelerators
from tcogui.scenario.editing import as_id
from tcogui.scenario.schema import Scenario

_NICKNAMES = {
    "tpu_v7": ("v7x", "TPU v7x"),
    "trainium1": ("trn1",),
    "trainium2": ("trn2",),
    "trainium3": ("trn3",),
    "inferentia2": ("inf2",),
    "vera_rubin": ("Rubin",),
    "h100_sxm": ("H100 SXM5", "H100 HGX", "HGX H100"),
    "h200": ("HGX H200", "H200 HGX"),
    "b200": ("HGX B200",),
    "b300": ("HGX B300",),
    "a100_40": ("A100 40GB",),
    "a100_80": ("A100 80GB",),
}


def _plain(text: str) -> str:
    return re.sub(
        r"^(nvidia|amd|google|aws)?(tpu)?|[^a-z0-9]", "", re.sub(r"\W|_", "", text.lower())
    )


@cache
def _catalog_ids() -> dict[str, str]:
    found = {}
    for chip in accelerators().values():
        short, _, aside = chip.name.partition("(")
        code_name = (aside,) if chip.platform == "tpu" and aside else ()
        for spelling in (chip.id, chip.name, short, *code_name, *_NICKNAMES.get(chip.id, ())):
            found[_plain(spelling)] = chip.id
    return found


@lru_cache(maxsize=4096)
def catalog_id(text: str) -> str | None:
    """None also for a name that fits several chips, as H100 and A100 do."""
    return _catalog_ids().get(_plain(text))


def chips_of(scenario: Scenario) -> list[str]:
    offered = [offer.accelerator for offer in scenario.offers.values() if offer.accelerator]
    timed = [chip for workload in scenario.workloads.values() for chip in workload.speed]
    return list(dict.fromkeys(offered + timed))


def chip_id(text: str, in_use: list[str]) -> str:
    """An id in use wins, because the scenario's speeds are kept under it."""
    typed, listed = as_id(text), catalog_id(text)
    if typed in in_use:
        return typed
    if listed is None:
        return typed or text
    if listed in in_use:
        return listed
    return next((chip for chip in in_use if catalog_id(chip) == listed), listed)
