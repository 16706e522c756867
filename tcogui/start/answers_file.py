"""The guided start without the window: answers in a JSON file, and what stays open as warnings."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tcogui.analysis.warnings.gather import things_to_check
from tcogui.catalog.accelerators import accelerators
from tcogui.common.disk import read_bytes
from tcogui.common.errors import InputError, Problem
from tcogui.guide.answers import Answers
from tcogui.guide.draft import Draft, assumption
from tcogui.guide.today import unanswered
from tcogui.model.results import evaluate
from tcogui.scenario.declare import layout
from tcogui.scenario.editing import about
from tcogui.scenario.files import json_in
from tcogui.scenario.keys import suggestion
from tcogui.scenario.schema import Scenario
from tcogui.start.comparison import compare
from tcogui.start.files import look_at, with_bills

_MOST_BYTES = 1_000_000
# What stands in for an answer that the window would insist on.
_STAND_INS = {"months_left": 12, "promise_months": 12, "usd_rate": 1}


def read_answers(path: Path) -> Answers:
    """A file is named by its path from the answers' folder, alone or with answers of its own."""
    try:
        data = json_in(read_bytes(path, _MOST_BYTES, "file of answers"))
        if not isinstance(data, dict):
            raise InputError('It must be keys and values, like {"chips": 64}.')
        if isinstance(data.get("files"), list):
            data["files"] = [{"path": f} if isinstance(f, str) else f for f in data["files"]]
        answers = Answers.model_validate(data)
    except ValidationError as error:
        raise InputError(map(_problem, error.errors(include_url=False)), str(path)) from None
    except InputError as error:
        raise InputError(error.problems, str(path)) from None
    files = [f.model_copy(update={"path": str(path.parent / f.path)}) for f in answers.files]
    return answers.model_copy(update={"files": tuple(files)})


def _problem(error: Any) -> Problem:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "value_error":
        return Problem(key, str(error["ctx"]["error"]))
    if error["type"] == "extra_forbidden":
        hint = suggestion(key, layout(Answers)) or " The manual's Guided start lists the keys."
        return Problem(key, f"There is no such answer.{hint}")
    return Problem(key, f"{error['msg']}. Correct it or remove it.")


def start(answers: Answers) -> tuple[Scenario, list[str]]:
    """The scenario and its warnings, the open questions first."""
    files = [look_at(file) for file in answers.files]
    unknown = _unknown_chips(answers)
    missing = [p for p in unanswered(with_bills(answers, files)[0]) if p.key in _STAND_INS]
    stand_ins = {problem.key: _STAND_INS[problem.key] for problem in missing}
    try:
        started = compare(answers.model_copy(update=stand_ins), files)
    except InputError as error:
        raise InputError([*unknown, *error.problems]) from None
    draft = Draft(started.scenario)
    _mark(draft, list(stand_ins))
    warnings = [
        *map(str, unknown),
        *(f"{p.key}: {p.message} Until then {stand_ins[p.key]} stands in." for p in missing),
        *(f"Left out. {problem.in_words()}" for problem in started.left_out),
        *(
            f"{file.path.name}: Give “{question.id}” under this file's answers. {question.text}"
            + (f" Choose from: {', '.join(question.choices)}." if question.choices else "")
            for file, question in started.questions
        ),
        *started.remarks,
        *map(str, things_to_check(evaluate(draft.scenario))),
    ]
    return draft.scenario, warnings


def _unknown_chips(answers: Answers) -> list[Problem]:
    named: dict[str, list[str | None]] = {
        "accelerator": [answers.accelerator],
        "other_chips": [other.accelerator for other in answers.other_chips],
        "alternatives": [wish.accelerator for wish in answers.alternatives],
        "speeds": list(answers.speeds),
    }
    known = accelerators()
    return [
        Problem(key, f"The catalog has no chip called {chip}.{suggestion(chip, known)}")
        for key, chips in named.items()
        for chip in chips
        if chip and chip not in known
    ]


def _mark(draft: Draft, stand_ins: list[str]) -> None:
    scenario = draft.scenario
    keys = {
        "usd_rate": ["finance.fx.USD"],
        "months_left": [f"contracts.{key}.months" for key in scenario.contracts],
        "promise_months": [f"spend_commitments.{key}.start" for key in scenario.spend_commitments],
    }
    source = assumption(
        "It was not given, and other figures follow from it. Give it and start again."
    )
    draft.change({about("sources", key): source for name in stand_ins for key in keys[name]})
