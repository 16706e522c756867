"""The scenario: everything that a decision rests on."""

from typing import Annotated, Any

from tcogui.scenario.declare import Group, Id, Party, Record, Reference, Role, Text, share
from tcogui.scenario.formats import oldest_format
from tcogui.scenario.records.actual import Actual
from tcogui.scenario.records.budget import Budget
from tcogui.scenario.records.decision import DecisionRecord
from tcogui.scenario.records.estimate import Estimate
from tcogui.scenario.records.evidence import SpeedTest
from tcogui.scenario.records.finance import Finance
from tcogui.scenario.records.holdings import Contract, Cost, HoldingRow, Purchase, Staff
from tcogui.scenario.records.knowledge import HELD, Range, Source
from tcogui.scenario.records.offer import Discount, Offer, supplier_key
from tcogui.scenario.records.option import Option
from tcogui.scenario.records.profile import Profile
from tcogui.scenario.records.sourcing import Sourcing
from tcogui.scenario.records.spend_commitment import SpendCommitment
from tcogui.scenario.records.version import Version
from tcogui.scenario.records.what_if import MOST_WHAT_IFS, WhatIf
from tcogui.scenario.records.workload import MOST_BANDS, Workload

FORMAT = 3
MOST_OFFERS = 5000

Band = Annotated[
    float,
    share(
        "Share of the month",
        "The share of a month's hours in this band, busiest first.",
        role=Role.BAND,
    ),
]


class Scenario(Record):
    """Immutable: `tcogui.scenario.editing.with_values` makes a changed copy."""

    title: Annotated[str, Text("Title", "What is being decided. It heads the workbook.")] = ""
    notes: Annotated[
        str,
        Text("Notes", "Background for whoever reviews this.", longest=10_000, multiline=True),
    ] = ""
    baseline: Annotated[
        str | None,
        Reference(
            "Baseline",
            "The option that savings are measured against: usually staying as you are and renewing.",
            "options",
            required=True,
        ),
    ] = None
    bands: Annotated[tuple[Band, ...], Group("Load bands", "band", most=MOST_BANDS)] = (
        0.05,
        0.25,
        0.40,
        0.30,
    )
    # Defaults are not validated, which would slow every start by building their checks twice.
    finance: Annotated[Finance, Group("Basics", known_by=Party.FINANCE)] = Finance.model_construct()
    offers: Annotated[
        dict[Id, Offer], Group("Prices", "offer", most=MOST_OFFERS, known_by=Party.SUPPLIER)
    ] = {}
    discounts: Annotated[
        dict[Id, Discount],
        Group("Negotiated discounts", "discount", most=200, known_by=Party.FINANCE),
    ] = {}
    workloads: Annotated[
        dict[Id, Workload], Group("Workloads", "workload", most=50, role=Role.DEMAND)
    ] = {}
    contracts: Annotated[
        dict[Id, Contract], Group("Signed contracts", "contract", settled=True)
    ] = {}
    purchases: Annotated[dict[Id, Purchase], Group("Hardware owned", "purchase", settled=True)] = {}
    spend_commitments: Annotated[
        dict[Id, SpendCommitment],
        Group("Spend commitments", "spend commitment", most=50, settled=True, since=3),
    ] = {}
    staff: Annotated[dict[Id, Staff], Group("Staff in every option", "team")] = {}
    costs: Annotated[dict[Id, Cost], Group("Costs in every option", "cost")] = {}
    options: Annotated[dict[Id, Option], Group("Options", "option", most=20)] = {}
    ranges: Annotated[dict[str, Range], Group("Ranges", "range", keyed_by="inputs")] = {}
    sources: Annotated[dict[str, Source], Group("Sources", "source", keyed_by="inputs")] = {}
    estimates: Annotated[
        dict[str, Estimate], Group("Estimates", "estimate", keyed_by="inputs")
    ] = {}
    actuals: Annotated[dict[Id, Actual], Group("Actuals", "actual")] = {}
    what_ifs: Annotated[dict[Id, WhatIf], Group("What-ifs", "what-if", most=MOST_WHAT_IFS)] = {}
    budget: Annotated[Budget, Group("Budget", since=3)] = Budget.model_construct()
    profile: Annotated[Profile, Group("Software and team")] = Profile.model_construct()
    tests: Annotated[dict[Id, SpeedTest], Group("Test records", "test")] = {}
    record: Annotated[DecisionRecord, Group("Decision")] = DecisionRecord.model_construct()
    sourcing: Annotated[Sourcing, Group("Sourcing", since=3)] = Sourcing.model_construct()
    versions: Annotated[dict[Id, Version], Group("Versions", "version")] = {}

    @property
    def uncertain(self) -> dict[str, Range]:
        """The ranges that chance decides. The others span a choice, which stays at its value."""
        return {key: each for key, each in self.ranges.items() if each.distribution != HELD}

    def is_uncertain(self, key: str) -> bool:
        return key in self.ranges and self.ranges[key].distribution != HELD

    def to_file_data(self) -> dict[str, Any]:
        """In the oldest format that holds it, so that colleagues need not all upgrade at once."""
        return {"format": oldest_format(self), **self.to_data()}

    def rows(self, *collections: str) -> dict[str, Any]:
        """By key: the rows that every option has, then each option's own."""
        owners = {"": self, **{f"options.{key}.": item for key, item in self.options.items()}}
        return {
            f"{prefix}{collection}.{row_id}": row
            for prefix, owner in owners.items()
            for collection in collections
            for row_id, row in getattr(owner, collection, {}).items()
        }

    def holdings(self) -> dict[str, HoldingRow]:
        return self.rows("contracts", "purchases")

    def planned_exits(self) -> dict[str, str]:
        """The key of each month in which an option ends a contract, with that contract's key."""
        own = self.rows("contracts").items()
        return {
            **{key: f"contracts.{key.rpartition('.')[2]}" for key in self.rows("exits")},
            **{f"{key}.exit_month": key for key, row in own if getattr(row, "exit_month", None)},
        }

    def currency_of(self, offer_id: str | None) -> str:
        offer = self.offers.get(offer_id or "")
        return (offer and offer.currency) or self.finance.currency

    def discount_of(self, offer_id: str) -> str | None:
        """The id of the discount on an offer's listed prices."""
        supplier = supplier_key(self.offers[offer_id].provider)
        matches = (i for i, row in self.discounts.items() if supplier_key(row.provider) == supplier)
        return next(matches, None) if supplier else None

    def offers_of(self, option: Option) -> list[str]:
        """The offers on which an option runs work or holds chips."""
        named = [
            *(workload.runs_on for workload in self.workloads.values()),
            *(move.to for move in option.moves.values()),
            *(row.offer for row in (*self.contracts.values(), *option.contracts.values())),
            *(row.offer for row in (*self.purchases.values(), *option.purchases.values())),
        ]
        return [offer for offer in dict.fromkeys(named) if offer and offer in self.offers]

    def used_offers(self) -> list[str]:
        options = self.options.values() or [Option()]
        return list(dict.fromkeys(offer for option in options for offer in self.offers_of(option)))
