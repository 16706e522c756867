"""A month of a later bill, kept to be set against the plan."""

from typing import Annotated

from tcogui.formula import Style
from tcogui.scenario.declare import LARGEST, Number, Record, Reference, Text, money

_MONTH = r"\d{4}-(0[1-9]|1[0-2])"


def _day(label: str, help: str) -> Number:
    return Number(label, help, minimum=1, maximum=31, style=Style.WHOLE, since=3)


class Actual(Record):
    accelerator: Annotated[str, Reference("Chip", "The chip that was billed.", "accelerators")]
    month: Annotated[str, Text("Month", "The month of use.", pattern=_MONTH, example="2027-01")]
    # A month of corrections can be negative.
    chip_hours: Annotated[float, Number("Chip-hours", "As billed.", minimum=-LARGEST)] = 0
    cost: Annotated[float, money("Cost", "Of the hours used.", minimum=-LARGEST)] = 0
    unused_cost: Annotated[
        float, money("Unused commitment", "Paid for, and not used.", minimum=-LARGEST)
    ] = 0
    # These tell a later import what it replaces, and what it adds to.
    provider: Annotated[str | None, Text("Supplier", "Whose bill it was on.", since=3)] = None
    billed_in: Annotated[
        str | None,
        Text("Invoice", "The month of the invoice.", pattern=_MONTH, example="2027-02", since=3),
    ] = None
    first_day: Annotated[int | None, _day("First day", "Of those that the bill covered.")] = None
    last_day: Annotated[int | None, _day("Last day", "Of those that the bill covered.")] = None
