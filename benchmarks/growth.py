"""Each command at ten times the workloads, contracts or ranges: its time and its peak memory. Linux only.

    python benchmarks/growth.py [--rounds N]

Each run is a process of its own on one core. Start-up is left out of the time.
"""

import argparse
import copy
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from evaluation import LARGE
from simulation import with_more_workloads

import tcogui
from tcogui.model.results import evaluate
from tcogui.scenario.files import to_bytes
from tcogui.scenario.keys import input_at

COMMANDS = (
    "report {} --json",
    "risk {} --json",
    "optimise {} --option tpu --json",
    "breakeven {} offers.v6e.commit_3y --option tpu --json",
    "export {} {}.xlsx",
    "export {} {}.pdf",
)
RUN = """
import os, re, sys, time
os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
from tcogui.cli import main
began = time.process_time()
assert main(sys.argv[1:]) == 0
peak = re.search("VmHWM:.*?([0-9]+)", open("/proc/self/status").read())[1]
print(time.process_time() - began, peak, file=sys.stderr)
"""


def with_contracts(data: dict, count: int) -> dict:
    data = copy.deepcopy(data)
    for number in range(count):
        row = {"offer": "v6e", "chips": 8, "months": 12, "start": 13 + number % 40, "rate": 1.5}
        data["options"]["tpu"]["contracts"][f"more{number}"] = row
    return data


def with_ranges(data: dict, count: int) -> dict:
    """Each of so many amounts may be up to 1% lower."""
    inputs = evaluate(tcogui.load(LARGE)).values.inputs
    keys = [
        k for k, value in inputs.items() if value and not input_at(k).whole and "bands" not in k
    ]
    ends = {key: sorted((0.99 * inputs[key], inputs[key])) for key in keys[:count]}
    return data | {"ranges": {key: {"low": low, "high": high} for key, (low, high) in ends.items()}}


def measured(command: str, path: Path, rounds: int) -> tuple[float, ...]:
    words = [word.format(path) for word in command.split()]
    runs = (
        subprocess.run([sys.executable, "-c", RUN, *words], capture_output=True, check=True)
        for _ in range(rounds)
    )
    return min(tuple(map(float, run.stderr.split()[-2:])) for run in runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=1)
    rounds = parser.parse_args().rounds
    data = json.loads(LARGE.read_text(encoding="utf-8"))
    pairs = {
        "5 and 50 workloads": (data, json.loads(to_bytes(with_more_workloads(LARGE, 10).scenario))),
        "10 and 100 contracts": (with_contracts(data, 10), with_contracts(data, 100)),
        "12 and 120 ranges": (with_ranges(data, 12), with_ranges(data, 120)),
    }
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / name for name in ("few.tco", "many.tco")]
        for name, pair in pairs.items():
            for path, each in zip(paths, pair, strict=True):
                path.write_text(json.dumps(each), encoding="utf-8")
            for command in COMMANDS:
                (took, held), (longer, more) = (measured(command, p, rounds) for p in paths)
                print(
                    f"{name}, {command.format('FILE', 'OUT')}: {took:.2f} s, then "
                    f"{longer / took:.1f} times as long in {more / held:.1f} times the memory",
                    flush=True,
                )


if __name__ == "__main__":
    main()
