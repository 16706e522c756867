"""Who a quote is from, and whether two names mean one supplier."""

import re

from tcogui.catalog.instances import chips_named
from tcogui.importers.prices.wording import has, words
from tcogui.text.folding import folded

_CLOUDS = {
    "aws|amazon": "AWS",
    "google|gcp": "Google Cloud",
    "azure|microsoft": "Azure",
    "oracle|oci": "Oracle",
}
_LEGAL_FORM = re.compile(
    r",? (?:b\.?v|n\.?v|gmbh|ag|se|inc|llc|ltd|limited|plc|corp(?:oration)?|s\.?a\.?r\.?l"
    r"|s\.?a\.?s|s\.?a|ab|oy|a/?s|pte|pty)\b\.?",
    re.IGNORECASE,
)
_DOCUMENT = re.compile(r"(?i)\b(?:order form|quot(?:e|ation)|proposal|angebot|devis)\b")
_BUYER = r"customer|client|buyer|for|to|attn|kunde|fur|an|pour"
_NO_NAME = (
    r"revised|updated|final|draft|budgetary|commercial|sales|our|your|this|the|price|pricing|gpus?"
    r"|savings|reserved|capacity|formal|new|unser|ihr|valid|\d+"
)


def supplier_in(titles: list[str]) -> str:
    """From a letterhead such as "NordCompute B.V. Order Form". Empty if none is plain."""
    for title in titles:
        title = re.sub(r"(?i)^(?:.*\b(?:from|von|by)\b:?)\s+", "", title)
        ends = [found.start() for form in (_LEGAL_FORM, _DOCUMENT) if (found := form.search(title))]
        name = re.split(r" [-–—|] ", title[: min(ends, default=len(title))])[0].strip(" ,:-–—|")
        plain = words(name)
        if has(_BUYER, plain) or ":" in name:
            continue
        if cloud := next((c for said, c in _CLOUDS.items() if re.match(rf"({said})\b", plain)), ""):
            return cloud
        if (
            ends
            and 0 < len(name.split()) < 5
            and not has(_NO_NAME, plain)
            and not chips_named(name)
        ):
            return name
    return ""


def same_supplier(one: str, other: str) -> bool:
    return _plain(one) == _plain(other)


def _plain(name: str) -> str:
    plain = folded(_LEGAL_FORM.split(name)[0])
    cloud = (each for said, each in _CLOUDS.items() if re.match(rf"({said})\b", plain))
    return next(cloud, plain.replace(" ", ""))
