"""A bill's files: which they are, how they are packed, and where their headings are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tcogui.common.errors import InputError
from tcogui.importers.bills import cost_explorer
from tcogui.importers.bills.aws import CUR
from tcogui.importers.bills.azure import AZURE
from tcogui.importers.bills.charges import Format
from tcogui.importers.bills.focus import FOCUS
from tcogui.importers.bills.google import COST_TABLE, EXPORT
from tcogui.importers.tables.glimpse import Glimpse
from tcogui.importers.tables.reader import Table
from tcogui.text.folding import folded

NOT_A_BILL = (
    "It lacks the headings of a bill: FOCUS (BilledCost and EffectiveCost), AWS (UnblendedCost, or "
    "Cost Explorer's Total costs), Google (SKU description and Cost) or Azure (MeterCategory, "
    "MeterName and Cost). Export it again with its headings."
)
_FORMATS = (FOCUS, CUR, AZURE, EXPORT, COST_TABLE)
_ENDINGS = (".csv", ".tsv", ".gz", ".parquet", ".jsonl", ".ndjson", ".json", ".xlsx")


@dataclass(frozen=True)
class BillColumns:
    format: Format
    headings: Sequence[str]
    # The column of each field that the file has.
    columns: dict[str, int]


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
        if all(sign in columns for sign in known.signs):
            return BillColumns(known, headings, columns)
    return None


def check_columns(layout: BillColumns) -> None:
    for name, heading in layout.format.needs.items():
        if name not in layout.columns:
            raise InputError(f"It has no {heading} column. Export it again with that column.")
    for column in layout.columns.values():
        if sum(folded(h) == folded(layout.headings[column]) for h in layout.headings) > 1:
            raise InputError(f"It has two columns headed {layout.headings[column]}. Delete one.")


def is_json_lines(text: str) -> bool:
    return text.lstrip().startswith("{")


def header_of(table: Table) -> int | None:
    """The place of a bill's headings in the table's lines."""
    explorer = table.header_at(cost_explorer.header_score)
    return next((n for n, line in enumerate(table.lines[:50]) if layout_of(line.cells)), explorer)


def recognises(glimpse: Glimpse) -> int:
    if not glimpse.text and not glimpse.tables:
        # Only bills come as Parquet or by the folder.
        return 60
    if is_json_lines(glimpse.text):
        return 95 * all(f'"{key}' in glimpse.text for key in ("sku", "cost", "usage_start_time"))
    for table in glimpse.tables:
        if (header := header_of(table)) is not None:
            layout = layout_of(table.lines[header].cells)
            # A quote could have a SKU description and a cost, too.
            return 40 if layout and layout.format is COST_TABLE and len(layout.columns) < 4 else 95
    return 0


def files_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """Those that may be parts of a bill, and the rest, such as manifests."""
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    parts = [
        path
        for path in found
        if path.suffix.lower() in _ENDINGS
        and not path.name.startswith((".", "~$"))
        and "manifest" not in path.name.lower()
    ]
    if not parts:
        raise InputError("This folder has no CSV, gzip, Parquet or JSON file. Choose another.")
    return parts, sorted(set(found) - set(parts))
