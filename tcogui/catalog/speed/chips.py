"""The constants of the speed formulas. They belong with the peaks that they were fitted to."""

from dataclasses import dataclass
from functools import cache

from tcogui.catalog import spellings
from tcogui.catalog.tables import optional_number, read_records, read_table

_USUAL = {"a100": "a100_80", "h100": "h100_sxm"}


def catalog_id(accelerator_id: str) -> str:
    """A scenario may spell a chip its own way. A name that fits two is the usual one."""
    return spellings.catalog_id(accelerator_id) or _USUAL.get(accelerator_id, accelerator_id)


@dataclass(frozen=True)
class ServingFit:
    family: str
    compute_eff: float
    kv_eff: float
    layer_us: float


@dataclass(frozen=True)
class Chip:
    name_in_runs: str
    family: str
    tflops: dict[str, float]  # by precision, for the formats that it has
    memory_gb: float
    tb_per_s: float
    mfu: float | None
    fit: ServingFit


@cache
def fitted_chips() -> dict[str, Chip]:
    fits = {fit.family: fit for fit in read_records("speed_families", ServingFit)}
    return {
        row["id"]: Chip(
            row["name_in_runs"],
            row["family"],
            {p: float(row[f"{p}_tflops"]) for p in ("bf16", "fp8", "fp4") if row[f"{p}_tflops"]},
            float(row["memory_gb"]),
            float(row["tb_per_s"]),
            optional_number(row["mfu"]),
            fits[row["family"]],
        )
        for row in read_table("speed_chips")
    }
