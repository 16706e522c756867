"""What each column of any other bill holds: guessed from its heading, or chosen."""

import re
from collections.abc import Sequence

from tcogui.catalog.instances import chips_named
from tcogui.common.errors import InputError
from tcogui.importers.bills.charges import BillColumns, Format
from tcogui.importers.bills.formats.chosen.rows import CHIP, row_charges
from tcogui.importers.bills.machines import instance_type_in
from tcogui.importers.findings import Findings, printable
from tcogui.importers.prices.currencies import scale_in
from tcogui.importers.tables.numbers import is_missing, split_number
from tcogui.importers.tables.reader import Table
from tcogui.scenario.editing import as_id
from tcogui.text.dates import find_date, parse_date
from tcogui.text.folding import folded

NAME = "A bill, read by its columns"
ROLES = {
    "date": "Date of use",
    "description": "What was billed",
    "chip": "Chip or machine",
    "count": "Chips in a machine",
    "machines": "Number of machines",
    "chip_hours": "Chip-hours",
    "hours": "Hours of the machine",
    "quantity": "Quantity, in the row's unit",
    "unit": "Unit",
    "price": "Price of one unit",
    "cost": "Cost of the row",
    "discount": "Discount or credit, off the cost",
    "currency": "Currency",
    "provider": "Supplier",
    "input_tokens": "Input tokens, cached ones included",
    "uncached_tokens": "Input tokens that were not cached",
    "cached_tokens": "Cached input tokens",
    "written_tokens": "Tokens written to a cache",
    "output_tokens": "Output tokens",
    "ignore": "Nothing that is needed",
}
_NO_MONEY = r"(?!.*(?:cost|price|usd|[$€£]))"
# Tried in order. Where two columns fit a role, the one that fits an earlier pattern has it.
_HEADINGS = (
    ("ignore", r"\b(?:id|tax|vat|mwst|ust|due|end|until|to|list|gross|brutto|balance)\b|%"),
    ("uncached_tokens", rf"^(?=.*(?:token|input)){_NO_MONEY}.*(?:uncached|(?:no|non|w o) cache)"),
    ("written_tokens", rf"^{_NO_MONEY}.*\bcache (?:write|creation)"),
    ("cached_tokens", rf"^{_NO_MONEY}.*(?:\bcached?\b.*token|token.*\bcached\b|\bcache read)"),
    ("input_tokens", r"^(?:total )?(?:input|prompt) tokens|^tokens (?:in|prompt)"),
    ("output_tokens", r"^(?:total )?(?:output|completion) tokens|^tokens (?:out|completion)"),
    ("count", rf"^(?:(?:num|number of|no of) )?{CHIP}s(?: per \w+)?$|{CHIP} (?:count|qty)"),
    ("price", r"\b(?:rate|per|unit (?:price|cost)|hourly|einzelpreis)\b|^pri[cx]e?\b|cost h"),
    ("currency", r"currency|wahrung|devise"),
    ("chip_hours", rf"{CHIP} ?(?:hours?|hrs?|h|stunden|seconds|secs|minutes|mins)\b"),
    ("hours", r"\b(?:hours|hrs|stunden|heures)\b|(?:duration|runtime) h\b"),
    ("hours", r"^(?:(?:duration|runtime|time|billed|usage) )+(?:ms|s|sec\w*|min\w*)$"),
    ("date", r"usage date|start|period|month|\bfrom\b|zeitraum|monat"),
    ("date", r"date|\bday\b|datum|time ?stamp|^created|^time$"),
    ("unit", r"^(?:usage |billing )?(?:unit|uom|einheit)(?: of measure)?$"),
    ("quantity", r"quantity|\bqty\b|^usage(?: amount)?$|menge|^units$"),
    ("machines", r"^(?:(?:num|number of) )?(?:nodes|instances|machines|servers)$|node count"),
    ("discount", r"discount|rabatt|^credits?\b"),
    ("ignore", r"^(?:storage|disk|network|egress)\b"),
    ("cost", r"\bnet(?:to)?\b"),
    ("cost", rf"^(?:{CHIP}|compute) (?:cost|charge|spend)"),
    ("cost", r"^(?:total (?:cost|amount)|(?:cost|amount) total)"),
    ("cost", r"cost|amount|charges?\b(?! type)|spend|billed|betrag|kosten|montant|subtotal"),
    ("cost", r"total|summe|gesamt|^(?:usd|eur|gbp|[$€£])$"),
    ("provider", r"provider|supplier|vendor|anbieter"),
    ("chip", rf"{CHIP}|instance type|machine type|node type|hardware|shape"),
    ("description", r"descr|item|product|\bsku\b|beschreibung|bezeichnung|leistung|model"),
    ("description", r"service|resource|instance|machine"),
)
_NUMBERS = {
    "cost": "billed",
    "input_tokens": "input",
    "uncached_tokens": "uncached",
    "cached_tokens": "cached",
    "written_tokens": "written",
    "output_tokens": "output",
    **{role: role for role in ("chip_hours", "hours", "quantity", "discount")},
}
_OF_A_QUOTE = re.compile(
    r"\b(?:quot(?:e|ation)|offer|proposal|angebot|valid|expir\w+|price list)\b"
)
_OF_A_DEAL = re.compile(r"\b(?:term|laufzeit|commit\w*|upfront|prepa\w+|on demand)\b")
_OF_A_BILL = re.compile(r"\b(?:invoice|rechnung\w*|facture|statement|billing period|usage|used)\b")
_HOURS_IN = {r"ms": 1 / 3_600_000, r"s|secs?|seconds": 1 / 3600, r"mins?|minutes": 1 / 60}
_TOKENS_IN = {r"billions?|bn": 1e9, r"millions?|1?m|mn|mio": 1e6, r"thousands?|1?k|000s?": 1e3}


def _is_number(cell: str) -> bool:
    digits, rest = split_number(cell)
    return bool(digits) and not rest


def header_of(table: Table) -> int | None:
    """The first of the widest rows near the top that hold no number, and have numbers below."""
    lines = table.lines[:50]
    widths = [0 if any(map(_is_number, n.cells)) else sum(map(bool, n.cells)) for n in lines]
    if max(widths, default=0) < 2:
        return None
    at = widths.index(max(widths))
    below = table.lines[at + 1 : at + 50]
    return at if any(_is_number(cell) for line in below for cell in line.cells) else None


def _guesses(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> dict[int, str]:
    ranked = []
    for column, heading in enumerate(headings):
        cells = [
            row[column] for row in rows[:200] if column < len(row) and not is_missing(row[column])
        ]
        words, numeric = _words(heading), sum(map(_is_number, cells)) * 2 >= len(cells)
        has_chips = not numeric and any(chips_named(c) or instance_type_in(c) for c in cells[:50])
        fitting = (
            (rank, role)
            for rank, (role, pattern) in enumerate(_HEADINGS)
            if cells and re.search(pattern, words) and _holds(role, cells, numeric=numeric)
        )
        rank, role = next(fitting, (len(_HEADINGS), ""))
        if has_chips and (not role or (role == "ignore" and re.search(CHIP, words))):
            rank, role = len(_HEADINGS), "chip"
        elif not role and not numeric and all(parse_date(cell[:40]) for cell in cells[:50]):
            role = "date"
        # Of several columns that could say what was billed, one that names chips comes first.
        ranked.append((not has_chips, rank, column, role or "ignore"))
    best = {role: column for *_, column, role in sorted(ranked, reverse=True)}
    # Anthropic's names, under which the input leaves out what was read from a cache.
    named = {role: _words(headings[column]) for role, column in best.items()}
    if (
        "cache read" in named.get("cached_tokens", "")
        and named.get("input_tokens") == "input tokens"
    ):
        best.setdefault("uncached_tokens", best.pop("input_tokens"))
    return {column: role for role, column in best.items() if role != "ignore"}


def _words(heading: str) -> str:
    return folded(re.sub(r"(?<=[a-z])(?=[A-Z])|/", " ", heading[:200]))


def _scale(role: str, heading: str) -> float:
    """For a column in cents, thousands or seconds."""
    words = _words(heading)
    if role in ("cost", "discount"):
        return float(scale_in(words) or 1)
    sizes = _TOKENS_IN if "token" in role else _HOURS_IN if "hours" in role else {}
    return next((size for name, size in sizes.items() if re.search(rf"\b(?:{name})\b", words)), 1)


def _holds(role: str, cells: list[str], *, numeric: bool) -> bool:
    if role == "date":
        return any(find_date(cell[:60]) or re.fullmatch(r"\d{5}|\d{10}", cell) for cell in cells)
    return role == "ignore" or numeric == (role in (*_NUMBERS, "count", "machines", "price"))


def confidence(table: Table) -> int:
    """A bill has costs, and dates of use or a title that says so. A quote has terms."""
    if (at := header_of(table)) is None:
        return 0
    lines = table.lines
    roles = set(
        _guesses(lines[at].cells, [line.cells for line in lines[at + 1 : at + 50]]).values()
    )
    words = folded(" ".join(cell[:200] for line in lines[: at + 1] for cell in line.cells))
    says_so, used = _OF_A_BILL.search(words), roles & {"chip_hours", "hours", "quantity"}
    if {"date", "output_tokens"} <= roles and roles & {"input_tokens", "uncached_tokens"}:
        return 70 if "cost" in roles else 40
    if "cost" not in roles or not (says_so or "date" in roles):
        return 0
    invoiced = re.search("invoice|rechnung|facture", words)
    metered = "date" in roles and roles & {"chip_hours", "hours"}
    if not invoiced and (
        _OF_A_QUOTE.search(words) or (_OF_A_DEAL.search(words) and not (metered and says_so))
    ):
        return 0
    if _OF_A_QUOTE.search(words) and not metered:
        return 0
    return 70 if (says_so and (used or "date" in roles)) or ("date" in roles and used) else 40


def chosen_layout(
    headings: Sequence[str], rows: Sequence[Sequence[str]], findings: Findings
) -> BillColumns:
    guesses, keys, given = _guesses(headings, rows), set(), findings.request.answers
    asked = []
    for column, written in enumerate(headings):
        if written or any(column < len(row) and row[column] for row in rows[:200]):
            heading = written[:100] or f"Column {column + 1}"
            key = as_id(heading)
            key = f"{key}_{column + 1}" if key in keys or not key else key
            keys.add(key)
            asked.append((column, heading, f"column.{key}"))
    taken = {given.get(question) for *_, question in asked}
    roles: dict[str, int] = {}
    for column, heading, question in asked:
        # A guess gives way to what the user chose for another column.
        usual = "ignore" if guesses.get(column) in {*taken, None} else guesses[column]
        role = findings.require(
            question, f"What does “{heading}” hold?", ROLES, usual, remembered=True
        )
        if role != "ignore" and roles.setdefault(role, column) != column:
            raise InputError(
                f"“{headings[roles[role]]}” and “{heading}” are both “{ROLES[role]}”. Choose one."
            )
    for column, _, question in asked if not roles.keys() & {"cost", "output_tokens"} else ():
        is_spare = column not in roles.values() and question not in given
        if is_spare and any(column < len(row) and _is_number(row[column]) for row in rows):
            findings.reopen(question)
    if {"hours", "quantity"} <= roles.keys():
        # Beside a column of hours, a quantity counts machines.
        roles.setdefault("machines", roles.pop("quantity"))
    if "provider" not in roles:
        findings.ask("provider", "Who is the supplier?", usual="", remembered=True)
    provider = printable(given.get("provider", "").strip())
    numbers = {name: role for role, name in _NUMBERS.items() if role in roles}
    texts = {role: role for role in roles if role not in _NUMBERS}
    tokens = "output_tokens" in roles
    scales = {name: _scale(role, headings[roles[role]]) for name, role in numbers.items()}
    known = Format(
        NAME, provider, texts, numbers, (), {}, row_charges, counts_tokens=tokens, scales=scales
    )
    return BillColumns(known, headings, {_NUMBERS.get(r, r): c for r, c in roles.items()})
