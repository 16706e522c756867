"""A supplier, who gets a request and fills it in."""

import io
from datetime import date

import openpyxl

from tcogui.export.workbook.request import request_bytes
from tcogui.model.results import evaluate
from tcogui.report.request.contents import request_for

# The terms of the Munich task's four quotes, by the form's labels.
VALID = {"Valid until": date(2027, 1, 31)}
AWS = {"Price per chip-hour": 3.25, "Prepayment": 0.5, **VALID}
NORD = {
    "Price per chip-hour": 4.2,
    "Free months": 1,
    "Step 2: price": 3.7,
    "Prepayment": 0.2,
    "Prepayment is credited": "Against the last bills",
    "Exit allowed after": 12,
    "Payable on exit": 0.5,
    "Capacity": "Guaranteed from the first month",
    **VALID,
}
GOOGLE = {
    "Price per chip-hour": 1.35,
    "List price": 2.97,
    "Credit 1: amount": 250_000,
    "Credit 1: last month": 12,
    "Credit 2: amount": 250_000,
    "Credit 2: first month": 13,
    "Credit 2: last month": 24,
    "Spend commitment": 2_000_000,
}
BUY = {"Price per chip": 48_625}
LEASE = {**BUY, "Lease payment": 91_600, "Buyout": 311_200}


def request(scenario, supplier, options=None):
    results = evaluate(scenario)
    return request_bytes(results, request_for(results, supplier, options))


def filled_in(path, scenario, supplier, *cases, options=None, edit=None):
    """Each of `cases` is what goes in one column."""
    book = openpyxl.load_workbook(io.BytesIO(request(scenario, supplier, options)))
    rows = {row[0].value: row for row in book["Quote"].iter_rows()}
    for column, entered in enumerate(cases, 2):
        for label, value in entered.items():
            rows[label][column].value = value
    if edit:
        edit(book, rows)
    book.save(path)
    return path
