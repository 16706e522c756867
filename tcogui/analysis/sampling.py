"""Evaluating lines on many draws, a chunk at a time and on several cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tcogui.analysis.draws import draw_inputs
from tcogui.formula import Expr
from tcogui.formula.batch import Batch, Workspace
from tcogui.model.results import Results
from tcogui.scenario.errors import InputError, Problem
from tcogui.scenario.progress import Progress

# Months × draws in a chunk: few enough for the cache, and enough to outweigh a call into NumPy.
_CELLS_IN_A_CHUNK = 32_000
# Threads take turns at Python's lock between calls, and each needs buffers of its own.
_MOST_THREADS = 4
# Inputs are drawn for about this many draws at once.
_DRAWS_IN_A_BLOCK = 5000

# Given a span of draws, and each line on them as months × draws. It must copy what it keeps.
Collect = Callable[[slice, list[NDArray[Any]]], None]


def sample(
    results: Results,
    lines: Sequence[Expr],
    draws: int,
    seed: int,
    collect: Collect,
    progress: Progress,
    threads: int | None = None,
    chunk: int | None = None,
) -> None:
    """`collect` is called from several threads, and `progress` from the caller's alone."""
    progress(0)
    if chunk is None:
        chunk = _even_chunk(draws, results.model.program.columns, threads or usable_cores())
    chunk = min(chunk, draws)
    threads = min(threads or usable_cores(), -(-draws // chunk))
    block = chunk * -(-_DRAWS_IN_A_BLOCK // chunk)
    lock, stop = Lock(), Event()
    drawn = {0: draw_inputs(results, seed, 0, min(block, draws))}
    batch = Batch(results.values, drawn[0], lines)
    starts = iter(range(0, draws, chunk))

    def work(report: Progress | None = None) -> None:
        try:
            workspace = Workspace(batch, chunk)
            while not stop.is_set():
                with lock:
                    start = next(starts, None)
                    if start is None:
                        return
                    first, end = start - start % block, min(start + chunk, draws)
                    if first not in drawn:
                        drawn.clear()
                        drawn[first] = draw_inputs(results, seed, first, min(block, draws - first))
                    inputs = drawn[first]
                collect(slice(start, end), workspace.run(inputs, slice(start - first, end - first)))
                if report:
                    report(end / draws)
        except BaseException:
            stop.set()
            raise

    with ThreadPoolExecutor(threads) as pool:
        helpers = [pool.submit(work) for _ in range(threads - 1)]
        work(progress)
    for helper in helpers:
        helper.result()


def refuse_overflow(results: Results, costs: NDArray[np.float64]) -> None:
    """`costs` is options × draws."""
    message = (
        "In some draws its cost is too large to work out. Narrow any range that reaches a speed "
        "near 0, or enormous growth."
    )
    problems = [
        Problem(f"options.{option.id}", message, option.name)
        for option, row in zip(results.options, costs, strict=True)
        if not np.abs(row).max() < 1e100
    ]
    if problems:
        raise InputError(problems)


def usable_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, _MOST_THREADS)


def _even_chunk(draws: int, columns: int, threads: int) -> int:
    """A size that gives each thread as many chunks, in whole cache lines of 8 numbers."""
    widest = min(_CELLS_IN_A_CHUNK // columns, 2500)
    chunks = threads * -(-draws // (widest * threads))
    return max(64, 8 * -(-draws // (8 * chunks)))
