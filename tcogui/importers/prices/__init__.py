"""Quotes and the clouds' price lists, as offers."""

from tcogui.catalog.instances import chips_named
from tcogui.common.errors import InputError
from tcogui.importers.preview import Preview, Request
from tcogui.importers.prices import aws, azure, google, skypilot
from tcogui.importers.prices.columns import is_header, is_number
from tcogui.importers.prices.currencies import currency_in
from tcogui.importers.prices.findings import PriceFile
from tcogui.importers.prices.lists import field_name, items_of
from tcogui.importers.prices.outcome import preview_of
from tcogui.importers.prices.quotes.reader import read_quote
from tcogui.importers.tables.glimpse import Glimpse, glimpse_of
from tcogui.importers.tables.reader import read_tables

_BILL_FIELDS = {"cost", "costinbillingcurrency", "pretaxcost", "quantity", "usagequantity"}


def recognises(glimpse: Glimpse) -> int:
    if _list_format(glimpse):
        return 95
    lines = [line for table in glimpse.tables for line in table.lines[:60]]
    named = any(chips_named(cell) for line in lines for cell in line.cells[:20])
    if any(map(is_header, lines)):
        return 60 if named else 30
    return 10 if named and any(is_number(cell) for line in lines for cell in line.cells) else 0


def read(request: Request) -> Preview:
    glimpse, found = glimpse_of(request), PriceFile(request)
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
            cells = (c for table in tables for line in table.lines[:50] for c in line.cells)
            heading = next(
                (c for c in cells if field_name(c) in ("listprice", "contractprice")), ""
            )
            google.read_google(found, items_of(found, tables, google.FIELDS), currency_in(heading))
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
