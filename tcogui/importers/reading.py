"""The one way in for quotes, price lists, bills, budgets, utilisation logs and benchmark results.

Each kind is a package with `recognises(glimpse)`, which gives a confidence from 0 to 100, and
`read(request)`.
"""

from tcogui.common.errors import InputError
from tcogui.importers import benchmarks, bills, budget, price_table, prices, utilisation
from tcogui.importers.preview import Preview, Request
from tcogui.importers.tables.glimpse import glimpse_of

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
_CERTAIN = 90


def read_file(request: Request, kind: str | None = None) -> tuple[str, Preview]:
    """The file's kind, recognised unless it is given, and what it holds. Or InputError."""
    try:
        glimpse = glimpse_of(request)
        if kind in (None, "prices") and price_table.is_exported(glimpse):
            return "prices", price_table.read(request)
        scores = {name: reader.recognises(glimpse) for name, reader in _READERS.items()}
        likeliest = max(scores, key=scores.__getitem__)
        if kind is None and not scores[likeliest]:
            raise InputError(
                "It does not look like a quote, a price list, a bill, a budget, a utilisation log "
                "or a benchmark result. Say which it is, and you can then name its columns."
            )
        if kind not in (None, likeliest) and scores[likeliest] >= _CERTAIN:
            raise InputError(f"It is {KINDS[likeliest].lower()}. Import it as that ({likeliest}).")
        return kind or likeliest, _READERS[kind or likeliest].read(request)
    except InputError as error:
        raise InputError(error.problems, request.path.name or str(request.path)) from None
