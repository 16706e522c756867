"""A history of prices, of which only each offer's newest is still to be had."""

import re

from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.columns import QuoteColumn
from tcogui.importers.prices.findings import PriceFile
from tcogui.importers.prices.quotes.cells import MONEY_ROLES
from tcogui.importers.tables.table import TableRow

_NOT_THE_OFFER = (*MONEY_ROLES, "date", "discount", "expires", "note", "ignore")
_ISO = re.compile(r"(\d{4}-\d\d(?:-\d\d)?)(?:[ T](\d\d:[\d:]+).*)?")
_TIME = re.compile(r"(?i)\b(\d\d?):(\d\d(?::\d\d)?) ?([ap]m)?")


def older_rows(found: PriceFile, columns: list[QuoteColumn], lines: list[TableRow]) -> set[int]:
    """Their places in `lines`."""
    dated = next((column for column in columns if column.role == "date"), None)
    # Such an answer counts the rivals for a price, the older ones too.
    if dated is None or any(key.startswith("conflict.") for key in found.request.answers):
        return set()
    telling = [column.index for column in columns if column.role not in _NOT_THE_OFFER]
    priced = [column.index for column in columns if column.role in ("price", "list")]
    others = list(dict.fromkeys(dated.cells))[:200]
    moments = {text: _moment(found, text, others) for text in dict.fromkeys(dated.cells)}
    rows = [
        (at, tuple(" ".join(line.cell(index).casefold().split()) for index in telling), moment)
        for at, line in enumerate(lines)
        if (moment := moments.get(line.cell(dated.index))) and any(map(line.cell, priced))
    ]
    newest = {offer: moment for _, offer, moment in sorted(rows, key=lambda row: row[2])}
    return {at for at, offer, moment in rows if moment < newest[offer]}


def _moment(found: PriceFile, text: str, others: list[str]) -> str:
    """As text that sorts in the order of time. Empty if it cannot be read."""
    if iso := _ISO.fullmatch(text):
        return f"{iso[1]} {iso[2] or ''}"
    if re.fullmatch(r"1\d{9}(\d{3})?", text):
        return text
    try:
        day = cells.day(found, text, others)
    except Doubt:
        return ""
    time = _TIME.search(text)
    if time is None:
        return f"{day} "
    hour = int(time[1]) % 12 + 12 * (time[3].lower() == "pm") if time[3] else int(time[1])
    return f"{day} {hour:02}:{time[2]}"
