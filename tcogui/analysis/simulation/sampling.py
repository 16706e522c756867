"""Evaluating lines on many draws, a chunk at a time."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tcogui.analysis.cores import Team
from tcogui.analysis.simulation.draws import draw_inputs
from tcogui.common.errors import InputError, Problem
from tcogui.common.progress import Progress
from tcogui.formula import Expr
from tcogui.formula.batch import Batch, Buffers
from tcogui.model.later_deals import adapting
from tcogui.model.results import Results

# Monthly lines are kept for this many draws only, which bounds the memory.
MONTHLY_DRAWS = 5000
# Months × draws in a chunk: few enough for the cache, and enough to outweigh a call into NumPy.
_CELLS_IN_A_CHUNK = 32_000
# Inputs are drawn for about this many draws at once.
_DRAWS_IN_A_BLOCK = 5000

Lines = Callable[[Results], list[Expr]]


def sample(
    results: Results,
    lines_of: Lines,
    draws: int,
    seed: int,
    progress: Progress,
    chunk: int | None = None,
) -> Iterator[tuple[slice, list[NDArray[Any]]]]:
    """Spans of draws, in any order, with each line on them as months × draws. Copy what you keep."""
    progress(0)
    chunk = min(chunk or _even_chunk(draws, results.model.program.columns), draws)
    spans = [slice(start, min(start + chunk, draws)) for start in range(0, draws, chunk)]
    sampler = _Sampler(results, lines_of, draws, seed, chunk)
    for place, values in Team(sampler).as_done(spans, progress):
        yield spans[place], values


class _Sampler:
    def __init__(self, results: Results, lines_of: Lines, draws: int, seed: int, chunk: int):
        self._made_from = (results, lines_of, draws, seed, chunk)
        self._results, self._lines, self._seed = results, lines_of(results), seed
        self._block = min(draws, chunk * -(-_DRAWS_IN_A_BLOCK // chunk))
        self._first, self._inputs = 0, draw_inputs(results, seed, 0, self._block)
        values = adapting(results, self._lines, self._inputs)
        self._workspace = Buffers(Batch(values, self._inputs, self._lines), chunk)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Sampler, self._made_from

    def __call__(self, span: slice) -> list[NDArray[Any]]:
        first = span.start - span.start % self._block
        if first != self._first:
            self._first = first
            self._inputs = draw_inputs(self._results, self._seed, first, self._block)
        values = self._workspace.run(self._inputs, slice(span.start - first, span.stop - first))
        kept = max(0, MONTHLY_DRAWS - span.start)
        return [
            each[:, :kept] if line.monthly else each
            for line, each in zip(self._lines, values, strict=True)
        ]


def refuse_overflow(results: Results, costs: NDArray[np.float64]) -> None:
    """`costs` is options × draws."""
    message = (
        "In some outcomes its cost is too large to work out. Narrow any range that reaches a speed "
        "near 0, or enormous growth."
    )
    problems = [
        Problem(f"options.{option.id}", message, option.name)
        for option, row in zip(results.options, costs, strict=True)
        if not np.abs(row).max() < 1e100
    ]
    if problems:
        raise InputError(problems)


def _even_chunk(draws: int, columns: int) -> int:
    """A size that leaves no short chunk at the end, in whole cache lines of 8 numbers."""
    chunks = -(-draws // min(_CELLS_IN_A_CHUNK // columns, 2500))
    return max(64, 8 * -(-draws // (8 * chunks)))
