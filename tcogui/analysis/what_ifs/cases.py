"""What-ifs as whole results, to show in place of the base case or to export beside it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from tcogui.analysis.what_ifs.outcomes import WhatIfOutcome, own_question, ready_made_question
from tcogui.analysis.what_ifs.ready_made import ready_made
from tcogui.common.errors import InputError
from tcogui.model.later_deals import varied
from tcogui.model.results import Results
from tcogui.scenario.editing import Changes, changing_budget
from tcogui.scenario.keys import name_of, value_at
from tcogui.scenario.schema import Scenario

BASE_CASE = "Base case"


@dataclass(frozen=True)
class Case:
    name: str
    # What it changes or, without results, why it has none.
    description: str
    results: Results | None


@dataclass(frozen=True)
class WhatIfChoice:
    name: str
    switch: str  # the key that puts it in the exports
    question: partial[WhatIfOutcome]
    ready_made_id: str = ""

    def exporting(self, scenario: Scenario, wanted: bool) -> Changes:
        if not self.ready_made_id:
            return {self.switch: wanted or None}
        chosen = scenario.budget.ready_made | {self.ready_made_id: wanted}
        return changing_budget(scenario, "ready_made", {k: on for k, on in chosen.items() if on})

    def costed(self, results: Results) -> Case:
        question = self.question()
        if question.verdict:
            return Case(self.name, f"{question.verdict}.", None)
        try:
            return Case(self.name, question.description, varied(results, question.changes))
        except InputError as error:
            return Case(self.name, f"Cannot be costed: {error.problems[0].in_words()}", None)


def what_if_choices(results: Results) -> Iterator[WhatIfChoice]:
    """None is costed yet. No two share a name, which is all that tells them apart in a flat table."""
    scenario, taken = results.scenario, {BASE_CASE}
    for ready in ready_made(results):
        taken.add(ready.name)
        question = partial(ready_made_question, scenario, ready)
        yield WhatIfChoice(ready.name, f"budget.ready_made.{ready.id}", question, ready.id)
    for key in scenario.what_ifs:
        name = name_of(scenario, "what_ifs", key)
        name = f"{name} ({key})" if name in taken else name
        taken.add(name)
        yield WhatIfChoice(name, f"what_ifs.{key}.exported", partial(own_question, scenario, key))


def exported_cases(results: Results) -> list[Case]:
    chosen = (c for c in what_if_choices(results) if value_at(results.scenario, c.switch))
    return [choice.costed(results) for choice in chosen]
