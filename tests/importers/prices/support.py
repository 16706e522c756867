from pathlib import Path

from tcogui.importers.answers import check_answers
from tcogui.importers.preview import Request, State
from tcogui.importers.reading import read_file

FAULTS, SAVED = (Path(__file__).parent / name for name in ("faults", "saved"))
PLANS = ("on_demand", "spot", "commit_1y", "commit_3y", "purchase")


def quote(source, answers=None):
    """A file or a text, which must be recognised as prices, with answers that must be accepted."""
    given = (source, None) if isinstance(source, Path) else (Path("quote.csv"), source)
    kind, preview = read_file(Request(*given, answers or {}))
    assert kind == "prices"
    check_answers(preview, answers or {})
    return preview


def rates(preview):
    return [
        (offer["accelerator"], plan, round(offer[plan], 6))
        for offer in preview.data["offers"]
        for plan in PLANS
        if plan in offer
    ]


def asked(preview):
    return [question.id for question in preview.questions if question.answer is None]


def doubts(preview):
    return [row.details for row in preview.rows if row.state is State.IN_DOUBT]


def clear(preview):
    assert (doubts(preview), asked(preview)) == ([], [])
    return preview
