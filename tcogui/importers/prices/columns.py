"""What each column of a quote holds, and where its tables start."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tcogui.catalog.instances import chips_named
from tcogui.importers.findings import Doubt
from tcogui.importers.prices.currencies import currency_in
from tcogui.importers.prices.deals.sentences import Topic, topic_of
from tcogui.importers.prices.findings import PriceFile
from tcogui.importers.prices.wording import (
    CHIP,
    COMMITTED,
    NODE,
    ONE_OFF,
    PER,
    RECURRING_SERVICES,
    SERVICES,
    has,
    is_only_a_period,
    plan_in,
    unit_in,
    words,
)
from tcogui.importers.tables.numbers import Mark, decimal_mark, read_number, split_number
from tcogui.importers.tables.reader import Table, TableRow
from tcogui.importers.tables.sheets import UnsavedFormula
from tcogui.scenario.editing import as_id

ROLES = {
    "chip": "Chip or product",
    "detail": "Memory or form of the chip",
    "provider": "Supplier",
    "region": "Region",
    "node_chips": "Chips in a node",
    "count": "Number of chips",
    "quantity": "Quantity ordered",
    "price": "Price",
    "list": "List price, before a discount",
    "discount": "Discount",
    "input": "Price of input tokens",
    "unit": "Unit of the price",
    "currency": "Currency",
    "term": "Term or plan",
    "start": "Start, or first month",
    "end": "End, or last month",
    "span": "Phase, or its months",
    "clause": "Another term of the deal",
    "upfront": "Upfront payment",
    "fee": "One-off fee",
    "expires": "Valid until",
    "date": "Date of the price",
    "note": "Note",
    "ignore": "Not used",
}
PRICE_WORDS = (
    r"prices?|pricing|rates?|costs?|preise?|satz|kosten|miete|prix|tarifs?|cout|loyer|msrp"
)
VALID = r"valid|validity|expir\w*|gultig\w*|valable|validite"
TOTAL = r"(sub|grand )?totals?|(zwischen|gesamt)?summe|gesamt\w*|insgesamt|sum"
_COUNT = r"(?:number|no|nb|nombre|anzahl|count|qty|quantity)(?: of| de| der)?"
_HEADINGS = (
    (
        "date",
        r"^((price|snapshot|observation|observed|scraped?|collected|fetched|retrieved|recorded|last"
        r"|updated?) )?(date|datum|time ?stamp|date ?time|time|as of|updated|checked|seen|at|day)( at| utc)?$",
    ),
    (
        "ignore",
        r"valid from|gultig ab|savings?|ersparnis|vs|vat rate|tax rate|exchange rate|cached?",
    ),
    (
        "start",
        rf"^(?!.*\b({PRICE_WORDS}|flex)\b).*\b(starts?|start ?(datum|termin|monat)|commencement|\w*beginn|debut"
        r"|(delivery|liefer) ?(date|termin|datum))|^(from|first|von|ab|du)( month| monat| mois| date)?$"
        r"|^(month|monat) (from|von)$",
    ),
    (
        "end",
        r"^(to|until|through|last|end|bis|au)( month| monat| mois| date| datum)?$|^(month|monat) (to|bis)$"
        r"|^(\w+ end( date)?|\w*ende|enddatum|(date de )?fin)$",
    ),
    ("span", r"^(phase|stage|step|tranche|stufe|zeitraum|contract (year|months?)|ramp)( \w+)?$"),
    ("expires", VALID),
    ("currency", r"^(currency( code)?|ccy|wahrung|devise|monnaie)$"),
    (
        "unit",
        r"^((price|pricing|billing|rate|preis) )?(unit( of measure)?|uom|basis|period|per)$|^(preis"
        r"|abrechnungs)?einheit$|^unite( de \w+)?$|^billing( (cycle|interval|frequency))?$"
        r"|^abrechnung$|^facturation$|^priced per$",
    ),
    ("node_chips", rf"^({_COUNT} )?{CHIP} ({PER}|in a|in) {NODE}$|^{NODE} (size|{CHIP})$"),
    ("count", rf"^({_COUNT} {CHIP}|{CHIP} {_COUNT}|gpus|chips|tpus|accelerators|puces)$"),
    (
        "quantity",
        rf"^(min\w* )?({_COUNT}( {NODE})?|{NODE} {_COUNT}|menge|stuck(zahl)?|quantite|qte|nodes"
        r"|servers|units)$",
    ),
    ("fee", ONE_OFF),
    (
        "upfront",
        r"^(up ?front|prepa\w+|deposit|down payment|anzahlung|vorauszahlung|acompte|paiement initial)",
    ),
    ("discount", r"^(discount|rabatt|nachlass|remise)"),
    ("ignore", rf"{TOTAL}|extended|tcv|contract value|brutto|ttc|incl vat"),
    # The price of something else, unlike "With support" and "Support included".
    ("ignore", rf"^((?!incl|excl|with|no )\w+ )?({SERVICES})(?! incl| excl)|{PER} ([gt]i?b|vcpu)"),
    ("input", r"(input|prompt|eingabe|entree)\b.*\b(\w?tok\w*|jetons|price|1m)|price\b.*\binput"),
    ("list", rf"(list|listen|catalogue|public) ({PRICE_WORDS})|prix (catalogue|public)|msrp"),
    (
        "term",
        r"^((contract|commitment|minimum|min|pricing|price|purchase|billing|payment) )(term|length"
        r"|type|model|plan|option|terms)",
    ),
    ("price", rf"{PRICE_WORDS}|output"),
    (
        "term",
        r"^(term|plan|commitment|duration|contract|tenor|months|years|\w*laufzeit|bindung|duree"
        r"|engagement|payment)( \w+)?( months| years| monate\w?| mois)?$",
    ),
    (
        "provider",
        r"supplier|provider|vendor|seller|cloud|anbieter|lieferant|fournisseur|prestataire",
    ),
    ("region", r"region|location|site|zone|data ?cent\w+|standort|emplacement|localisation"),
    ("detail", r"memory|vram|hbm|[gt]pu (ram|mem)|form factor|speicher|memoire|interconnect"),
    (
        "note",
        r"notes?|comments?|remarks?|bemerkung\w*|hinweis\w*|anmerkung\w*|remarques?|commentaires?",
    ),
    (
        "chip",
        rf"{CHIP}|{NODE}|hardware|product|item|description|model|sku|type|name|service|config\w*"
        r"|produkt|artikel|modell|bezeichnung|beschreibung|leistung|typ|produit|article|modele|designation|materiel",
    ),
)


def _is_clause(heading: str) -> bool:
    topic, plain = topic_of(heading), words(heading)
    if topic is Topic.PREPAYMENT:
        return has(r"credited|applied|against|offset|verrechn\w*|anrechn\w*", plain)
    if topic is Topic.SERVICE:
        return bool(
            re.match(rf"((monthly|annual) )?({RECURRING_SERVICES})\b(?! incl| excl)", plain)
        )
    if topic is None:
        return (
            has(r"commitment|commit", plain)
            and bool(currency_in(heading))
            and not (has(rf"{PRICE_WORDS}|{CHIP}|{NODE}|hour\w*|hr|\d+ ?\w*", plain))
        )
    priced = unit_in(heading).pers or ("hour", 1) in unit_in(heading).periods
    return topic not in (Topic.START, Topic.RAMP) and not priced


@lru_cache(maxsize=4096)
def role_of(heading: str) -> str:
    plain = words(heading)
    if _is_clause(heading):
        return "clause"
    role = next(
        (role for role, pattern in _HEADINGS if re.search(rf"\b(?:{pattern})\b", plain)), None
    )
    if role in (None, "chip", "term"):
        try:
            planned = plan_in(heading) is not None
        except Doubt:
            planned = True
        priced = (
            unit_in(heading).periods
            or currency_in(heading)
            or re.fullmatch(f"{PER} ({CHIP}|{NODE})", plain)
        )
        if planned or priced or (role is None and has(f"{COMMITTED}|amount|betrag|montant", plain)):
            return "price"
    return role or "ignore"


@dataclass(frozen=True, eq=False)
class QuoteColumn:
    index: int
    heading: str
    role: str
    cells: list[str]
    mark: Mark | None
    # Its heading is a price's, but its amounts are for the whole quantity.
    is_extension: bool = False

    @cached_property
    def key(self) -> str:
        return as_id(self.heading) or str(self.index + 1)


@dataclass(frozen=True)
class HeadedRows:
    """A header and the lines under it."""

    header: TableRow | None
    headings: list[str]
    lines: list[TableRow]


def is_number(cell: str) -> bool:
    digits, rest = split_number(cell)
    return bool(digits) and not rest


@lru_cache(maxsize=4096)
def months_in(text: str) -> tuple[int, int | None] | None:
    """The first and last month in "Months 4–12", "M13+", "Year 2" or a bare "4-12"."""
    plain, dash = text.casefold().strip(), r"\s*(?:[-–—]|to|bis|à|through)\s*"
    month, year = r"\b(?:months?|monate?|mois|m)\.? ?", r"\b(?:years?|jahre?|années?|y) ?"
    for unit, step in ((month, 1), (year, 12), (r"^(?=\d+\s*[-–—]\s*\d+$)", 1)):
        found = re.search(
            rf"(?<!\d )(?<!\d){unit}(\d{{1,3}})(?:{dash}(?:{unit})?(\d{{1,3}}))?\b", plain
        )
        if found and not re.fullmatch(r"m\d+", found[0] if len(plain) > 4 else ""):
            goes_on = not found[2] and re.search(r"\+|onwards?|\b(from|ab)\b", plain)
            return (int(found[1]) - 1) * step + 1, None if goes_on else int(
                found[2] or found[1]
            ) * step
    return None


def is_header(line: TableRow) -> bool:
    filled = [cell for cell in line.cells if cell]
    if len(filled) < 2 or any(is_number(c) or isinstance(c, UnsavedFormula) for c in filled):
        return False
    if any(chips_named(cell) or re.search(r"\d[.,]\d\d|[$€£] ?\d", cell) for cell in filled):
        return False
    roles = [role_of(cell) for cell in filled]
    if len(filled) < 4 and topic_of(filled[0]) and any(map(str.isdigit, "".join(filled[1:]))):
        return False
    if filled[0].endswith(":") or (len(filled) == 2 and roles[0] in ("currency", "unit", "term")):
        return False
    return bool({"price", "list"} & set(roles)) and len(roles) - roles.count("ignore") > 1


def blocks_of(table: Table, *, insist: bool) -> Iterator[HeadedRows]:
    """The first has no header: it is the titles. With `insist`, unknown headings will do."""
    lines = table.lines
    headers = {at for at, line in enumerate(lines) if is_header(line)}
    starts = sorted(at for at in headers if at + 1 not in headers and at + 1 < len(lines))
    if not starts and insist and lines:
        widths = [sum(map(bool, line.cells)) for line in lines[:50]]
        widest = widths.index(max(widths))
        if any(map(is_number, lines[widest].cells)) or chips_named(" ".join(lines[widest].cells)):
            yield HeadedRows(None, [], lines[:widest])
            yield HeadedRows(None, [""] * len(lines[widest].cells), lines[widest:])
            return
        starts = [widest]
    yield HeadedRows(None, [], lines[: starts[0]] if starts else lines)
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield HeadedRows(lines[start], _headings(lines, start), lines[start + 1 : end])


def _headings(lines: list[TableRow], at: int) -> list[str]:
    """Joined with the row above, where that holds merged headings over these."""
    own = lines[at].cells
    above = lines[at - 1] if at else None
    if (
        above is None
        or not above.number
        or above.number != lines[at].number - 1
        or any(map(is_number, above.cells))
    ):
        return own
    if not (is_header(above) or not above.cell(0)):
        return own
    joined, over = [], ""
    for index in range(max(len(own), len(above.cells))):
        heading = lines[at].cell(index)
        over = above.cell(index) or (over if role_of(heading) == "price" else "")
        joined.append(heading if over == heading else f"{over} {heading}".strip())
    return joined


def columns_of(found: PriceFile, block: HeadedRows) -> list[QuoteColumn]:
    columns: list[QuoteColumn] = []
    keys: set[str] = set()
    has_chip_heading = "chip" in map(role_of, block.headings)
    for index, written in enumerate(block.headings):
        cells = [cell for line in block.lines if (cell := line.cell(index))]
        if not cells:
            continue
        heading, usual = written[:100] or f"Column {index + 1}", role_of(written)
        named = any(chips_named(cell) for cell in cells[:50])
        if usual in ("term", "unit", "ignore") and all(map(months_in, cells)):
            usual = "span"
        elif usual in ("ignore", "price", "chip") and all(map(is_only_a_period, cells)):
            is_term = usual == "price" and any(unit_in(other).periods for other in block.headings)
            usual = "term" if is_term else "unit"
        elif usual in ("provider", "region", "note", "chip", "date") and all(map(_is_money, cells)):
            usual = "ignore"
        elif (
            named
            and (usual in ("ignore", "count", "span") or (usual == "term" and not has_chip_heading))
            and not any(c.role == "chip" for c in columns)
        ):
            usual = "chip"
        elif usual == "chip" and all(map(is_number, cells)):
            is_measure = has(
                r"ram|mem|gb|t?flops|watts?|tdp|bandwidth|cores|id|index", words(heading)
            )
            usual = "count" if has(CHIP, words(heading)) and not is_measure else "ignore"
        elif usual == "price" and not any(re.search(r"\d", cell) for cell in cells):
            usual = (
                "term" if any(has(COMMITTED + "|demand|spot", words(c)) for c in cells) else usual
            )
        elif not written and all(split_number(cell)[0] and currency_in(cell) for cell in cells):
            usual = "price"
        is_extension = usual == "price" and _is_extension(block, index)
        usual = "ignore" if is_extension else usual
        is_total = is_extension or has(TOTAL, words(heading))
        key = as_id(heading)
        key = f"{key}_{index + 1}" if key in keys or not key else key
        keys.add(key)
        role = found.require(
            f"column.{key}",
            f"What does “{heading}” hold?",
            ROLES | ({"ignore": "Not a price, but a total"} if is_total else {}),
            usual,
            remembered=True,
        )
        columns.append(QuoteColumn(index, heading, role, cells, decimal_mark(cells), is_extension))
    return columns


def _is_extension(block: HeadedRows, index: int) -> bool:
    """As "Amount" or "Monthly cost" is, if it is more than one unit's price can come to."""
    heading, roles = block.headings[index], list(map(role_of, block.headings))
    if (
        not has(r"amount|betrag|montant|costs?|kosten|charges?|fees?", words(heading))
        or not {"quantity", "count"} & set(roles[:index])
        or "price" not in roles[:index]
        or unit_in(heading).pers
        or has(rf"{COMMITTED}|demand|spot|unit|\d+\w*", words(heading))
    ):
        return False
    if not (periods := {name for name, _ in unit_in(heading).periods}):
        return has("amount|betrag|montant", words(heading))
    at = roles.index("price")
    if "hour" in periods or unit_in(block.headings[at]).periods != {("hour", 1)}:
        return False
    # More than the hours in that period, and than 8 chips in a node would account for.
    most = 8 * (8784 if "year" in periods else 744)
    for line in block.lines[:20]:
        with suppress(ValueError):
            price, amount = line.cell(at), line.cell(index)
            mark = decimal_mark([price, amount])
            if read_number(amount, mark) > most * read_number(price, mark) > 0:
                return True
    return False


def _is_money(cell: str) -> bool:
    return is_number(cell) and bool(currency_in(f"{cell} {getattr(cell, 'number_format', '')}"))


def warn_of_unused(found: PriceFile, column: QuoteColumn) -> None:
    holds_money = currency_in(column.heading) or _is_money(column.cells[0])
    if f"column.{column.key}" not in found.request.answers:
        money = " Its amounts are in no price or fee." if holds_money else ""
        found.warn(f"The column “{column.heading}” is not used.{money}")
