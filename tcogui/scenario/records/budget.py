"""What the exports take into the budget. No cost depends on it."""

from typing import Annotated

from tcogui.scenario.declare import Group, Id, Record, Switch, Text

Exported = Annotated[
    bool,
    Switch(
        "In the exports",
        "The workbook, the memo and the flat table give this what-if's budget too.",
        since=3,
    ),
]


class AccountCodes(Record):
    code: Annotated[str, Text("Account code", "As in your chart of accounts.", longest=100)] = ""
    cost_centre: Annotated[str, Text("Cost centre", "Who bears it.", longest=100)] = ""


class Budget(Record):
    ready_made: Annotated[dict[Id, Exported], Group("Ready-made what-ifs", "what-if", most=50)] = {}
    accounts: Annotated[dict[Id, AccountCodes], Group("Accounts", "account", most=100)] = {}
