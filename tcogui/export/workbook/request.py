"""A request for quotation: a form to fill in, and the volumes. It carries no scenario."""

from datetime import date
from typing import Any

from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.tables import Cell, Tables
from tcogui.model.results import Results
from tcogui.report.request import form
from tcogui.report.request.contents import Column, Contents
from tcogui.report.request.form import INSTRUCTIONS, VOLUMES, VOLUMES_NOTE, Entry, Field

_FORMATS = {
    Entry.TEXT: "General",
    Entry.WHOLE: "0",
    Entry.MONEY: "#,##0.00##",
    Entry.SHARE: "0.0#%",
    Entry.MONTH: "mmm yyyy",
    Entry.DAY: "d mmm yyyy",
}
_A_DATE = {"validate": "date", "criteria": ">", "value": date(2000, 1, 1)}
_FROM_ZERO = {"criteria": ">=", "value": 0}
_RULES: dict[Entry, tuple[dict[str, Any], str]] = {
    Entry.WHOLE: ({"validate": "integer", **_FROM_ZERO}, "Enter a whole number."),
    Entry.MONEY: ({"validate": "decimal", **_FROM_ZERO}, "Enter the amount alone."),
    Entry.SHARE: (
        {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": 1},
        "Enter from 0% to 100%.",
    ),
    Entry.MONTH: (_A_DATE, "Enter a date in that month."),
    Entry.DAY: (_A_DATE, "Enter a date."),
}
_FIRST_CASE, _MOST_UPRIGHT, _ROOM_FOR_WORDS = 2, 2, 32


def request_bytes(results: Results, contents: Contents) -> bytes:
    book = Book(results)
    book.workbook.set_properties({"title": form.TITLE})
    _write_form(book, contents)
    table = contents.volumes
    widths = [14, *[24] * len(table.columns)]
    out = Tables(book.add_page(VOLUMES, VOLUMES), VOLUMES, VOLUMES_NOTE, widths, linked=False)
    out.page.sheet.repeat_rows(out.row + 1)
    out.page.sheet.freeze_panes(out.row + 2, 1)
    out.table(table)
    if len(table.columns) <= 2 * _MOST_UPRIGHT:
        out.page.sheet.set_portrait()
    for page in book.pages.values():
        page.protect()
    return book.finished()


def _write_form(book: Book, contents: Contents) -> None:
    columns = contents.columns
    widths = [26, 44, *[27] * len(columns)]
    out = Tables(
        book.add_page("Quote", "Quote"), form.TITLE, INSTRUCTIONS, widths, padding=1, linked=False
    )
    out.columns(1, len(widths) - 1)
    for label, text in contents.head.items():
        out.line(Cell(label, styles.BOLD), text)
    out.gap()
    out.header(dict.fromkeys([form.CORNER, form.HINTS, *(c.title for c in columns)], 1))
    out.page.sheet.repeat_rows(out.row)
    out.page.sheet.freeze_panes(out.row + 1, 0)
    for title, fields in contents.sections.items():
        out.paragraph(title, styles.SECTION)
        for field in fields:
            is_prose = field.entry is Entry.TEXT and not field.choices
            is_open = not any(field.id in column.given for column in columns)
            cells = (_cell(book, column, field) for column in columns)
            least = _ROOM_FOR_WORDS if is_prose and is_open else 0
            out.line(field.label, Cell(field.hint, styles.MUTED), *cells, least=least)
            for at, column in enumerate(columns, _FIRST_CASE):
                if column.kind in field.kinds and (rule := _rule(field)):
                    out.page.sheet.data_validation(out.row, at, out.row, at, rule)
    if len(columns) <= _MOST_UPRIGHT:
        out.page.sheet.set_portrait()
        out.page.sheet.fit_to_pages(1, 1)


def _cell(book: Book, column: Column, field: Field) -> Cell:
    if column.kind not in field.kinds:
        return Cell("", styles.FIXED)
    look = styles.FIXED if field.is_fixed else styles.INPUT | {"locked": False}
    look = look | styles.INDENTED | styles.WRAPPED | {"num_format": _FORMATS[field.entry]}
    value = column.given.get(field.id, "")
    if isinstance(value, date):
        value = book.day_number(book.model.calendar.column(value.year, value.month))
    return Cell(value, look)


def _rule(field: Field) -> dict[str, Any] | None:
    if field.choices and not field.is_fixed:
        return {"validate": "list", "source": list(field.choices.values())}
    if field.entry not in _RULES:
        return None
    rule, message = _RULES[field.entry]
    return rule | {"error_message": message}
