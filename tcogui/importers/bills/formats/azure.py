"""Azure's cost details, actual or amortised; its usage download; and its cost analysis."""

import re
from collections.abc import Mapping
from dataclasses import replace

from tcogui.catalog.instances import machine_of_meter
from tcogui.importers.bills.charges import Charge, Format, Kind, LikeRows, not_usage
from tcogui.importers.bills.machines import (
    OTHER_USAGE,
    ask_if_a_chip_is_named,
    instance_type_in,
    name_machine,
)
from tcogui.importers.bills.meanings import CASH_ONLY, NOT_TIME, SOFTWARE, is_extra, settle_meaning
from tcogui.importers.findings import Findings

_MACHINES = re.compile(r"virtu|^$|^compute$|仮想|虚拟", re.I)


def is_machine_meter(meter: str, service: str) -> bool:
    """A machine's own meter names its size. Those of what runs on it name a band of cores."""
    banded = re.search(r"vcpu|\bcores?\b", meter, re.I)
    return bool(instance_type_in(meter) or (service and not banded))


def _summed_charges(group: LikeRows, findings: Findings) -> list[Charge]:
    """For the downloads that have no unit. A machine's quantity in them is in hours."""
    (charge,) = _charges(group, findings)
    charge.unit = charge.unit or "Hours"
    if charge.machine and charge.kind is Kind.USAGE and "quantity" not in group.numbers:
        charge.kind = Kind.SHARE
    if "description" not in group.texts:
        findings.warn("To see chips, group the cost analysis by meter.")
    return [charge]


def _is_cost_analysis(columns: Mapping[str, int]) -> bool:
    in_two_currencies = columns.get("dollars", columns["billed"]) != columns["billed"]
    named = columns.keys() & {"service", "scope", "meter"}
    return "hours" not in columns and (in_two_currencies or bool(named and "day" in columns))


def _charges(group: LikeRows, findings: Findings) -> list[Charge]:
    category, cost = group.word("category") or "usage", group.amount("billed")
    charge = Charge(Kind.OTHER, group.text("category"), cost, cost)
    # A reservation's id ends its benefit's id, and rows have either or both.
    charge.commitment = group.text("reservation") or group.text("benefit").split("/")[-1]
    pricing = group.word("pricing")
    charge.committed = bool(charge.commitment) or pricing in ("reservation", "savingsplan")
    if category in ("purchase", "refund") and charge.committed:
        charge.name, charge.effective = CASH_ONLY, 0.0
        _warn_of_actual_costs(findings)
    elif category.startswith("unused"):
        charge.kind = Kind.UNUSED
        name_machine(charge, findings, group.text("instance"), group.text("description"))
    elif category == "usage":
        charge.kind, charge.name = Kind.USAGE, OTHER_USAGE
        charge.quantity, charge.unit = group.numbers.get("quantity"), group.text("unit")
        service, meter = group.text("service"), group.text("description")
        # Licences, disks and traffic also name the machine that they belong to.
        if is_extra(service, meter, group.text("publisher"), group.text("tier")):
            charge.name = SOFTWARE
        elif _MACHINES.search(service) or machine_of_meter(instance_type_in(meter)):
            name_machine(charge, findings, group.text("instance") or meter)
            if charge.machine and group.text("idle"):
                charge.kind = Kind.UNUSED
            is_machine = bool(_MACHINES.search(service)) and is_machine_meter(meter, service)
            settle_meaning(charge, findings, meter, is_machine=is_machine)
        elif not NOT_TIME.search(charge.unit):
            ask_if_a_chip_is_named(charge, findings, meter)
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
        "period": "billingperiodstartdate",
        "publisher": "publishertype",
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
        "idle": "resourceid instanceid",
    },
    numbers={
        "billed": "costinbillingcurrency cost pretaxcost",
        "quantity": "quantity usagequantity consumedquantity",
    },
    signs=("service", "description", "billed"),
    needs={"date": "Date"},
    charges=_charges,
    members={"instance": "ServiceType"},
    # Reserved capacity that stood empty is billed to the reservation, on the machine's own meter.
    marked_by={"idle": "/capacityreservationgroups/"},
    details={
        "resource": "resourceid instanceid instancename",
        "account": "subscriptionid subscriptionguid subscriptionname",
    },
)
USAGE_DOWNLOAD = replace(
    AZURE,
    name="Azure usage download",
    texts={
        **AZURE.texts,
        "service": "servicename",
        "description": "serviceresource",
        "tier": "servicetype",
    },
    charges=_summed_charges,
)
COST_ANALYSIS = replace(
    AZURE,
    name="Azure cost analysis",
    texts={
        **AZURE.texts,
        "date": "usagedate billingmonth date",
        "service": "servicename metercategory",
        "description": "meter metername product",
        "tier": "servicetier metersubcategory",
    },
    numbers={"billed": "cost pretaxcost costusd", "quantity": "usagequantity quantity"},
    signs=("billed", "currency"),
    needs={},
    charges=_summed_charges,
    details={
        **AZURE.details,
        "dollars": "costusd pretaxcostusd",
        "meter": "meter",
        # Azure has no such column, so it marks another supplier's bill.
        "hours": "hours gpuhours chiphours",
        "day": "usagedate billingmonth",
        "scope": "resourcegroupname resourcelocation servicetier",
    },
    fits=_is_cost_analysis,
)
