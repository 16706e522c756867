"""Reading back the pricing table that export/price_table.py wrote."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from tcogui.common.errors import InputError
from tcogui.export.price_table import ID_HEADING, INPUTS, OTHER_PLAN, heading_of
from tcogui.formula import Style
from tcogui.importers.findings import Doubt, Findings
from tcogui.importers.preview import Preview, PreviewRow, Request, State
from tcogui.importers.prices.cells import day
from tcogui.importers.prices.currencies import SHARED_SIGNS, currency_in
from tcogui.importers.tables.glimpse import Glimpse
from tcogui.importers.tables.numbers import MARKS, Ambiguous, Mark, decimal_mark, read_number
from tcogui.importers.tables.reader import Table, TableRow, read_tables
from tcogui.scenario.declare import Day, Input, Number, Reference
from tcogui.scenario.editing import Changes, about, new_id
from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.schema import Scenario
from tcogui.text.folding import folded

_PLAN = re.compile(
    rf"{OTHER_PLAN}: (.*) \[([a-z0-9_-]+), (\d+|any) months\]", re.IGNORECASE | re.DOTALL
)
_FIELDS = {folded(heading_of(declaration)): name for name, declaration in INPUTS.items()}
_RATE = input_at("offers.x.rates.x.price")


def is_exported(glimpse: Glimpse) -> bool:
    return folded(ID_HEADING) in glimpse.headings()


def read(request: Request) -> Preview:
    table, at = next(
        (table, at)
        for table in read_tables(request.path, request.text)
        if (at := table.header_at(lambda cells: folded(ID_HEADING) in cells)) is not None
    )
    headings, lines = table.lines[at].cells, table.lines[at + 1 :]
    found = Findings(request)
    mark = _mark(found, table, headings, lines)
    needs_mark = mark is not None
    dated = [at for at, text in enumerate(headings) if isinstance(_declaration(text), Day)]
    dates = [line.cell(at) for line in lines for at in dated if line.cell(at)][:200]
    offers: dict[str, dict[str, Any]] = {}
    rows = [
        PreviewRow(table.place(line), State.SKIPPED, "Above the table") for line in table.lines[:at]
    ]
    for line in lines:
        try:
            offer_id, offer = _offer(headings, line, mark, lambda text: day(found, text, dates))
            if not offer_id and offer.get("accelerator") is offer.get("token_price") is None:
                why = "It has no id, chip or token price, so it is a total or a note."
                rows.append(PreviewRow(table.place(line), State.SKIPPED, line.cell(0), why))
                continue
            offer_id = offer_id or new_id(offer.get("name") or "offer", offers)
            if offer_id in offers:
                raise ValueError(
                    "An earlier row has the same id. Clear the id to make it a new offer."
                )
            offers[offer_id] = offer
            rows.append(
                PreviewRow(table.place(line), State.UNDERSTOOD, offer.get("name") or offer_id)
            )
        except ValueError as error:
            rows.append(PreviewRow(table.place(line), State.IN_DOUBT, line.cell(0), str(error)))
            needs_mark |= isinstance(error.__cause__, Ambiguous)
    if not needs_mark:
        del found.questions["decimal_mark"]
    known = (*_FIELDS, folded(ID_HEADING), "")
    for text in headings:
        if folded(text) not in known and not _PLAN.fullmatch(text):
            found.warn(f"The column “{text}” is not one of the table's, and was left out.")
    given = [{k: v for k, v in offer.items() if v is not None} for offer in offers.values()]
    return found.preview(
        "A pricing table from tcogui",
        "price table",
        f"{len(offers):,} offers. One with the id of an offer in the scenario updates it.",
        {"offers": given},
        lambda scenario: _changes(scenario, offers, request.path.name),
        rows,
    )


def _mark(found: Findings, table: Table, headings: list[str], lines: list[TableRow]) -> Mark | None:
    numeric = [at for at, text in enumerate(headings) if isinstance(_declaration(text), Number)]
    proved = decimal_mark(
        line.cell(at).rstrip("% ") for line in lines for at in numeric if table.separator
    )
    usual = proved or ("." if table.separator in (",", "") else None)
    answer = found.ask("decimal_mark", "Which decimal mark does it use?", MARKS, usual)
    return "," if answer == "," else "." if answer else None


def _declaration(heading: str) -> Input | None:
    return _RATE if _PLAN.fullmatch(heading) else INPUTS.get(_FIELDS.get(folded(heading), ""))


def _offer(
    headings: list[str], line: TableRow, mark: Mark | None, read_day: Callable[[str], str]
) -> tuple[str, dict[str, Any]]:
    if any(line.cells[len(headings) :]):
        raise ValueError("It has more cells than the header. Check for a stray separator.")
    offer_id, offer, signs = "", dict[str, Any](), set()
    for at, heading in enumerate(headings):
        declaration, text, value = _declaration(heading), line.cell(at), None
        try:
            if declaration and text:
                # A spreadsheet saves a date again in its own country's way.
                is_day = isinstance(declaration, Day)
                value = declaration.check(
                    read_day(text) if is_day else _value(declaration, text, mark)
                )
            if isinstance(declaration, Number) and (sign := currency_in(text)):
                signs.add(sign)
            if folded(heading) == folded(ID_HEADING) and text:
                offer_id = input_at("baseline").check(str(text))
        except (ValueError, Doubt) as error:
            raise ValueError(f"{heading}: {error}") from error
        if plan := _PLAN.fullmatch(heading):
            rates = offer.setdefault("rates", {})
            if value is not None:
                months = int(plan[3]) if plan[3].isdecimal() else None
                rates[plan[2].lower()] = {"name": plan[1], "months": months, "price": value}
        elif declaration:
            offer[_FIELDS[folded(heading)]] = value
    for sign in signs:
        if (code := offer.get("currency")) and code not in SHARED_SIGNS.get(sign, (sign,)):
            raise ValueError(f"A price is marked {sign}, but its Currency is {code}. Correct one.")
    return offer_id, offer


def _value(declaration: Input, text: str, mark: Mark | None) -> Any:
    if not isinstance(declaration, Number):
        return text.lower() if isinstance(declaration, Reference) else str(text)
    if declaration.style is Style.PERCENT and text.endswith("%"):
        return float(Decimal(repr(read_number(text.rstrip("% "), mark))).scaleb(-2))
    return read_number(text, mark)


def _changes(scenario: Scenario, offers: dict[str, dict[str, Any]], file_name: str) -> Changes:
    if not offers:
        raise InputError("No row could be read, so there is nothing to import.")
    changes: Changes = {}
    for offer_id, offer in offers.items():
        key, known = f"offers.{offer_id}", offer_id in scenario.offers
        if not known:
            changes[key] = {}
        for field, value in offer.items():
            if field == "currency" and value == scenario.currency_of(offer_id):
                continue
            if (
                field == "rates"
                or not known
                or not _same(value_at(scenario, f"{key}.{field}"), value)
            ):
                changes[f"{key}.{field}"] = value
                if value is not None and getattr(INPUTS.get(field), "style", None) is Style.PRICE:
                    changes[about("sources", f"{key}.{field}")] = {"source": file_name[:2000]}
    return changes


def _same(held: Any, read: Any) -> bool:
    # A workbook keeps 15 digits, and the reader trims spaces.
    if isinstance(held, int | float) and isinstance(read, int | float):
        return math.isclose(held, read, rel_tol=1e-14)
    return bool(((held.strip() or None) if isinstance(held, str) else held) == read)
