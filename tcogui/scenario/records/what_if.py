"""A named set of other values for some inputs. It changes no result until it is applied."""

import re
from typing import Annotated

from pydantic import field_validator

from tcogui.common.errors import InputError
from tcogui.scenario.declare import LARGEST, Group, Number, Record, quoted

MOST_WHAT_IFS, MOST_VALUES = 50, 50

NewValue = Annotated[float, Number("New value", "What the input would be.", minimum=-LARGEST)]


class WhatIf(Record):
    values: Annotated[
        dict[str, NewValue], Group("New values", "value", keyed_by="inputs", most=MOST_VALUES)
    ] = {}

    @field_validator("values")
    @classmethod
    def _fit_their_inputs(cls, values: dict[str, float]) -> dict[str, float]:
        # Here, because keys are read from the schema and the schema holds what-ifs.
        from tcogui.scenario.keys import NOT_INPUTS, input_at

        checked = {}
        for key, value in values.items():
            plain = re.fullmatch(r"[\w-]{1,100}(\.[\w-]{1,100}){0,9}", key, re.ASCII)
            if not plain or key.partition(".")[0] in NOT_INPUTS:
                raise ValueError(f"{quoted(key)} is not the key of an input. Remove it.")
            try:
                number = input_at(key)
                if not isinstance(number, Number):
                    raise ValueError("A what-if changes only numbers. Remove it.")
                checked[key] = number.check(value)
            except InputError as error:
                raise ValueError(f"{key}: {error.problems[0].message}") from None
            except ValueError as error:
                raise ValueError(f"{key}: {error}") from None
        return checked
