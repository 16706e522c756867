"""The answers that a script gives. Each is taken, passed over aloud or refused.

Those to a question of release 1727d44 are never refused. That release took some files for another
kind, so a file may come with any kind's answers.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from tcogui.common.errors import InputError
from tcogui.importers.findings import not_needed
from tcogui.importers.preview import Preview, Request
from tcogui.importers.prices.columns import ROLES
from tcogui.importers.reading import read_file
from tcogui.scenario.keys import suggestion

# What that release asked of a file as a whole.
_OF_ANY_FILE = re.compile(
    "absent|accelerator|basis|chips|column|cost|currency|date_order|dates|days|decimal_mark|"
    "discounts|from|host|hosts|index_column|metric|model|month|provider|region|run|scale|sheet|"
    "system|to"
)
# What it asked of something in a file. For a file of the same kind, the reader looks for that
# thing, so that a mistyped id is still refused.
_OF_A_PART = {
    "bill": re.compile("(block|machine|unit):.+"),
    "prices": re.compile(
        "(chips?|column|conflict|currency|decimal|discount|per|period|plan|quantity|scale|share|"
        r"term|unlikely|upfront)\..+"
    ),
}


def read_as_answered(request: Request, kind: str | None) -> tuple[str, Preview]:
    """As `read_file`, but an answer that was not taken must not pass for one that was."""
    kind, preview = read_file(request, kind)
    preview = _with_earlier_answers(kind, preview, request.answers)
    check_answers(preview, request.answers)
    return kind, preview


def check_answers(preview: Preview, answers: Mapping[str, str]) -> None:
    asked = {question.id: question for question in preview.questions}
    for question_id, answer in answers.items():
        if question_id not in asked:
            hint = suggestion(question_id, asked) or " Leave it out."
            raise InputError(f"There is no question {question_id}.{hint}", "--answer")
        if asked[question_id].choices and answer not in asked[question_id].choices:
            allowed = ", ".join(asked[question_id].choices)
            raise InputError(
                f"{question_id} is “{answer}”, but must be one of: {allowed}.", "--answer"
            )


def _with_earlier_answers(kind: str, preview: Preview, answers: Mapping[str, str]) -> Preview:
    questions, warnings = {q.id: q for q in preview.questions}, [*preview.warnings]
    others = [form for other, form in _OF_A_PART.items() if other != kind]
    for key, answer in answers.items():
        if asked := questions.get(key):
            # Bills and logs ask what a column holds too, but with other choices.
            is_of_prices = kind != "prices" and key.startswith("column.") and answer in ROLES
            if is_of_prices and answer not in asked.choices:
                choices = {**asked.choices, answer: "As it is read"}
                questions[key] = replace(asked, choices=choices)
                warnings.append(f"The answer “{key}={answer}” is for a quote, and changes nothing.")
        elif any(form.fullmatch(key) for form in (_OF_ANY_FILE, *others)):
            questions[key], warning = not_needed(key, answers)
            warnings.append(warning)
    return replace(preview, questions=list(questions.values()), warnings=warnings)
