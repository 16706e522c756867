"""AWS's Cost and Usage Report, legacy and 2.0."""

import re

from tcogui.importers.bills.charges import Charge, Format, Kind, LikeRows, not_usage
from tcogui.importers.bills.machines import OTHER_USAGE, is_extra, name_machine
from tcogui.importers.findings import Findings

# Each kind of usage, with the field that holds its effective cost and that column's name.
_USAGE = {
    "usage": ("billed", "UnblendedCost"),
    "discountedusage": ("reserved", "reservation/EffectiveCost"),
    "savingsplancoveredusage": ("planned", "savingsPlan/SavingsPlanEffectiveCost"),
}
_DISCOUNTS = ("edpdiscount", "privateratediscount", "discount", "sppdiscount", "bundleddiscount")
_BY_THE_HOUR = re.compile(r"(?:box|spot|dedicated|heavy|host)usage|unused(?:box|ded)", re.I)
_DISCOUNT_CHOICES = {
    "separate": "List them separately, and show rates before discounts",
    "net": "Take them off each row, using the net columns",
}


def _is_net(group: LikeRows, findings: Findings) -> bool:
    if "net_billed" not in group.numbers:
        return False
    text = "How should negotiated discounts be counted?"
    return findings.ask("discounts", text, _DISCOUNT_CHOICES, "separate", remembered=True) == "net"


def _charges(group: LikeRows, findings: Findings) -> list[Charge]:
    category, usage_type = group.word("category"), group.text("usage_type")
    net = _is_net(group, findings)

    def cost(name: str) -> float:
        netted = group.numbers.get(f"net_{name}") if net else None
        return group.amount(name) if netted is None else netted

    billed = cost("billed")
    charge = Charge(Kind.OTHER, group.text("category"), billed, billed)
    charge.commitment = group.text("reservation") or group.text("plan")
    if group.text("operation").lower() in ("ekspod-ec2", "ecstask-ec2"):
        charge.name = "Containers' shares of machines that are billed on other rows"
    elif category in _USAGE:
        field, column = _USAGE[category]
        charge.name, charge.effective = OTHER_USAGE, cost(field)
        charge.committed = category != "usage"
        idle = "unused" in usage_type.lower() or group.word("capacity") == "unused"
        charge.kind = Kind.UNUSED if idle else Kind.USAGE
        charge.quantity = group.numbers.get("quantity")
        charge.unit = group.text("unit") or ("Hrs" if _BY_THE_HOUR.search(usage_type) else "")
        # A capacity reservation's own rows repeat the hours of the machines in it, at no cost.
        repeated = group.word("capacity") == "reserved" or (
            re.search(r"(?:^|-)(?:reservation|dedicatedres):", usage_type, re.I) and not billed
        )
        if not repeated and not is_extra(usage_type, group.text("product")):
            _name(charge, group, findings)
        if charge.machine and group.numbers.get(field) is None:
            charge.doubt = f"Its cost should be in {column}, which is empty or absent. Export it."
    elif category == "rifee":
        charge.kind, charge.effective = Kind.UNUSED, cost("idle_upfront") + cost("idle_recurring")
        _name(charge, group, findings)
    elif category == "savingsplanrecurringfee":
        charge.kind = Kind.UNUSED
        charge.effective = group.amount("promised") - group.amount("taken")
    elif category in ("savingsplannegation", "savingsplanupfrontfee") or (
        category == "fee" and group.text("reservation")
    ):
        charge.name, charge.effective = "Commitment purchases and offsets (cash only)", 0.0
    elif category in _DISCOUNTS and net:
        charge.name, charge.billed, charge.effective = "Discounts, already in the net costs", 0, 0
    elif category in _DISCOUNTS:
        charge.name = "Negotiated discounts"
        findings.warn("Negotiated discounts are listed separately, so the rates are before them.")
    else:
        charge = not_usage(group.text("category"), billed)
    if "capacityblock" in group.word("usage_type") + group.word("description"):
        findings.warn(
            "Capacity Blocks are paid up front, so their hourly rows do not show the real price. "
            "Their fees are among the other charges."
        )
    return [charge]


def _name(charge: Charge, group: LikeRows, findings: Findings) -> None:
    texts = [group.text(name) for name in ("instance", "attributes", "usage_type")]
    if "spot" in group.word("usage_type") or not any(texts):
        texts.append(group.text("description"))
    name_machine(charge, findings, *texts)


CUR = Format(
    "AWS Cost and Usage Report",
    "AWS",
    texts={
        "date": "lineitemusagestartdate billbillingperiodstartdate",
        "currency": "lineitemcurrencycode pricingcurrency",
        "category": "lineitemlineitemtype",
        "description": "lineitemlineitemdescription",
        "usage_type": "lineitemusagetype",
        "operation": "lineitemoperation",
        "product": "lineitemproductcode",
        "instance": "productinstancetype",
        "attributes": "product",
        "unit": "pricingunit",
        "reservation": "reservationreservationarn",
        "plan": "savingsplansavingsplanarn",
        "capacity": "capacityreservationcapacityreservationstatus",
    },
    numbers={
        "billed": "lineitemunblendedcost",
        "quantity": "lineitemusageamount",
        "reserved": "reservationeffectivecost",
        "planned": "savingsplansavingsplaneffectivecost",
        "idle_upfront": "reservationunusedamortizedupfrontfeeforbillingperiod",
        "idle_recurring": "reservationunusedrecurringfee",
        "promised": "savingsplantotalcommitmenttodate",
        "taken": "savingsplanusedcommitment",
        "net_billed": "lineitemnetunblendedcost",
        "net_reserved": "reservationneteffectivecost",
        "net_planned": "savingsplannetsavingsplaneffectivecost",
        "net_idle_upfront": "reservationnetunusedamortizedupfrontfeeforbillingperiod",
        "net_idle_recurring": "reservationnetunusedrecurringfee",
    },
    signs=("billed",),
    needs={"category": "line_item_line_item_type", "date": "line_item_usage_start_date"},
    charges=_charges,
    members={"attributes": "instance_?type"},
)
