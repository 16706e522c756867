"""One way of doing the work."""

import math
from typing import Annotated

from tcogui.formula import Style
from tcogui.scenario import declare
from tcogui.scenario.declare import (
    FURTHEST_MONTH,
    Choice,
    Day,
    Group,
    Id,
    Number,
    Party,
    Record,
    Reference,
    Role,
    Text,
)
from tcogui.scenario.records.finance import currency_code
from tcogui.scenario.records.holdings import (
    EXIT_MONTH,
    YEARLY_COST_HELP,
    Cost,
    NewContract,
    NewPurchase,
    OfferId,
    Staff,
)
from tcogui.scenario.records.spend_commitment import NewSpendCommitment

GATE_STATUSES = {"open": "Open", "pass": "Passed", "fail": "Failed"}


class Move(Record):
    to: Annotated[
        str | None, Reference("Moves to", "Where the work will run.", "offers", required=True)
    ] = None
    share: Annotated[
        float, declare.share("Share that moves", "The rest stays where it is.", role=Role.DEMAND)
    ] = 1
    go_live: Annotated[
        int,
        declare.month(
            "Go-live",
            "The first month in which it is planned to run there.",
            minimum=1,
            role=Role.GO_LIVE,
            noun=True,
        ),
    ] = 1
    ramp_months: Annotated[
        int, declare.months("Ramp", "The work moves over in equal steps during these months.")
    ] = 1
    parallel_months: Annotated[
        int,
        declare.months("Parallel run", "Months before go-live in which you pay twice.", minimum=0),
    ] = 0
    parallel_share: Annotated[
        float,
        declare.share(
            "Work run twice",
            "How much of the moving work the parallel run repeats.",
            role=Role.DEMAND,
        ),
    ] = 0


class Task(Record):
    person_months: Annotated[
        float, Number("Effort", "Two people for three months is 6.", "person-months", noun=True)
    ] = 0
    yearly_cost: Annotated[
        float, declare.money("Cost a person", YEARLY_COST_HELP, "a year", known_by=Party.FINANCE)
    ] = 0
    fees: Annotated[float, declare.money("Fees", "Consultants, licences and courses.")] = 0


class Migration(Record):
    tasks: Annotated[dict[Id, Task], Group("Migration tasks", "task")] = {}
    start: Annotated[
        int,
        declare.month(
            "Work starts", "The cost is spread from here to the last go-live.", minimum=1
        ),
    ] = 1
    contingency: Annotated[
        float,
        Number("Contingency", "Added to every task.", "", Style.PERCENT, maximum=100, noun=True),
    ] = 0
    slip_months: Annotated[
        int,
        declare.months(
            "Slip",
            "Every go-live comes this much later, and the team stays on. Contracts still start "
            "as planned.",
            minimum=0,
            role=Role.DELAY,
            noun=True,
        ),
    ] = 0
    delay_months: Annotated[
        float,
        Number(
            "Releases put off by",
            "How long other work waits while the team migrates.",
            "months",
            maximum=FURTHEST_MONTH,
        ),
    ] = 0
    value_per_month: Annotated[
        float,
        declare.money(
            "Value of that delay",
            "What a month's wait costs the business. It counts in the comparison, but is not cash.",
            "a month",
        ),
    ] = 0


class Credit(Record):
    offer: OfferId = None
    amount: Annotated[
        float | None,
        declare.money(
            "Amount",
            "It pays that offer's bills, except what is prepaid.",
            required=True,
            in_own_currency=True,
            known_by=Party.SUPPLIER,
            noun=True,
        ),
    ] = None
    currency: Annotated[
        str | None,
        currency_code(
            "Currency", "Of its amount.", absent="the reporting currency", since=3, rare=True
        ),
    ] = None
    first_month: Annotated[
        int,
        declare.month(
            "First month", "When it is released.", known_by=Party.SUPPLIER, since=3, rare=True
        ),
    ] = 1
    expires: Annotated[
        int | None,
        declare.month(
            "Last month",
            "What is unused after it is lost.",
            absent="never expires",
            known_by=Party.SUPPLIER,
            when_absent=math.inf,
        ),
    ] = None
    share_of_bill: Annotated[
        float,
        declare.share(
            "Pays at most",
            "Some credits pay only a part of each bill.",
            "of each bill",
            known_by=Party.SUPPLIER,
            since=3,
            rare=True,
        ),
    ] = 1


class Gate(Record):
    status: Annotated[
        str,
        Choice("Status", "A failed condition rules the option out, however cheap.", GATE_STATUSES),
    ] = "open"
    owner: Annotated[str, Text("Owner", "Who settles it.")] = ""
    date: Annotated[
        str | None, Day("Date", "When it was settled or, while it is open, when it is due.")
    ] = None
    evidence: Annotated[
        str, Text("Evidence", "What shows it: a report, a test or a letter.", longest=4000)
    ] = ""


SaleMonth = Annotated[
    int, declare.month("Sold at the end of", "It fetches its market value then.", 1, absent="kept")
]
SpotShare = Annotated[
    float,
    declare.share(
        "Bought as spot", "The share of this offer's on-demand hours bought as spot.", when_absent=0
    ),
]


class Option(Record):
    moves: Annotated[dict[Id, Move], Group("Moves", "move", keyed_by="workloads")] = {}
    migration: Annotated[Migration, Group("Migration")] = Migration.model_construct()
    contracts: Annotated[dict[Id, NewContract], Group("New contracts", "contract")] = {}
    purchases: Annotated[dict[Id, NewPurchase], Group("Hardware to buy", "purchase")] = {}
    spend_commitments: Annotated[
        dict[Id, NewSpendCommitment],
        Group(
            "New spend commitments", "spend commitment", most=50, known_by=Party.FINANCE, since=3
        ),
    ] = {}
    exits: Annotated[
        dict[Id, Annotated[int, EXIT_MONTH]],
        Group("Contracts to end", keyed_by="contracts", since=3),
    ] = {}
    sell: Annotated[dict[Id, SaleMonth], Group("Hardware to sell", keyed_by="purchases")] = {}
    spot: Annotated[dict[Id, SpotShare], Group("Spot", keyed_by="offers")] = {}
    staff: Annotated[dict[Id, Staff], Group("Staff", "team")] = {}
    costs: Annotated[dict[Id, Cost], Group("Other costs", "cost")] = {}
    credits: Annotated[dict[Id, Credit], Group("Credits", "credit")] = {}
    stranded_recovery: Annotated[
        float,
        declare.share(
            "Stranded cost recovered",
            "When work leaves chips that are already under contract, the share of their cost "
            "that you win back by subletting or transfer.",
        ),
    ] = 0
    gates: Annotated[dict[Id, Gate], Group("Conditions", "condition")] = {}
