"""What is drawn on a page, in points to the right and downwards."""

from bisect import bisect
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True)
class Phrase:
    """Words on one line with no more than a space between them."""

    text: str
    left: float
    right: float
    base: float
    size: float
    is_struck: bool = False

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, self.base - 0.3 * self.size


class Rule(NamedTuple):
    at: float
    start: float
    end: float


class Box(NamedTuple):
    top: float
    bottom: float
    left: float
    right: float


@dataclass
class Page:
    number: int
    # Both in order.
    level: list[Rule]
    upright: list[Rule]
    lines: list[list[Phrase]] = field(default_factory=list)

    def strikes(self, phrase: Phrase) -> bool:
        x, y = phrase.middle
        return bool(_crossing(self.level, y - 0.15 * phrase.size, y + 0.15 * phrase.size, x))

    def divides(self, one: Phrase, other: Phrase) -> bool:
        return bool(_crossing(self.upright, one.right - 0.5, other.left + 0.5, other.middle[1]))

    def band(self, phrase: Phrase) -> tuple[float, float] | None:
        """The nearest rules above and beneath it."""
        x, y = phrase.middle
        above = _crossing(self.level, y - 300, y - 0.3 * phrase.size, x)
        beneath = _crossing(self.level, phrase.base + 0.17 * phrase.size, y + 300, x)
        return (above[-1], beneath[0]) if above and beneath else None

    def box(self, phrase: Phrase) -> Box | None:
        x, y = phrase.middle
        before, after = (
            _crossing(self.upright, x - 900, x, y),
            _crossing(self.upright, x, x + 900, y),
        )
        band = self.band(phrase) if before and after else None
        return Box(*band, before[-1], after[0]) if band else None


def _crossing(rules: list[Rule], first: float, last: float, through: float) -> list[float]:
    within = rules[bisect(rules, (first,)) : bisect(rules, (last,))]
    return [rule.at for rule in within if rule.start <= through <= rule.end]
