"""A bill's files: their format, and where their headings are."""

import re
from collections.abc import Sequence

from tcogui.common.errors import InputError
from tcogui.importers.bills.charges import BillColumns
from tcogui.importers.bills.formats import cost_explorer, model_apis
from tcogui.importers.bills.formats.aws import CUR, MONTHLY_REPORT
from tcogui.importers.bills.formats.azure import AZURE, COST_ANALYSIS, USAGE_DOWNLOAD
from tcogui.importers.bills.formats.chosen import columns as chosen
from tcogui.importers.bills.formats.focus import FOCUS
from tcogui.importers.bills.formats.google import COST_TABLE, EXPORT, REPORTS
from tcogui.importers.bills.formats.oracle import ORACLE, ORACLE_USAGE
from tcogui.importers.tables.glimpse import Glimpse
from tcogui.importers.tables.reader import Table
from tcogui.text.folding import folded

NOT_A_BILL = (
    "It lacks the headings of a bill, with rows of amounts under them. Export it again with its "
    "headings."
)
_FORMATS = (
    *(FOCUS, CUR, AZURE, ORACLE, EXPORT, REPORTS, COST_TABLE, USAGE_DOWNLOAD),
    *(MONTHLY_REPORT, ORACLE_USAGE, *model_apis.FORMATS, COST_ANALYSIS),
)
_JSON_KEYS = (
    ("sku", "cost", "usage_start_time"),
    ("BilledCost", "EffectiveCost"),
    ("results", "start_time", "num_model_requests"),
    ("results", "start_time", "amount"),
    ("results", "starting_at"),
)


def heading_keys(heading: str) -> set[str]:
    """Its letters and digits. A translated heading has its English name in brackets."""
    names = [heading, *re.split(r"\((?=[^()]*\)\s*$)", heading, maxsplit=1)]
    return {re.sub(r"[^a-z0-9]", "", folded(name)) for name in names} - {""}


def layout_of(headings: Sequence[str]) -> BillColumns | None:
    places: dict[str, int] = {}
    for column, heading in enumerate(headings):
        for key in heading_keys(heading[:200]):
            places.setdefault(key, column)
    for known in _FORMATS:
        columns = {
            name: found[0]
            for name, keys in {**known.texts, **known.numbers, **known.details}.items()
            if (found := [places[key] for key in keys.split() if key in places])
        }
        if all(sign in columns for sign in known.signs) and known.fits(columns):
            for name, better in known.stand_ins.items():
                if columns.keys() & better:
                    columns.pop(name, None)
            return BillColumns(known, headings, columns)
    return None


def check_columns(layout: BillColumns) -> None:
    for name, heading in layout.format.needs.items():
        if name not in layout.columns:
            raise InputError(f"It has no {heading} column. Export it again with that column.")
    for column in layout.columns.values():
        if sum(folded(h) == folded(layout.headings[column]) for h in layout.headings) > 1:
            raise InputError(f"It has two columns headed {layout.headings[column]}. Delete one.")


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*(?:\[\s*)?\{", text))


def header_of(table: Table) -> int | None:
    """The place of a bill's headings in the table's lines."""
    explorer = cost_explorer.header_of(table)
    return next((n for n, line in enumerate(table.lines[:50]) if layout_of(line.cells)), explorer)


def recognises(glimpse: Glimpse) -> int:
    if not glimpse.text and not glimpse.tables:
        # Only bills come as Parquet, zipped or by the folder.
        return 60
    if is_json(glimpse.text):
        return 95 * any(all(f'"{key}' in glimpse.text for key in keys) for keys in _JSON_KEYS)
    for table in glimpse.tables:
        if (header := header_of(table)) is not None:
            layout = layout_of(table.lines[header].cells)
            # A quote could have a SKU description and a cost, too.
            return 40 if layout and layout.format is COST_TABLE and len(layout.columns) < 4 else 95
    return max(map(chosen.confidence, glimpse.tables), default=0)
