"""What a row of any other bill pays for, once its columns are known."""

import re

from tcogui.catalog.instances import Machine, chips_named, machine_of
from tcogui.importers.bills.charges import Charge, Kind, LikeRows, Token
from tcogui.importers.bills.checks import TOTAL_ROW
from tcogui.importers.bills.formats.model_apis import token_counts
from tcogui.importers.bills.machines import OTHER_USAGE, identify, instance_type_in
from tcogui.importers.bills.meanings import NOT_TIME, SOFTWARE, is_extra, settle_meaning
from tcogui.importers.findings import Findings, printable
from tcogui.text.folding import folded

CHIP = r"(?:gpu|tpu|chip|accelerator)"
_COUNTED = re.compile(
    r"(?<![\w.])(\d{1,3}) ?[x×] ?(?=[a-z])|[x×] ?(\d{1,2})\b|_(\d{1,2})x_|\b(\d{1,2})[ -]gpus?\b",
    re.I,
)
_SERVICES = re.compile(
    r"stor(?:age|e)|disk|volume|network|egress|traffic|set.?up|\btax|\bvat", re.I
)
_HOST = re.compile(r"\b(?:v?cpus?|cores?|ram|memory)\b", re.I)
_TAX = re.compile(r"\b(?:(?:sales )?tax(?:es)?|vat|gst|mwst|ust|tva|\w+steuer)\b", re.I)
_TOTAL = re.compile(
    r"(?:\w+ )?(?:sub ?)?total(?: \w+){0,2}|\w*summe|(?:gesamt|netto|brutto|rechnungs)betrag|net amount"
)
_PAYMENT = re.compile(
    r"amount (?:paid|due)|(?:previous |opening |closing )?balance(?: due)?|payments?(?: received.*)?"
)
_TIME_UNIT = re.compile(rf"\b(?:{CHIP}|instance|node)[ -]hours?\b", re.I)
_DEAL = re.compile(r"fee|deposit|prepa|up.?front|commit|reserv|minimum|credit|discount|idle", re.I)


def row_charges(group: LikeRows, findings: Findings) -> list[Charge]:
    cost = group.amount("billed") - abs(group.amount("discount"))
    labels = [folded(text[:200]) for name, text in group.texts.items() if name != "provider"]
    if any(map(_TOTAL.fullmatch, labels)):
        return [Charge(Kind.NO_CHARGE, TOTAL_ROW, cost)]
    if any(map(_PAYMENT.fullmatch, labels)):
        return [Charge(Kind.NO_CHARGE, "A payment or a balance")]
    if "output" in group.numbers:
        (charge,) = token_counts(group, findings)
        if cost:
            charge.kind, charge.pays_for = Kind.TOKENS, Token.ANY
            charge.billed = charge.effective = cost
    else:
        charge = _chips(group, findings, cost)
        if cost < 0 and not charge.machine:
            findings.warn("Rates are before the discounts and credits that name no chip.")
    charge.provider = printable(group.text("provider"))
    return [charge]


def _chips(group: LikeRows, findings: Findings, cost: float) -> Charge:
    texts = list(filter(None, (group.text("description"), group.text("chip"))))
    charge = Charge(Kind.USAGE, OTHER_USAGE, cost, cost)
    named = next((t for t in reversed(texts) if instance_type_in(t) or chips_named(t)), "")
    if is_extra(*texts):
        charge.name = SOFTWARE
    elif any(map(_TAX.match if named else _TAX.search, group.texts.values())):
        charge.name = "Tax"
    elif named and NOT_TIME.search(group.text("unit")):
        # Some suppliers bill a chip's host apart, which others include in its price.
        if (chips := chips_named(named)) and _HOST.search(named) and not _SERVICES.search(named):
            charge.kind, charge.name, charge.machine = Kind.SHARE, named[:200], Machine(chips[0], 1)
    elif named or group.amount("chip_hours") or re.search(CHIP, " ".join(texts), re.I):
        _count(charge, group, findings)
        name = (named or " ".join(texts) or "the unnamed chip")[:200]
        machine = _machine(name, group, per_chip=bool(re.search(CHIP, charge.unit, re.I)))
        label = f"{name} × {machine.chips:g}" if machine and group.text("count") else name
        identify(charge, findings, label, machine)
        plain = not any(p.search(text) for text in texts for p in (_SERVICES, _DEAL))
        settle_meaning(charge, findings, *texts, name, is_machine=plain)
        if charge.machine and group.numbers.get("billed") is None:
            charge.doubt = "Its cost is empty. Fill it in, or export the bill again."
    return charge


def _count(charge: Charge, group: LikeRows, findings: Findings) -> None:
    described = _TIME_UNIT.search(group.text("description"))
    unit = group.text("unit") or (described[0] if described else "")
    units = {"chip_hours": "chip-hours", "hours": "hours", "quantity": unit}
    field = next((name for name in units if name in group.numbers), None)
    if field is None:
        charge.kind = Kind.SHARE
        return
    charge.quantity, charge.unit = group.numbers[field], units[field]
    if charge.quantity is None:
        return
    if field == "hours":
        charge.quantity *= _whole(group.text("machines")) or 1
    if price := _plain(group.text("price")):
        stated, chips = group.amount("billed"), _plain(group.text("count")) or 1
        slack = abs(stated) * 0.01 + 0.01 * group.count
        costs = [price * charge.quantity * each for each in (1, chips, 1 / chips)]
        if all(abs(cost - amount) > slack for cost in costs for amount in (stated, charge.billed)):
            findings.warn(
                "On some rows the price times the quantity is not the cost. The cost is used: "
                "check that the columns are rightly chosen."
            )


def _plain(cell: str) -> float | None:
    found = re.search(r"\d{1,9}(?:[.,]\d{1,9})?", cell)
    return float(found[0].replace(",", ".")) if found else None


def _whole(cell: str) -> float | None:
    return _plain(re.sub(r"(?<=[1-9])[.,](?=\d{3}$)", "", cell))


def _machine(name: str, group: LikeRows, *, per_chip: bool) -> Machine | None:
    listed = machine_of(instance_type_in(name))
    chip = listed.accelerator if listed else next(iter(chips_named(name)), "")
    counted = _COUNTED.search(name)
    chips = _whole(group.text("count")) or (listed and listed.chips)
    chips = chips or (counted and int(counted[counted.lastindex or 1])) or (1 if per_chip else 0)
    return Machine(chip, chips) if chip and chips else None
