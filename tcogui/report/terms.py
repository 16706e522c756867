"""What the quotes say beside their prices."""

from tcogui.scenario.records.offer import Offer

NOT_STATED = "not stated"
TERMS = {
    "capacity_terms": "Capacity guaranteed",
    "flexibility": "Cancel, resell, reduce or swap",
    "exclusions": "Excluded",
}


def terms_of(offer: Offer) -> list[str]:
    """In the order of TERMS."""
    return [getattr(offer, field).strip() or NOT_STATED for field in TERMS]
