"""How hardware is paid for over time, and a contract that the books treat as a lease."""

from typing import Annotated, Any

from tcogui.formula import Style
from tcogui.scenario import declare
from tcogui.scenario.declare import MOST_PHASES, Choice, Number, Record, Switch

LEASE_KINDS = {
    "finance": "IFRS 16 lease, or US finance lease",
    "operating": "US operating lease",
}
TREATMENTS: dict[Any, str] = {None: "Service", **LEASE_KINDS}
_MONTHLY = "A twelfth of it is charged each month."


class Financing(Record):
    kind: Annotated[
        str | None,
        Choice(
            "Paid by",
            "Cash is paid just before the hardware goes into service. A loan and a lease on the "
            "same terms give the same figures.",
            {"loan": "Loan", "lease": "Lease"},
            absent="a lease if it has a buyout or is paid in advance, and else a loan",
        ),
    ] = None
    months: Annotated[
        int | None,
        Number(
            "Term",
            "How many monthly payments there are.",
            "months",
            Style.WHOLE,
            1,
            MOST_PHASES,
            required=True,
            noun=True,
        ),
    ] = None
    rate: Annotated[
        float | None, declare.share("Interest rate", _MONTHLY, "a year", required=True, noun=True)
    ] = None
    down: Annotated[
        float,
        declare.share("Down payment", "What you pay yourself.", "of the price", noun=True),
    ] = 0
    buyout: Annotated[
        float,
        declare.share("Buyout", "The last sum, due when the term ends.", "of the price", noun=True),
    ] = 0
    in_advance: Annotated[
        bool, Switch("Paid in advance", "Each month is paid for just before it begins.")
    ] = False

    @property
    def is_lease(self) -> bool:
        return self.kind == "lease" if self.kind else bool(self.buyout or self.in_advance)

    @property
    def called(self) -> str:
        return "lease" if self.is_lease else "loan"


class Lease(Record):
    kind: Annotated[
        str | None,
        Choice(
            "Treatment",
            "It changes the books alone: no cash, tax or NPV. Agree it with your auditor.",
            LEASE_KINDS,
            required=True,
        ),
    ] = None
    rate: Annotated[
        float | None,
        declare.share(
            "Borrowing rate",
            f"What borrowing this sum for this term would cost you. {_MONTHLY}",
            "a year",
            required=True,
            noun=True,
        ),
    ] = None
    share: Annotated[
        float,
        declare.share(
            "Lease's share", "The rest, such as power and support, is a service.", "of each bill"
        ),
    ] = 1
