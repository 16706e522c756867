"""The hidden sheet that carries the scenario, and a record of every cell as it was exported.

Cell text is the one place that Excel and LibreOffice both keep when they save. The record lets any
later release see what was overwritten without working the model out again, so what is written here
is a file format: a change that an older release would misread needs a new `FORMAT`.
"""

import base64
import json
import zlib
from typing import Any

from xlsxwriter.worksheet import CellStringTuple

from tcogui.export.workbook import styles
from tcogui.export.workbook.book import FIRST_MONTH_COLUMN, Book, SheetWriter
from tcogui.export.workbook.sheets.inputs import INPUTS
from tcogui.scenario import files

CARRIED = "Scenario"
FORMAT = 1
MARK = "tcogui workbook format "
TEXT, NUMBER, FORMULA = "t", "n", "f"
# Well within the 32,767 characters that a cell holds.
_PART_LENGTH = 8000
_QUICK_PACKING = 3


def carry_scenario(book: Book) -> None:
    """Call it last. It holds every supplier's prices, so a supplier's copy must go without."""
    texts = {place: text for text, place in book.workbook.str_table.string_table.items()}
    record = {
        "scenario": files.to_text(book.scenario),
        "exported_on": book.exported_on.isoformat(),
        "inputs_sheet": book.pages[INPUTS].name,
        "live": [key for key in book.inputs if key in book.appendix.program.variables],
        "fields": book.fields,
        "sheets": {page.name: _runs(page, texts) for page in book.pages.values()},
    }
    content = json.dumps(record, check_circular=False, separators=(",", ":")).encode()
    packed = base64.b64encode(zlib.compress(content, _QUICK_PACKING)).decode()
    page = book.add_page(CARRIED, CARRIED)
    page.heading(
        "The scenario behind this workbook",
        "All of it, packed, with prices that no option uses. tcogui reads it to list what was "
        "changed since the export. Leave it as it is.",
    )
    page.write(2, 0, f"{MARK}{FORMAT}", styles.MUTED)
    for part, start in enumerate(range(0, len(packed), _PART_LENGTH)):
        page.write(3 + part, 0, f"part {part}:{packed[start : start + _PART_LENGTH]}", styles.MUTED)
    page.sheet.print_area(0, 0, 2, 12)
    page.sheet.hide()


def _runs(page: SheetWriter, texts: dict[int, str]) -> list[tuple[Any, ...]]:
    """[row, first column, count, kind, content]. A formula repeated across a row is kept once."""
    runs: list[tuple[Any, ...]] = []
    for row, cells in sorted(page.sheet.table.items()):
        pattern = page.monthly.get(row)
        if pattern is not None:
            runs.append((row, FIRST_MONTH_COLUMN, len(page.book.month_letters), FORMULA, pattern))
            cells = {
                column: cells[column] for column in range(FIRST_MONTH_COLUMN) if column in cells
            }
        for column, cell in sorted(cells.items()):
            if type(cell) is CellStringTuple:
                runs.append((row, column, 1, TEXT, texts[cell.string]))
            elif hasattr(cell, "formula"):
                runs.append((row, column, 1, FORMULA, cell.formula))
            elif hasattr(cell, "number"):
                runs.append((row, column, 1, NUMBER, cell.number))
            elif hasattr(cell, "raw_string"):
                runs.append((row, column, 1, TEXT, cell.raw_string))
    return runs
