"""Any other supplier's bill, whose columns are guessed from their headings and can be chosen."""

import re
from collections.abc import Sequence

from tcogui.catalog.instances import Machine, chips_named, machine_of
from tcogui.common.errors import InputError
from tcogui.importers.bills.charges import BillColumns, Charge, Format, Kind, LikeRows, Token
from tcogui.importers.bills.formats.model_apis import token_counts
from tcogui.importers.bills.machines import OTHER_USAGE, identify, instance_type_in
from tcogui.importers.bills.meanings import SOFTWARE, is_extra, settle_meaning
from tcogui.importers.findings import Findings, printable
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
    "cached_tokens": "Cached input tokens",
    "output_tokens": "Output tokens",
    "ignore": "Nothing that is needed",
}
_CHIP = r"(?:gpu|tpu|chip|accelerator)"
# Tried in order. Where two columns fit a role, the one that fits an earlier pattern has it.
_HEADINGS = (
    ("ignore", r"\b(?:id|tax|vat|mwst|ust|due|end|until|to|list|gross|brutto|balance)\b|%"),
    ("cached_tokens", r"\bcached?\b(?!.*(?:write|creation)).*token|token.*\bcached\b"),
    ("input_tokens", r"^(?:total )?(?:input|prompt) tokens|^tokens (?:in|prompt)"),
    ("output_tokens", r"^(?:total )?(?:output|completion) tokens|^tokens (?:out|completion)"),
    ("count", rf"^(?:(?:num|number of|no of) )?{_CHIP}s(?: per \w+)?$|{_CHIP} (?:count|qty)"),
    ("price", r"\b(?:rate|per|unit (?:price|cost)|hourly|einzelpreis)\b|^pri[cx]e?\b|cost h"),
    ("currency", r"currency|wahrung|devise"),
    ("chip_hours", rf"{_CHIP} ?(?:hours?|hrs?|h|stunden)\b"),
    ("hours", r"\b(?:hours|hrs|stunden|heures)\b|(?:duration|runtime) h\b"),
    ("date", r"usage date|start|period|month|\bfrom\b|zeitraum|monat"),
    ("date", r"date|\bday\b|datum|time ?stamp"),
    ("unit", r"^(?:usage |billing )?(?:unit|uom|einheit)(?: of measure)?$"),
    ("quantity", r"quantity|\bqty\b|^usage(?: amount)?$|menge|^units$"),
    ("machines", r"^(?:(?:num|number of) )?(?:nodes|instances|machines|servers)$|node count"),
    ("discount", r"discount|rabatt|^credits?\b"),
    ("cost", r"\bnet(?:to)?\b"),
    ("cost", r"cost|amount|charges?\b(?! type)|spend|billed|betrag|kosten|montant|subtotal"),
    ("cost", r"total|summe"),
    ("provider", r"provider|supplier|vendor|anbieter"),
    ("chip", rf"{_CHIP}|instance type|machine type|node type|hardware|shape"),
    ("description", r"descr|item|product|\bsku\b|beschreibung|leistung|model"),
    ("description", r"service|resource|instance|machine"),
)
_NUMBERS = {
    "cost": "billed",
    "input_tokens": "input",
    "cached_tokens": "cached",
    "output_tokens": "output",
    **{role: role for role in ("chip_hours", "hours", "quantity", "discount")},
}
_OF_A_QUOTE = re.compile(
    r"\b(?:quot(?:e|ation)|offer|proposal|angebot|valid|expir\w+|price list)\b"
)
_OF_A_DEAL = re.compile(r"\b(?:term|laufzeit|commit\w*|upfront|prepa\w+|on demand)\b")
_OF_A_BILL = re.compile(r"\b(?:invoice|rechnung\w*|facture|statement|billing period|usage|used)\b")
_COUNTED = re.compile(
    r"(?<![\w.])(\d{1,3}) ?[x×] ?(?=[a-z])|[x×] ?(\d{1,2})\b|_(\d{1,2})x_|\b(\d{1,2})[ -]gpus?\b",
    re.I,
)
_SERVICES = re.compile(
    r"stor(?:age|e)|disk|volume|network|egress|traffic|set.?up|\btax|\bvat", re.I
)
_DEAL = re.compile(r"fee|deposit|prepa|up.?front|commit|reserv|minimum|credit|discount|idle", re.I)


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
        words = folded(re.sub(r"(?<=[a-z])(?=[A-Z])|/", " ", heading[:200]))
        numeric = sum(map(_is_number, cells)) * 2 >= len(cells)
        for rank, (role, pattern) in enumerate(_HEADINGS):
            if cells and re.search(pattern, words) and _holds(role, cells, numeric=numeric):
                ranked.append((rank, column, role))
                break
        else:
            if not numeric and any(map(chips_named, cells[:50])):
                ranked.append((len(_HEADINGS), column, "chip"))
            elif cells and not numeric and all(parse_date(cell[:40]) for cell in cells[:50]):
                ranked.append((len(_HEADINGS), column, "date"))
    best = {role: column for _, column, role in sorted(ranked, reverse=True)}
    return {column: role for role, column in best.items() if role != "ignore"}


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
    if {"date", "input_tokens", "output_tokens"} <= roles:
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
    known = Format(NAME, provider, texts, numbers, (), {}, _charges, counts_tokens=tokens)
    return BillColumns(known, headings, {_NUMBERS.get(r, r): c for r, c in roles.items()})


def _charges(group: LikeRows, findings: Findings) -> list[Charge]:
    cost = group.amount("billed") - abs(group.amount("discount"))
    if "output" in group.numbers:
        (charge,) = token_counts(group, findings)
        if cost:
            charge.kind, charge.pays_for = Kind.TOKENS, Token.ANY
            charge.billed = charge.effective = cost
    else:
        charge = _chips(group, findings, cost)
    charge.provider = printable(group.text("provider"))
    return [charge]


def _chips(group: LikeRows, findings: Findings, cost: float) -> Charge:
    texts = list(filter(None, (group.text("description"), group.text("chip"))))
    charge = Charge(Kind.USAGE, OTHER_USAGE, cost, cost)
    named = next((t for t in reversed(texts) if instance_type_in(t) or chips_named(t)), "")
    if is_extra(*texts):
        charge.name = SOFTWARE
    elif any(
        re.match(r"(?:sales )?tax|vat\b|mwst|ust\b", text, re.I) for text in group.texts.values()
    ):
        charge.name = "Tax"
    elif named or group.amount("chip_hours") or re.search(_CHIP, " ".join(texts), re.I):
        _count(charge, group, findings)
        name = (named or " ".join(texts) or "the unnamed chip")[:200]
        machine = _machine(name, group, per_chip=bool(re.search(_CHIP, charge.unit, re.I)))
        label = f"{name} × {machine.chips:g}" if machine and group.text("count") else name
        identify(charge, findings, label, machine)
        plain = not any(p.search(text) for text in texts for p in (_SERVICES, _DEAL))
        settle_meaning(charge, findings, *texts, name, is_machine=plain)
        if charge.machine and group.numbers.get("billed") is None:
            charge.doubt = "Its cost is empty. Fill it in, or export the bill again."
    return charge


def _count(charge: Charge, group: LikeRows, findings: Findings) -> None:
    units = {"chip_hours": "chip-hours", "hours": "hours", "quantity": group.text("unit")}
    field = next((name for name in units if name in group.numbers), None)
    if field is None:
        charge.kind = Kind.SHARE
        return
    charge.quantity, charge.unit = group.numbers[field], units[field]
    if charge.quantity is None:
        return
    if field == "hours":
        charge.quantity *= _whole(group.text("machines")) or 1
    if price := _plain(group.text("price")):
        stated, chips = group.amount("billed"), _plain(group.text("count")) or 1
        slack = abs(stated) * 0.01 + 0.01 * group.count
        costs = [price * charge.quantity * each for each in (1, chips, 1 / chips)]
        if all(abs(cost - amount) > slack for cost in costs for amount in (stated, charge.billed)):
            findings.warn(
                "On some rows the price times the quantity is not the cost. The cost is used: "
                "check that the columns are rightly chosen."
            )


def _plain(cell: str) -> float | None:
    found = re.search(r"\d{1,9}(?:[.,]\d{1,9})?", cell)
    return float(found[0].replace(",", ".")) if found else None


def _whole(cell: str) -> float | None:
    return _plain(re.sub(r"(?<=[1-9])[.,](?=\d{3}$)", "", cell))


def _machine(name: str, group: LikeRows, *, per_chip: bool) -> Machine | None:
    listed = machine_of(instance_type_in(name))
    chip = listed.accelerator if listed else next(iter(chips_named(name)), "")
    counted = _COUNTED.search(name)
    chips = _whole(group.text("count")) or (listed and listed.chips)
    chips = chips or (counted and int(counted[counted.lastindex or 1])) or (1 if per_chip else 0)
    return Machine(chip, chips) if chip and chips else None
