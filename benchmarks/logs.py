"""Importing a month of 64 GPUs by the minute, against pandas.read_csv merely loading it."""

import random
import subprocess
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

MINUTES, CHIPS, ROUNDS = 31 * 24 * 60, 64, 3
SIDES = {
    "tcogui": (
        "from tcogui.importers import preview, reading; import duckdb, pandas",
        "read = reading.read_file(preview.Request(path))[1].data['samples']",
    ),
    "pandas": ("import pandas", "read = len(pandas.read_csv(path))"),
}
RUN = """import re, sys, time, pathlib
{}
path, start, used = pathlib.Path(sys.argv[1]), time.perf_counter(), time.process_time()
{}
peak = re.search(r'VmHWM:\\s*(\\d+)', pathlib.Path('/proc/self/status').read_text())[1]
print(time.perf_counter() - start, time.process_time() - used, int(peak) / 1024, read)"""


def minutes():
    return (datetime(2027, 1, 1) + timedelta(minutes=minute) for minute in range(MINUTES))


def nvidia_smi(chance):
    """As the manual's command writes it: each chip is read a few milliseconds after the last."""
    names = [f"GPU-{chance.getrandbits(32):08x}-1b2c-3d4e-5f60-718293a4b5c6" for _ in range(CHIPS)]
    yield "timestamp, uuid, utilization.gpu [%], power.draw [W]\n"
    for minute in minutes():
        when = f"{minute:%Y/%m/%d %H:%M:%S}"
        for at, name in enumerate(names):
            busy, watts = int(chance.random() * 101), 70 + chance.random() * 630
            yield f"{when}.{at * 3:03}, {name}, {busy} %, {watts:.2f} W\n"


def grafana(chance):
    """A column for each chip."""
    yield ",".join(["Time", *(f"DCGM_FI_DEV_GPU_UTIL GPU {at}" for at in range(CHIPS))]) + "\n"
    for minute in minutes():
        yield ",".join([str(minute), *(str(chance.randrange(101)) for _ in range(CHIPS))]) + "\n"


def measure(side, path):
    command = [sys.executable, "-c", RUN.format(*SIDES[side]), path]
    *figures, read = map(float, subprocess.check_output(command).split())
    assert read in ((MINUTES, MINUTES * CHIPS) if side == "pandas" else (MINUTES * CHIPS,))
    return figures


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "log.csv"
        for lines in (nvidia_smi, grafana):
            with path.open("w") as file:
                file.writelines(lines(random.Random(1)))
            runs = [{side: measure(side, path) for side in SIDES} for _ in range(ROUNDS)]
            best = {side: [min(run[side][i] for run in runs) for i in range(3)] for side in SIDES}
            print(f"{lines.__name__}, {path.stat().st_size / 1e6:.0f} MB")
            for side, (seconds, used, megabytes) in best.items():
                print(
                    f"  {side}: {seconds:.2f} s, {used:.2f} s of CPU, {megabytes:.0f} MB at the peak"
                )
            speed, work, memory = (
                theirs / ours for ours, theirs in zip(*best.values(), strict=True)
            )
            print(
                f"  {speed:.1f} times as fast ({work:.1f} by CPU), in {1 / memory:.0%} of the memory"
            )


if __name__ == "__main__":
    main()
