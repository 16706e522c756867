"""The inputs that hold for the whole comparison."""

from typing import Annotated, Any

from tcogui.formula import Style
from tcogui.scenario.declare import (
    Choice,
    Group,
    Number,
    Record,
    Role,
    Switch,
    Text,
    share,
    yearly_change,
)

MOST_MONTHS = 120
MONTH_NAMES = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)


def currency_code(label: str, help: str, **more: Any) -> Text:
    return Text(label, help, pattern="[A-Z]{3}", example="USD or EUR", **more)


ExchangeRate = Annotated[
    float,
    Number(
        "Exchange rate",
        "How much of your reporting currency one unit of this currency costs.",
        above_minimum=True,
    ),
]


class Finance(Record):
    start: Annotated[
        str | None,
        Text(
            "First month",
            "The first month of the comparison. Contracts are signed on its first day. "
            "Every other date moves with it.",
            pattern=r"(19[7-9]|2[0-9][0-9])[0-9]-(0[1-9]|1[0-2])",
            example="2027-01",
            required=True,
        ),
    ] = None
    horizon_months: Annotated[
        int | None,
        Number(
            "Horizon",
            "How many months are compared. What is still owned or owed after them is valued, so "
            "that no option gains from a short view.",
            "months",
            Style.WHOLE,
            minimum=1,
            maximum=MOST_MONTHS,
            fixed=True,
            required=True,
        ),
    ] = None
    discount_rate: Annotated[
        float,
        share(
            "Discount rate",
            "Your cost of capital, which turns costs into NPV.",
            "a year",
            typical=0.15,
        ),
    ] = 0
    currency: Annotated[
        str,
        currency_code(
            "Reporting currency",
            "The currency of the results, and of every amount but an offer's own prices. "
            "When you change it in the window, you are asked whether to convert them.",
        ),
    ] = "USD"
    fx: Annotated[
        dict[Annotated[str, currency_code("Currency", "")], ExchangeRate],
        Group("Exchange rates", keyed_by="currencies"),
    ] = {}
    fiscal_year_start: Annotated[
        int,
        Choice(
            "Fiscal year starts in",
            "A fiscal year is named after the calendar year in which it ends.",
            dict(enumerate(MONTH_NAMES, start=1)),
        ),
    ] = 1
    wage_growth: Annotated[
        float, yearly_change("Wage growth", "How fast the cost of staff rises.")
    ] = 0
    tax_rate: Annotated[
        float,
        share("Tax rate", "Expenses lower your tax at this rate. Leave 0% to compare before tax."),
    ] = 0
    hours_per_month: Annotated[
        float,
        Number(
            "Hours in a month",
            "Most suppliers bill 730, a twelfth of a year. Some quotes use 720.",
            "hours",
            maximum=744,
            above_minimum=True,
        ),
    ] = 730
    use_after_horizon: Annotated[
        float,
        share(
            "Use after the horizon",
            "How much of the last year's use goes on after the horizon. The lower it is, the more "
            "a long contract's remaining months count against it.",
        ),
    ] = 1
    used_hardware_value: Annotated[
        float,
        share(
            "Used hardware fetches",
            "Scales what owned chips are worth when they are sold or retired, and at the horizon. "
            "At 100% that is their book value, less any fall in prices.",
            "of its modelled value",
            role=Role.RESALE,
            called="what used hardware fetches",
            since=2,
        ),
    ] = 1
    renewal_cap: Annotated[
        bool,
        Switch(
            "Value later months at a new contract's price",
            "A contract's months after the horizon are worth at most what a new contract would "
            "cost by then. Without this they are worth the on-demand price, which favours long "
            "contracts.",
            since=3,
            rare=True,
        ),
    ] = False
