"""Amounts that stand side by side: one unit, and enough digits to tell them apart."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from tcogui.text import display

_SUFFIXES = ("", "k", "M", "B", "T")
_MOST_DECIMALS = 3


@dataclass(frozen=True)
class Scale:
    currency: str
    thousands: int = 0  # 2 is millions
    decimals: int = 0
    signed: bool = False

    def text(self, amount: float) -> str:
        if not amount:
            return display.money(0, self.currency)
        digits = display.money(amount / 1000**self.thousands, self.currency, self.decimals)
        return "+" * (self.signed and amount > 0) + digits + _SUFFIXES[self.thousands]

    @property
    def office_format(self) -> str:
        """The same, as a number format for a chart whose figures can be edited."""
        decimals = "." * bool(self.decimals) + "0" * self.decimals
        suffix = f'"{_SUFFIXES[self.thousands]}"' * bool(self.thousands)
        digits = f"#,##0{decimals}{',' * self.thousands}{suffix}"
        sign = display.currency_sign(self.currency)
        return f'"{"+" * self.signed}{sign}"{digits};"−{sign}"{digits};"{sign}"0'


def scale_for(currency: str, *groups: Iterable[float], signed: bool = False) -> Scale:
    """Three digits of each amount, and more until no two of one group read alike."""
    ordered = [sorted(group) for group in groups]
    sizes = [_power(amount) for group in ordered for amount in group if abs(amount) >= 1] or [0]
    gaps = [high - low for group in ordered for low, high in pairwise(group)]
    thousands = min(max(sizes) // 3, len(_SUFFIXES) - 1)
    # An amount far below the others is not worth more decimals on all of them.
    usual = max(min(sizes), 3 * thousands) - 2
    step = min([usual, *(_power(gap) for gap in gaps if gap >= 1)])
    decimals = max(0, 3 * thousands - step)
    if not thousands or step <= 0 or decimals > _MOST_DECIMALS:
        return Scale(currency, signed=signed)
    return Scale(currency, thousands, decimals, signed)


def _power(amount: float) -> int:
    return math.floor(math.log10(abs(amount)))
