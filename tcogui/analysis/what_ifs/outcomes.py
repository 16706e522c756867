"""Named what-ifs, ready-made and the user's own, each costed in full."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from tcogui.analysis.decision.deadline import committed_words
from tcogui.analysis.standing import standing_of
from tcogui.analysis.what_ifs.ready_made import ReadyMade, ready_made
from tcogui.common.errors import InputError
from tcogui.common.progress import Progress, unwatched
from tcogui.model.later_deals import varied
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.keys import name_of, place_of, value_at
from tcogui.scenario.schema import Scenario
from tcogui.text import display

AS_IT_STANDS = "As it stands"


class WhatIfState(Enum):
    COSTED = auto()
    DOES_NOT_APPLY = auto()
    CANNOT_BE_COSTED = auto()


@dataclass(frozen=True)
class WhatIfOutcome:
    name: str
    description: str
    # Where the scenario keeps it. A ready-made one has none.
    key: str = ""
    changes: dict[str, float] = field(default_factory=dict)
    # Present costs by option id. Empty if it does not apply or cannot be worked out.
    costs: dict[str, float] = field(default_factory=dict)
    # By option id too: new contracts and purchases, and the idle cost of all that is held.
    committed: dict[str, float] = field(default_factory=dict)
    committed_first: dict[str, float] = field(default_factory=dict)
    unused: dict[str, float] = field(default_factory=dict)
    owed_on_signed: float = 0
    not_eligible: frozenset[str] = frozenset()
    winner: str | None = None
    lead: float | None = None
    winner_changes: bool = False
    # "Same winner", "Winner changes", or why there are no costs.
    verdict: str = ""

    @property
    def state(self) -> WhatIfState:
        if self.costs:
            return WhatIfState.COSTED
        return WhatIfState.CANNOT_BE_COSTED if self.changes else WhatIfState.DOES_NOT_APPLY


def what_if_outcomes(results: Results, *, progress: Progress = unwatched) -> list[WhatIfOutcome]:
    """The ready-made what-ifs, then the scenario's own."""
    questions, outcomes = list(_questions(results)), []
    for done, question in enumerate(questions):
        progress(done / len(questions))
        outcomes.append(question if question.verdict else _costed(results, question))
    return outcomes


def as_it_stands(results: Results) -> WhatIfOutcome:
    """The row that the what-ifs are read against."""
    description = "The scenario with its inputs as they are."
    return _with_figures(WhatIfOutcome(AS_IT_STANDS, description), results)


def lock_in_words(results: Results, outcome: WhatIfOutcome) -> list[str]:
    """How much each option is locked into, the recommended one first. Empty if none is."""
    short, said = results.short_money, []
    for option in sorted(results.options, key=lambda option: option is not results.recommended):
        committed, unused = outcome.committed.get(option.id, 0), outcome.unused.get(option.id, 0)
        if max(committed, unused, outcome.owed_on_signed) >= HALF_CENT:
            owed = outcome.owed_on_signed
            signed = f", on top of {short(owed)} already signed" if owed >= HALF_CENT else ""
            now = short(results.number(option.lock_in.unused))
            before = "" if now == short(unused) else f" ({now} as it stands)"
            amount = committed_words(results, outcome.committed_first[option.id], committed)
            said.append(
                f"“{option.name}” commits {amount}{signed}. Unused within the horizon: "
                f"{short(unused)}{before}."
            )
    return said


def changes_in_words(scenario: Scenario, changes: dict[str, float]) -> list[str]:
    return [
        f"{place_of(scenario, key)}: {display.input_text(scenario, key, value)} instead of "
        f"{display.input_text(scenario, key)}"
        for key, value in changes.items()
    ]


def what_ifs_sentence(results: Results, outcomes: list[WhatIfOutcome]) -> str:
    costed = [outcome for outcome in outcomes if outcome.costs]
    reversing = [f"“{outcome.name}”" for outcome in costed if outcome.winner_changes]
    best = results.recommended
    if not costed:
        return "No what-if applies to this scenario. Add one of your own."
    if not reversing:
        if len(results.options) == 1 and best:
            return "There is only one option, so a what-if changes only its cost."
        who = f"“{best.name}” stays the winner" if best else "No option is eligible"
        return f"{who} in every what-if that applies."
    more = f" and {len(reversing) - 3} more" if len(reversing) > 3 else ""
    return (
        f"The winner changes in {len(reversing)} of {len(costed)} what-ifs: "
        f"{', '.join(reversing[:3])}{more}."
    )


def _questions(results: Results) -> Iterator[WhatIfOutcome]:
    scenario = results.scenario
    yield from (ready_made_question(scenario, ready) for ready in ready_made(results))
    yield from (own_question(scenario, what_if_id) for what_if_id in scenario.what_ifs)


def ready_made_question(scenario: Scenario, ready: ReadyMade) -> WhatIfOutcome:
    changes = ready.changes(scenario)
    verdict = "" if changes else f"Does not apply: {ready.otherwise}"
    return WhatIfOutcome(ready.name, ready.description, changes=changes, verdict=verdict)


def own_question(scenario: Scenario, what_if_id: str) -> WhatIfOutcome:
    what_if = scenario.what_ifs[what_if_id]
    there = {k: v for k, v in what_if.values.items() if value_at(scenario, k) is not None}
    changes = {k: v for k, v in there.items() if v != value_at(scenario, k)}
    sentences = changes_in_words(scenario, changes)
    if gone := len(what_if.values) - len(there):
        inputs = "One input that is" if gone == 1 else f"{gone} inputs that are"
        sentences.append(f"{inputs} no longer there {'is' if gone == 1 else 'are'} left out")
    why = "its inputs are gone" if gone and not there else "it changes nothing"
    return WhatIfOutcome(
        name_of(scenario, "what_ifs", what_if_id),
        ".\n".join(sentences or ["The scenario has these values already"]) + ".",
        f"what_ifs.{what_if_id}",
        changes,
        verdict="" if changes else f"Does not apply: {why}",
    )


def _costed(results: Results, question: WhatIfOutcome) -> WhatIfOutcome:
    try:
        costed = _with_figures(question, varied(results, question.changes))
    except InputError as error:
        return replace(question, verdict=f"Cannot be costed: {error.problems[0].in_words()}")
    changed = costed.winner != (results.recommended.id if results.recommended else None)
    verdict = "Winner changes" if changed else "Same winner"
    if costed.winner is None:
        verdict = "No option is eligible"
    return replace(costed, winner_changes=changed, verdict=verdict)


def _with_figures(question: WhatIfOutcome, results: Results) -> WhatIfOutcome:
    return replace(
        question,
        **vars(standing_of(results)),
        committed={o.id: results.number(o.lock_in.committed) for o in results.options},
        committed_first={o.id: results.number(o.lock_in.committed_first) for o in results.options},
        unused={o.id: results.number(o.lock_in.unused) for o in results.options},
        owed_on_signed=results.number(results.model.baseline.lock_in.owed_on_signed),
    )
