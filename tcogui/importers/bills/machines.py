"""Which chips a bill's row is for. Names are looked up whole: a search for "gpu" finds tags."""

import re

from tcogui.catalog.instances import Machine, chips_named, machine_of, machine_of_meter
from tcogui.catalog.spellings import catalog_id
from tcogui.importers.bills.charges import Charge, Kind, by_wording
from tcogui.importers.bills.meanings import is_extra, is_fee
from tcogui.importers.findings import Findings

OTHER_USAGE = "Other usage"
_AWS_TYPE = re.compile(
    r"(?<![a-z0-9])(?:ml\.)?(?:p|g|gr|trn|inf|dl|u-p)\d[a-z0-9-]*\.(?:\d*x?large|metal[a-z0-9-]*)\b"
)
_AZURE_TYPE = re.compile(
    r"(?<![a-z0-9])(?:standard[ _])?n[cdvg]\d+[a-z]*"
    r"(?:[ _]?(?:xl|ndr|rtx[a-z0-9]+|(?:gb|mi|[abhtv])\d{2,3}x?|t4|v\d)(?=v\d|[^a-z0-9]|$))*"
    r"(?![a-z0-9])"
)
_GOOGLE_CHIP = re.compile(
    r"^(?:commitment v\d: |reserved |dws [a-z -]*?|capacity optimized |spot |preemptible )*"
    r"(?:(?:a4x? )?nvidia |rtx |tpu[ -]?(?:v\d|\dx)|v\d[ep]\b)"
    r"|\bgpus? (?:running|attached) |gpu slice|^vertex\b.*\b(?:nvidia |tpu[ _-]?(?:v\d|\dx))"
)
_GOOGLE_HOST = re.compile(
    r"\b(a2|a3 ?ultra|a3 ?plus|a3 ?mega|a3|a4x|a4|g2|g4) (?:custom )?(?:instance )?(?:core|cpu|ram)\b"
)
_HOSTED = {
    "a2": ("a100_40", "a100_80"),
    "a3ultra": ("h200",),
    **dict.fromkeys(("a3", "a3plus", "a3mega"), ("h100_sxm",)),
    "a4": ("b200",),
    "a4x": ("gb200",),
    "g2": ("l4",),
    "g4": ("rtx_pro_6000",),
}
# Names that no other product has, unlike L4 and T4.
_DEAR_CHIP = re.compile(
    r"\b(?:\d+x)?(?:[ah]100|g?h200|g?b[23]00|l40s|mi3\d\dx)\b|\bnvidia \w*\d|\btpu[ -]?v?\d", re.I
)


@by_wording
def instance_type_in(text: str) -> str:
    """An instance type of a family that has accelerators, whether or not its size is known."""
    if machine_of(text):
        return text
    lower = text[:500].lower()
    if found := _AWS_TYPE.search(lower):
        return found[0]
    # A product's name starts with its series, such as NDv5, and ends with the size.
    sizes = _AZURE_TYPE.findall(lower)
    return re.sub(r"(?<=[a-z])(?=[aht]\d)|(?<=\d)(?=v\d)| ", "_", sizes[-1]) if sizes else ""


def name_machine(charge: Charge, findings: Findings, *texts: str) -> None:
    """Gives the charge the machine that the first telling text names, or asks what it is."""
    if name := next(filter(None, map(instance_type_in, filter(None, texts))), ""):
        identify(charge, findings, name, machine_of_meter(name))


@by_wording
def _may_be_googles(sku: str) -> bool:
    named = any(pattern.search(sku) for pattern in (_GOOGLE_HOST, _GOOGLE_CHIP, _DEAR_CHIP))
    return named or sku.startswith("commitment")


def name_google_sku(charge: Charge, findings: Findings, sku: str) -> None:
    lower = " ".join(sku[:500].lower().split())
    if is_extra(lower) or not _may_be_googles(lower):
        return
    if host := _GOOGLE_HOST.search(lower):
        charge.kind = Kind.UNUSED if charge.kind is Kind.UNUSED else Kind.HOST
        charge.name = f"{host[1].upper()} host (cores and memory)"
        charge.hosts = _HOSTED[host[1].replace(" ", "")]
        return
    if re.match(r"commitment\b.*(?:dollar|spend|flex)", lower) and charge.kind is Kind.USAGE:
        charge.kind, charge.name = Kind.SPEND_FEE, "Spend commitments, beyond the chips' share"
        return
    if not _GOOGLE_CHIP.search(lower) and not (is_fee(lower) and _DEAR_CHIP.search(lower)):
        return
    chips = chips_named(lower)
    # Google names the memory only of the larger A100.
    chip = "a100_40" if chips == ["a100_80", "a100_40"] else next(iter(chips), "")
    # TPU v2 and v3 can be priced by the chip or by 8 cores.
    known = Machine(chip, 1) if chip not in ("", "tpu_v2", "tpu_v3") else None
    if lower.startswith("commitment") and charge.kind is Kind.USAGE:
        charge.kind, charge.committed = Kind.SHARE, True
        findings.warn(
            "Google does not mark the unused part of a commitment, so the whole fee is in the cost "
            "of the hours that were used."
        )
    identify(charge, findings, _without_region(sku), known)


def ask_if_a_chip_is_named(charge: Charge, findings: Findings, description: str) -> None:
    """For usage that no list knows, such as a managed service's, which must not pass unseen."""
    unnamed = charge.name == OTHER_USAGE and charge.kind is Kind.USAGE
    if unnamed and _DEAR_CHIP.search(description) and not is_extra(description):
        identify(charge, findings, _without_region(description)[:200])


def _without_region(sku: str) -> str:
    return re.split(r" (?:running )?in ", sku)[0]


def identify(charge: Charge, findings: Findings, name: str, machine: Machine | None = None) -> None:
    """For a name that has accelerators. Unless its `machine` is known, the user is asked."""
    question = f"machine:{name.lower()}"
    if machine is None or findings.request.answers.get(question):
        answer = findings.ask(
            question,
            f"Which chips, and how many, are in one “{name}”? Write it like 8 x H100, or none.",
            remembered=True,
        )
        if answer and answer.strip().lower() == "none":
            return
        machine = _typed_machine(answer or "")
        if machine is None:
            findings.reopen(question)
            charge.doubt = (
                f"“{answer}” does not say how many of which chip. Write it like 8 x H100."
                if answer
                else "It looks like an accelerator, but its chips are not known. Say what is in it."
            )
    charge.name, charge.machine = name, machine


def _typed_machine(answer: str) -> Machine | None:
    found = re.fullmatch(r"(\d{1,5}(?:[.,]\d{1,4})?)\s*[x×* ]\s*(\w.*)", answer.strip(), re.I)
    if not found or not (chips := float(found[1].replace(",", "."))):
        return None
    own = re.sub(r"\W+", "_", found[2].lower()).strip("_")
    return Machine(catalog_id(found[2]) or next(iter(chips_named(found[2])), own), chips)
