"""What a number measures, so that each reading can show it properly."""

from dataclasses import dataclass
from enum import Enum, auto


class Style(Enum):
    NUMBER = auto()
    WHOLE = auto()
    PERCENT = auto()
    MONEY = auto()
    PRICE = auto()  # money that needs its small decimals
    MONTH = auto()  # a column of the timeline, shown as a date
    FLAG = auto()  # 1 for yes, 0 for no


@dataclass(frozen=True)
class Unit:
    style: Style = Style.NUMBER
    text: str = ""
    currency: str = ""
    # A balance or a running total, which it makes no sense to add up over months.
    is_balance: bool = False

    def __str__(self) -> str:
        return f"{self.currency} {self.text}".strip()
