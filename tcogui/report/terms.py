"""What the quotes say beside their prices, and the words for what nobody has said."""

NO_GATES = "No gate was set for it, so none has been checked."
NOT_STATED = "not stated"
TERMS = {
    "capacity_terms": "Capacity guaranteed",
    "flexibility": "Cancel, resell, reduce or swap",
    "exclusions": "Excluded",
}
