"""AWS's Cost and Usage Report, legacy and 2.0, and the monthly report on its Bills page."""

import re
from dataclasses import replace

from tcogui.catalog.instances import machine_of
from tcogui.importers.bills.charges import Charge, Format, Kind, LikeRows, not_usage
from tcogui.importers.bills.checks import TOTAL_ROW
from tcogui.importers.bills.machines import OTHER_USAGE, identify, instance_type_in, name_machine
from tcogui.importers.bills.meanings import SOFTWARE, is_block, is_extra, settle_meaning
from tcogui.importers.bills.prepayments import BEFORE_DISCOUNTS, DISCOUNTS
from tcogui.importers.findings import Findings

# Each kind of usage, with the field that holds its effective cost and that column's name.
_USAGE = {
    "usage": ("billed", "UnblendedCost"),
    "discountedusage": ("reserved", "reservation/EffectiveCost"),
    "savingsplancoveredusage": ("planned", "savingsPlan/SavingsPlanEffectiveCost"),
}
_CASH_ONLY = "Commitment purchases and offsets (cash only)"
_COMMITMENT = re.compile(r"savings ?plan|sp:|heavyusage|reserved instance", re.I)
_BY_THE_HOUR = re.compile(r"(?:box|spot|dedicated|heavy|host)usage|unused(?:box|ded)", re.I)
_DISCOUNT_CHOICES = {
    "separate": "List them separately, and show rates before discounts",
    "net": "Take them off each row, using the net columns",
}


def is_machine_time(usage_type: str) -> bool:
    """Whether EC2 or SageMaker bills the machine itself under this name."""
    sagemaker = re.search(
        r"(?:^|-)(?:train|trspt|host|notebk|tsform|processing|studio|cluster|asyncinf)[\w-]*[:-]"
        r"(?:[\w-]*-)?ml\.",
        usage_type,
        re.I,
    )
    return bool(sagemaker or _BY_THE_HOUR.search(usage_type) or machine_of(usage_type))


def repeats_hours(usage_type: str, cost: float) -> bool:
    """A reservation and the machines in it both have the hours, as do a host and those on it."""
    free = r"(?:^|-)(?:reservation|dedicatedres|hostboxusage):"
    return not cost and bool(re.search(free, usage_type, re.I))


def _charges(group: LikeRows, findings: Findings) -> list[Charge]:
    if not group.numbers.keys() & {"net_billed", "discount", "discounts"}:
        return [_charge(group, findings, net=False)]
    if group.numbers.get("net_billed") is None:
        discount = group.amount("discount") + group.amount("discounts")
        group.numbers["net_billed"] = group.amount("billed") + discount if discount else None
    text = "How should negotiated discounts be counted?"
    net = findings.ask("discounts", text, _DISCOUNT_CHOICES, "separate", remembered=True) == "net"
    charge = _charge(group, findings, net=net)
    if not net and charge.name != DISCOUNTS:
        after = _charge(group, findings, net=True)
        charge.discount = (after.billed - charge.billed, after.effective - charge.effective)
    return [charge]


def _charge(group: LikeRows, findings: Findings, *, net: bool) -> Charge:
    category, usage_type = group.word("category"), group.text("usage_type")
    texts = (usage_type, group.text("description"), group.text("product"))

    def cost(name: str) -> float:
        netted = group.numbers.get(f"net_{name}") if net else None
        return group.amount(name) if netted is None else netted

    billed = cost("billed")
    charge = Charge(Kind.OTHER, group.text("category"), billed, billed)
    charge.commitment = group.text("reservation") or group.text("plan")
    if group.text("operation").lower() in ("ekspod-ec2", "ecstask-ec2"):
        charge.name = "Containers' shares of machines that are billed on other rows"
    elif group.word("capacity").startswith("cancel"):
        charge.name = "Charges for cancelling reserved capacity"
    elif billed and _is_block_fee(category, *texts):
        charge.kind = Kind.BLOCK
        name_machine(charge, findings, group.text("instance"), *texts[:2])
    elif category in _USAGE:
        field, column = _USAGE[category]
        charge.name, charge.effective = OTHER_USAGE, cost(field)
        charge.committed = category != "usage"
        idle = "unused" in usage_type.lower() or group.word("capacity") == "unused"
        charge.kind = Kind.UNUSED if idle else Kind.USAGE
        charge.quantity = group.numbers.get("quantity")
        charge.unit = group.text("unit") or ("Hrs" if _BY_THE_HOUR.search(usage_type) else "")
        repeated = group.word("capacity") == "reserved" or repeats_hours(usage_type, billed)
        if is_extra(usage_type, group.text("product"), group.text("seller")):
            charge.name = SOFTWARE
        elif not repeated:
            _name(charge, group, findings)
            on_ec2 = group.word("product") in ("", "amazonec2", "amazonsagemaker")
            is_machine = is_machine_time(usage_type) if usage_type else on_ec2
            called = usage_type or group.text("product")
            settle_meaning(charge, findings, called, group.text("operation"), is_machine=is_machine)
        if charge.machine and group.numbers.get(field) is None:
            charge.doubt = f"Its cost should be in {column}, which is empty or absent. Export it."
    elif category == "rifee":
        charge.kind, charge.effective = Kind.UNUSED, cost("idle_upfront") + cost("idle_recurring")
        _name(charge, group, findings)
    elif category == "savingsplanrecurringfee":
        charge.kind = Kind.UNUSED
        charge.effective = group.amount("promised") - group.amount("taken")
        if net and group.amount("billed"):
            charge.effective *= billed / group.amount("billed")
    elif (
        category in ("savingsplannegation", "savingsplanupfrontfee")
        or (category == "fee" and group.text("reservation"))
        or (category == "refund" and (charge.commitment or any(map(_COMMITMENT.search, texts))))
    ):
        charge.name, charge.effective = _CASH_ONLY, 0.0
    elif category.endswith("discount") and net:
        charge.name, charge.billed, charge.effective = "Discounts, already in the net costs", 0, 0
    elif category.endswith("discount"):
        charge.name = DISCOUNTS
        findings.warn(BEFORE_DISCOUNTS)
    else:
        charge = not_usage(group.text("category"), billed)
    return charge


def _is_block_fee(category: str, *texts: str) -> bool:
    ahead = category == "usage" and re.search("fee|upfront", texts[0], re.I)
    return is_block(*texts) and bool(ahead or category in ("fee", "refund"))


def _name(charge: Charge, group: LikeRows, findings: Findings) -> None:
    texts = [group.text(name) for name in ("instance", "attributes", "usage_type")]
    if "spot" in group.word("usage_type") or not any(texts):
        texts.append(group.text("description"))
    name_machine(charge, findings, *texts)
    # A dedicated host is billed by its family, without a size.
    host = re.search(r"hostusage:([\w-]+)$", group.text("usage_type").lower())
    if host and instance_type_in(f"{host[1]}.metal"):
        identify(charge, findings, f"{host[1]} dedicated host")


def _monthly_charges(group: LikeRows, findings: Findings) -> list[Charge]:
    record, usage_type = group.word("category"), group.text("usage_type")
    if record in ("invoicetotal", "statementtotal"):
        return [Charge(Kind.NO_CHARGE, TOTAL_ROW, group.amount("billed"))]
    if record in ("linkedlineitem", "accounttotal"):
        return [Charge(Kind.NO_CHARGE, "One account's share of the rows above")]
    if group.word("invoice") == "estimated":
        findings.warn("It is an estimate of a month that had not ended. Download it again later.")
    apart = {"Credits": group.amount("credited"), "Tax": group.amount("tax")}
    cost = group.amount("billed") - sum(apart.values())
    if record not in ("payerlineitem", "lineitem"):
        charge = not_usage(group.text("category"), cost)
    elif cost < 0:
        charge = Charge(Kind.OTHER, "Discounts and Savings Plans' offsets", cost, cost)
        findings.warn(
            "Rates are before Savings Plans and discounts, which this report does not share out. "
            "For true rates, export the Cost and Usage Report instead."
        )
    else:
        texts = {"category": "Usage", "unit": "Hrs" * is_machine_time(usage_type)}
        usage = replace(group, texts=group.texts | texts, numbers=group.numbers | {"billed": cost})
        charge = _charge(usage, findings, net=False)
        # A reservation's monthly fee has the hours that are listed again, free, as they are used.
        if charge.machine and "heavyusage" in usage_type.lower():
            charge.kind, charge.committed = Kind.SHARE, True
    return [charge, *(Charge(Kind.OTHER, name, n, n, count=0) for name, n in apart.items() if n)]


CUR = Format(
    "AWS Cost and Usage Report",
    "AWS",
    texts={
        "date": "lineitemusagestartdate billbillingperiodstartdate",
        "period": "billbillingperiodstartdate",
        "seller": "billbillingentity",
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
        "discount": "discounttotaldiscount discountstotaldiscount",
        "discounts": "discount",
        "net_reserved": "reservationneteffectivecost",
        "net_planned": "savingsplannetsavingsplaneffectivecost",
        "net_idle_upfront": "reservationnetunusedamortizedupfrontfeeforbillingperiod",
        "net_idle_recurring": "reservationnetunusedrecurringfee",
    },
    signs=("billed",),
    needs={"category": "line_item_line_item_type", "date": "line_item_usage_start_date"},
    charges=_charges,
    members={"attributes": "instance_?type"},
    details={"resource": "lineitemresourceid", "account": "lineitemusageaccountid"},
    stand_ins={"discounts": ("discount", "net_billed")},
)
MONTHLY_REPORT = Format(
    "AWS monthly report",
    "AWS",
    texts={
        "date": "billingperiodstartdate",
        "period": "billingperiodstartdate",
        "invoice": "invoiceid",
        "currency": "currencycode",
        "category": "recordtype",
        "description": "itemdescription",
        "usage_type": "usagetype",
        "operation": "operation",
        "product": "productcode",
    },
    numbers={
        "billed": "totalcost",
        "quantity": "usagequantity",
        "untaxed": "costbeforetax",
        "credited": "credits",
        "tax": "taxamount",
    },
    signs=("category", "usage_type", "billed"),
    needs={"date": "BillingPeriodStartDate"},
    charges=_monthly_charges,
    details={"account": "payeraccountid"},
)
