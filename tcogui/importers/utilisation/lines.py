"""A file's lines, read in step with DuckDB, which tells neither a row's number nor its text."""

from dataclasses import dataclass
from typing import IO

import numpy as np

from tcogui.importers.tables.reader import LONGEST_ROW
from tcogui.importers.utilisation.rows import Integers

_BLOCK = 500_000


class Untidy(Exception):
    """DuckDB's rows are not the file's lines."""


@dataclass(frozen=True)
class Lines:
    """Some lines that are not empty. Each ends at its place in one of the blocks."""

    numbers: Integers
    ends: Integers
    block_of: Integers
    blocks: dict[int, bytes]

    def text(self, at: int) -> str:
        block, end = self.blocks[int(self.block_of[at])], int(self.ends[at])
        return block[block.rfind(b"\n", 0, end) + 1 : end].decode(errors="replace")


class LineReader:
    def __init__(self, content: IO[bytes]) -> None:
        self._content, self._count = content, 0
        self._blocks: dict[int, bytes] = {}
        # A row each for the numbers, ends and blocks of the lines that wait to be taken.
        self._waiting: Integers = np.zeros((3, 0), np.int32)

    def take(self, count: int) -> Lines:
        """Fewer at the end of the file."""
        parts: list[Integers] = [self._waiting]
        while sum(part.shape[1] for part in parts) < count:
            if not (block := self._content.read(_BLOCK)):
                break
            parts.append(self._lines_in(block + self._content.readline(LONGEST_ROW)))
        taken, self._waiting = np.hsplit(np.hstack(parts), [count])
        blocks, last = self._blocks, max(self._blocks, default=0)
        self._blocks = {key: block for key, block in blocks.items() if key == last}
        return Lines(taken[0], taken[1], taken[2], blocks)

    def _lines_in(self, block: bytes) -> Integers:
        if b"\0" in block:
            raise Untidy
        letters = np.frombuffer(block if block.endswith(b"\n") else block + b"\n", np.uint8)
        ends = np.flatnonzero(letters == ord("\n"))
        lengths = np.diff(ends, prepend=-1) - 1 - (letters[ends - 1] == ord("\r"))
        written, before = np.flatnonzero(lengths > 0), self._count
        self._blocks[before], self._count = block, before + len(ends)
        found = [written + before + 1, ends[written], np.full(len(written), before)]
        return np.array(found, np.int32)
