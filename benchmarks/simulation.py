"""A draw against LibreOffice recalculating the exported workbook; and how simulation scales.

    python benchmarks/simulation.py [SCENARIO.tco] [--rounds N] [--profile]

The sides take turns, and each is credited with its best time.
"""

import argparse
import copy
import json
import tempfile
import time
import tracemalloc
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import numpy as np
from cores import use_cores
from evaluation import LARGE, formula_count
from libreoffice import Calc

import tcogui
from tcogui.analysis.cores import usable_cores
from tcogui.analysis.simulation.draws import draw_inputs
from tcogui.analysis.simulation.simulate import simulate, simulated_lines
from tcogui.export.workbook.write import workbook_bytes
from tcogui.formula.batch import Batch, Buffers
from tcogui.model.results import Results, evaluate
from tcogui.scenario.validation import from_data

DRAWS = 5000


def seconds(act) -> float:
    start = time.perf_counter()
    act()
    return time.perf_counter() - start


def verdict(met: bool) -> str:
    return "met" if met else "missed"


def with_more_workloads(path: Path, times: int) -> Results:
    """The scenario with each workload repeated, with its moves and ranges. No two are alike."""
    data = json.loads(path.read_text(encoding="utf-8"))
    for name, workload in list(data["workloads"].items()):
        for number in range(1, times):
            twin = f"{name}{number}"
            data["workloads"][twin] = copy.deepcopy(workload)
            for option in data["options"].values():
                if name in option.get("moves", {}):
                    option["moves"][twin] = {**option["moves"][name], "share": 1 - number / 100}
            for key, spread in list(data["ranges"].items()):
                if key.startswith(f"workloads.{name}."):
                    data["ranges"][key.replace(name, twin, 1)] = spread
    return evaluate(from_data(data))


def with_later_deals(results: Results, *, adapt: bool) -> Results:
    """Every deal that starts after the first year is sized later, or none is."""
    deals = (deal for option in results.options for deal in option.deals)
    changes = {f"{d.key}.sized_later": adapt for d in deals if results.number(d.first) > 12}
    return evaluate(tcogui.with_values(results.scenario, changes))


def peak_bytes(results: Results, draws: int) -> int:
    """What the simulation itself allocates, NumPy's arrays included."""
    tracemalloc.start()
    simulate(results, draws, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def profile(results: Results, width: int = 504) -> None:
    inputs, lines = draw_inputs(results, 1, 0, DRAWS), simulated_lines(results)
    batch = Batch(results.values, inputs, lines)
    workspace = Buffers(batch, width)
    print(f"{len(batch.tasks):,} of {len(results.model.program.steps):,} steps are run for a draw")
    for stage, act in {
        "drawing inputs": partial(draw_inputs, results, 1, 0, DRAWS),
        "planning": partial(Batch, results.values, inputs, lines),
        "binding buffers": partial(Buffers, batch, width),
    }.items():
        print(f"{stage}: {min(seconds(act) for _ in range(5)) * 1000:.1f} ms")
    workspace.run(inputs, slice(0, width))
    with np.errstate(all="ignore"):
        np.setbufsize(16)
        rounds = [[seconds(partial(f, *given)) for f, given in workspace.calls] for _ in range(9)]
    spent = Counter()
    for (function, _), best in zip(workspace.calls, np.min(rounds, axis=0), strict=True):
        spent[getattr(function, "func", function).__name__] += best
    for name, took in spent.most_common(10):
        print(f"{name}: {took / width * 1e6:.1f} µs a draw, {took / spent.total():.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario", nargs="?", type=Path, default=LARGE)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--profile", action="store_true", help="show where the time goes")
    arguments = parser.parse_args()
    results = evaluate(tcogui.load(arguments.scenario))
    if arguments.profile:
        profile(results)
        return
    tenfold = partial(simulate, with_more_workloads(LARGE, 10), DRAWS, 1)
    later = {adapt: with_later_deals(results, adapt=adapt) for adapt in (False, True)}
    adapting = defaultdict(list)
    ours, theirs, larger = defaultdict(list), [], []
    with tempfile.TemporaryDirectory() as folder:
        workbook = Path(folder) / "large.xlsx"
        workbook.write_bytes(workbook_bytes(results))
        print(f"{arguments.scenario.name}: {formula_count(workbook):,} formulas")
        with Calc(workbook) as calc:
            for _ in range(arguments.rounds):
                theirs += calc.recalculate(), calc.recalculate()
                # One core comes last, and is what the other figures are measured on.
                for cores in sorted({usable_cores(), 1}, reverse=True):
                    use_cores(cores, results)
                    for draws in (DRAWS, 10 * DRAWS):
                        ours[draws, cores].append(seconds(partial(simulate, results, draws, 1)))
                larger.append(seconds(tenfold))
                for adapt, each in later.items():
                    adapting[adapt].append(seconds(partial(simulate, each, DRAWS, 1)))
    print(f"{calc.version}, hard recalculation: {min(theirs) * 1000:.0f} ms")
    for (draws, cores), times in sorted(ours.items()):
        each, label = min(times) / draws, f"{draws:,} draws, cores: {cores}"
        print(f"{label}: {each * 1e6:.1f} µs a draw, {min(theirs) / each:,.0f} times as fast")
    usual = min(ours[DRAWS, 1])
    print(f"Target, 1,000 times: {verdict(min(theirs) * DRAWS >= 1000 * usual)}")
    if arguments.scenario == LARGE:
        longer = min(larger) / usual
        print(f"Ten times the workloads: {longer:.1f} times as long; 12 is {verdict(longer <= 12)}")
    slower = min(adapting[True]) / min(adapting[False])
    print(
        f"With later deals resized: {slower:.2f} times as long; 1.15 is {verdict(slower <= 1.15)}"
    )
    few, many = peak_bytes(results, DRAWS), peak_bytes(results, 10 * DRAWS)
    print(
        f"Peak memory: {few / 1e6:.1f} MB at 5,000 draws and {many / 1e6:.1f} MB at 50,000, "
        f"{many / few:.2f} times; 1.5 is {verdict(many <= 1.5 * few)}"
    )


if __name__ == "__main__":
    main()
