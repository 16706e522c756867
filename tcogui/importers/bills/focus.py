"""FOCUS 1.0 to 1.4, the FinOps Foundation's format for any supplier's bill."""

import re

from tcogui.importers.bills.charges import Charge, Format, Kind, LikeRows
from tcogui.importers.bills.machines import (
    OTHER_USAGE,
    ask_if_a_chip_is_named,
    identify,
    is_extra,
    name_google_sku,
    name_machine,
)
from tcogui.importers.findings import Findings

_PROVIDERS = {"aws": "AWS", "amazon": "AWS", "microsoft": "Azure", "google": "Google Cloud"}
_NOT_USAGE = {"tax": "Tax", "credit": "Credits", "adjustment": "Adjustments", "refund": "Refunds"}


def _charges(group: LikeRows, findings: Findings) -> list[Charge]:
    charge = _charge(group, findings)
    if group.numbers["billed"] is None:
        findings.warn("Some rows have no BilledCost, so the billed total leaves them out.")
    supplier = group.text("provider")
    charge.provider = next((p for k, p in _PROVIDERS.items() if k in supplier.lower()), supplier)
    return [charge]


def _charge(group: LikeRows, findings: Findings) -> Charge:
    category, description = group.word("category"), group.text("description")
    charge = Charge(Kind.OTHER, OTHER_USAGE, group.amount("billed"), group.amount("effective"))
    charge.commitment = group.text("commitment") or group.text("reservation")
    if category == "purchase":
        charge.name = "Purchases"
        if charge.commitment or re.search("savings? ?plan|reserv|commitment", description, re.I):
            charge.name = "Commitment purchases (cash only)"
            if charge.effective:
                findings.warn(
                    "A commitment's purchase row has an EffectiveCost, which its usage rows carry "
                    "too. It is left out of the effective cost, so as not to count it twice."
                )
            charge.effective = 0.0
        return charge
    if category != "usage":
        charge.name = _NOT_USAGE.get(category, group.text("category") or "No category")
        if category not in _NOT_USAGE:
            charge.doubt = "ChargeCategory must be Usage, Purchase, Tax, Credit or Adjustment."
        return charge

    statuses = (group.word("status"), group.word("reservation_status"))
    # AWS words a capacity reservation's rows so. Its used part repeats the machine's own hours.
    reserved = re.search(r"per (unused )?(?:dedicated )?reservation\b", description, re.I)
    idle = "unused" in statuses or (reserved and reserved[1])
    repeated = reserved and not idle and not charge.billed and not charge.effective
    charge.kind = Kind.UNUSED if idle else Kind.USAGE
    charge.committed = bool(
        charge.commitment or any(statuses) or group.word("pricing").startswith("commit")
    )
    charge.quantity, charge.unit = group.numbers.get("quantity"), group.text("unit")
    if repeated or is_extra(description):
        return charge
    name_google_sku(charge, findings, description)
    if charge.name == OTHER_USAGE:
        name_machine(charge, findings, group.text("instance"), group.text("size"), description)
    if charge.name == OTHER_USAGE and group.text("gpus").strip("0.") and group.text("instance"):
        identify(charge, findings, group.text("instance"))
    elif not group.text("instance"):
        ask_if_a_chip_is_named(charge, findings, description)
    if charge.machine and group.numbers["effective"] is None:
        charge.doubt = "Its EffectiveCost is empty. Fill it in, or export the bill again."
    if charge.machine and group.word("class") == "correction":
        findings.warn("Corrections are counted in the month that they amend, not the month billed.")
        if charge.kind is Kind.USAGE and charge.quantity is None:
            charge.kind = Kind.SHARE
    return charge


FOCUS = Format(
    "FOCUS",
    "",
    texts={
        "date": "chargeperiodstart billingperiodstart",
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
    members={"instance": "InstanceType", "gpus": "GpuCount", "size": "ServiceType"},
    details={"resource": "resourceid", "end": "chargeperiodend"},
)
