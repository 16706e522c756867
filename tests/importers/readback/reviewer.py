"""A reviewer's edits to format_1.xlsx: the case `migration`, as exported in workbook format 1.

That file is never exported again: it stands for the workbooks that are out with reviewers.
"""

from pathlib import Path

import openpyxl
from openpyxl.comments import Comment

FORMAT_1 = Path(__file__).parent / "format_1.xlsx"
PRICE, RATE = "offers.gpu.on_demand", "finance.discount_rate"
GO_LIVE, HORIZON = "options.move.moves.chat.go_live", "finance.horizon_months"


def value_cell(book, key):
    return next(row[1] for row in book["Inputs"].iter_rows() if row[4].value == key)


def reviewed(path, inputs=None, edit=None):
    book = openpyxl.load_workbook(FORMAT_1)
    for key, value in (inputs or {}).items():
        value_cell(book, key).value = value
    if edit:
        edit(book)
    book.save(path)
    return path


def overwrite_compute(book):
    book["move"]["B7"] = 5_000_000


def overwrite_and_comment(book):
    overwrite_compute(book)
    book["Summary"]["A4"].comment = Comment("Do not sign until measured", "Ana")
    value_cell(book, RATE).comment = Comment("Treasury uses 9%", "Ana")
