"""DuckDB, kept off the network and within a fixed amount of memory."""

import contextlib
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tcogui.common.errors import InputError
from tcogui.common.progress import Progress

_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "memory_limit": "192MB",
    "threads": 2,
    "preserve_insertion_order": False,
}


class Unreadable(InputError):
    """DuckDB could not read the file as it stands."""


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def file_pattern(path: Path) -> str:
    """DuckDB takes a path as a pattern, in which these would match other files."""
    return quoted(re.sub(r"[*?[]", r"[\g<0>]", str(path.absolute())))


class Database:
    def __init__(self, scratch: Path) -> None:
        # Here, since loading it would slow every start of the program.
        import duckdb

        self.scratch = scratch
        self._too_varied = duckdb.OutOfMemoryException
        self._errors = (duckdb.Error, UnicodeError)
        self.connection = duckdb.connect(config={**_SETTINGS, "temp_directory": str(scratch)})
        self.connection.execute(
            "SET enable_progress_bar = true; SET enable_progress_bar_print = false; "
            "SET progress_bar_time = 0; SET TimeZone = 'UTC'"
        )

    def rows(self, query: str, progress: Progress) -> list[tuple[Any, ...]]:
        with ThreadPoolExecutor(1) as pool:
            work = pool.submit(lambda: self.connection.execute(query).fetchall())
            try:
                done = 0.0
                while not wait([work], timeout=0.05).done:
                    done = min(max(done, self.connection.query_progress() / 100), 1.0)
                    progress(done)
                return work.result()
            except self._too_varied:
                raise InputError(
                    "It needs more memory or temporary disk space than there is for it. Free some "
                    "disk space, or export it in smaller files and import their folder."
                ) from None
            except self._errors as error:
                cause = str(error).splitlines()[0][:200]
                raise Unreadable(
                    f"It is damaged or cut short. Download it again. ({cause})"
                ) from None
            finally:
                while not work.done():
                    self.connection.interrupt()
                    wait([work], timeout=0.05)


@contextlib.contextmanager
def open_database() -> Iterator[Database]:
    with TemporaryDirectory(prefix="tcogui-") as scratch:
        database = Database(Path(scratch))
        with database.connection:
            yield database
