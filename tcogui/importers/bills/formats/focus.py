"""FOCUS 1.0 to 1.4, the FinOps Foundation's format for any supplier's bill."""

import re

from tcogui.importers.bills.charges import Charge, Format, Kind, LikeRows, by_wording
from tcogui.importers.bills.formats.azure import is_machine_meter
from tcogui.importers.bills.formats.oracle import name_oracle_part
from tcogui.importers.bills.machines import (
    OTHER_USAGE,
    ask_if_a_chip_is_named,
    identify,
    name_google_sku,
    name_machine,
)
from tcogui.importers.bills.meanings import CASH_ONLY, SOFTWARE, is_block, is_extra, settle_meaning
from tcogui.importers.findings import Findings

_PROVIDERS = {
    "aws": "AWS",
    "amazon": "AWS",
    "microsoft": "Azure",
    "azure": "Azure",
    "google": "Google Cloud",
    "oracle": "Oracle",
}
# The services whose hours are the machine's own. Others bill by its hour on top of it.
_MACHINE_SERVICES = re.compile(
    r"^$|elastic compute|ec2|sagemaker|virtual machine|compute|vertex|machine learning|\b[gt]pus?\b",
    re.I,
)
_COMMITMENT = re.compile("savings? ?plan|reserv|commitment", re.I)
_NOT_USAGE = {"tax": "Tax", "credit": "Credits", "adjustment": "Adjustments", "refund": "Refunds"}


def _charges(group: LikeRows, findings: Findings) -> list[Charge]:
    charge = _charge(group, findings)
    if group.numbers["billed"] is None:
        findings.warn("Some rows have no BilledCost, so the billed total leaves them out.")
    charge.provider = _cloud(group.text("provider")) or group.text("provider")
    return [charge]


@by_wording
def _cloud(name: str) -> str:
    return next((cloud for word, cloud in _PROVIDERS.items() if word in name.lower()), "")


def _is_machine_time(group: LikeRows) -> bool:
    cloud = _cloud(group.text("host") or group.text("provider"))
    seller = group.text("publisher") or group.text("provider")
    if cloud and seller and not _cloud(seller):
        return False
    service = group.text("meter_category") or group.text("service")
    if cloud == "Azure" and not is_machine_meter(group.text("description"), service or "any"):
        return False
    # Other suppliers name their services as they like. Azure names its after what owns the machine.
    return not cloud or bool(_MACHINE_SERVICES.search(service))


def _charge(group: LikeRows, findings: Findings) -> Charge:
    category, description = group.word("category"), group.text("description")
    charge = Charge(Kind.OTHER, OTHER_USAGE, group.amount("billed"), group.amount("effective"))
    charge.commitment = group.text("commitment") or group.text("reservation")
    charge.amends = group.word("class") == "correction"
    # Oracle's only adjustments are its corrections, which take back or amend hours.
    if category == "adjustment" and _cloud(group.text("provider")) == "Oracle":
        category, charge.amends = "usage", True
    if category == "purchase" and is_block(description, group.text("meter")):
        charge.kind, charge.effective = Kind.BLOCK, charge.effective or charge.billed
        name_machine(charge, findings, group.text("instance"), description, group.text("meter"))
        return charge
    if category == "purchase":
        charge.name = "Purchases"
        if charge.commitment or _COMMITMENT.search(description):
            charge.name = CASH_ONLY
            if charge.effective:
                findings.warn(
                    "A commitment's purchase row has an EffectiveCost, which its usage rows carry "
                    "too. It is left out of the effective cost, so as not to count it twice."
                )
            charge.effective = 0.0
        return charge
    returned = category == "refund" or re.search("refund|return|cancel", description, re.I)
    if category != "usage" and returned and (charge.commitment or _COMMITMENT.search(description)):
        charge.name, charge.effective = CASH_ONLY, 0.0
        return charge
    if category != "usage":
        charge.name = _NOT_USAGE.get(category, group.text("category") or "No category")
        if category not in _NOT_USAGE:
            charge.doubt = "ChargeCategory must be Usage, Purchase, Tax, Credit or Adjustment."
        return charge

    statuses = (group.word("status"), group.word("reservation_status"))
    # AWS words a capacity reservation's rows so. Its used part repeats the machine's own hours.
    reserved = re.search(r"per (unused )?(?:dedicated )?reservation\b", description, re.I)
    idle = "unused" in statuses or group.word("idle") == "true" or (reserved and reserved[1])
    # Azure bills reserved capacity that stood empty to the reservation itself.
    idle = idle or "capacityreservation" in group.word("resource_type")
    repeated = reserved and not idle and not charge.billed and not charge.effective
    charge.kind = Kind.UNUSED if idle else Kind.USAGE
    charge.committed = bool(
        charge.commitment or any(statuses) or group.word("pricing").startswith("commit")
    )
    charge.quantity, charge.unit = group.numbers.get("quantity"), group.text("unit")
    if repeated:
        return charge
    if is_extra(description, *map(group.text, ("meter_category", "meter", "seller_kind"))):
        charge.name = SOFTWARE
        return charge
    if _cloud(group.text("provider")) == "Oracle":
        name_oracle_part(charge, findings, description)
    else:
        name_google_sku(charge, findings, description)
    if charge.name == OTHER_USAGE:
        name_machine(charge, findings, group.text("instance"), group.text("size"), description)
    if charge.name == OTHER_USAGE and group.text("gpus").strip("0.") and group.text("instance"):
        identify(charge, findings, group.text("instance"))
    elif not group.text("instance"):
        ask_if_a_chip_is_named(charge, findings, description)
    called = (description or group.text("service"), group.text("meter"))
    settle_meaning(charge, findings, *called, is_machine=_is_machine_time(group))
    if charge.machine and group.numbers["effective"] is None:
        charge.doubt = "Its EffectiveCost is empty. Fill it in, or export the bill again."
    if charge.machine and charge.amends:
        findings.warn("Corrections are counted in the month that they amend, not the month billed.")
        if charge.kind is Kind.USAGE and charge.quantity is None:
            charge.kind = Kind.SHARE
    return charge


FOCUS = Format(
    "FOCUS",
    "",
    texts={
        "date": "chargeperiodstart billingperiodstart",
        "period": "billingperiodstart",
        "service": "servicename",
        "publisher": "publishername publisher",
        "seller_kind": "xpublishercategory",
        "host": "hostprovidername",
        "meter_category": "xskumetercategory",
        "meter": "xusagetype",
        "idle": "xsystemlabels",
        "resource_type": "xresourcetype",
        "currency": "billingcurrency",
        "category": "chargecategory chargetype",
        "class": "chargeclass",
        "description": "chargedescription",
        "pricing": "pricingcategory",
        "unit": "consumedunit usageunit",
        "commitment": "commitmentdiscountid",
        "status": "commitmentdiscountstatus",
        "reservation": "capacityreservationid",
        "reservation_status": "capacityreservationstatus",
        "provider": "serviceprovidername providername provider hostprovidername",
        "instance": "skupricedetails",
        "gpus": "skupricedetails",
        "size": "xskudetails",
    },
    numbers={
        "billed": "billedcost",
        "effective": "effectivecost",
        "quantity": "consumedquantity usagequantity",
    },
    signs=("billed", "effective"),
    needs={"category": "ChargeCategory", "date": "ChargePeriodStart"},
    charges=_charges,
    members={
        "instance": "InstanceType",
        "gpus": "GpuCount",
        "size": "ServiceType",
        "idle": "is_unused_reservation",
    },
    details={"resource": "resourceid", "end": "chargeperiodend", "account": "subaccountid"},
)
