"""What a maintainer runs after editing data/catalog."""

import re
from collections import Counter
from datetime import date

import pytest

from tcogui.catalog.accelerators import PLATFORMS, accelerators
from tcogui.catalog.age import age_warning
from tcogui.catalog.offers import PLAN_NAMES
from tcogui.catalog.prices import listings
from tcogui.catalog.spellings import catalog_id, chip_id
from tcogui.catalog.tables import CONFIDENCES, read_table
from tcogui.scenario.declare import Day
from tcogui.scenario.keys import chip_name

KEYS = {
    "accelerators": ("id",),
    "prices": ("provider", "sku", "region", "plan"),
    "other_costs": ("item",),
    "token_prices": ("provider", "model"),
    "compatibility": ("accelerator", "what"),
    "price_history": ("accelerator", "plan", "as_of"),
}
CHIPS = (
    "v100 a100_40 a100_80 l4 l40s h100_sxm h100_pcie h200 b200 b300 gb200 gb300 vera_rubin mi300x "
    "mi355x tpu_v3 tpu_v4 tpu_v5e tpu_v5p tpu_v6e tpu_v7 tpu_8t tpu_8i trainium1 trainium2 "
    "trainium3 inferentia2 mi325x rtx_pro_6000 t4"
)


@pytest.mark.parametrize("table", KEYS)
def test_every_row_is_whole_unique_and_sourced(table):
    rows = read_table(table)
    keys = Counter(tuple(row[column] for column in KEYS[table]) for row in rows)
    assert [key for key, count in keys.items() if count > 1] == []
    for row in rows:
        assert None not in row and None not in row.values(), row
        assert re.fullmatch(r"https?://\S+( https?://\S+)*", row["source_url"]), row
        assert row["confidence"] in CONFIDENCES, row
        assert not re.search(r"\.(csv|md|txt)\b|article|row (above|below)", row["note"]), row
        # Only an assumption may be undated.
        if row["as_of"] or table != "other_costs":
            assert Day("", "", exact=False).check(row["as_of"])


def test_no_chip_is_lost_and_unknown_is_never_zero():
    assert set(CHIPS.split()) <= set(accelerators())
    for chip in accelerators().values():
        assert chip.platform in PLATFORMS, chip
        assert all(figure > 0 for figure in vars(chip).values() if isinstance(figure, float)), chip
    assert accelerators()["v100"].bf16_dense_tflops is None
    assert accelerators()["tpu_8t"].fp8_dense_tflops is None
    assert accelerators()["tpu_v5p"].tdp_watts is None


def test_speeds_are_dense_and_for_one_chip():
    chips = accelerators()
    assert (chips["h100_sxm"].bf16_dense_tflops, chips["h100_sxm"].tdp_watts) == (989, 700)
    assert chips["tpu_v5p"].bf16_dense_tflops == chips["tpu_v5p"].fp8_dense_tflops == 459
    assert chips["trainium2"].bf16_dense_tflops == 667


def test_prices_join_and_are_for_one_chip():
    rows = read_table("prices")
    products = {}
    for row in rows:
        assert row["accelerator_id"] in accelerators() and row["plan"] in PLAN_NAMES, row
        per_chip = float(row["usd_per_unit_hour"]) / int(row["chips_per_unit"])
        assert per_chip > 0 and int(row["node_chips"]) > 0, row
        assert float(row["usd_per_chip_hour"]) == pytest.approx(per_chip, abs=0.000051), row
        product = (row["accelerator_id"], row["node_chips"])
        assert products.setdefault((row["provider"], row["sku"]), product) == product, row
    # Ids are shortened, and two products must not share one.
    assert sum(len(listing.prices) for listing in listings().values()) == len(rows)
    assert len(listings()) == len({(r["provider"], r["sku"], r["region"]) for r in rows})


def test_other_costs_have_a_unit_and_lie_in_their_range():
    for row in read_table("other_costs"):
        figures = [float(row[column]) for column in ("low", "value", "high") if row[column]]
        assert row["unit"] and (row["value"] or (row["low"] and row["high"])), row
        assert figures == sorted(figures) and 0 not in figures, row


def test_each_chip_is_known_by_every_name_that_is_shown():
    for chip in accelerators().values():
        assert catalog_id(chip.name) == catalog_id(chip_name(chip.id)) == chip.id


@pytest.mark.parametrize(
    ("typed", "in_use", "chip"),
    [
        ("TPU7x", [], "tpu_v7"),
        ("trillium", [], "tpu_v6e"),
        ("NVIDIA B200", [], "b200"),
        ("Trillium", ["v6e"], "v6e"),
        ("v6e", ["tpu_v6e", "v6e"], "v6e"),
        ("TPU v6e", ["v6e", "tpu_v6e"], "tpu_v6e"),
        ("H100", [], "h100"),
        ("H100 PCIe", ["h100"], "h100_pcie"),
        ("Gaudi 3", [], "gaudi_3"),
    ],
)
def test_spellings(typed, in_use, chip):
    assert chip_id(typed, in_use) == chip


def test_a_price_is_old_after_ninety_days():
    assert age_warning("2026-01-01", date(2026, 4, 1)) == ""
    assert "3 months old" in age_warning("2026-01-01", date(2026, 4, 2))
    assert "over 3 years old" in age_warning("2023-02", date(2026, 12, 25))
