"""What each section of the memo is given: the findings, and how much room it has."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tcogui.analysis.decision import choice
from tcogui.analysis.decision.evidence import unequal_speeds
from tcogui.analysis.decision.unconfirmed import UnconfirmedInput, unconfirmed_inputs
from tcogui.analysis.warnings.gather import things_to_check
from tcogui.analysis.warnings.record import approval_warnings, decision_warnings
from tcogui.analysis.what_ifs.cases import exported_cases
from tcogui.analysis.what_ifs.outcomes import what_if_outcomes
from tcogui.export.memo.blocks import BODY, MemoBlock, Type, entry, paragraph
from tcogui.model.appendix import with_appendix
from tcogui.model.results import Results
from tcogui.report.risk.findings import RiskFindings
from tcogui.report.tables.registry import Output, added_to
from tcogui.scenario.keys import place_of
from tcogui.scenario.schema import Scenario
from tcogui.text import display
from tcogui.text.knowledge import range_text


@dataclass(frozen=True)
class Room:
    """How much a section may show. The memo takes the most generous that fits."""

    rows: int  # of a table
    lines: int  # of a cell, or items of a short list
    prose: int  # lines of a paragraph
    name: int = 70  # letters of a name in a sentence
    unconfirmed_inputs: int = 0  # beyond the usual, where the last page has room

    def sentence(self, text: str, style: Type = BODY, fill: str = "") -> MemoBlock:
        block = paragraph(self._brief(text), self.prose, style, fill=fill)
        return replace(block, shortened=self._brief(text) != text)

    def entry(self, label: str, texts: Sequence[str], most: int) -> list[MemoBlock]:
        if not texts:
            return []
        brief = [self._brief(text) for text in texts]
        more = [f"… and {len(texts) - most} more, cut for space."] if len(texts) > most else []
        block = entry(label, [*brief[:most], *more], self.prose)
        return [replace(block, cut=block.cut or bool(more), shortened=brief != list(texts))]

    def _brief(self, text: str) -> str:
        """With long names shortened, so that it is they that give way and not the figures."""
        half = self.name // 2
        return re.sub(rf"(“[^“”]{{{half}}})[^“”]{{2,}}([^“”]{{{half}}}”)", r"\1…\2", text)


@dataclass(frozen=True)
class Unconfirmed:
    """One figure, or several whose ranges move together."""

    name: str
    value: str
    span: str
    swing: float
    could_reverse: bool


class Memo:
    def __init__(self, results: Results, risks: RiskFindings) -> None:
        self.risks = risks
        self.appendix, self.results = with_appendix(results)
        self.scenario = results.scenario
        self.short = results.short_money
        self.chosen, self.baseline = choice.chosen_option(results), results.model.baseline
        self.unconfirmed = _linked(self.scenario, unconfirmed_inputs(results))
        self.warnings = _warnings(results)
        self.what_ifs = [each for each in what_if_outcomes(results) if each.costs]
        self.cases = exported_cases(results)
        self.added = [
            (topic.heading(table), topic.note, table)
            for topic in added_to(Output.MEMO).values()
            for table in topic.tables(results)
        ]
        first = {o.id: o for o in (self.chosen, results.recommended, self.baseline) if o}
        by_cost = sorted(results.options, key=lambda o: results.number(o.totals.present_cost))
        # The order in which options keep their place when there is no room for all.
        self.options = list({**first, **{o.id: o for o in (*results.ranked(), *by_cost)}}.values())


Section = Callable[[Memo, Room], list[MemoBlock]]


def _warnings(results: Results) -> list[str]:
    # Unequal speeds have a caution and a section of their own.
    said = {each.in_words(results.scenario) for each in unequal_speeds(results.scenario)}
    found = [each for each in things_to_check(results) if each.message not in said]
    # The record's own first, so that a long list of others cannot crowd them out.
    own = [*decision_warnings(results), *approval_warnings(results.scenario)]
    return [each.in_words() for each in sorted(found, key=lambda each: each not in own)]


def _linked(scenario: Scenario, found: list[UnconfirmedInput]) -> list[Unconfirmed]:
    groups: dict[tuple[bool, str], list[UnconfirmedInput]] = {}
    for doubt in found:
        group = scenario.ranges[doubt.key].group if scenario.is_uncertain(doubt.key) else ""
        groups.setdefault((bool(group), group or doubt.key), []).append(doubt)
    return [_as_one(scenario, group) for group in groups.values()]


def _as_one(scenario: Scenario, group: list[UnconfirmedInput]) -> Unconfirmed:
    places = [place_of(scenario, doubt.key) for doubt in group]
    values = [display.input_text(scenario, doubt.key) for doubt in group]
    name = str(places[0])
    if len(group) > 1:
        alike = len({place.label for place in places}) == len(set(values)) == 1
        shared = [word for word in places[0].path if all(word in p.path for p in places)]
        name = (
            f"{' › '.join([*shared, places[0].label])}, linked in {len(group)} places"
            if alike
            else f"{name}, and {len(group) - 1} more linked to it"
        )
    first = group[0]
    uncertain = scenario.is_uncertain(first.key)
    span = range_text(scenario, first.key, with_unit=False) if uncertain else ""
    return Unconfirmed(name, values[0], span, first.swing, first.could_reverse)
