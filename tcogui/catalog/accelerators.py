"""The chips."""

from dataclasses import dataclass
from functools import cache

from tcogui.catalog.tables import Provenance, optional_number, read_table
from tcogui.scenario.keys import chip_name

# Moving within a platform needs no port of the software; moving between them does.
PLATFORMS = {"cuda": "NVIDIA GPU", "rocm": "AMD GPU", "tpu": "TPU", "neuron": "Trainium"}
SPECIFICATIONS = (
    "bf16_dense_tflops",
    "fp8_dense_tflops",
    "fp4_dense_tflops",
    "hbm_gb",
    "hbm_gb_per_s",
    "tdp_watts",
    "chips_per_host",
    "largest_domain_chips",
)


@dataclass(frozen=True)
class Accelerator:
    id: str
    name: str
    vendor: str
    family: str
    platform: str
    status: str
    provenance: Provenance
    bf16_dense_tflops: float | None
    fp8_dense_tflops: float | None
    fp4_dense_tflops: float | None
    hbm_gb: float | None
    hbm_gb_per_s: float | None
    tdp_watts: float | None
    chips_per_host: float | None
    largest_domain_chips: float | None


@cache
def accelerators() -> dict[str, Accelerator]:
    return {
        row["id"]: Accelerator(
            row["id"],
            row["name"],
            row["vendor"],
            row["family"],
            row["platform"],
            row["status"],
            Provenance.of(row),
            *(optional_number(row[column]) for column in SPECIFICATIONS),
        )
        for row in read_table("accelerators")
    }


def full_name(accelerator_id: str) -> str:
    """The catalog's name for a chip, if it has the chip."""
    known = accelerators().get(accelerator_id)
    return known.name if known else chip_name(accelerator_id)
