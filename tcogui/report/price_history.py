"""What a chip's prices have done, to set beside what they are expected to do."""

from dataclasses import dataclass

from tcogui.catalog.offers import PLAN_NAMES
from tcogui.catalog.price_history import price_history
from tcogui.scenario.keys import chip_name
from tcogui.scenario.timeline import Calendar

_LONGEST_KNOWN = "h100_sxm"


@dataclass(frozen=True)
class HistoryPicture:
    title: str
    calendar: Calendar
    # By the plan's name: each price in dollars, with its column.
    prices: dict[str, list[tuple[int, float]]]
    note: str


def history_picture(chip: str | None) -> HistoryPicture:
    """The H100's stands in for a chip that has none."""
    has_own = any(len(prices) > 1 for prices in price_history(chip or "").values())
    shown = chip if chip and has_own else _LONGEST_KNOWN
    history = price_history(shown)
    every = [price for prices in history.values() for price in prices]
    months = [price.as_of.year * 12 + price.as_of.month - 1 for price in every]
    calendar = Calendar(min(months), max(months) - min(months) + 1)
    prices = {
        PLAN_NAMES[plan]: [
            (calendar.column(price.as_of.year, price.as_of.month), price.usd_per_chip_hour)
            for price in own
        ]
        for plan, own in history.items()
    }
    credits = "; ".join(dict.fromkeys(filter(None, (p.provenance.credit for p in every))))
    note = f"Negotiated prices are not public. {credits}".strip()
    return HistoryPicture(
        f"So far: Google's {chip_name(shown)} list prices", calendar, prices, note
    )
