"""A filled-in case's cells as values. One that is not plain is a Doubt that names its row."""

from typing import Any

from tcogui.importers.findings import Doubt, printable
from tcogui.importers.prices import cells
from tcogui.importers.prices.currencies import SHARED_SIGNS, currency_in
from tcogui.importers.prices.findings import PriceFile
from tcogui.importers.prices.replies.sheet import FilledCase, fields
from tcogui.importers.tables.sheets import UnsavedFormula
from tcogui.report.request.form import Entry, Field, Kind
from tcogui.scenario.declare import LARGEST
from tcogui.text.folding import folded

Values = dict[str, Any]
_NONE = {"no", "none", "not offered", "not applicable"}


def values_of(found: PriceFile, case: FilledCase) -> Values:
    """Every cell that cannot be read is noted on the case, and not only the first."""
    values: Values = {}
    for key, text in case.cells.items():
        field = fields()[key]
        if field.entry is Entry.TEXT or folded(text) not in _NONE:
            with case.entry.trying():
                values[key] = _value(found, field, text, case)
    if "kind" not in values:
        raise Doubt(f"Deal must be one of: {', '.join(Kind)}.")
    for field in (fields()[key] for key in values if values["kind"] not in fields()[key].kinds):
        case.entry.doubt(f"{field.label} does not go with “{values['kind']}”. Clear it.")
    return values


def _value(found: PriceFile, field: Field, text: str, case: FilledCase) -> Any:
    if field.choices:
        for value, label in field.choices.items():
            if folded(text) == folded(label):
                return value
        allowed = "; ".join(field.choices.values())
        raise Doubt(f"{field.label} is “{text[:40]}”, but must be one of: {allowed}.")
    if field.entry is Entry.TEXT and not isinstance(text, UnsavedFormula):
        return printable(" ".join(text.split())) if field.id != "remarks" else text
    if field.entry in (Entry.MONTH, Entry.DAY):
        dates = [case.cells.get(key, "") for key in ("start", "expires")]
        try:
            return (cells.month if field.entry is Entry.MONTH else cells.day)(found, text, dates)
        except Doubt as doubt:
            raise Doubt(f"{field.label}: {doubt}") from None
    is_percent = field.entry is Entry.SHARE and text.endswith("%")
    digits = type(text)(text.removesuffix("%").strip()) if is_percent else text
    number = cells.number(found, digits, field.label, found.mark)
    if not 0 <= number <= LARGEST:
        raise Doubt(f"{field.label} is “{text[:40]}”: negative, or too large. Correct it.")
    if field.entry is Entry.SHARE:
        # Never guess the scale: 0.5 could be a half, or half a percent.
        if number > 100 or (0 < number <= 1 and not is_percent):
            raise Doubt(f"{field.label} is “{text[:40]}”. Write it from 0% to 100%, like 20%.")
        return number / 100
    if field.entry is Entry.WHOLE:
        if number % 1:
            raise Doubt(f"{field.label} is “{text[:40]}”, but must be a whole number.")
        return int(number)
    stated = case.cells.get("currency", "")
    signed = currency_in(text) or currency_in(getattr(text, "number_format", ""))
    if signed and not _codes(signed) & _codes(currency_in(stated) or ""):
        raise Doubt(f"{field.label} is in {signed}, but Currency is “{stated[:20]}”. Correct one.")
    return number


def _codes(sign: str) -> set[str]:
    return set(SHARED_SIGNS.get(sign, [sign]))
