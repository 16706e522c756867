"""Text as it is compared."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+|[%$€£¥₹]")


def folded(text: str) -> str:
    """Without its case, accents and punctuation, for comparing."""
    plain = text.casefold()
    if not plain.isascii():
        letters = unicodedata.normalize("NFKD", plain)
        plain = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(_WORD.findall(plain))
