from pathlib import Path

import pytest

import tcogui
from tcogui.importers.preview import Request
from tcogui.importers.reading import read_file

BILLS = Path(__file__).parent / "faults"
FOCUS = (
    "BillingCurrency,ChargePeriodStart,ChargeCategory,ChargeDescription,CommitmentDiscountId,"
    "CommitmentDiscountStatus,ConsumedQuantity,ConsumedUnit,BilledCost,EffectiveCost\n"
)
AZURE = (
    "Date,MeterCategory,MeterName,UnitOfMeasure,Quantity,Cost,Currency,ChargeType,ReservationId\n"
)


def bill(path, answers=None, kind=None):
    kind, preview = read_file(Request(path, answers=answers or {}), kind)
    assert kind == "bill"
    *pieces, total = preview.data["reconciliation"].values()
    for key in ("rows", "billed", "effective"):
        assert sum(piece[key] for piece in pieces) == pytest.approx(total[key], abs=1e-6)
    assert sum(row.count for row in preview.rows) == preview.data["rows"]
    return preview


def usage(preview):
    keys = ("accelerator", "month", "chip_hours", "cost", "unused_cost")
    return [tuple(item[key] for key in keys) for item in preview.data["usage"]]


def total(preview, part="total"):
    return preview.data["reconciliation"][part]


def open_questions(preview):
    return [question.id for question in preview.questions if question.answer is None]


def into(scenario, path, **answers):
    """The scenario after the import, and the preview."""
    preview = read_file(Request(path, answers=answers, scenario=scenario))[1]
    return tcogui.with_values(scenario, preview.changes(scenario)), preview


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def warns(preview, words):
    return any(words in warning for warning in preview.warnings)
