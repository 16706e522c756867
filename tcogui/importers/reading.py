"""The one way in for quotes, price lists, bills, budgets, utilisation logs and benchmark results.

Each kind is a package with `recognises(glimpse)`, which gives a confidence from 0 to 100, and
`read(request)`.
"""

import re
from dataclasses import replace

from tcogui.common.errors import InputError, Problem
from tcogui.importers import benchmarks, bills, budget, price_table, prices, utilisation, zipped
from tcogui.importers.preview import Preview, Request
from tcogui.importers.tables.glimpse import Glimpse, glimpse_of

KINDS = {
    "prices": "A quote or a price list",
    "bill": "A cloud bill",
    "utilisation": "A utilisation log",
    "benchmark": "A benchmark result",
    "budget": "A budget of demand",
}
_READERS = {
    "prices": prices,
    "bill": bills,
    "utilisation": utilisation,
    "benchmark": benchmarks,
    "budget": budget,
}
_OF_A_PRICE_SHEET = re.compile(r"(?:period|per|plan|chip|currency)\.")
_CERTAIN, _UNSURE = 90, 25


def read_file(request: Request, kind: str | None = None) -> tuple[str, Preview]:
    """The file's kind, recognised unless it is given, and what it holds. Or InputError."""
    try:
        if kind != "bill" and (held := zipped.read(request, kind, _kind_of, read_file)):
            return held
        glimpse = glimpse_of(request)
        if kind in (None, "prices") and price_table.is_exported(glimpse):
            return "prices", price_table.read(request)
        scores = _scores(glimpse)
        if scores["bill"] < _CERTAIN and any(map(_OF_A_PRICE_SHEET.match, request.answers)):
            # A script that answers a price sheet's questions has said what the file is.
            scores |= {"bill": 0, "prices": max(scores["prices"], scores["bill"])}
        likeliest = max(scores, key=scores.__getitem__)
        if kind is None and not scores[likeliest]:
            raise InputError(
                "It does not look like a quote, a price list, a bill, a budget, a utilisation log "
                "or a benchmark result. Say which it is, and you can then name its columns."
            )
        if kind not in (None, likeliest) and scores[likeliest] >= _CERTAIN:
            raise InputError(f"It is {KINDS[likeliest].lower()}. Import it as that ({likeliest}).")
        if kind is None and scores[likeliest] <= _UNSURE:
            return likeliest, _read_as_guessed(request, likeliest)
        return kind or likeliest, _READERS[kind or likeliest].read(request)
    except InputError as error:
        raise InputError(error.problems, request.path.name or str(request.path)) from None


def _read_as_guessed(request: Request, kind: str) -> Preview:
    unsure = f"It is only a guess that this is {KINDS[kind].lower()}. If not, say which it is."
    try:
        preview: Preview = _READERS[kind].read(request)
    except InputError as error:
        raise InputError([Problem("", unsure), *error.problems]) from None
    return replace(preview, warnings=[unsure, *preview.warnings])


def _scores(glimpse: Glimpse) -> dict[str, int]:
    # A supplier's own headings settle it, whatever else the rows may look like.
    if (as_a_bill := bills.recognises(glimpse)) >= _CERTAIN:
        return {"bill": as_a_bill}
    return {name: reader.recognises(glimpse) for name, reader in _READERS.items()}


def _kind_of(request: Request) -> str | None:
    glimpse = glimpse_of(request)
    scores = {"prices": _CERTAIN} if price_table.is_exported(glimpse) else _scores(glimpse)
    return max(scores, key=scores.__getitem__) if any(scores.values()) else None
