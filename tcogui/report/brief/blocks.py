"""What a memo or a slide is made of, whichever kind of file it becomes."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tcogui.report.tables.table import Cell
from tcogui.text.scale import Scale


class Kind(Enum):
    TITLE = auto()
    VERDICT = auto()
    HEADING = auto()
    CAPTION = auto()  # above a table or a chart
    BODY = auto()
    BULLET = auto()
    NOTE = auto()


@dataclass(frozen=True)
class Text:
    text: str
    kind: Kind = Kind.BODY
    lead: str = ""  # in bold, before the text


@dataclass(frozen=True)
class Caveats:
    texts: Sequence[Text]


@dataclass(frozen=True)
class Tile:
    label: str
    value: str
    note: str


@dataclass(frozen=True)
class Tiles:
    tiles: Sequence[Tile]


@dataclass(frozen=True)
class Grid:
    """A table that is ready to print. The first cell of a row names it."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def is_words(self, column: int) -> bool:
        return any(row[column].words for row in self.rows)

    def follows_figures(self, column: int) -> bool:
        """Words that start just where the figures before them end."""
        return column > 0 and self.is_words(column) and not self.is_words(column - 1)

    def narrowest(self) -> list[float]:
        """In letters, each column's width with no figure and no ordinary word broken."""

        def whole(text: str, at: int) -> list[str]:
            return text.split() if self.is_words(at) else text.split("\n")

        columns = (
            [*name.split(), *(part for row in self.rows for part in whole(row[at].text, at))]
            for at, name in enumerate(self.header)
        )
        return [min(18, max(map(len, parts), default=0)) + 2.5 for parts in columns]

    def shares(self, letters: float) -> list[float]:
        """Of a width that holds so many letters. Words wrap before figures do."""
        least = self.narrowest()
        longest = [max(len(row[at].text) for row in self.rows) for at in range(len(least))]
        wanted = [
            max(low, min(70, length) + 2) if self.is_words(at) else low
            for at, (low, length) in enumerate(zip(least, longest, strict=True))
        ]
        spare, lacking = max(0, letters - sum(least)), sum(wanted) - sum(least)
        given = min(spare, lacking)
        widths = [
            low + (high - low) * given / (lacking or 1) + (spare - given) / len(least)
            for low, high in zip(least, wanted, strict=True)
        ]
        return [width / sum(widths) for width in widths]


@dataclass(frozen=True)
class Bar:
    name: str
    value: float
    scale: Scale
    tone: str  # accent, muted, good or error


@dataclass(frozen=True)
class Bars:
    """Lying bars, each with its amount at its end."""

    measure: str
    bars: Sequence[Bar]


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]
    tone: str = ""
    place: int = 0  # of its option, which gives its colour if it has no tone


@dataclass(frozen=True)
class OverTime:
    periods: Sequence[str]
    series: Sequence[Series]
    # Of the axis.
    ticks: Sequence[float]
    scale: Scale


class Lines(OverTime):
    pass


class Columns(OverTime):
    pass


@dataclass(frozen=True)
class Signatures:
    """A line to sign on above each text."""

    names: Sequence[str]


@dataclass(frozen=True)
class SideBySide:
    left: Sequence["Block"]
    right: Sequence["Block"]


Block = Text | Caveats | Tiles | Grid | Bars | Lines | Signatures | SideBySide


@dataclass(frozen=True)
class Memo:
    title: str
    author: str
    footer: str
    page_one: Sequence[Block]
    appendix: Sequence[Block]


SlideBlock = Text | Caveats | Tiles | Grid | Bars | Columns


@dataclass(frozen=True)
class Slide:
    title: str
    top: Sequence[SlideBlock] = ()
    left: Sequence[SlideBlock] = ()
    right: Sequence[SlideBlock] = ()
    left_share: float = 0.5


@dataclass(frozen=True)
class Deck:
    title: str
    author: str
    footer: str
    slides: Sequence[Slide]


def caption(text: str) -> Text:
    return Text(text, Kind.CAPTION)


def heading(text: str) -> Text:
    return Text(text, Kind.HEADING)


def note(*sentences: str) -> list[Text]:
    return paragraph(*sentences, kind=Kind.NOTE)


def paragraph(*sentences: str, kind: Kind = Kind.BODY, lead: str = "") -> list[Text]:
    """Nothing, if there is nothing to say."""
    text = " ".join(filter(None, sentences))
    return [Text(text, kind, lead)] if text else []


def bullets(texts: Sequence[str]) -> list[Text]:
    return [Text(text, Kind.BULLET) for text in texts]


def printable(text: str) -> str:
    """With a space for each character that a document cannot hold. Line breaks stay."""
    return "".join(
        " " if c in "\ufffe\uffff" or (c != "\n" and unicodedata.category(c) in ("Cc", "Cs")) else c
        for c in text
    )
