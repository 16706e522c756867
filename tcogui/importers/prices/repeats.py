"""Like doubts as one, and answers to questions that need no longer be asked."""

from collections import Counter

from tcogui.importers.preview import PreviewRow, State, and_more
from tcogui.importers.prices.findings import PriceFile
from tcogui.scenario.editing import as_id

# From this many on, like questions are asked as one.
MANY = 3
_MOST_ALIKE_ROWS = 20
# Release 1727d44 asked these of columns, rows and names that are now understood, or asked of once.
_ONCE_ASKED = (
    "chip",
    "chips",
    "column",
    "conflict",
    "decimal",
    "per",
    "period",
    "plan",
    "unlikely",
)


def accept_earlier_answers(found: PriceFile) -> None:
    """Only where the id names something in the file, so that a mistyped one is still refused."""
    unasked = [key for key in found.request.answers if key not in found.questions]
    if not unasked:
        return
    texts = "_" + "_".join(f"{as_id(e.place)}_{_slug(e.text)}" for e in found.entries) + "_"
    for key in unasked:
        topic, subject, *_ = *key.split("."), "?"
        is_of_layout = found.is_rearranged and topic in ("column", "currency")
        if is_of_layout or (topic in _ONCE_ASKED and f"_{subject}_" in texts):
            found.pass_over_answer(key)


def _slug(text: str) -> str:
    return "_".join(as_id(word) for word in text.split())


def with_like_doubts_joined(rows: list[PreviewRow]) -> list[PreviewRow]:
    counts = Counter(row.reason for row in rows if row.state is State.IN_DOUBT)
    many = {reason for reason, count in counts.items() if count > _MOST_ALIKE_ROWS}
    joined = []
    for row in rows:
        if row.state is not State.IN_DOUBT or row.reason not in many:
            joined.append(row)
        elif count := counts.pop(row.reason, 0):
            joined.append(
                PreviewRow(and_more(row.place, count), row.state, row.summary, row.reason, count)
            )
    return joined
