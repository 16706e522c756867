"""Google Cloud's billing export, its cost table and its Reports page."""

import re

from tcogui.importers.bills.charges import Charge, Format, Kind, LikeRows, not_usage
from tcogui.importers.bills.machines import OTHER_USAGE, ask_if_a_chip_is_named, name_google_sku
from tcogui.importers.bills.meanings import settle_meaning
from tcogui.importers.findings import Findings

_PROMOTIONS = "Promotional credits, which will not recur"
_SPEND_CREDIT = re.compile("dollar|spend(?!ing)|flex")
_SAVINGS = ("negotiated", "programs", "savings", "promotions")


def _usage(group: LikeRows, findings: Findings, cost: float, kind: Kind = Kind.USAGE) -> Charge:
    if group.word("category") not in ("", "regular", "usage"):
        return not_usage(group.text("category").replace("_", " ").capitalize(), cost)
    idle = "true" in (group.word("idle"), group.word("is_idle"))
    charge = Charge(Kind.UNUSED if idle else kind, OTHER_USAGE, cost, cost)
    field, unit = ("quantity", "unit") if "quantity" in group.numbers else ("raw", "raw_unit")
    charge.quantity, charge.unit = group.numbers.get(field), group.text(unit)
    name_google_sku(charge, findings, group.text("description"))
    ask_if_a_chip_is_named(charge, findings, group.text("description"))
    settle_meaning(charge, findings, group.text("description"), is_machine=True)
    if charge.machine and group.numbers["billed"] is None:
        charge.doubt = "Its cost is empty. Fill it in, or export the bill again."
    return charge


def _export_charges(group: LikeRows, findings: Findings) -> list[Charge]:
    promotional = group.word("credit_type") == "promotion"
    promotion = group.amount("credits" if promotional else "promotion")
    cost = group.amount("billed") + group.amount("credits") - promotion
    charges = [_usage(group, findings, cost)]
    to_spend = _SPEND_CREDIT.search(group.word("credit_type"))
    charges[0].covered = -group.amount("credits" if to_spend else "spend_credits")
    if charges[0].machine and min(group.amount("billed"), group.amount("credits")) > 0:
        charges[0].doubt = "Its credits are above zero, and would add to its cost. Negate them."
    if promotion:
        charges.append(Charge(Kind.OTHER, _PROMOTIONS, promotion, promotion, count=0))
    if charges[0].machine and "credits" not in group.numbers:
        findings.warn(
            "The export has no credits column, so costs are before discounts and credits."
        )
    return charges


def _table_charges(group: LikeRows, findings: Findings) -> list[Charge]:
    cost = group.amount("billed")
    if "promotion" in group.word("credit_type"):
        return [Charge(Kind.OTHER, _PROMOTIONS, cost, cost)]
    charge = _usage(group, findings, cost, Kind.SHARE if group.text("credit_type") else Kind.USAGE)
    if _SPEND_CREDIT.search(group.word("credit_type")):
        charge.covered = -cost
    return [charge]


def _report_charges(group: LikeRows, findings: Findings) -> list[Charge]:
    cost, promotion = group.amount("billed"), group.amount("promotions")
    charge = _usage(group, findings, cost - promotion)
    if charge.kind is Kind.USAGE and "quantity" not in group.numbers:
        charge.kind = Kind.SHARE
    charge.covered = -group.amount("programs")
    if "sku" not in group.texts:
        findings.warn("To see chips, group the report by SKU.")
    if charge.machine and group.amount("savings"):
        findings.warn("The rates are after “Other savings”, which may hold one-off credits.")
    after = sum(map(group.amount, _SAVINGS)) - cost
    # Negotiated savings are already out of the cost, but not out of the list cost.
    gaps = [after + group.amount("gross") - each for each in (0, group.amount("negotiated"))]
    if charge.machine and "gross" in group.numbers and min(map(abs, gaps)) > 0.03 * group.count:
        findings.warn(
            "On some rows the cost less the savings is not the subtotal. The subtotal is used."
        )
    credit = Charge(Kind.OTHER, _PROMOTIONS, promotion, promotion, count=0)
    return [charge, credit] if promotion else [charge]


EXPORT = Format(
    "Google Cloud billing export",
    "Google Cloud",
    texts={
        "date": "usagestarttime invoicemonth",
        "period": "invoicemonth",
        "idle": "systemlabels",
        "is_idle": "isunusedreservation",
        "currency": "currency",
        "category": "costtype",
        "description": "skudescription",
        "unit": "usagepricingunit pricingunit",
        "raw_unit": "usageunit",
        "credit_type": "creditstype credittype creditsname creditname",
    },
    numbers={
        "billed": "cost",
        "quantity": "usageamountinpricingunits amountinpricingunits",
        "raw": "usageamount",
        "credits": "credits creditsamount creditamount totalcredits credit",
    },
    signs=("description", "billed", "date"),
    needs={},
    charges=_export_charges,
    members={"idle": "is_unused_reservation"},
    details={"resource": "resourceglobalname resourcename", "account": "projectid"},
    stand_ins={"raw": ("quantity",)},
)
REPORTS = Format(
    "Google Cloud report",
    "Google Cloud",
    texts={
        "date": "date month usagedate",
        "currency": "currency",
        "description": "skudescription servicedescription projectname",
        "sku": "skudescription",
        "unit": "usageunit",
    },
    numbers={
        "billed": "unroundedsubtotal subtotal",
        "rounded": "subtotal",
        "quantity": "usageamount",
        "gross": "listcost cost",
        "negotiated": "negotiatedsavings",
        "programs": "savingsprograms discounts",
        "savings": "othersavings credits",
        "promotions": "promotionsandothers promotions",
    },
    signs=("description", "billed", "sign"),
    needs={},
    charges=_report_charges,
    details={
        "sign": "unroundedsubtotal savingsprograms othersavings usageamount serviceid skuid",
        "account": "projectid",
    },
)
COST_TABLE = Format(
    "Google Cloud cost table",
    "Google Cloud",
    texts={
        "date": "usagestartdate usageenddate",
        "currency": "currency",
        "category": "costtype",
        "description": "skudescription",
        "unit": "usageunit",
        "credit_type": "credittype",
    },
    numbers={"billed": "unroundedcost cost", "quantity": "usageamount"},
    signs=("description", "billed"),
    needs={},
    charges=_table_charges,
    details={"account": "projectid"},
)
