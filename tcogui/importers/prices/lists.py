"""What the clouds' price lists share: records with named fields, from CSV or JSON."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from tcogui.common.errors import InputError
from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.findings import PriceFile
from tcogui.importers.tables.numbers import Mark, decimal_mark
from tcogui.importers.tables.reader import Table, read_text
from tcogui.importers.tables.sheets import UnsavedFormula
from tcogui.text.folding import folded


def field_name(heading: str) -> str:
    """The same for "Unit price", "unitPrice" and "Unit price ($)"."""
    return re.sub("[^a-z0-9]", "", folded(heading.partition("(")[0]))


@dataclass(frozen=True)
class Item:
    place: str
    fields: dict[str, str]
    marks: dict[str, Mark | None] = field(default_factory=dict)
    headings: dict[str, str] = field(default_factory=dict)

    def text(self, *names: str) -> str:
        return next(filter(None, map(self.fields.get, names)), "")[:200]

    def number(self, found: PriceFile, *names: str) -> float:
        name = next((name for name in names if self.fields.get(name)), None)
        if name is None:
            raise Doubt("A price or a count is missing. Download the file again.")
        cell = self.fields[name]
        heading = "A cell" if isinstance(cell, UnsavedFormula) else name
        return cells.number(found, cell, heading, self.marks.get(name, "."))

    def date(self, *names: str) -> str | None:
        stated = re.match(r"20\d\d-(0[1-9]|1[0-2])", self.text(*names))
        return stated[0] if stated else None


def items_of(found: PriceFile, tables: list[Table], needed: set[str]) -> Iterator[Item]:
    """The rows under each sheet's header, which is the first row with all the `needed` fields."""
    for table in tables:
        names: list[str] = []
        places: dict[str, int] = {}
        marks: dict[str, Mark | None] = {}
        headings: dict[str, str] = {}
        for done, line in enumerate(table.lines):
            if done % 2000 == 0:
                found.request.progress(done / len(table.lines))
            if not names and done < 50 and needed <= set(map(field_name, line.cells)):
                names = [field_name(cell) for cell in line.cells]
                # Google gives each price twice: in the account's currency, and then in dollars.
                places = {name: names.index(name) for name in names}
                headings = {name: line.cells[at] for name, at in places.items()}
                # As downloaded, these lists have commas between cells and points in numbers.
                usual: Mark | None = "." if table.separator == "," else None
                marks = {
                    name: decimal_mark(row.cell(at) for row in table.lines[done + 1 :][:2000])
                    or usual
                    for name, at in places.items()
                }
                found.entry(table.place(line), "").used = "The header."
            elif not names or sum(map(bool, line.cells)) < 2:
                found.pass_over(table.place(line), "A title or a note.")
            elif any(line.cells[len(names) :]):
                entry = found.entry(table.place(line), " ".join(line.cells))
                entry.doubts.append("It has more cells than the header. Download the file again.")
            else:
                fields = {name: line.cell(at) for name, at in places.items()}
                yield Item(table.place(line), fields, marks, headings)


def json_list(found: PriceFile, name: str) -> list[Any]:
    text = read_text(found.request.path, found.request.text) or ""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("This JSON is damaged or cut short. Download it again.") from None
    if isinstance(document, dict):
        if document.get("NextPageLink") or document.get("nextPageToken"):
            found.warn("This is one page of a longer list, so some prices may be missing.")
        document = document.get(name, document.get(name.lower()))
    if not isinstance(document, list):
        raise InputError(f"It has no list of “{name}”. Download it again.")
    return document
