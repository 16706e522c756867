"""Importing a FOCUS bill, against pandas.read_csv merely loading it. Each run is a new process."""

import csv
import random
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES, ROUNDS = (100_000, 1_000_000), 2
COLUMNS = [
    "BilledCost",
    "EffectiveCost",
    "ListCost",
    "ContractedCost",
    "ConsumedQuantity",
    "PricingQuantity",
    "ConsumedUnit",
    "PricingUnit",
    "ChargeDescription",
    "ChargePeriodStart",
    "ChargePeriodEnd",
    "ResourceId",
    "SkuId",
    "SubAccountId",
    "Tags",
    "BillingCurrency",
    "ChargeCategory",
    "ChargeFrequency",
    "PricingCategory",
    "ProviderName",
    "PublisherName",
    "InvoiceIssuerName",
    "BillingAccountId",
    "BillingAccountName",
    "RegionId",
    "ServiceCategory",
    "ServiceName",
    "ChargeClass",
    "CommitmentDiscountId",
    "CommitmentDiscountStatus",
]
SAME = ["USD", "Usage", "Usage-Based", "Standard", *["AWS"] * 3, "123456789012", "Example"]
SAME += ["us-east-1", "Compute", "Amazon Elastic Compute Cloud", "", "", ""]
SIDES = {
    "tcogui": (
        "from tcogui.importers import preview, reading; import duckdb",
        "rows = reading.read_file(preview.Request(path))[1].data['rows']",
    ),
    "pandas": ("import pandas", "rows = len(pandas.read_csv(path))"),
}
RUN = """import re, sys, time, pathlib
{}
path, start = pathlib.Path(sys.argv[1]), time.perf_counter()
{}
peak = re.search(r'VmHWM:\\s*(\\d+)', pathlib.Path('/proc/self/status').read_text())[1]
print(time.perf_counter() - start, int(peak) / 1024, rows)"""


def write_bill(path, rows):
    """A year of 500 products, with a tenth of the rows for accelerators."""
    chance = random.Random(1)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for row in range(rows):
            sku, cost, hours = chance.randrange(500), f"{chance.random() * 50:.8f}", chance.random()
            machine = ("p5.48xlarge", "g5.4xlarge")[sku % 2] if sku < 50 else f"m{sku}.large"
            day = f"2026-{1 + 12 * row // rows:02}-{1 + row % 28:02}"
            cells = [*[cost] * 4, *[f"{hours:.6f}"] * 2, "Hours", "Hours"]
            cells += [f"${sku / 100} per On Demand Linux {machine} Instance Hour"]
            cells += [f"{day}T{row % 23:02}:00:00Z", f"{day}T{row % 23 + 1:02}:00:00Z"]
            cells += [f"i-{chance.randrange(20_000):017x}", f"SKU{sku:013}", 10**11 + sku % 20]
            writer.writerow([*cells, f'{{"team": "t{sku % 30}", "env": "prod"}}', *SAME])


def measure(side, path, rows):
    command = [sys.executable, "-c", RUN.format(*SIDES[side]), path]
    seconds, megabytes, read = map(float, subprocess.check_output(command).split())
    assert read == rows
    return seconds, megabytes


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "bill.csv"
        for rows in SIZES:
            write_bill(path, rows)
            runs = [{side: measure(side, path, rows) for side in SIDES} for _ in range(ROUNDS)]
            best = {side: [min(run[side][i] for run in runs) for i in (0, 1)] for side in SIDES}
            print(f"{rows:,} rows, {path.stat().st_size / 1e6:.0f} MB")
            for side, (seconds, megabytes) in best.items():
                print(f"  {side}: {seconds:.2f} s, {megabytes:.0f} MB at the peak")
            ours, theirs = best.values()
            print(
                f"  {theirs[0] / ours[0]:.1f} times as fast, in {ours[1] / theirs[1]:.0%} of the memory"
            )


if __name__ == "__main__":
    main()
