"""Google Cloud's billing export and its cost table."""

from tcogui.importers.bills.charges import Charge, Format, Kind, LikeRows, not_usage
from tcogui.importers.bills.machines import OTHER_USAGE, ask_if_a_chip_is_named, name_google_sku
from tcogui.importers.findings import Findings

_PROMOTIONS = "Promotional credits, which will not recur"


def _usage(group: LikeRows, findings: Findings, cost: float, kind: Kind = Kind.USAGE) -> Charge:
    if group.word("category") not in ("", "regular", "usage"):
        return not_usage(group.text("category").replace("_", " ").capitalize(), cost)
    charge = Charge(kind, OTHER_USAGE, cost, cost)
    field, unit = ("quantity", "unit") if "quantity" in group.numbers else ("raw", "raw_unit")
    charge.quantity, charge.unit = group.numbers.get(field), group.text(unit)
    name_google_sku(charge, findings, group.text("description"))
    ask_if_a_chip_is_named(charge, findings, group.text("description"))
    if charge.machine and group.numbers["billed"] is None:
        charge.doubt = "Its cost is empty. Fill it in, or export the bill again."
    return charge


def _export_charges(group: LikeRows, findings: Findings) -> list[Charge]:
    promotional = group.word("credit_type") == "promotion"
    promotion = group.amount("credits" if promotional else "promotion")
    cost = group.amount("billed") + group.amount("credits") - promotion
    charges = [_usage(group, findings, cost)]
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
    return [_usage(group, findings, cost, Kind.SHARE if group.text("credit_type") else Kind.USAGE)]


EXPORT = Format(
    "Google Cloud billing export",
    "Google Cloud",
    texts={
        "date": "usagestarttime invoicemonth",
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
)
