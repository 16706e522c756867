"""Formulas that only present: words, dates and look-ups, each with the value to store for it.

No cost is worked out here. Those formulas are printed from the model's lines.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tcogui.text import display

NONE = "none"


@dataclass(frozen=True)
class Live:
    formula: str  # without the equals sign
    value: Any


def _live(part: Live | str) -> Live:
    """Only our own words may be given as `str`. Users' text is referred to in its cell."""
    if isinstance(part, Live):
        return part
    return Live('"{}"'.format(part.replace('"', '""')), part)


def joined(*parts: Live | str) -> Live:
    lives = [_live(part) for part in parts]
    return Live("&".join(p.formula for p in lives), "".join(p.value for p in lives))


def choose(condition: Live, then: Live | str, otherwise: Live | str) -> Live:
    yes, no = _live(then), _live(otherwise)
    chosen = yes if condition.value else no
    return Live(f"IF({condition.formula},{yes.formula},{no.formula})", chosen.value)


def equals(left: Live, right: float | str) -> Live:
    other = _live(right).formula if isinstance(right, str) else right
    return Live(f"{left.formula}={other}", left.value == right)


def pick(place: Live, choices: Sequence[Live | str]) -> Live:
    """The choice at a place counted from 1. Guard it with `choose` if there may be none."""
    lives = [_live(choice) for choice in choices]
    chosen = lives[round(place.value) - 1].value if place.value else NONE
    return Live(f"CHOOSE({place.formula},{','.join(c.formula for c in lives)})", chosen)


def digits(number: Live, decimals: int = 0) -> Live:
    # TEXT would need its pattern in the language of the reader's Excel; FIXED does not.
    text = NONE if number.value == NONE else display.number(number.value, decimals)
    return Live(f"FIXED({number.formula},{decimals})", text)
