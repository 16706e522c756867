"""Finding the sections of the manual that have some words."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tcogui.text.matching import Fit, fit, plain


class Passage(NamedTuple):
    page: str
    title: str  # of the page
    heading: str
    text: str


class PassageIndex:
    def __init__(self, pages: Mapping[str, str]) -> None:
        """`pages` has the Markdown of each, by name."""
        self._entries = [
            (passage, plain(passage.heading), plain(f"{passage.heading} {passage.text}"))
            for name, markdown in pages.items()
            for passage in _passages(name, markdown)
        ]

    def find(self, text: str, most: int) -> list[Passage]:
        """Whole words first. Then those with the words in their heading, then those with most."""
        words = plain(text).split()
        ranked = sorted(
            (how, fit(words, heading), -sum(body.count(f" {word}") for word in words), at)
            for at, (_, heading, body) in enumerate(self._entries)
            if (how := fit(words, body)) is not Fit.NONE
        )
        return [self._entries[at][0] for *_, at in ranked[:most]]


def _passages(page: str, markdown: str) -> Iterator[Passage]:
    sections: list[tuple[str, list[str]]] = []
    in_code = False
    for line in markdown.splitlines():
        in_code ^= line.startswith("```")
        # As it is read: without pictures, and without the addresses of links.
        shown = re.sub(r"!\[.*?\]\(.*?\)|\]\(.*?\)|[\[`*]", "", line)
        if not in_code and (heading := re.fullmatch(r"#+ (.+)", shown)):
            sections.append((heading[1], []))
        elif sections:
            sections[-1][1].append(shown)
    for title, lines in sections:
        yield Passage(page, sections[0][0], title, " ".join(lines))
