"""Scripts written for release 1727d44 answer the questions of the kind that it took a file for."""

from pathlib import Path

import pytest

import tcogui

BILLS = Path(__file__).parent / "bills/faults"
OF_A_QUOTE = {"column.cost": "price", "period.usage_amount": "hour", "provider": "Acme"}
QUOTE = "GPU,Price per GPU-hour (USD),Term\nH100,2.50,On demand\n"
PODS = "Date,GPU Type,GPU Hours,Amount (USD)\n2026-11-29,H100,10,25\n2026-11-30,H100,14,35\n"


@pytest.fixture
def imported(tmp_path):
    def read(text, answers):
        (tmp_path / "file.csv").write_text(text)
        return tcogui.import_file(tmp_path / "file.csv", answers=answers)

    return read


def says(found, words):
    return any(words in warning for warning in found["warnings"])


@pytest.mark.parametrize(
    ("name", "hours", "cost"),
    [("bill_taken_for_price_sheet.csv", 24, 88.152), ("google_reports_savings.csv", 1000, 6800)],
)
def test_a_bill_takes_a_quotes_answers(name, hours, cost):
    found = tcogui.import_file(BILLS / name, answers=OF_A_QUOTE)
    assert (found["usage"][0]["chip_hours"], found["usage"][0]["cost"]) == (hours, cost)
    assert says(found, "“period.usage_amount=hour” is not needed")


def test_a_bill_of_any_layout_takes_a_quotes_meaning_for_a_column(imported):
    found = imported(PODS, {"column.gpu_type": "detail", "decimal.amount_usd": "."})
    assert (found["usage"][0]["chip_hours"], found["usage"][0]["cost"]) == (24, 60)
    assert says(found, "“column.gpu_type=detail” is for a quote")


@pytest.mark.parametrize("answer", [{"scale": "percent"}, {"chips": "8"}, {"unit:hrs": "hours"}])
def test_a_quote_takes_a_logs_or_a_bills_answers(imported, answer):
    found = imported(QUOTE, answer)
    assert found["offers"] == imported(QUOTE, {})["offers"] != []
    assert says(found, "is not needed")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (QUOTE, {"colour": "blue"}),
        (QUOTE, {"period.prise": "hour"}),
        (PODS, {"machine:p99": "8 x H100"}),
        (PODS, {"column.amount_usd": "money"}),
    ],
)
def test_what_no_release_would_have_asked_is_refused(imported, text, answer):
    with pytest.raises(tcogui.InputError, match=r"There is no question|must be one of"):
        imported(text, answer)
