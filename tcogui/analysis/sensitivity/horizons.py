"""The winner at each horizon. The horizon shapes the graph, so each is built afresh."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from tcogui.analysis.cores import Team
from tcogui.analysis.standing import Standing, standing_of
from tcogui.common.errors import InputError
from tcogui.common.progress import Progress, part_of, unwatched
from tcogui.model.results import Results, evaluate
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import name_of
from tcogui.scenario.records.finance import MOST_MONTHS
from tcogui.scenario.schema import Scenario

_USUAL = (6, 12, 18, 24, 30, 36, 42, 48, 54, 60)
_MOST_CLAUSES = 4


@dataclass(frozen=True)
class Horizons:
    # By months, ascending. Wherever the winner differs, the two neighbours are a month apart.
    standings: dict[int, Standing]
    # Those worth a row: the usual ones, today's, and the first of each new winner.
    listed: list[int]

    @property
    def winners(self) -> list[tuple[int, str | None]]:
        """Each winner in turn, with the first horizon at which it wins."""
        winners = [(months, standing.winner) for months, standing in self.standings.items()]
        return winners[:1] + [new for old, new in pairwise(winners) if new[1] != old[1]]


def winner_by_horizon(results: Results, *, progress: Progress = unwatched) -> Horizons:
    """Tries every half year to five years and every year beyond, then finds each change's month."""
    today = results.model.calendar.horizon
    usual = sorted({*_USUAL, *range(72, min(today + 24, MOST_MONTHS) + 1, 12), today})
    found, tried = {today: standing_of(results)}, {today}
    waiting = [months for months in usual if months != today]
    team, done = Team(partial(_standing_over, results.scenario)), 0.0
    while waiting:
        tried.update(waiting)
        before, done = done, len(tried) / (len(tried) + 3)
        standings = zip(waiting, team.map(waiting, part_of(progress, before, done)), strict=True)
        found |= {months: standing for months, standing in standings if standing}
        gaps = [(a, b) for a, b in pairwise(sorted(found)) if found[a].winner != found[b].winner]
        waiting = [(a + b) // 2 for a, b in gaps if (a + b) // 2 not in tried]
    found = dict(sorted(found.items()))
    firsts = [months for months, _ in Horizons(found, []).winners]
    return Horizons(found, sorted({*usual, *firsts} & set(found)))


def _standing_over(scenario: Scenario, months: int) -> Standing | None:
    try:
        return standing_of(evaluate(with_values(scenario, {"finance.horizon_months": months})))
    except InputError:
        return None  # Enormous growth can overflow over a longer horizon.


def months_text(months: int) -> str:
    return "1 month" if months == 1 else f"{months} months"


def horizons_sentence(scenario: Scenario, horizons: Horizons) -> str:
    def who(winner: str | None) -> str:
        return f"“{name_of(scenario, 'options', winner)}”" if winner else "no option"

    (first, winner), *later = horizons.winners
    if not later:
        last = max(horizons.standings)
        text = f"{who(winner)} wins at every horizon tried, from {first} to {last} months."
    else:
        clauses = [f"{who(winner)} wins up to {months_text(later[0][0] - 1)}"]
        clauses += [f"{who(new)} from {months} months" for months, new in later]
        more = ", and it changes again later" if len(clauses) > _MOST_CLAUSES else ""
        text = f"{'; '.join(clauses[:_MOST_CLAUSES])}{more}."
    return text[0].upper() + text[1:]
