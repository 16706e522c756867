"""Each analysis on one core and on all, and the memory of all processes together. Linux only.

    python benchmarks/cores.py [--rounds N]

Workers are already running, as they are in the window after its first job. The sides take turns,
and each is credited with its best time.
"""

import argparse
import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from evaluation import LARGE

import tcogui
from tcogui.analysis.cores import pool, usable_cores
from tcogui.analysis.optimiser.best_deal import best_deal
from tcogui.analysis.optimiser.choices import FREEDOMS
from tcogui.analysis.sensitivity.horizons import winner_by_horizon
from tcogui.analysis.sensitivity.switching import switching_values
from tcogui.analysis.sensitivity.winner_map import two_that_matter, winner_map
from tcogui.analysis.simulation.simulate import simulate
from tcogui.model.results import Results, evaluate


def use_cores(count: int, results: Results) -> None:
    pool.stop_workers()
    pool.size, pool.shortest_job_s = count - 1, 0
    simulate(results, 5000, 1)
    time.sleep(2 if count > 1 else 0)


def peak_megabytes(results: Results, draws: int) -> float:
    use_cores(usable_cores(), results)
    for _ in range(3):
        simulate(results, draws, 1)
    children = " ".join(path.read_text() for path in Path("/proc/self/task").glob("*/children"))
    statuses = (Path(f"/proc/{p}/status").read_text() for p in ["self", *children.split()])
    return sum(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) for status in statuses) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--peak", type=int, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    results, cores = evaluate(tcogui.load(LARGE)), usable_cores()
    if arguments.peak:
        print(peak_megabytes(results, arguments.peak))
        return
    option = max(results.options, key=lambda each: len(each.holdings)).id
    analyses = {
        "5,000 draws": partial(simulate, results, 5000, 1),
        "50,000 draws": partial(simulate, results, 50_000, 1),
        "switching values": partial(switching_values, results),
        "winner map": partial(winner_map, results, *two_that_matter(results)),
        "winner at each horizon": partial(winner_by_horizon, results),
        "best deal, all freedoms, P90": partial(best_deal, results, option, FREEDOMS, "p90"),
    }
    times = {(name, count): [] for name in analyses for count in (1, cores)}
    for count in (1, cores) * arguments.rounds:
        use_cores(count, results)
        for name, analysis in analyses.items():
            start = time.perf_counter()
            analysis()
            times[name, count].append(time.perf_counter() - start)
    for name in analyses:
        one, every = min(times[name, 1]), min(times[name, cores])
        print(f"{name}: {one:.2f} s on 1 core, {every:.2f} s on {cores}, {one / every:.2f} times")
    for count in (1, cores):
        ratio = min(times["switching values", count]) / min(times["5,000 draws", count])
        print(f"Switching values take {ratio:.2f} times as long as 5,000 draws, cores: {count}")
    few, many = (
        float(subprocess.check_output([sys.executable, __file__, f"--peak={draws}"]))
        for draws in (5000, 50_000)
    )
    print(f"Peak memory: {few:.0f} MB at 5,000 draws, {many:.0f} MB at 50,000, {many / few:.2f}")


if __name__ == "__main__":
    main()
