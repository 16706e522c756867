"""How cells look. A look is a dictionary of XlsxWriter's format properties; `|` combines them."""

from typing import Any

from tcogui.formula import Style, Unit
from tcogui.text.display import currency_sign

Look = dict[str, Any]

NAVY, GREY, RULE = "#1F3552", "#5F6B7A", "#D5DAE1"

# Arial, or a twin with the same widths, is on every system, so that pages print alike.
FONT: Look = {"font_name": "Arial", "font_size": 10}
PLAIN: Look = {}
BOLD: Look = {"bold": True}
LEFT: Look = {"align": "left"}
RIGHT: Look = {"align": "right"}
FLUSH_RIGHT: Look = {"align": "right", "indent": 0}
INDENTED: Look = {"align": "left", "indent": 1}
WRAPPED: Look = {"text_wrap": True}
RULED: Look = {"bottom": 1, "bottom_color": RULE}
MUTED: Look = {"font_color": GREY}
NOTE: Look = {"font_color": GREY, "italic": True, "font_size": 9}
TITLE: Look = {"bold": True, "font_size": 16, "font_color": NAVY}
HEADER: Look = {"bold": True, "font_color": "#FFFFFF", "bg_color": NAVY}
SECTION: Look = {"bold": True, "font_color": NAVY, "bg_color": "#E8EDF4"}
LINK: Look = {"font_color": "#0B5CAD", "underline": 1, "align": "right"}
# For a reviewer's words, which are read back.
TO_FILL_IN: Look = {"bg_color": "#FFFDF2", "border": 1, "border_color": RULE, "locked": False}
INPUT: Look = TO_FILL_IN | {"font_color": "#0000FF", "bg_color": "#FFF9DB"}
DEFAULT: Look = {"italic": True}
FIXED: Look = {"font_color": "#3C4450", "bg_color": "#F0F0F0", "border": 1, "border_color": RULE}
GOOD: Look = {"font_color": "#14532D", "bg_color": "#DFF3E4"}
BAD: Look = {"font_color": "#9C0006", "bg_color": "#FFD9DC"}
CAUTION: Look = {"font_color": "#7A4100", "bg_color": "#FFE8C7"}
DATE: Look = {"num_format": "mmm yyyy", "align": "right"}

_DIGITS = {Style.NUMBER: "#,##0.00", Style.MONEY: "#,##0", Style.PRICE: "#,##0.0000"}
_NUMBER_FORMATS = {
    Style.WHOLE: "#,##0",
    Style.PERCENT: "0.0%",
    Style.MONTH: "0",
    Style.FLAG: '"yes";"yes";"no"',
}


def _least_shown(digits: str) -> str:
    """Anything smaller rounds to 0."""
    return (
        "0."
        + "0" * (digits.rpartition('"')[2].partition(".")[2].count("0") + 2 * digits.endswith("%"))
        + "5"
    )


def _dash_for_nothing(digits: str, plus: str = "") -> str:
    """What rounds to 0 is a dash, never -0. The # shows nothing, and keeps Excel's minus away."""
    least = _least_shown(digits)
    return f'[>={least}]{plus}{digits};[<=-{least}]-{digits};"–"#'


def _up_to(ceiling: float, beyond: str, digits: str) -> str:
    return f'[>{ceiling}]"{beyond}";[<=-{_least_shown(digits)}]-{digits};{digits}'


_NUMBER_FORMATS |= {style: _dash_for_nothing(digits) for style, digits in _DIGITS.items()}


def figure(unit: Unit) -> Look:
    """For a computed number whose unit is written beside it."""
    factor = unit == Unit()
    return RIGHT | {"num_format": "#,##0.0000" if factor else _NUMBER_FORMATS[unit.style]}


def money(currency: str, *, signed: bool = False) -> Look:
    amount = f'"{currency_sign(currency)}"#,##0'
    return RIGHT | {"num_format": _dash_for_nothing(amount, "+" * signed)}


def price(currency: str) -> Look:
    return RIGHT | {"num_format": f'"{currency_sign(currency)}"#,##0.0000'}


def in_table(unit: Unit, ceiling: float | None = None) -> Look:
    """For a number that has no unit beside it."""
    if unit.style in (Style.MONEY, Style.PRICE):
        return (money if unit.style is Style.MONEY else price)(unit.currency)
    if unit.style is Style.MONTH:
        return DATE
    pattern = _NUMBER_FORMATS[unit.style]
    if ceiling is not None:
        pattern = _up_to(ceiling, "n/a", _DIGITS.get(unit.style, pattern))
    return RIGHT | {"num_format": pattern}


def money_or_none(currency: str) -> Look:
    """For an amount in which a huge number stands for there being none."""
    amount = f'"{currency_sign(currency)}"#,##0'
    return RIGHT | {"num_format": _up_to(10**18, "none", amount)}


def typed_figure(unit: Unit, value: float) -> Look:
    """For an input: it shows its decimals, and has room for those typed over it."""
    if unit.style in (Style.WHOLE, Style.MONTH):
        return figure(unit)
    if unit.style is Style.PERCENT:
        return RIGHT | {"num_format": "0.0####%"}
    if value >= 1000 and value == round(value):
        return RIGHT | {"num_format": "#,##0"}
    return RIGHT | {"num_format": "#,##0.00######"}
