"""What people type into a field, read strictly: a doubtful entry is refused, never guessed."""

import re
from decimal import Decimal, DecimalException

from babel.numbers import NumberFormatError, get_decimal_symbol, get_group_symbol, parse_decimal

from tcogui.formula import Style, Unit
from tcogui.scenario.timeline import Calendar
from tcogui.text import display
from tcogui.text.dates import read_year_month

_MULTIPLES = {"k": 10**3, "m": 10**6, "b": 10**9, "bn": 10**9}
_SIGN_CURRENCIES = {
    "$": {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "TWD", "BRL"},
    "€": {"EUR"},
    "£": {"GBP"},
    "¥": {"JPY", "CNY"},
    "₹": {"INR"},
}


def editor_text(value: float, unit: Unit, calendar: Calendar) -> str:
    """The text that `read_value` turns back into exactly this value."""
    if unit.style is Style.MONTH:
        return calendar.label(round(value))
    if unit.style is Style.PERCENT:
        return f"{display.in_full(value, shift=2)}%"
    cents = unit.style is Style.PRICE and (abs(value) < 100 or value != int(value))
    return display.in_full(value, at_least=2 if cents else 0)


def read_value(text: str, unit: Unit, calendar: Calendar) -> float:
    """Raises ValueError with a message for the user."""
    if unit.style is Style.MONTH:
        return read_month(text, calendar)
    return read_number(text, unit)


def read_number(text: str, unit: Unit) -> float:
    """Takes 1,250.5, $4.10, 15%, 250k, 1.2m, 8*730 and 4.20-8%. In a percent field, 15 is 15%."""
    if re.search(r"[\t\n\r\u2028\u2029]", text.strip()):
        raise ValueError("That is several cells, and this takes one number. Paste one cell.")
    plain = _without_currency(text.strip().removeprefix("=").replace("−", "-"), unit)
    if "%" in plain and unit.style is not Style.PERCENT:
        if change := re.fullmatch(r"([^%]*\d[^%+-]*)([+-] *[\d.,]+ *%)", plain.strip()):
            share = read_number(change[2], Unit(Style.PERCENT))
            return float(Decimal(repr(read_number(change[1], unit))) * (1 + Decimal(repr(share))))
        raise ValueError(f"“{text}” is a percentage, and this is not. Type a plain number.")
    first, *rest = re.split(r"([*×/])", plain.strip().removesuffix("%"))
    try:
        value = _term(first, unit)
        for sign, term in zip(rest[::2], rest[1::2], strict=True):
            value = value / _term(term, unit) if sign == "/" else value * _term(term, unit)
        if value.adjusted() > 300:
            raise ValueError(f"“{text}” is too large. Type a smaller number.")
        return float(value / 100 if unit.style is Style.PERCENT else value)
    except (NumberFormatError, DecimalException):
        example = "12" + get_decimal_symbol(display.locale()) + "5%"
        if unit.style is not Style.PERCENT:
            example = display.number(1250.5, 1)
        raise ValueError(f"“{text}” is not a number here. Type it like {example}.") from None


def _without_currency(text: str, unit: Unit) -> str:
    found = re.search(r"(?:[A-Z]{1,2})?[$€£¥₹]|(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])", text)
    if not found or not unit.currency:
        return text
    own = {unit.currency, display.currency_sign(unit.currency).strip(), unit.currency[:2] + "$"}
    if found[0] not in own and unit.currency not in _SIGN_CURRENCIES.get(found[0], ()):
        raise ValueError(
            f"“{text}” is not in {unit.currency}. Convert it, or change the currency first."
        )
    return text.replace(found[0], "", 1)


def _term(text: str, unit: Unit) -> Decimal:
    found = re.fullmatch(
        r"\s*([+-]?)\s*([\d.,'’\s]*\d[.,]?)(e[+-]?\d{1,3})?\s*(bn|k|m|b)?\s*", text.lower()
    )
    if not found:
        raise NumberFormatError(text)
    sign, digits, exponent, multiple = found.groups()
    # In "36m" months, or "5b" billion tokens, the letter repeats the unit and multiplies nothing.
    if multiple and re.match(f"{multiple[0]}(onths|illion|W)", unit.text):
        raise ValueError(
            f"This is already counted in {unit.text.split()[0]}. Type the number alone."
        )
    value = _decimal(digits).scaleb(int(exponent[1:]) if exponent else 0)
    return value * _MULTIPLES.get(multiple, 1) * (-1 if sign == "-" else 1)


def _decimal(digits: str) -> Decimal:
    locale = display.locale()
    group, mark = get_group_symbol(locale), get_decimal_symbol(locale)
    whole, _, fraction = re.sub(r"[\s'’]", group, digits).partition(mark)
    if fraction and not fraction.isdecimal():
        raise NumberFormatError(digits)
    # Strict, so that 2,49 is refused where the comma groups thousands, and never read as 249.
    return parse_decimal(whole or "0", locale, strict=True) + Decimal(f"0.{fraction or 0}")


def read_month(text: str, calendar: Calendar) -> int:
    if text.strip().lower() in ("signing", "at signing"):
        return 0
    return calendar.column(*read_year_month(text))
