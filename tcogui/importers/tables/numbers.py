"""Numbers in a column of text. The decimal mark is decided once for a column, never by cell."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal

from babel.numbers import list_currencies

from tcogui.importers.tables.sheets import ExactNumber, UnsavedFormula

Mark = Literal[".", ","]
MARKS = {".": "A point, as in 1,234.56", ",": "A comma, as in 1.234,56"}
MISSING = frozenset({"", "-", "–", "—", "n/a", "na", "null", "none", "[n/a]", "k.a.", "n.d."})
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


class Ambiguous(ValueError):
    """1.234 may be a thousand or about one, and nothing in its column says which."""


@cache
def currency_codes() -> frozenset[str]:
    return frozenset(list_currencies())


@cache
def _number() -> re.Pattern[str]:
    # Only real codes: TSD, MIO and YRS after a number change what it means.
    codes = "|".join(sorted(currency_codes()))
    currency = rf"(?:[A-Z]{{0,2}}[$€£¥₹]|(?=[A-Z]{{3}}(?![A-Za-z]))(?:{codes}))"
    return re.compile(
        rf"(?P<open>\()?\s*(?P<early>[-+−–])?\s*(?:{currency}\s*)?(?P<sign>[-+−–])?\s*"
        r"(?P<digits>[.,]?\d(?:[\d.,]|(?![\t\n\r])[\s'’](?=\d))*)(?P<exponent>[eE][-+]?\d{1,3})?"
        rf"(?P<late>-(?=\s*$))?\s*(?:{currency}\s*)?(?(open)\))"
    )


def _tidy(text: str) -> str:
    """With the full-width digits and marks of East Asian keyboards as ordinary ones."""
    return text.strip() if text.isascii() else text.translate(_FULL_WIDTH).strip()


def is_missing(text: str) -> bool:
    return text.strip().casefold() in MISSING


@lru_cache(maxsize=4096)
def split_number(text: str) -> tuple[str, str]:
    """The number at the start of a cell, with its sign and currency, and what follows it."""
    found = _number().match(_tidy(text))
    return (found[0].strip(), _tidy(text)[found.end() :].strip()) if found else ("", text.strip())


def decimal_mark(cells: Iterable[str]) -> Mark | None:
    """The mark that a column's cells prove. None if they prove neither, or both."""
    proved: set[Mark] = set()
    for cell in cells:
        if not isinstance(cell, ExactNumber) and (found := _number().match(_tidy(cell))):
            readings = _readings(found["digits"])
            if len(readings) == 1:
                proved |= readings.keys()
    return proved.pop() if len(proved) == 1 else None


def read_number(text: str, mark: Mark | None) -> float:
    """Takes currency signs, grouped thousands and (12) for −12. Raises ValueError or Ambiguous."""
    if isinstance(text, UnsavedFormula):
        raise ValueError(
            "It is a formula with no saved value. Open the file in Excel, save it, and try again."
        )
    found = _number().fullmatch(_tidy(text))
    readings = _readings(found["digits"]) if found else {}
    if not found or not readings:
        raise ValueError(f"“{text[:40]}” is not a number.")
    mark = "." if isinstance(text, ExactNumber) else mark
    if mark is None and len(set(readings.values())) > 1:
        raise Ambiguous(
            f"“{text}” could be {readings['.']:g} or {readings[',']:g}. Say which decimal mark the file uses."
        )
    if mark is not None and mark not in readings:
        raise ValueError(f"“{text[:40]}” has another decimal mark than the rest of its column.")
    value = readings[mark or next(iter(readings))] * float(f"1{found['exponent'] or ''}")
    if value > 1e300:
        raise ValueError(f"“{text[:40]}” is too large.")
    negative = found["open"] or found["late"] or (found["early"] or found["sign"] or "+") != "+"
    return -value if negative else value


@lru_cache(maxsize=4096)
def _readings(digits: str) -> dict[Mark, float]:
    """What the digits mean under each decimal mark that they fit."""
    found: dict[Mark, float] = {}
    marks: tuple[tuple[Mark, str], ...] = ((".", ","), (",", "."))
    for mark, group in marks:
        whole, _, fraction = digits.partition(mark)
        grouped = re.sub(r"[\s'’]", group, whole)
        gap = re.escape(group)
        # Threes, or India's twos before the last three.
        fits = re.fullmatch(
            rf"\d*|[1-9]\d{{0,2}}({gap}\d{{3}})+|[1-9]\d?({gap}\d\d)+{gap}\d{{3}}", grouped
        )
        if fits and re.fullmatch(r"\d*", fraction):
            found[mark] = float(f"{grouped.replace(group, '') or 0}.{fraction or 0}")
    return found
