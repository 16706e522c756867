"""A month of a later bill, kept to be set against the plan."""

from typing import Annotated

from tcogui.scenario.declare import LARGEST, Number, Record, Reference, Text, money


class Actual(Record):
    accelerator: Annotated[str, Reference("Chip", "The chip that was billed.", "accelerators")]
    month: Annotated[
        str, Text("Month", "The month of use.", pattern=r"\d{4}-(0[1-9]|1[0-2])", example="2027-01")
    ]
    # A month of corrections can be negative.
    chip_hours: Annotated[float, Number("Chip-hours", "As billed.", minimum=-LARGEST)] = 0
    cost: Annotated[float, money("Cost", "Of the hours used.", minimum=-LARGEST)] = 0
    unused_cost: Annotated[
        float, money("Unused commitment", "Paid for, and not used.", minimum=-LARGEST)
    ] = 0
