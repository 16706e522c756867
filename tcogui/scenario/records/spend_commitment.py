"""A promise to spend so much with one supplier, across all that is bought from it."""

from typing import Annotated

from tcogui.scenario import declare
from tcogui.scenario.declare import Lasts, Number, Party, Record, Text
from tcogui.scenario.records.finance import currency_code

_STARTS = ("Starts", "The first month of its first period.")


def _amount(label: str, help: str, unit: str = "", *, required: bool = False) -> Number:
    return declare.money(label, help, unit, in_own_currency=True, required=required, noun=required)


class SpendPeriod(Record):
    months: Lasts = None
    amount: Annotated[
        float | None, _amount("Amount", "The least that you must spend in it.", required=True)
    ] = None


class SpendCommitment(Record):
    provider: Annotated[
        str,
        Text(
            "Supplier",
            "As the pricing table names it. The bills of all its rows count, less credits.",
        ),
    ] = ""
    start: Annotated[int, declare.month(*_STARTS)] = 1
    currency: Annotated[
        str | None,
        currency_code("Currency", "Of its amounts.", absent="the reporting currency"),
    ] = None
    periods: Annotated[
        tuple[SpendPeriod, ...], declare.phases("Periods", "period", known_by=Party.SUPPLIER)
    ] = ()
    spent: Annotated[
        float, _amount("Spent so far", "What has already counted towards the period now running.")
    ] = 0
    other_spend: Annotated[
        float,
        _amount(
            "Other spend that counts",
            "With this supplier, on anything outside this comparison. It is no cost here.",
            "a month",
        ),
    ] = 0
    other_growth: Annotated[
        float,
        declare.yearly_change(
            "Growth of other spend", "How fast that other spend grows.", noun=True
        ),
    ] = 0
    payable: Annotated[
        float,
        declare.share(
            "Shortfall payable",
            "How much of what you fail to spend you must pay.",
            known_by=Party.SUPPLIER,
        ),
    ] = 1


class NewSpendCommitment(SpendCommitment):
    start: Annotated[int, declare.month(*_STARTS, minimum=1)] = 1
