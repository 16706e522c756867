"""The pricing table as a CSV file or a workbook, which importers/price_table.py reads back."""

import io
from decimal import Decimal
from typing import Any

from tcogui.export.csv_file import as_text, csv_bytes
from tcogui.formula import Style
from tcogui.scenario.declare import Input, Number, layout
from tcogui.scenario.records.offer import Offer, Rate
from tcogui.scenario.schema import Scenario

ID_HEADING, OTHER_PLAN = "tcogui id", "Other plan, a chip-hour"
INPUTS = {name: slot.item for name, slot in layout(Offer).items() if isinstance(slot.item, Input)}


def heading_of(declaration: Input) -> str:
    unit = declaration.unit if isinstance(declaration, Number) else ""
    return f"{declaration.label} ({unit})" if unit else declaration.label


def _rate_heading(rate_id: str, rate: Rate) -> str:
    return f"{OTHER_PLAN}: {rate.name} [{rate_id}, {rate.months or 'any'} months]"


def _is_share(place: int) -> bool:
    declared = list(INPUTS.values())[place : place + 1]
    return any(isinstance(each, Number) and each.style is Style.PERCENT for each in declared)


def _table(scenario: Scenario) -> list[list[Any]]:
    rates = [
        {_rate_heading(*pair): pair[1].price for pair in offer.rates.items()}
        for offer in scenario.offers.values()
    ]
    plans = list(dict.fromkeys(heading for each in rates for heading in each))
    table: list[list[Any]] = [[*map(heading_of, INPUTS.values()), *plans, ID_HEADING]]
    for (offer_id, offer), priced in zip(scenario.offers.items(), rates, strict=True):
        # Spelled out, because the file may go to a scenario with another reporting currency.
        values = {name: getattr(offer, name) for name in INPUTS} | {
            "currency": scenario.currency_of(offer_id)
        }
        table.append([*values.values(), *map(priced.get, plans), offer_id])
    return table


def price_table_bytes(scenario: Scenario, suffix: str) -> bytes:
    table = _table(scenario)
    return _as_workbook(table) if suffix.lower() == ".xlsx" else _as_csv(table)


def _as_csv(table: list[list[Any]]) -> bytes:
    def text(place: int, value: Any) -> str:
        if value is None or isinstance(value, str):
            return as_text(value or "")
        exact = Decimal(repr(value))
        return f"{exact.scaleb(2).normalize():f}%" if _is_share(place) else f"{exact.normalize():f}"

    return csv_bytes([text(*cell) for cell in enumerate(row)] for row in table)


def _as_workbook(table: list[list[Any]]) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Prices")
        header = workbook.add_format(
            {"bold": True, "text_wrap": True, "bottom": 1, "valign": "top"}
        )
        share = workbook.add_format({"num_format": "0.0%"})
        for line, row in enumerate(table):
            for place, value in enumerate(row):
                if isinstance(value, str):
                    sheet.write_string(line, place, value, None if line else header)
                elif value is not None:
                    sheet.write_number(line, place, value, share if _is_share(place) else None)
        sheet.set_row(0, 48)
        sheet.set_column(0, 0, 34)
        sheet.set_column(1, len(table[0]) - 1, 15)
        sheet.freeze_panes(1, 1)
    return content.getvalue()
