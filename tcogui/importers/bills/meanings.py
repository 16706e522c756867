"""What a row that names a machine pays for. Much that is billed by its hour is not the machine."""

import re

from tcogui.importers.bills.charges import Charge, Kind, by_wording
from tcogui.importers.findings import Findings

SOFTWARE = "Software, licences and support"
CASH_ONLY = "Commitment purchases (cash only)"
NOT_TIME = re.compile(r"[kmgtp]i?b|byte|request|iops|dbu|[vo]cpu|core", re.I)
_EXTRA = re.compile(
    r"licen[cs]|lizenz|surcharge|ebs ?-?optimi|\bmbps\b|\bdbu\b|\bemr\b|mapreduce|software|"
    r"marketplace|\bsupport\b|\bai enterprise|ubuntu (?:pro|advantage) -|virtual workstation",
    re.I,
)
_FEE = re.compile(
    r"management(?! group)|\bmgmt\b|eks.?auto|managed.?instance|(?:gpu|accelerator|pod) premium|"
    r"\b(?:service|platform|orchestration) fee",
    re.I,
)
_UNCLEAR = re.compile(
    r"\b(?:fee|monitoring|agent|backup|security|ami|subscription|add.?on)\b", re.I
)
_BLOCK = re.compile(r"capacity.?block|training.?plan", re.I)
_MEANINGS = {
    "usage": "The machine itself: count its hours",
    "fee": "A fee on top: add its cost, and no hours",
    "other": "Something else: leave it out",
}


@by_wording
def is_extra(*texts: str) -> bool:
    """Billed beside the machine, and no part of its price."""
    return any(_EXTRA.search(text) for text in texts)


@by_wording
def is_fee(*texts: str) -> bool:
    """Paid to the supplier for running the machine, on top of its own hours."""
    return any(_FEE.search(text) for text in texts)


def is_block(*texts: str) -> bool:
    """Paid for up front, after which its hours are billed at nothing."""
    return any(_BLOCK.search(text) for text in texts)


def settle_meaning(charge: Charge, findings: Findings, *texts: str, is_machine: bool) -> None:
    """For usage that names a machine. The first text is what the bill calls it."""
    if not charge.machine or charge.kind is not Kind.USAGE or NOT_TIME.search(charge.unit):
        return
    is_machine = is_machine and not _UNCLEAR.search(texts[0])
    meaning: str | None = "fee" if is_fee(*texts) else "usage" if is_machine else None
    if meaning is None:
        # Without its price and its region, so that like rows are one question.
        what = re.sub(r"^[A-Z]{2,4}\d?-|^\W?[\d.]+ per | in [A-Z].*", "", texts[0][:200])
        what = what or charge.name
        question = f"What does “{what}” pay for?"
        meaning = findings.ask(f"charge:{what.lower()}", question, _MEANINGS, remembered=True)
        if meaning != "usage":
            charge.name = what
    if meaning is None:
        charge.doubt = "It names a machine, but may be a fee on top of its hours. Say which."
    elif meaning == "other":
        charge.kind, charge.machine = Kind.OTHER, None
    elif meaning == "fee":
        charge.kind = Kind.SHARE
        charge.name += "" if is_fee(charge.name) else ", fee on top"
