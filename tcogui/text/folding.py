"""Text as it is compared."""

import re
import unicodedata


def folded(text: str) -> str:
    """Without its case, accents and punctuation, for comparing."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(
        re.findall(r"[^\W_]+|[%$€£¥₹]", "".join(c for c in plain if not unicodedata.combining(c)))
    )
