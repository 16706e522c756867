"""What each section of the memo is given: the findings, and how much room it has."""

from dataclasses import dataclass, replace

from tcogui.analysis import decision
from tcogui.analysis.unconfirmed import doubts
from tcogui.analysis.what_ifs import what_if_outcomes
from tcogui.export.memo_blocks import BODY, Block, Type, paragraph
from tcogui.export.risk_findings import RiskFindings
from tcogui.model.results import Results

_LONGEST_NAME = 70


@dataclass(frozen=True)
class Room:
    """How much a section may show. The memo takes the most generous that fits."""

    rows: int  # of a table
    lines: int  # of a cell
    prose: int  # lines of a paragraph


class Memo:
    def __init__(self, results: Results, risks: RiskFindings) -> None:
        self.risks = risks
        self.results, self.scenario = results, results.scenario
        self.money, self.short = results.money, results.short_money
        self.chosen, self.baseline = decision.chosen_option(results), results.model.baseline
        self.doubts = doubts(results)
        self.what_ifs = [each for each in what_if_outcomes(results) if each.costs]
        first = {o.id: o for o in (self.chosen, results.recommended, self.baseline) if o}
        by_cost = sorted(results.options, key=lambda o: results.number(o.totals.present_cost))
        # The order in which options keep their place when there is no room for all.
        self.options = list({**first, **{o.id: o for o in (*results.ranked(), *by_cost)}}.values())

    def sentence(self, text: str, most: int, style: Type = BODY, fill: str = "") -> Block:
        """With long names shortened, so that it is they that give way and not the figures."""
        brief, half = text, _LONGEST_NAME // 2
        for name in (option.name for option in self.options if len(option.name) > _LONGEST_NAME):
            brief = brief.replace(f"“{name}”", f"“{name[:half]}…{name[-half:]}”")
        block = paragraph(brief, most, style, fill=fill)
        return replace(block, cut=block.cut or brief != text)
