"""Turns quantities into chip-hours, and ties hosts and unused commitments to their chips."""

import re
from collections import defaultdict
from dataclasses import replace

from tcogui.catalog.instances import Machine
from tcogui.importers.bills.charges import Charge, Kind
from tcogui.importers.bills.machines import OTHER_USAGE
from tcogui.importers.bills.meanings import NOT_TIME
from tcogui.importers.findings import Findings

UNALLOCATED = "Unused commitment that is not one chip's"
_HOURS_IN = {
    r"h|hrs?|hours?|stunden?|std\.?|heures?|horas?|小时|時間": 1.0,
    r"s|secs?|seconds?": 1 / 3600,
    r"ms|millis|milliseconds?": 1 / 3_600_000,
    r"mins?|minutes?": 1 / 60,
    r"days?": 24.0,
}
_UNITS = {"hours": "Hours", "seconds": "Seconds", "other": "Not the machine's time"}
# An assumption, in dollars or the like: wide enough for any chip, yet only a hundredfold.
_CHEAPEST, _DEAREST = 0.25, 25.0


def count_hours(charges: list[Charge], findings: Findings) -> None:
    alike: dict[tuple[str, str, Machine], list[Charge]] = defaultdict(list)
    for charge in charges:
        if charge.machine and charge.kind is Kind.USAGE and not charge.doubt:
            alike[charge.name, charge.unit, charge.machine].append(charge)
    for (name, unit, machine), rows in alike.items():
        hours = _hours_in(name, unit, machine, rows, findings)
        for charge in rows:
            if hours == 0:
                charge.machine, charge.name = None, OTHER_USAGE
            elif charge.quantity is None:
                charge.doubt = "It has no quantity, so its hours are unknown. Export that column."
            elif hours is None:
                charge.doubt = f"Its unit, “{unit}”, does not settle its hours. Say what it counts."
            else:
                charge.chip_hours = charge.quantity * hours * machine.chips


def _hours_in(
    name: str, unit: str, machine: Machine, rows: list[Charge], findings: Findings
) -> float | None:
    """In one of the quantity. 0 if it is not time, and None if that is open."""
    if NOT_TIME.search(unit):
        return 0
    found = re.fullmatch(
        r"(\d{1,6})?[\s/]*(?:(?:instance|node|[gt]pu|chip|units?)[\s/_-]*(?:per )?)?(.*)",
        unit.lower(),
        re.S,
    )
    word, block = (found[2], int(found[1] or 1)) if found else ("", 1)
    hours = next((size for words, size in _HOURS_IN.items() if re.fullmatch(words, word)), None)
    if hours is None:
        what = f"the unit “{unit}”" if unit else "a quantity with no unit"
        answer = findings.ask(
            f"unit:{unit.lower()}", f"What does {what} count?", _UNITS, remembered=True
        )
        return {"hours": 1.0, "seconds": 1 / 3600, "other": 0.0}.get(answer or "")
    if re.search("[gt]pu|chip", unit, re.I):
        hours /= machine.chips
    if block <= 1:
        return hours
    chip_hours = sum(row.quantity or 0 for row in rows) * hours * machine.chips
    rate = sum(row.effective for row in rows) / chip_hours if chip_hours else 0
    rates = {"single": rate, "blocks": rate / block}
    likely = [reading for reading, price in rates.items() if _CHEAPEST <= price < _DEAREST]
    answer = findings.ask(
        f"block:{name.lower()}:{block}",
        f"{name} is billed in “{unit}”. What does its quantity count?",
        {
            "single": f"Single units, which makes {rate:,.2f} a chip-hour",
            "blocks": f"Blocks of {block}, which makes {rate / block:,.2f} a chip-hour",
        },
        likely[0] if len(likely) == 1 else None,
    )
    if answer:
        reading = f"blocks of {block}" if answer == "blocks" else "single units"
        findings.warn(f"{name} is billed in “{unit}”, and its quantity is read as {reading}.")
    return {"single": hours, "blocks": hours * block}.get(answer or "")


def tie_unused(charges: list[Charge], findings: Findings) -> None:
    covered: dict[str, set[str | None]] = defaultdict(set)
    for charge in charges:
        if charge.kind is Kind.USAGE and charge.commitment:
            covered[charge.commitment.lower()].add(
                charge.machine.accelerator if charge.machine else None
            )
    for charge in charges:
        if charge.kind is not Kind.UNUSED or charge.machine or charge.hosts or charge.doubt:
            continue
        chips = covered[charge.commitment.lower()]
        if len(chips) == 1 and (chip := next(iter(chips))):
            charge.machine = Machine(chip, 1)
            continue
        charge.name = UNALLOCATED
        if charge.effective and chips != {None}:
            findings.warn(
                "Some unused commitment is left unallocated, since its commitment covers several "
                "kinds of machine, or none in this bill. It is among the other charges."
            )


def with_hosts(charges: list[Charge], findings: Findings) -> list[Charge]:
    """Google bills a GPU's host apart, where AWS and Azure include it."""
    hours: dict[tuple[str, str], float] = defaultdict(float)
    for charge in charges:
        if charge.machine and charge.provider == "Google Cloud":
            hours[charge.month, charge.machine.accelerator] += charge.chip_hours
    for charge in charges:
        # A chip that was reserved and never used still has a host.
        if charge.machine and charge.kind is Kind.UNUSED and charge.provider == "Google Cloud":
            hours[charge.month, charge.chip] = hours[charge.month, charge.chip] or 1
    choices = {"include": "Yes, as AWS and Azure do", "exclude": "No, the GPUs alone"}
    text = "Should the GPUs' cost include their hosts' cores and memory?"
    result = []
    hosted: set[str] = set()
    for charge in charges:
        shares = {chip: h for chip in charge.hosts if (h := hours.get((charge.month, chip), 0)) > 0}
        if (
            not shares
            or charge.doubt
            or findings.ask("hosts", text, choices, "include") != "include"
        ):
            result.append(charge)
            continue
        hosted |= shares.keys()
        for place, (chip, weight) in enumerate(shares.items()):
            share = weight / sum(shares.values())
            result.append(
                replace(
                    charge,
                    machine=Machine(chip, 1),
                    billed=charge.billed * share,
                    effective=charge.effective * share,
                    count=0 if place else charge.count,
                )
            )
    if hosted:
        findings.warn(
            "The GPUs' cost includes their hosts, to compare with other suppliers' prices."
        )
    if any(not chip.startswith("tpu") and chip not in hosted for _, chip in hours):
        findings.warn(
            "Some GPUs' cost leaves out their host, which other suppliers' prices include."
        )
    return result
