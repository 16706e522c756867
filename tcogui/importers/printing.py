"""A preview as `tcogui import` prints it."""

from typing import Any

from tcogui.importers.preview import Preview, PreviewRow, Question, State

_MOST_PRINTED, _MOST_CHOICES = 200, 12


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
