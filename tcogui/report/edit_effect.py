"""What an edit would do to the answer, before it is made."""

from tcogui.common.errors import InputError
from tcogui.model.results import Results, evaluate
from tcogui.model.sheet import HALF_CENT
from tcogui.report.recommendation import recommendation
from tcogui.scenario.editing import Changes, with_values
from tcogui.scenario.schema import Scenario

_MOST_OPTIONS = 4


def effect_of(scenario: Scenario, before: Results | None, changes: Changes) -> list[str]:
    """A sentence a line. `before` is None while the scenario has no results."""
    now = f"Now: {recommendation(before) if before else 'There is no answer yet.'}"
    try:
        after = evaluate(with_values(scenario, changes), before)
    except InputError as error:
        return [now, f"After: There is no answer. {error.problems[0].in_words()}"]
    lines = [now, f"After: {recommendation(after)}"]
    if before is None:
        return lines
    moves = []
    for old, new in zip(before.options, after.options, strict=True):
        change = after.number(new.totals.present_cost) - before.number(old.totals.present_cost)
        if abs(change) > HALF_CENT:
            amount = after.money(abs(change))
            moves.append(f"“{new.name}” {'rises' if change > 0 else 'falls'} by {amount}")
    if len(moves) > _MOST_OPTIONS:
        moves[_MOST_OPTIONS:] = [f"{len(moves) - _MOST_OPTIONS} more change"]
    return [*lines, f"NPV of cost: {'; '.join(moves)}." if moves else "No option's cost changes."]
