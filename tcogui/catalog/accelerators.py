"""The chips."""

from dataclasses import dataclass
from functools import cache

from tcogui.catalog.tables import OptionalNumber, Provenance, read_records
from tcogui.scenario.keys import chip_name

# Moving within a platform needs no port of the software; moving between them does.
PLATFORMS = {"cuda": "NVIDIA GPU", "rocm": "AMD GPU", "tpu": "TPU", "neuron": "Trainium"}


@dataclass(frozen=True)
class Accelerator:
    id: str
    name: str
    vendor: str
    family: str
    platform: str
    status: str
    provenance: Provenance
    bf16_dense_tflops: OptionalNumber
    fp8_dense_tflops: OptionalNumber
    fp4_dense_tflops: OptionalNumber
    hbm_gb: OptionalNumber
    hbm_gb_per_s: OptionalNumber
    tdp_watts: OptionalNumber
    chips_per_host: OptionalNumber
    largest_domain_chips: OptionalNumber


@cache
def accelerators() -> dict[str, Accelerator]:
    return {chip.id: chip for chip in read_records("accelerators", Accelerator)}


def full_name(accelerator_id: str) -> str:
    """The catalog's name for a chip, if it has the chip."""
    known = accelerators().get(accelerator_id)
    return known.name if known else chip_name(accelerator_id)
