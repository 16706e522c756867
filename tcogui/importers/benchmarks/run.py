"""One run of a benchmark, whichever tool measured it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from tcogui.common.errors import InputError
from tcogui.importers.findings import printable
from tcogui.text.display import number

MOST_RUNS = 1000
TOO_MANY_RUNS = f"It holds more than {MOST_RUNS:,} results. Keep those you need."
_GAP = re.compile(r"[\s,]*")


@dataclass
class BenchmarkRun:
    format: str
    place: str = "The result"
    # Output tokens, from the whole system.
    tokens_per_second: float | None = None
    # Why it cannot become a speed, if it cannot.
    unusable: str = ""
    chips: int | None = None
    chip: str = ""
    # Under the keys of the JSON. Those that the file does not give are None or absent.
    conditions: dict[str, Any] = field(default_factory=dict)
    other_rates: dict[str, float | None] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    # Its place among the file's results, from 1.
    number: int = 1

    def flag_load(self, offered: float | None, served: float | None) -> None:
        if offered and (served is None or served > 0.8 * offered):
            self.flags.append(
                f"Requests were sent at a set rate, {number(offered, 2, trim=True)} a second, so "
                "it may measure the load offered, not what the chips can do."
            )
        users = self.conditions.get("concurrency")
        if users and users < 8:
            self.flags.append(
                f"With only {number(users)} at once, the requests may not have filled the chips: "
                "it measures the load offered."
            )

    def flag_changing_load(self, how: str) -> None:
        self.flags.append(
            f"Requests were sent at a set rate {how}, so it may measure the load offered, not "
            "what the chips can do."
        )

    def flag_failures(self, failed: float | None) -> None:
        if failed:
            self.conditions["failed_requests"] = failed
            self.flags.append(f"{number(failed)} of its requests failed. Run it again to be sure.")


def figure(value: object) -> float | None:
    """A JSON number that a measurement could be. Metadata holds numbers as text."""
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            return float(value) if float(value) == 0 or 1e-9 < float(value) < 1e14 else None
    return None


def inside(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def count(value: object) -> int | None:
    found = figure(value)
    return int(found) if found and not found % 1 and found <= 1e6 else None


def words(value: object) -> str | None:
    return printable(value.strip()) or None if isinstance(value, str) else None


def day_of(value: object) -> str | None:
    with suppress(ValueError):
        return date.fromisoformat(re.sub(r"\D", "", words(value) or "")[:8]).isoformat()
    return None


def json_objects(text: str) -> list[Any]:
    """Each result: one, a list, or one after another."""
    found: list[Any] = []
    decoder, at = json.JSONDecoder(), 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            if not found:
                where = (
                    f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
                )
                raise InputError(
                    f"Its JSON is damaged or cut short{where}. Copy it again."
                ) from None
            # One damaged line must not cost the others.
            value, at = None, text.find("\n", gap.end()) + 1 or len(text)
        found += value[: MOST_RUNS + 1] if isinstance(value, list) else [value]
        if len(found) > MOST_RUNS:
            raise InputError(TOO_MANY_RUNS)
    return found
