"""Oracle Cloud's cost report, in which a GPU is billed by its own hour, host included."""

import re
from dataclasses import replace

from tcogui.catalog.instances import Machine, chips_named
from tcogui.importers.bills.charges import Charge, Format, Kind, LikeRows
from tcogui.importers.bills.machines import OTHER_USAGE, identify
from tcogui.importers.bills.meanings import SOFTWARE, is_extra, settle_meaning
from tcogui.importers.findings import Findings


def name_oracle_part(charge: Charge, findings: Findings, description: str) -> None:
    if not re.search(r"\bgpu\d?\b", f"{description} {charge.unit}", re.I):
        return
    chips = chips_named(description)
    # Oracle's older parts, such as “GPU - E4”, name no chip, and its first A100 no memory.
    plain_a100 = len(chips) > 1 and chips[0] == "a100_80" and "v2" not in description.lower()
    known = Machine(chips[0], 1) if chips and not plain_a100 else None
    identify(charge, findings, description[:200], known)


def _charges(group: LikeRows, findings: Findings) -> list[Charge]:
    cost, description = group.amount("billed"), group.text("description")
    charge = Charge(Kind.USAGE, OTHER_USAGE, cost, cost)
    charge.quantity, charge.amends = group.numbers.get("quantity"), group.word("class") == "true"
    # The readable unit is spelt like “1 NONE HOURS GPU”.
    timed = re.match(r"(?i)(?:1|one) (?:\w+ )?(hours?|seconds?|millis)\b", group.text("meter"))
    charge.unit = group.text("unit") or (timed[1].capitalize() if timed else group.text("meter"))
    if is_extra(description):
        charge.name = SOFTWARE
        return [charge]
    name_oracle_part(charge, findings, description)
    service = group.word("service")
    is_machine = service in ("", "compute", "data_science", "datascience")
    settle_meaning(charge, findings, description, is_machine=is_machine)
    return [charge]


ORACLE = Format(
    "Oracle Cloud cost report",
    "Oracle",
    texts={
        "date": "lineitemintervalusagestart",
        "currency": "costcurrencycode",
        "service": "productservice",
        "description": "productdescription",
        "unit": "costskuunitdescription",
        "meter": "costbillingunitreadable",
        "class": "lineitemiscorrection",
    },
    numbers={"billed": "costmycost", "quantity": "usagebilledquantity"},
    signs=("billed",),
    needs={"date": "lineItem/intervalUsageStart", "description": "product/Description"},
    charges=_charges,
    details={"resource": "lineitemreferenceno productresourceid", "account": "lineitemtenantid"},
)
# Its usage report has the same rows without their costs, so it is known only to be refused.
ORACLE_USAGE = replace(ORACLE, signs=("date", "quantity"), needs={"billed": "cost/myCost"})
