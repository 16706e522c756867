"""Quotes and the clouds' price lists, as offers."""

from dataclasses import replace

from tcogui.catalog.instances import chips_named, machine_of
from tcogui.common.errors import InputError
from tcogui.importers.preview import Preview, Request
from tcogui.importers.prices import aws, azure, google, skypilot
from tcogui.importers.prices.columns import is_header, is_number, role_of
from tcogui.importers.prices.findings import PriceFile
from tcogui.importers.prices.lists import field_name, items_of
from tcogui.importers.prices.outcome import preview_of
from tcogui.importers.prices.quotes.chip_columns import with_a_row_a_chip
from tcogui.importers.prices.quotes.reader import looks_priced, read_quote
from tcogui.importers.prices.replies.sheet import header_of
from tcogui.importers.prices.wording import CHIP, NODE, has, unit_in, words
from tcogui.importers.tables.glimpse import Glimpse, glimpse_of
from tcogui.importers.tables.numbers import split_number
from tcogui.importers.tables.reader import TableRow, read_tables
from tcogui.importers.tables.sheets import UnsavedFormula

# A letter's paragraphs may come before its table.
_FIRST_LINES = 150
_BILL_FIELDS = {"cost", "costinbillingcurrency", "pretaxcost", "quantity", "usagequantity"}


def recognises(glimpse: Glimpse) -> int:
    if _list_format(glimpse) or any(map(header_of, glimpse.tables)):
        return 95
    starts = (replace(table, lines=table.lines[:_FIRST_LINES]) for table in glimpse.tables)
    lines = [line for table in starts for line in with_a_row_a_chip(table).lines]
    cells = [cell for line in lines for cell in line.cells[:20]]
    named = any(chips_named(cell) or machine_of(cell) for cell in cells)
    headers = [line.cells for line in lines if is_header(line)]
    if headers and all(map(_is_of_spending, headers)):
        return 20 * any(has("quote|quotation|angebot|devis", words(cell)) for cell in cells)
    if headers and named and not _has_prices(lines):
        return 20
    if headers and named:
        return 65 if any(_is_of_prices(cell) for header in headers for cell in header) else 60
    if headers:
        return 30 * any(
            has(rf"{CHIP}|{NODE}|hours?|hr|hourly|[mk]?tok\w*", words(c)) for c in cells
        )
    is_priced = any(map(is_number, cells)) or any(map(looks_priced, lines))
    return 10 if named and is_priced else 0


def _has_prices(lines: list[TableRow]) -> bool:
    """Whether a figure stands under a heading of prices, which prose may seem to have too."""
    places: list[int] = []
    for line in lines:
        if is_header(line):
            places = [at for at, c in enumerate(line.cells) if role_of(c) in ("price", "list")]
        elif any(
            split_number(cell)[0] or isinstance(cell, UnsavedFormula)
            for cell in map(line.cell, places)
        ):
            return True
    return False


def _is_of_prices(heading: str) -> bool:
    """As against a cost, which may be what was spent."""
    unit = unit_in(heading)
    says_so = has(r"prices?|pricing|rates?|preise?|prix|tarifs?|demand|spot", words(heading))
    return role_of(heading) in ("price", "list") and bool(
        says_so or unit.pers or ("hour", 1) in unit.periods
    )


def _is_of_spending(header: list[str]) -> bool:
    """Dated costs with no price, or with what was used, are a bill's."""
    said = " ".join(map(words, header))
    is_dated = "date" in map(role_of, header) or has(
        r"(usage|billing|invoice) (date|start|month)|^month", said
    )
    was_used = has(r"usage|consumed|billed cost|invoice (id|number)|subscription (id|guid)", said)
    return is_dated and (was_used or not any(map(_is_of_prices, header)))


def read(request: Request) -> Preview:
    glimpse, found = glimpse_of(request), PriceFile(request)
    if any(map(header_of, glimpse.tables)):
        # It brings in the model, which a price list does not need.
        from tcogui.importers.prices.replies.reply import read_reply

        return read_reply(found, read_tables(request.path, request.text))
    kind = _list_format(glimpse)
    if kind == "aws":
        aws.read_aws(found)
    elif kind == "azure json":
        azure.read_azure(found, azure.retail_items(found))
    elif kind == "google json":
        google.read_google(found, google.catalog_items(found))
    elif glimpse.text.lstrip().startswith(("{", "[{")):
        raise InputError("This JSON is not Azure's or Google's price list. Use a CSV file instead.")
    else:
        tables = read_tables(request.path, request.text)
        if kind == "azure":
            azure.read_azure(found, items_of(found, tables, azure.FIELDS))
        elif kind == "google":
            google.read_google(found, items_of(found, tables, google.FIELDS))
        elif kind == "skypilot":
            skypilot.read_skypilot(found, items_of(found, tables, skypilot.FIELDS))
        else:
            read_quote(found, tables)
    return preview_of(found)


def _list_format(glimpse: Glimpse) -> str | None:
    if glimpse.text.lstrip().startswith(("{", "[")):
        if '"retailPrice"' in glimpse.text:
            return "azure json"
        if '"pricingInfo"' in glimpse.text:
            return "google json"
    formats = {"aws": aws, "azure": azure, "google": google, "skypilot": skypilot}
    for line in (line for table in glimpse.tables for line in table.lines[:50]):
        fields = set(map(field_name, line.cells))
        for name, reader in formats.items():
            if reader.FIELDS <= fields and not fields & _BILL_FIELDS:
                return name
    return None
