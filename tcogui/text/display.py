"""Numbers, money and months as people read them, in their locale."""

import math
from collections.abc import Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.numbers import NumberPattern, format_decimal, get_currency_symbol, parse_pattern

from tcogui.formula import Style, Unit
from tcogui.scenario.declare import Choice, Number, Reference
from tcogui.scenario.keys import choices_at, input_at, name_of, unit_of, value_at
from tcogui.scenario.records.finance import MONTH_NAMES
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar

_SCALES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))
_COUNTED = ("months", "person-months", "chips", "runs")
_ROOMY = Context(prec=400, rounding=ROUND_HALF_UP)
_USUAL_LOCALE = Locale("en", "US")
_locale = _USUAL_LOCALE


def use_locale(name: str) -> None:
    """Write and read numbers as this locale does. Words stay English."""
    global _locale
    try:
        # The "C" locale groups no thousands, which makes millions unreadable.
        _locale = Locale.parse(str(Locale.parse(name.replace("-", "_"))).removesuffix("_POSIX"))
    except (ValueError, UnknownLocaleError):
        _locale = _USUAL_LOCALE


def locale() -> Locale:
    return _locale


@cache
def _pattern(where: Locale, decimals: int) -> NumberPattern:
    whole = str(where.decimal_formats[None].pattern).split(".")[0]
    return parse_pattern(f"{whole}.{'0' * decimals}" if decimals else whole)


def _localised(value: Decimal, decimals: int) -> str:
    if value.adjusted() + decimals > 26:
        return f"{value:.6e}"
    return format_decimal(value or Decimal(0), _pattern(_locale, decimals), _locale)


def number(value: float, decimals: int = 0, *, trim: bool = False) -> str:
    """Halves go up, even when the binary value lands just below one."""
    exact = Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(-decimals), context=_ROOMY)
    if trim:
        decimals = max(0, -int(exact.normalize(_ROOMY).as_tuple().exponent))
    return _localised(exact, decimals)


def significant(value: float, digits: int = 4) -> str:
    """At least so many digits, and all that stand before the decimal mark."""
    if abs(value) < 1e-9:
        return "0"
    return number(value, max(0, digits - 1 - math.floor(math.log10(abs(value)))), trim=True)


def in_full(value: float, *, shift: int = 0, at_least: int = 0) -> str:
    """Every digit, for an editor: reading it back gives the same number."""
    exact = Decimal(repr(float(value))).scaleb(shift).normalize()
    return _localised(exact, max(at_least, -int(exact.as_tuple().exponent)))


@cache
def currency_sign(currency: str) -> str:
    sign = get_currency_symbol(currency, "en_US")
    return f"{sign} " if sign[-1:].isalpha() else sign


def _signed(value: float, currency: str, digits: str) -> str:
    negative = value < 0 and any(digit in "123456789" for digit in digits)
    return f"{'−' if negative else ''}{currency_sign(currency)}{digits}"


def money(value: float, currency: str, decimals: int = 0) -> str:
    return _signed(value, currency, number(abs(value), decimals))


def short_money(value: float, currency: str) -> str:
    """$1.25M: three digits, since a forecast is no surer than that."""
    size = float(f"{abs(value):.3g}")
    for scale, suffix in _SCALES:
        if size >= scale:
            return _signed(value, currency, significant(abs(value) / scale, 3) + suffix)
    return money(value, currency, 2 if 0 < size < 10 else 0)


def price(value: float, currency: str) -> str:
    """Cents, and up to four decimals for a small price that has them."""
    fine = abs(value) < 100 and round(value, 4) != round(value, 2)
    return _signed(value, currency, number(abs(value), 4 if fine else 2, trim=fine))


def percent(value: float, decimals: int = 0) -> str:
    if value > 1000:
        # Only an IRR gets here, when almost nothing is invested.
        return f"over {number(100_000)}%"
    return f"{number(value * 100, decimals, trim=True)}%".replace("-", "−")


def in_a_list(parts: Sequence[str]) -> str:
    """Such as: a, b and c."""
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def day(value: date) -> str:
    return f"{value.day} {MONTH_NAMES[value.month - 1]} {value.year}"


def day_text(text: str | None, otherwise: str = "") -> str:
    """A day of the scenario. One that is only a year or a month stays as it is."""
    try:
        return day(date.fromisoformat(text or ""))
    except ValueError:
        return text or otherwise


def quantity(value: float, unit: Unit, calendar: Calendar, *, with_unit: bool = True) -> str:
    """A value of any line or input."""
    if not math.isfinite(value):
        return "none"
    if unit.style is Style.FLAG:
        return "yes" if value else "no"
    if unit.style is Style.MONTH:
        return calendar.label(round(value))
    if unit.style is Style.MONEY:
        text = money(value, unit.currency, 0 if round(value, 2) == round(value) else 2)
    elif unit.style is Style.PRICE:
        text = price(value, unit.currency)
    elif unit.style is Style.PERCENT:
        text = percent(value, 2)
    else:
        text = significant(value, 5).replace("-", "−")
    return f"{text} {unit_words(unit, value)}".strip() if with_unit else text


def unit_words(unit: Unit, value: float) -> str:
    return unit.text.removesuffix("s") if value == 1 and unit.text in _COUNTED else unit.text


def input_text(scenario: Scenario, key: str, value: Any = ...) -> str:
    """An input's value, or another that it might have, in words."""
    declaration = input_at(key)
    if value is ...:
        value = value_at(scenario, key)
    if value is None:
        return declaration.absent or "empty"
    if isinstance(declaration, Number):
        return quantity(value, unit_of(scenario, key), Calendar.of(scenario.finance))
    if isinstance(declaration, Choice):
        return choices_at(scenario, key).get(value, str(value))
    if isinstance(declaration, Reference):
        return name_of(scenario, declaration.collection, value)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
