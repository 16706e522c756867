"""The break-even value of one input: where an option's present cost equals the baseline's."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from tcogui.analysis.sensitivity.scan import Gap, Numbers, ScanSteps, Span, Spans, rounded, scan
from tcogui.analysis.sensitivity.words import figure, subject, today_in_words
from tcogui.analysis.variations import Variations
from tcogui.common.errors import InputError
from tcogui.model.later_deals import varied
from tcogui.model.results import Results, evaluate
from tcogui.scenario.declare import Number
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import input_at, problem_at, suggestion, value_at
from tcogui.scenario.overrides import with_overrides
from tcogui.text import display

TIE = 1.0  # in the reporting currency
_EXACT = 1e-6
# Above this, floats are too coarse to tell a tie from rounding.
_LARGEST_COST = 1e14
_EFFORT = ScanSteps(steps=200, closer=24, precision=1e-14)


@dataclass(frozen=True)
class Jump:
    """Neighbouring values between which the costs change places without meeting."""

    before: float  # the one nearer to today's value
    after: float
    saving_before: float
    saving_after: float


@dataclass(frozen=True)
class Breakeven:
    value: float | None
    jump: Jump | None  # the nearest, unless the tie is nearer
    several: bool
    eligible: bool | None  # whether both options are, at `value`
    sentence: str


def breakeven(results: Results, key: str, option_id: str) -> Breakeven:
    """The tie nearest to the input's value, among the values that the scenario may have."""
    _check_option(results, option_id)
    results = _with_a_value(results, key)
    span = Spans(results.scenario).allowed(key)
    saving = _saving(results, key, option_id)
    values, savings = scan(saving, span, [-TIE, -_EXACT, _EXACT, TIE], _EFFORT)
    ties = sorted(_ties(values, savings, span.today), key=lambda tie: abs(tie - span.today))
    jumps = sorted(_jumps(values, savings, span), key=lambda jump: abs(jump.after - span.today))
    confirmed = (_confirmed(results, key, option_id, span, tie) for tie in ties)
    value, eligible = next(filter(None, confirmed), (None, None))
    jump = jumps[0] if jumps else None
    if jump and value is not None and abs(value - span.today) <= abs(jump.after - span.today):
        jump = None
    several = len(ties) + len(jumps) > 1
    words = _in_words(results, key, option_id, value, jump)
    if several:
        words.append("The costs meet or change places more than once.")
    if eligible is False:
        words.append("At the tie, one of the two fails a condition or runs short of chips.")
    return Breakeven(value, jump, several, eligible, " ".join(words))


def _check_option(results: Results, option_id: str) -> None:
    others = [option.id for option in results.options if option is not results.model.baseline]
    if option_id in others:
        return
    what = "is the baseline itself" if option_id in results.model.options else "is not an option"
    advice = f" Name one of: {', '.join(others)}." if others else " Add one to compare with it."
    raise InputError(f"“{option_id}” {what}.{suggestion(option_id, others) or advice}", "--option")


def _with_a_value(results: Results, key: str) -> Results:
    """An input that is left out but stands for a number is searched from that number."""
    scenario, number = results.scenario, input_at(key)
    if not isinstance(number, Number):
        raise InputError([problem_at(scenario, key, "This is not a number. Name one that is.")])
    if (value := value_at(scenario, key)) is not None:
        # A rare input is live only once it is stated.
        return evaluate(with_values(scenario, {key: value}), results) if number.rare else results
    horizon = results.model.calendar.horizon
    start = None if number.when_absent is None else min(number.when_absent, horizon)
    try:
        # Even with nothing to set, this names an id that was mistyped.
        scenario, _ = with_overrides(scenario, [f"{key}={'' if start is None else start}"])
    except InputError as error:
        raise InputError(error.problems) from None
    if start is None:
        raise InputError([problem_at(scenario, key, "It is empty. Give it a value with --set.")])
    return evaluate(scenario)


def _present_saving(results: Results, option_id: str) -> float:
    saving = results.model.options[option_id].saving
    assert saving is not None
    return results.number(saving.present)


def _saving(results: Results, key: str, option_id: str) -> Gap:
    variations = Variations(results, [results.model.baseline.id, option_id])

    def at_once(values: Numbers) -> Numbers:
        costs, _ = variations.outcomes({key: values})
        costs[~(np.abs(costs) < _LARGEST_COST)] = np.nan
        return np.subtract(*costs)  # type: ignore[no-any-return]

    def rebuilt(values: Numbers) -> Numbers:
        each = (evaluate(with_values(results.scenario, {key: value})) for value in values)
        return np.array([_present_saving(changed, option_id) for changed in each])

    number = input_at(key)
    return rebuilt if isinstance(number, Number) and number.fixed else at_once


def _ties(values: Numbers, savings: Numbers, today: float) -> Iterator[float]:
    """One for each stretch within a dollar: where it is exact if anywhere, else its near end."""
    tied = np.flatnonzero(np.abs(savings) <= TIE)
    for run in np.split(tied, np.flatnonzero(np.diff(tied) > 1) + 1) if tied.size else ():
        sizes = np.abs(savings[run])
        crosses = savings[run].min() <= _EXACT and savings[run].max() >= -_EXACT
        best = values[run[sizes <= max(sizes.min(), _EXACT)] if crosses else run]
        yield float(best[np.abs(best - today).argmin()])


def _jumps(values: Numbers, savings: Numbers, span: Span) -> Iterator[Jump]:
    apart = np.abs(savings) > TIE
    for at in np.flatnonzero((savings[:-1] * savings[1:] < 0) & apart[:-1] & apart[1:]):
        near, far = (at, at + 1) if values[at] >= span.today else (at + 1, at)
        kind = int if span.whole else float
        yield Jump(kind(values[near]), kind(values[far]), savings[near], savings[far])


def _confirmed(
    results: Results, key: str, option_id: str, span: Span, tie: float
) -> tuple[float, bool] | None:
    """The tie without needless digits, once it has passed the checks and the whole model."""
    outward = 1 if tie > span.today else -1
    tidied = [rounded(tie, digits, outward) for digits in (8, 10, 12)]
    options = (results.model.baseline.id, option_id)
    found = []
    for value in [int(tie)] if span.whole else [tie] if tie == span.today else [*tidied, tie]:
        try:
            after = varied(results, {key: value})
        except InputError:
            continue
        if (miss := abs(_present_saving(after, option_id))) <= TIE:
            eligible = all(after.is_eligible(after.model.options[o]) for o in options)
            found.append((round(miss, 2), value, eligible))
    return min(found, key=lambda each: each[0])[1:] if found else None


def _in_words(
    results: Results, key: str, option_id: str, value: float | None, jump: Jump | None
) -> list[str]:
    scenario, what = results.scenario, subject(results.scenario, key)
    option, baseline = (
        f"“{o.name}”" for o in (results.model.options[option_id], results.model.baseline)
    )

    def shown(number: float) -> str:
        return figure(scenario, key, float(f"{number:.5g}") if number % 1 else number)

    def compared(saving: float) -> str:
        amount = display.money(abs(saving), results.model.currency)
        return f"{amount} {'less' if saving > 0 else 'more'}"

    if value is not None:
        words = [
            f"{option} costs the same as {baseline} when {what} is {shown(value)} "
            f"(now {today_in_words(scenario, key)})."
        ]
    else:
        words = [f"No allowed value of {what} makes {option} cost the same as {baseline}."]
    if jump:
        words.append(
            f"At {shown(jump.after)}, {option} jumps from costing {compared(jump.saving_before)} "
            f"to {compared(jump.saving_after)}, without a tie."
        )
    elif value is None:
        words.append(f"Today it costs {compared(_present_saving(results, option_id))}.")
    return words


def breakeven_data(found: Breakeven) -> dict[str, Any]:
    """As `tcogui breakeven --json` prints it."""
    data = asdict(found)
    return {field: data[field] for field in ("value", "eligible", "jump", "several")}
