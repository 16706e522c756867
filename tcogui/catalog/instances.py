"""Which chips, and how many, a cloud's instance type or a product's description means."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from tcogui.catalog.tables import read_table

_CORES_A_CHIP = {"v2": 2, "v3": 2, "v4": 2, "v5p": 2, "v7": 2, "v5e": 1, "v6e": 1}
_GENERATIONS = {"v5litepod": "v5e", "v5lite": "v5e", "7x": "v7", "v7x": "v7"}
# Tried in order. A name that fits several chips lists them, the usual one first.
_NAMES = (
    (r"gb300", "gb300"),
    (r"gb200", "gb200"),
    (r"gh200", "gh200"),
    (r"b300", "b300"),
    (r"b200", "b200"),
    (r"(vera )?rubin", "vera_rubin"),
    (r"h200\b.*\bnvl", "h200_nvl"),
    (r"h200", "h200"),
    (r"h100\b.*\bnvl", "h100_nvl"),
    # A server of SXM chips also has PCIe, for its disks.
    (r"h100\b.*\bsxm\d?|[dh]gx\b.*\bh100", "h100_sxm"),
    (r"h100\b.*\bpcie?|pcie\b.*\bh100", "h100_pcie"),
    (r"h100\b.*\b(hgx|mega|plus|hbm3)", "h100_sxm"),
    (r"h100", "h100_sxm h100_pcie"),
    (r"a100( sxm4| pcie)? 80( ?gi?b?)?(?! v?cpu| core)", "a100_80"),
    (r"a100( sxm4| pcie)? 40( ?gi?b?)?(?! v?cpu| core)", "a100_40"),
    (r"a100\b.*\b80 ?gi?b?|80 ?gb a100", "a100_80"),
    (r"a100\b.*\b40 ?gi?b?|40 ?gb a100", "a100_40"),
    (r"a100", "a100_80 a100_40"),
    (r"v100\b.*\b32 ?gi?b?", "v100_32"),
    (r"trainium ?3|trn3", "trainium3"),
    (r"trainium ?2|trn2", "trainium2"),
    (r"trainium ?1?|trn1n?", "trainium1"),
    (r"inferentia ?2|inf2", "inferentia2"),
    (r"tpu ?(v7x?|7x)|v7x|^7x$|ironwood", "tpu_v7"),
    (r"(tpu ?)?v6e|trillium", "tpu_v6e"),
    (r"(tpu ?)?v5p", "tpu_v5p"),
    (r"(tpu ?)?v5(e|lite(pod)?)", "tpu_v5e"),
    *((rf"tpu ?{name}", f"tpu_{name}") for name in ("v2", "v3", "v4", "8t", "8i")),
    (r"rtx (pro )?6000 96 ?gb|rtx ?pro ?6000", "rtx_pro_6000"),
    *((name, name) for name in ("mi355x", "mi325x", "mi300x", "l40s", "l40", "l4", "v100")),
    *((name, name) for name in ("a10g", "a10", "a40", "t4", "p100", "p4", "k80", "m60")),
)


@dataclass(frozen=True)
class Machine:
    # The catalog's id or, for a chip that it lacks, one in the same style, such as a10g.
    accelerator: str
    chips: float


def _plain(instance_type: str) -> str:
    name = re.sub(r"[\s_]+", "_", instance_type.strip().lower())
    return name.removeprefix("ml.").removeprefix("standard_")


@cache
def _machines() -> dict[str, Machine]:
    return {
        _plain(row["instance_type"]): Machine(row["accelerator"], float(Fraction(row["chips"])))
        for row in read_table("instance_types")
    }


@lru_cache(maxsize=4096)
def machine_of(instance_type: str) -> Machine | None:
    """Looked up whole, since a size says nothing of the count. A TPU slice's name is worked out."""
    name = _plain(instance_type)
    if name in _machines():
        return _machines()[name]
    slice_ = re.fullmatch(r"(?:tpu[-_]?)?(v[2-7][a-z]*|7x)-(\d{1,5}(?:x\d{1,3}){0,2})", name)
    generation = _GENERATIONS.get(slice_[1], slice_[1]) if slice_ else ""
    if not slice_ or generation not in _CORES_A_CHIP:
        return None
    sides = [int(side) for side in slice_[2].split("x")]
    chips = math.prod(sides) if len(sides) > 1 else sides[0] / _CORES_A_CHIP[generation]
    return Machine(f"tpu_{generation}", chips) if chips else None


@cache
def _azure_sizes() -> dict[str, Machine]:
    sizes = {
        name.replace("_", ""): machine
        for name, machine in _machines().items()
        if re.match(r"n[cdvg]\d", name)
    }
    # This size's meter names the chip, and the size does not.
    return sizes | {"nd96asra100v4": sizes["nd96asrv4"]}


def machine_of_meter(meter: str) -> Machine | None:
    """Azure's meters space a size as they like: ND96isrH100v5 is Standard_ND96isr_H100_v5."""
    return machine_of(meter) or _azure_sizes().get(_plain(meter).replace("_", ""))


def chips_named(text: str) -> list[str]:
    """The chips that a product's name could mean, the usual one first.

    Only for text known to describe a chip: in a whole bill, such a search finds tags and SKU codes.
    """
    return _chip_ids(text).split()


@lru_cache(maxsize=4096)
def _chip_ids(text: str) -> str:
    spaced = re.sub(r"(?<=\d)x(?=[abhl]\d)|(?<=[abhv][123]00)(?=[a-z])", " ", text[:300].lower())
    words = " ".join(re.findall(r"[a-z0-9]+", spaced))
    return next((ids for name, ids in _NAMES if re.search(rf"\b(?:{name})\b", words)), "")
