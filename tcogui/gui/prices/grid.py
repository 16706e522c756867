"""The pricing table as text: its columns, its units, and what typing or pasting changes."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tcogui.formula import Style, Unit
from tcogui.scenario import typed
from tcogui.scenario.declare import Input, Number, layout
from tcogui.scenario.editing import Changes, as_id, new_id
from tcogui.scenario.errors import InputError, Problem
from tcogui.scenario.keys import chip_name
from tcogui.scenario.offer import HOURLY_PRICES, Offer
from tcogui.scenario.schema import MOST_OFFERS, Scenario
from tcogui.scenario.timeline import Calendar

COLUMNS = {
    "name": "Name",
    "provider": "Supplier",
    "accelerator": "Chip",
    "node_chips": "Chips a node",
    "currency": "Currency",
    "on_demand": "On demand",
    "commit_1y": "1 year",
    "commit_3y": "3 years",
    "spot": "Spot",
    "purchase": "To buy",
    "token_price": "Per token",
    "drift": "Price trend",
    "spot_loss": "Spot work lost",
    "goodput": "Goodput",
}
FIELDS = list(COLUMNS)
_CHIP_PRICES = (*HOURLY_PRICES, "purchase")


def declaration_of(field: str) -> Input:
    declaration = layout(Offer)[field].item
    assert isinstance(declaration, Input)
    return declaration


@dataclass(frozen=True)
class PriceGrid:
    """A scenario's offers, with prices shown per chip or node and per hour or month."""

    scenario: Scenario
    per_node: bool = False
    per_month: bool = False

    def unit_text(self, field: str) -> str:
        thing = "node" if self.per_node else "chip"
        if field in HOURLY_PRICES:
            return f"a {thing}-{'month' if self.per_month else 'hour'}"
        return {"purchase": f"a {thing}", "token_price": "a million", "drift": "a year"}.get(
            field, ""
        )

    def value(self, offer_id: str, field: str) -> Any:
        """What a cell holds, in the units shown."""
        offer = self.scenario.offers[offer_id]
        if field == "name":
            return offer.name or offer_id
        if field == "currency":
            return self.scenario.currency_of(offer_id)
        value = getattr(offer, field)
        if field == "accelerator":
            return value and chip_name(value)
        scale = self._scale(field, offer.node_chips)
        return value if value is None or scale == 1 else float(f"{value * scale:.12g}")

    def text(self, offer_id: str, field: str) -> str:
        value = self.value(offer_id, field)
        if value is None or isinstance(value, str):
            return value or ""
        return typed.editor_text(value, self._unit(field, ""), Calendar(0, 1))

    def entering(self, rows: Sequence[tuple[str | None, dict[str, str]]]) -> Changes:
        """The changes for texts by field, each for an offer or, under None, for a new one.

        Raises InputError with every cell that cannot be read, so that half a paste never lands.
        """
        offers = self.scenario.offers
        if len(offers) + sum(offer is None for offer, _ in rows) > MOST_OFFERS:
            raise InputError(f"The table holds at most {MOST_OFFERS:,} offers. Paste fewer rows.")
        changes: Changes = {}
        problems, taken = [], set(offers)
        for number, (offer_id, texts) in enumerate(rows, start=1):
            if offer_id is not None:
                texts = {f: text for f, text in texts.items() if text != self.text(offer_id, f)}
            values, unread = self._read_row(offers.get(offer_id or "", Offer()), texts)
            where = f"Row {number}, " if len(rows) > 1 else ""
            problems += [Problem("", why, where + COLUMNS[field]) for field, why in unread.items()]
            if offer_id is None:
                chip = chip_name(values.get("accelerator") or "")
                values["name"] = (
                    values.get("name")
                    or f"{values.get('provider') or ''} {chip}".strip()
                    or "New offer"
                )
                offer_id = new_id(values["name"], taken)
                taken.add(offer_id)
                changes[f"offers.{offer_id}"] = values
            else:
                changes |= {f"offers.{offer_id}.{field}": value for field, value in values.items()}
        if problems:
            raise InputError(problems)
        return changes

    def _read_row(
        self, offer: Offer, texts: dict[str, str]
    ) -> tuple[dict[str, Any], dict[str, str]]:
        values: dict[str, Any] = {}
        unread = {}
        # In column order, so that a row's node size and currency are known before its prices.
        for field in sorted(texts, key=FIELDS.index):
            text = texts[field].strip()
            try:
                value = self._read(field, text, offer.model_copy(update=values)) if text else None
                values[field] = None if value is None else declaration_of(field).check(value)
            except ValueError as error:
                unread[field] = str(error)
        if self.per_node and "node_chips" in values:
            # The price on screen is the node's, and stays so when the node's size is corrected.
            for field in _CHIP_PRICES:
                if field not in values and getattr(offer, field) is not None:
                    values[field] = (
                        getattr(offer, field) * offer.node_chips / (values["node_chips"] or 1)
                    )
        return values, unread

    def _read(self, field: str, text: str, offer: Offer) -> Any:
        if field == "accelerator":
            known = (o.accelerator for o in self.scenario.offers.values() if o.accelerator)
            same = (chip for chip in known if as_id(chip_name(chip)) == as_id(text))
            return next(same, as_id(text) or text)
        if not isinstance(declaration_of(field), Number):
            return text.upper() if field == "currency" else text
        value = typed.read_number(
            text, self._unit(field, offer.currency or self.scenario.finance.currency)
        )
        scale = self._scale(field, offer.node_chips or 1)
        return value if scale == 1 else float(f"{value / scale:.15g}")

    def _unit(self, field: str, currency: str) -> Unit:
        number = declaration_of(field)
        assert isinstance(number, Number)
        unit = Unit(number.style, number.unit)
        return replace(unit, currency=currency) if number.style is Style.PRICE else unit

    def _scale(self, field: str, node_chips: int) -> float:
        chips = node_chips if self.per_node and field in _CHIP_PRICES else 1
        monthly = self.per_month and field in HOURLY_PRICES
        return chips * self.scenario.finance.hours_per_month if monthly else chips


def pasted_rows(text: str, first_column: int) -> tuple[list[dict[str, str]], bool]:
    """A block copied from a spreadsheet as texts by field, and whether it named its columns."""
    try:
        block = [
            cells
            for cells in csv.reader(io.StringIO(text, newline=""), "excel-tab")
            if any(map(str.strip, cells))
        ]
    except csv.Error:
        raise InputError(
            "The clipboard does not hold a table. Copy cells in Excel, then paste."
        ) from None
    known = {
        as_id(spelling): field
        for field, heading in COLUMNS.items()
        for spelling in (field, heading, declaration_of(field).label)
    }
    # A title may stand above the header.
    header = next(
        (at for at, cells in enumerate(block[:5]) if sum(as_id(c) in known for c in cells) >= 2),
        None,
    )
    if header is None:
        fields: list[str | None] = list(FIELDS[first_column:])
    else:
        fields = [known.get(as_id(cell)) for cell in block[header]]
        strangers = [
            cell
            for cell, field in zip(block[header], fields, strict=True)
            if cell.strip() and not field
        ]
        if strangers or len(set(filter(None, fields))) < len(list(filter(None, fields))):
            cause = (
                f"The table has no column “{strangers[0]}”"
                if strangers
                else "A heading appears twice"
            )
            raise InputError(f"{cause}. The columns are: {', '.join(COLUMNS.values())}.")
        block = block[header + 1 :]
    rows = []
    for cells in block:
        placed = list(zip(cells, [*fields, *[None] * len(cells)], strict=False))
        if any(cell.strip() and not field for cell, field in placed):
            raise InputError(
                "The block is wider than the columns it would fill. Paste it further left, or with its headings."
            )
        rows.append({field: unguarded(cell) for cell, field in placed if field})
    return rows, header is not None


def unguarded(cell: str) -> str:
    """Undo the apostrophe that keeps copied text from becoming a formula."""
    return cell[1:] if cell[:1] == "'" and cell[1:2] in tuple("=+-@") else cell
