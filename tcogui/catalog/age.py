"""How old a price is."""

from datetime import date

from tcogui.scenario.records.finance import MONTH_NAMES

# GPU rents have moved by half within a year, so a quarter is long.
OLD_AFTER_DAYS = 90


def _days_old(as_of: str, today: date) -> int:
    """A month or a year counts from its first day."""
    return (today - date.fromisoformat(f"{as_of}-01-01"[:10])).days


def is_old(as_of: str | None, today: date) -> bool:
    return bool(as_of) and _days_old(as_of or "", today) > OLD_AFTER_DAYS


def age_warning(as_of: str | None, today: date) -> str:
    if not as_of or not is_old(as_of, today):
        return ""
    months = round(_days_old(as_of, today) / (365.25 / 12))
    age = f"{months} months" if months < 24 else f"over {months // 12} years"
    return f"This price is {age} old. Check it with the supplier."


def date_text(as_of: str | None) -> str:
    if not as_of:
        return "undated"
    year, *rest = map(int, as_of.split("-"))
    month = [MONTH_NAMES[rest[0] - 1][:3]] if rest else []
    return " ".join(map(str, (*rest[1:], *month, year)))
