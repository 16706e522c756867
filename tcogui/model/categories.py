"""The categories of cost, and the groups in which charts show them."""

from typing import NamedTuple


class Category(NamedTuple):
    label: str
    meaning: str


CATEGORIES = {
    "compute": Category("Compute", "Rented or committed chips, and tokens, doing the work itself."),
    "experiments": Category("Experiments", "Trials and failed attempts beside the work."),
    "interruptions": Category("Interruptions", "Work lost to failures or spot, and run again."),
    "idle": Category("Idle", "The part of the bill for chips that did nothing. Never an extra."),
    "parallel_run": Category("Parallel run", "Running work in both places before go-live."),
    "stranded": Category(
        "Stranded commitment",
        "Signed chips left idle because work moved away, less what is recovered.",
    ),
    "exit": Category("Exit fees", "What ending a contract early costs."),
    "shortfall": Category("Spend shortfall", "What was promised to a supplier and not spent."),
    "prepayments": Category("Prepayments", "Timing only: paid early, then set against the bills."),
    "hardware": Category("Hardware", "The price of chips bought, paid before they enter service."),
    "financing": Category("Borrowing", "Timing only: what a lender pays, and is then repaid."),
    "interest": Category("Interest", "On loans and leases of hardware."),
    "power": Category("Power", "Electricity for owned chips, with the building's overhead."),
    "facility": Category("Facility", "Data-centre space for owned chips."),
    "maintenance": Category("Maintenance", "Support and spares for owned chips."),
    "resale": Category("Resale", "What hardware fetches when it is sold or retired."),
    "residual": Category(
        "Residual value",
        "Hardware and prepayments still in hand at the horizon, less debt. Not cash.",
    ),
    "overhang": Category(
        "Excess commitments",
        "What contract months after the horizon cost above their worth, and later shortfalls. Not cash.",
    ),
    "migration": Category("Migration", "People and fees for the move, with contingency and slip."),
    "delay": Category("Delay", "The value of releases put off by the move. Not cash."),
    "staffing": Category("Staffing", "The people who run the platform."),
    "storage": Category("Storage", "Keeping data and checkpoints."),
    "transfer": Category("Data transfer", "Moving data out of a cloud."),
    "support": Category("Support", "Suppliers' support plans."),
    "other": Category("Other", "Any other cost that you entered."),
    "credits": Category("Credits", "Suppliers' credits, until used up or expired."),
    "tax": Category("Tax", "The tax that expenses save."),
}

ONE_TIME = ("migration", "parallel_run", "stranded", "exit", "shortfall", "delay", "credits")
# The step of a bridge that holds the one-time amounts among other costs.
ONE_OFFS = "Other one-time"
AT_HORIZON = ("residual", "overhang")
NOT_CASH = (*AT_HORIZON, "delay", "tax")
NOT_EXPENSE = ("prepayments", "hardware", "financing")
NOT_OPEX = (*NOT_EXPENSE, "resale", "interest")
NOT_PAYBACK = (*AT_HORIZON, "financing")
OTHER_COSTS = ("storage", "transfer", "support", "other")

RECURRING_GROUPS = {
    "Chips at work": ("compute", "experiments", "interruptions"),
    "Idle chips": ("idle",),
    "Hardware and prepaid": ("hardware", "resale", "prepayments"),
    "Residual value": ("residual",),
    "Power and upkeep": ("power", "facility", "maintenance"),
    "Staff": ("staffing",),
    "Data, support, other": OTHER_COSTS,
    "Excess commitments": ("overhang",),
    "Tax": ("tax",),
    "Loans and leases": ("financing", "interest"),
}
GROUPS = {
    **RECURRING_GROUPS,
    "Cost of moving": ("migration", "parallel_run", "stranded", "delay"),
    "Exits and shortfalls": ("exit", "shortfall"),
    "Credits": ("credits",),
}


GROUP_OF = {key: label for label, keys in GROUPS.items() for key in keys}
