"""All that the memo and the slides draw on, worked out once."""

import re
from datetime import date

from tcogui.analysis.decision import choice
from tcogui.analysis.simulation.result import SimulationResult, Standing
from tcogui.analysis.what_ifs.cases import exported_cases
from tcogui.analysis.what_ifs.outcomes import what_if_outcomes
from tcogui.model.appendix import with_appendix
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.report.risk.findings import find_risks
from tcogui.report.tables.comparison import in_rank_order
from tcogui.scenario.records.decision import STATUSES
from tcogui.text import display
from tcogui.text.scale import scale_for
from tcogui.version import VERSION

# A name of up to so many letters stays whole. A longer one keeps only its ends.
_LONGEST_NAME, _ENDS = 60, 32


class Findings:
    def __init__(self, results: Results, simulation: SimulationResult | None = None) -> None:
        self.risks = find_risks(results, simulation)
        self.what_ifs = [each for each in results.once(what_if_outcomes) if each.costs]
        self.cases = exported_cases(results)
        self.results = with_appendix(results)[1]
        self.scenario, self.calendar = results.scenario, results.model.calendar
        self.short = results.short_money
        self.chosen, self.baseline = choice.chosen_option(results), results.model.baseline
        # The option whose figures are given, even if none is eligible.
        self.subject = self.chosen or self.baseline
        self.options = in_rank_order(results)
        rivals = (option for option in results.ranked() if option is not self.subject)
        # The cheapest of the others.
        self.rival = next(rivals, None)
        # What its saving is measured against.
        self.yardstick = self.rival if self.subject is self.baseline else self.baseline
        self.scale = scale_for(results.model.currency, map(self.npv, self.options))
        self.title = self.scenario.title.strip() or "Decision memo"
        self.footer = f"Figures as of {display.day(date.today())}, from tcogui {VERSION}"

    def npv(self, option: OptionLines) -> float:
        return self.results.number(option.totals.present_cost)

    def paid_otherwise(self, option: OptionLines) -> list[OptionLines]:
        """The options that differ from it in cost only by a loan or a lease."""

        def gain(each: OptionLines) -> float:
            return 0 if each.financing_gain is None else self.results.number(each.financing_gain)

        in_cash = self.npv(option) + gain(option)
        return [
            other
            for other in self.options
            if gain(other) != gain(option)
            and abs(self.npv(other) + gain(other) - in_cash) <= HALF_CENT
        ]

    def foremost(self, count: int) -> list[OptionLines]:
        """In rank order, and always with the chosen option and the baseline."""
        kept = list(dict.fromkeys([self.subject, self.baseline, *self.options]))[:count]
        return [option for option in self.options if option in kept]

    @property
    def is_open(self) -> bool:
        """The outcomes favour no option clearly, and nobody has chosen one."""
        return self.risks.standing.in_doubt and not self.scenario.record.decision

    @property
    def better_on_average(self) -> OptionLines | None:
        """While the choice is open, an option that the outcomes favour over the cheapest as entered."""
        simulation = self.risks.simulation
        if not (simulation and self.is_open and self.risks.standing is Standing.OVERTURNED):
            return None
        return self.results.model.options[simulation.best_on_average or ""]

    def average(self, option: OptionLines) -> float:
        simulation = self.risks.simulation
        return simulation.options[option.id].cost.mean if simulation else self.npv(option)

    @property
    def status(self) -> str:
        record = self.scenario.record
        about = [
            STATUSES[record.status],
            record.author and f"Prepared by {shortened(record.author)}",
            record.review_date and f"Review on {display.day_text(record.review_date)}",
        ]
        return " · ".join(filter(None, about))


def shortened(name: str, most: int = _LONGEST_NAME) -> str:
    """In the middle, as long names often differ only at the end."""
    name, half = " ".join(name.split()), min(most, _ENDS) // 2 - 1
    return name if len(name) <= most else f"{name[:half]}…{name[-half:]}"


def with_short_names(sentence: str) -> str:
    """For page one and the slides, where it is names that give way and never figures."""
    return re.sub(r"“([^“”]+)”", lambda name: f"“{shortened(name[1])}”", sentence)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
