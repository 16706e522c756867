"""Importing 50,000 price rows, against 5,000 of the same kind. Each run is a new process."""

import csv
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean

import openpyxl

FEW, MANY = 5_000, 50_000
CHIPS = ["H100 SXM", "H200", "B200", "A100 80GB"]
RUN = """import gc, pathlib, sys, time
from tcogui.importers import preview, reading
gc.set_threshold(50_000)  # as the command line does
reading.read_file(preview.Request(pathlib.Path("warm.csv"), "GPU,Price per GPU-hour\\nL4,1"))
start = time.process_time()
summary = reading.read_file(preview.Request(pathlib.Path(sys.argv[1])))[1].summary
print(time.process_time() - start, summary)"""


def offers(count, price):
    yield "Supplier", "GPU", "Price per GPU-hour (USD)", "Notes"
    for at in range(count):
        yield f"Firm {at // 4}", CHIPS[at % 4], price(), f"Reference {at}"


def history(count, price):
    yield "Timestamp", "Supplier", "GPU", "Price per GPU-hour (USD)"
    for at in range(count):
        hour = datetime(2026, 1, 1) + timedelta(hours=at // 40)
        yield str(hour), f"Firm {at % 40 // 4}", CHIPS[at % 4], price()


def disputed(count, price):
    yield "Supplier", "GPU", "Price per GPU-hour (USD)"
    for at in range(count):
        yield f"Firm {at % 40 // 4}", CHIPS[at % 4], price()


def unknown(count, price):
    yield "GPU", "Price per GPU-hour (USD)"
    for at in range(count):
        yield f"Model Z{at}", price()


def orders(count, price):
    yield "Supplier", "GPU", "GPUs", "Term", "Price per GPU-hour (USD)", "Monthly total"
    for at in range(count):
        rate = price()
        yield f"Firm {at // 4}", CHIPS[at % 4], 64, "24 months", rate, round(rate * 64 * 730, 2)


def sections(count, price):
    for at in range(count // 10):
        yield (f"Site {at}",)
        yield "Supplier", "GPU", "GPUs", "Price per GPU-hour (USD)"
        for firm in range(7):
            yield f"Firm {at}-{firm}", "H200", 64, price()
        yield "Subtotal", "", 7 * 64, ""


def subtotals(count, price):
    yield "Supplier", "GPU", "GPUs", "Price per GPU-hour (USD)"
    for at in range(count // 5):
        for chip in CHIPS:
            yield f"Firm {at}", chip, 64, price()
        yield "Subtotal", "", 4 * 64, ""


def skypilot(count, price):
    yield "InstanceType", "AcceleratorName", "AcceleratorCount", "Price", "Region"
    for at in range(count):
        yield f"gpu_8x_{at % 500}", "H200", 8, price() * 8, f"region-{at // 500}"


KINDS = {
    "An offer a row": (offers, ".csv"),
    "The same in a workbook": (offers, ".xlsx"),
    "A history of 40 offers": (history, ".csv"),
    "40 offers whose prices disagree": (disputed, ".csv"),
    "Chips that the catalog lacks": (unknown, ".csv"),
    "A contract a row, with its total": (orders, ".csv"),
    "A subtotal in every fifth row": (subtotals, ".csv"),
    "A title and a header in every ten rows": (sections, ".csv"),
    "A SkyPilot catalog": (skypilot, ".csv"),
}


def write(path, rows):
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
        return
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(path)


def measure(path):
    output = subprocess.check_output([sys.executable, "-c", RUN, path], text=True)
    seconds, summary = output.strip().split(" ", 1)
    return float(seconds), summary


def main():
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for name, (rows, suffix) in KINDS.items():
            if sys.argv[1:] and rows.__name__ not in sys.argv[1:]:
                continue
            paths = {size: Path(folder, f"{size}{suffix}") for size in (FEW, MANY)}
            for size, path in paths.items():
                write(path, rows(size, lambda: dice.randrange(200, 600) / 100))
            # Side by side, so that a machine whose speed drifts slows both alike.
            with ThreadPoolExecutor() as pool:
                large, small = pool.submit(measure, paths[MANY]), []
                while not small or not large.done():
                    small.append(measure(paths[FEW])[0])
            few, (many, summary) = mean(small), large.result()
            print(
                f"{name}: {few:.2f} s and {many:.2f} s, {many / few:.1f} times. {summary}",
                flush=True,
            )


if __name__ == "__main__":
    main()
