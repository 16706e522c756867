"""How well a text matches what someone typed into a search."""

import re
from collections.abc import Iterable
from enum import IntEnum


class Fit(IntEnum):
    """The lower, the better."""

    WHOLE = 0  # "lease" in "Lease" or "leases"
    START = 1  # in "leased"
    INSIDE = 2  # in "Releases"
    NONE = 3


def plain(text: str) -> str:
    """Small letters, with a space before and after each word. A figure such as 1.5 is one word."""
    words = re.findall(r"(?:[^\W_]|(?<=\d)[.,](?=\d))+", text.casefold())
    return f" {' '.join(words)} "


def fit(words: Iterable[str], text: str) -> Fit:
    """That of the word that fits worst. Both have been made `plain`."""
    return max((_fit(word, text) for word in words), default=Fit.NONE)


def _fit(word: str, text: str) -> Fit:
    if word not in text:
        return Fit.NONE
    if f" {word} " in text or f" {word}s " in text:
        return Fit.WHOLE
    return Fit.START if f" {word}" in text else Fit.INSIDE
