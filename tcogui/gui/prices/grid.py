"""The pricing table as text: its columns, its units, and what typing or pasting changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from tcogui.catalog.spellings import chip_id, chips_of
from tcogui.common.errors import InputError, Problem
from tcogui.formula import Style, Unit
from tcogui.gui.prices.rates import column_called, rate_columns, rate_id_of
from tcogui.importers.tables.reader import table_of
from tcogui.scenario.declare import Day, Input, Number
from tcogui.scenario.editing import Changes, as_id, new_id
from tcogui.scenario.keys import chip_name, input_at
from tcogui.scenario.records.offer import HOURLY_PRICES, TOKEN_PRICES, Offer, Rate
from tcogui.scenario.schema import MOST_OFFERS, Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.text import typed
from tcogui.text.dates import read_day

COLUMNS = {
    "name": "Name",
    "provider": "Supplier",
    "accelerator": "Chip",
    "node_chips": "Chips a node",
    "currency": "Currency",
    "on_demand": "On demand",
    "commit_1y": "1 year",
    "commit_3y": "3 years",
    "purchase": "To buy",
    "spot": "Spot",
    "token_price": "Per token",
    "input_token_price": "Input tokens",
    "cached_token_price": "Cached tokens",
    "region": "Region",
    "expires": "Quote expires",
    "capacity_terms": "Capacity",
    "flexibility": "Flexibility",
    "exclusions": "Excluded",
    "drift": "Price trend",
    "spot_loss": "Spot work lost",
    "goodput": "Goodput",
    "rented_kw": "Power",
    "carbon_intensity": "Carbon",
}
PROMPT_PRICES = ("input_token_price", "cached_token_price")
FIELDS = [field for field in COLUMNS if field not in PROMPT_PRICES]


@cache
def declaration_of(field: str) -> Input:
    return input_at(f"offers.x.{field}")


def _is_hourly(field: str) -> bool:
    return field in HOURLY_PRICES or rate_id_of(field) is not None


def _is_for_chips(field: str) -> bool:
    return _is_hourly(field) or field == "purchase"


def _held(offer: Offer, field: str) -> Any:
    if rate_id := rate_id_of(field):
        return offer.rates[rate_id].price if rate_id in offer.rates else None
    return getattr(offer, field)


@dataclass(frozen=True)
class PriceGrid:
    """A scenario's offers, with prices shown per chip or node and per hour or month."""

    scenario: Scenario
    per_node: bool = False
    per_month: bool = False
    # Columns that a paste brings with it.
    new_rates: tuple[tuple[str, Rate], ...] = ()
    # Whether the columns of input and cached tokens were asked for.
    prompt_prices: bool = False

    @cached_property
    def rates(self) -> dict[str, Rate]:
        return dict(self.new_rates) | rate_columns(self.scenario)

    @cached_property
    def has_purchase_price(self) -> bool:
        return any(offer.purchase is not None for offer in self.scenario.offers.values())

    @cached_property
    def columns(self) -> dict[str, str]:
        """Headings by field. Other terms and plans stand beside the usual ones."""
        offers = self.scenario.offers.values()
        prompts = self.prompt_prices or any(
            getattr(offer, field) is not None for offer in offers for field in PROMPT_PRICES
        )
        usual = [(f, heading) for f, heading in COLUMNS.items() if prompts or f in FIELDS]
        at = FIELDS.index("token_price")
        others = [(field, rate.name) for field, rate in self.rates.items()]
        return dict(usual[:at] + others + usual[at:])

    @cached_property
    def fields(self) -> list[str]:
        return list(self.columns)

    @cached_property
    def chips(self) -> list[str]:
        return chips_of(self.scenario)

    def unit_text(self, field: str) -> str:
        thing = "node" if self.per_node else "chip"
        if _is_hourly(field):
            return f"a {thing}-{'month' if self.per_month else 'hour'}"
        units = {
            **dict.fromkeys(TOKEN_PRICES, "a million"),
            "drift": "a year",
            "rented_kw": "kW a chip",
            "carbon_intensity": "g a kWh",
        }
        return f"a {thing}" if field == "purchase" else units.get(field, "")

    def value(self, offer_id: str, field: str) -> Any:
        """What a cell holds, in the units shown."""
        offer = self.scenario.offers[offer_id]
        if field == "name":
            return offer.name or offer_id
        if field == "currency":
            return self.scenario.currency_of(offer_id)
        value = _held(offer, field)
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
            offer = offers.get(offer_id or "") or Offer()
            values, unread = self._read_row(offer, texts)
            rates = self._take_rates(offer, values)
            where = f"Row {number}, " if len(rows) > 1 else ""
            problems += [
                Problem("", why, where + self.columns[field]) for field, why in unread.items()
            ]
            if offer_id is None:
                chip = chip_name(values.get("accelerator") or "")
                values["name"] = (
                    values.get("name")
                    or f"{values.get('provider') or ''} {chip}".strip()
                    or "New offer"
                )
                offer_id = new_id(values["name"], taken)
                taken.add(offer_id)
                changes[f"offers.{offer_id}"] = values | ({"rates": rates} if rates else {})
            else:
                changes |= {f"offers.{offer_id}.{field}": value for field, value in values.items()}
                changes |= {f"offers.{offer_id}.rates.{id_}": rate for id_, rate in rates.items()}
        if problems:
            raise InputError(problems)
        return changes

    def _take_rates(self, offer: Offer, values: dict[str, Any]) -> dict[str, Any]:
        """Move the prices of plans that the offer lacks out of `values`, as whole rates."""
        rates = {}
        for field in list(values):
            rate_id = rate_id_of(field)
            if rate_id and rate_id not in offer.rates and (price := values.pop(field)) is not None:
                rates[rate_id] = {**self.rates[field].to_data(), "price": price}
        return rates

    def _read_row(
        self, offer: Offer, texts: dict[str, str]
    ) -> tuple[dict[str, Any], dict[str, str]]:
        values: dict[str, Any] = {}
        unread = {}
        # In column order, so that a row's node size and currency are known before its prices.
        for field in sorted(texts, key=self.fields.index):
            text = texts[field].strip()
            try:
                value = self._read(field, text, offer.model_copy(update=values)) if text else None
                values[field] = None if value is None else declaration_of(field).check(value)
            except ValueError as error:
                unread[field] = str(error)
        if self.per_node and "node_chips" in values:
            # The price on screen is the node's, and stays so when the node's size is corrected.
            for field in filter(_is_for_chips, self.fields):
                if field not in values and (price := _held(offer, field)) is not None:
                    values[field] = price * offer.node_chips / (values["node_chips"] or 1)
        return values, unread

    def _read(self, field: str, text: str, offer: Offer) -> Any:
        if field == "accelerator":
            return chip_id(text, self.chips)
        if isinstance(declaration_of(field), Day):
            return read_day(text)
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
        chips = node_chips if self.per_node and _is_for_chips(field) else 1
        monthly = self.per_month and _is_hourly(field)
        return chips * self.scenario.finance.hours_per_month if monthly else chips


def pasted_rows(
    grid: PriceGrid, text: str, first_column: int
) -> tuple[list[dict[str, str]], bool, PriceGrid]:
    """A block from a spreadsheet as texts by field, whether it had headings, and its grid."""
    block = [line.cells for line in table_of(text, "\t").lines]
    known = {
        as_id(spelling): field
        for field, heading in COLUMNS.items()
        for spelling in (field, heading, declaration_of(field).label)
    } | {as_id(rate.name): field for field, rate in grid.rates.items() if as_id(rate.name)}
    plans = {as_id(c): plan for cells in block[:5] for c in cells if (plan := column_called(c))}
    known = {heading: field for heading, (field, _) in plans.items()} | known
    # A title may stand above the header.
    header = next(
        (at for at, cells in enumerate(block[:5]) if sum(as_id(c) in known for c in cells) >= 2),
        None,
    )
    if header is None:
        fields: list[str | None] = list(grid.fields[first_column:])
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
            raise InputError(
                f"{cause}. The columns are: {', '.join(grid.columns.values())}. "
                "“Paste rows” reads a quote in any layout."
            )
        block = block[header + 1 :]
        new = (plan for plan in plans.values() if plan[0] in fields and rate_id_of(plan[0]))
        prompts = grid.prompt_prices or any(field in PROMPT_PRICES for field in fields)
        grid = replace(grid, new_rates=tuple(new), prompt_prices=prompts)
    rows = []
    for cells in block:
        placed = list(zip(cells, [*fields, *[None] * len(cells)], strict=False))
        if any(cell.strip() and not field for cell, field in placed):
            raise InputError(
                "The block is wider than the columns it would fill. Paste it further left, or with its headings."
            )
        rows.append({field: cell for cell, field in placed if field})
    return rows, header is not None, grid
