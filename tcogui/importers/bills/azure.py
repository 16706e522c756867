"""Azure's cost details, actual or amortised."""

import re

from tcogui.importers.bills.charges import Charge, Format, Kind, LikeRows, not_usage
from tcogui.importers.bills.machines import OTHER_USAGE, is_extra, name_machine
from tcogui.importers.findings import Findings

PURCHASES = "Commitment purchases (cash only)"
_MACHINES = re.compile(r"virtu|^$|^compute$|仮想|虚拟", re.I)


def _charges(group: LikeRows, findings: Findings) -> list[Charge]:
    category, cost = group.word("category") or "usage", group.amount("billed")
    charge = Charge(Kind.OTHER, group.text("category"), cost, cost)
    # A reservation's id ends its benefit's id, and rows have either or both.
    charge.commitment = group.text("reservation") or group.text("benefit").split("/")[-1]
    pricing = group.word("pricing")
    charge.committed = bool(charge.commitment) or pricing in ("reservation", "savingsplan")
    if category == "purchase" and charge.committed:
        charge.name, charge.effective = PURCHASES, 0.0
        _warn_of_actual_costs(findings)
    elif category.startswith("unused"):
        charge.kind = Kind.UNUSED
        name_machine(charge, findings, group.text("instance"), group.text("description"))
    elif category == "usage":
        charge.kind, charge.name = Kind.USAGE, OTHER_USAGE
        charge.quantity, charge.unit = group.numbers.get("quantity"), group.text("unit")
        service, meter = group.text("service"), group.text("description")
        # Licences, disks and traffic also name the machine that they belong to.
        if _MACHINES.search(service) and not is_extra(service, meter):
            name_machine(charge, findings, group.text("instance") or meter)
        if charge.machine and group.numbers["billed"] is None:
            charge.doubt = "Its cost is empty. Fill it in, or export the bill again."
        elif charge.machine and charge.committed and not cost:
            _warn_of_actual_costs(findings)
    else:
        charge = not_usage(group.text("category"), cost)
    return [charge]


def _warn_of_actual_costs(findings: Findings) -> None:
    findings.warn(
        "This is an actual cost export, in which reserved hours look free. For true rates, export "
        "the amortised cost instead."
    )


AZURE = Format(
    "Azure cost details",
    "Azure",
    texts={
        "date": "date usagedatetime usagedate",
        "period_end": "billingperiodenddate",
        "currency": "billingcurrency billingcurrencycode currency",
        "category": "chargetype",
        "service": "metercategory",
        "description": "metername",
        "unit": "unitofmeasure",
        "instance": "additionalinfo",
        "reservation": "reservationid",
        "benefit": "benefitid",
        "pricing": "pricingmodel",
    },
    numbers={
        "billed": "costinbillingcurrency cost pretaxcost",
        "quantity": "quantity usagequantity consumedquantity",
    },
    signs=("service", "description", "billed"),
    needs={"date": "Date"},
    charges=_charges,
    members={"instance": "ServiceType"},
)
