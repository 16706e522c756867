import pytest

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.instances import Machine, chips_named, machine_of


@pytest.mark.parametrize(
    ("name", "machine"),
    [
        ("g5.12xlarge", Machine("a10g", 4)),
        ("ml.g5.16xlarge", Machine("a10g", 1)),
        ("P5.48XLARGE", Machine("h100_sxm", 8)),
        ("ND96isr H100 v5", Machine("h100_sxm", 8)),
        ("tpu-v5p-16", Machine("tpu_v5p", 8)),
        ("v5litepod-256", Machine("tpu_v5e", 256)),
        ("tpu7x-2x2x4", Machine("tpu_v7", 16)),
        ("L4s", None),
        ("m6g.large", None),
    ],
)
def test_instance_types(name, machine):
    assert machine_of(name) == machine


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("8xH100 SXM5", ["h100_sxm"]),
        ("NVIDIA H100", ["h100_sxm", "h100_pcie"]),
        ("A100-SXM4-40GB", ["a100_40"]),
        ("TpuV6e running in Americas", ["tpu_v6e"]),
        ("L4s Spot", []),
        ("8x A100 40GB, 80 vCPU", ["a100_40"]),
        ("A100, 80 cores", ["a100_80", "a100_40"]),
        ("8x H100 SXM5, PCIe Gen5 NVMe", ["h100_sxm"]),
        ("H200 NVL", ["h200_nvl"]),
        ("7x L40S", ["l40s"]),
        ("TPU7x", ["tpu_v7"]),
    ],
)
def test_names(text, chips):
    assert chips_named(text) == chips


def test_every_chip_of_the_catalog_is_found_by_its_name_and_its_id():
    for chip in accelerators().values():
        assert chips_named(chip.name) == chips_named(chip.id) == [chip.id]
