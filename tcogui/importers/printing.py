"""A preview as `tcogui import` prints it."""

from collections.abc import Mapping
from typing import Any

from tcogui.common.errors import InputError
from tcogui.importers.earlier_answers import with_earlier_answers
from tcogui.importers.preview import Preview, PreviewRow, Question, Request, State
from tcogui.importers.reading import read_file
from tcogui.scenario.keys import suggestion

_MOST_PRINTED, _MOST_CHOICES = 200, 12


def read_as_answered(request: Request, kind: str | None) -> tuple[str, Preview]:
    """As `read_file`, but an answer that was not taken must not pass for one that was."""
    kind, preview = read_file(request, kind)
    preview = with_earlier_answers(kind, preview, request.answers)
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


def preview_data(kind: str, preview: Preview) -> dict[str, Any]:
    left_out = [row for row in preview.rows if row.state is not State.UNDERSTOOD]
    doubts = [_in_words(row) for row in left_out if row.state is State.IN_DOUBT]
    return {
        "kind": kind,
        "format": preview.format,
        **preview.data,
        "skipped": [
            {
                "place": r.place,
                "rows": r.count,
                "in_doubt": r.state is State.IN_DOUBT,
                "reason": r.details,
            }
            for r in left_out
        ],
        "warnings": [*preview.warnings, *doubts[:_MOST_PRINTED]],
        "questions": [
            {"id": q.id, "text": q.text, "choices": list(q.choices), "answer": q.answer}
            for q in preview.questions
        ],
    }


def preview_text(preview: Preview) -> str:
    parts = [f"{preview.format}. {preview.summary}"]
    for heading, lines in preview.overview:
        said = (f"{name}: {text}".replace("\n", "; ") for name, text in lines)
        parts.append("\n  ".join([heading, *said]))
    for state in State:
        rows = [row for row in preview.rows if row.state is state]
        if rows:
            listed = [f"{state.capitalize()} ({sum(row.count for row in rows):,}):"]
            listed += [f"  {_in_words(row)}" for row in rows[:_MOST_PRINTED]]
            if len(rows) > _MOST_PRINTED:
                listed.append(f"  …and {len(rows) - _MOST_PRINTED:,} more.")
            parts.append("\n".join(listed))
    parts += [f"Check: {warning}" for warning in preview.warnings]
    parts += [_asking(question) for question in preview.questions if question.answer is None]
    return "\n\n".join(parts)


def _in_words(row: PreviewRow) -> str:
    return f"{row.place}: {row.details}"


def _asking(question: Question) -> str:
    choices = list(question.choices)
    if len(choices) > _MOST_CHOICES:
        choices[_MOST_CHOICES:] = ["…"]
    values = " | ".join(choices) or "VALUE"
    return f'To settle: {question.text}\n  --answer "{question.id}={values}"'
