"""A named set of other values for some inputs. It changes no result until it is applied."""

from typing import Annotated

from tcogui.scenario.declare import LARGEST, Group, Number, Record
from tcogui.scenario.records.budget import Exported

MOST_WHAT_IFS, MOST_VALUES = 50, 50

NewValue = Annotated[float, Number("New value", "What the input would be.", minimum=-LARGEST)]


class WhatIf(Record):
    values: Annotated[
        dict[str, NewValue], Group("New values", "value", keyed_by="inputs", most=MOST_VALUES)
    ] = {}
    exported: Exported = False
