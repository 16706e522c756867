"""The memo: a first page that is enough to decide on, and an appendix with the rest."""

from dataclasses import replace

from tcogui.report.brief import budget, doubts, saving, signing
from tcogui.report.brief.appendix import appendix
from tcogui.report.brief.blocks import (
    Block,
    Kind,
    Memo,
    SideBySide,
    Text,
    bullets,
    caption,
    heading,
    paragraph,
)
from tcogui.report.brief.findings import Findings, shortened, with_short_names

_OPTIONS_CHARTED = 6
# Longer ones are in the appendix alone.
_LONGEST_REASONS = 300


def memo_of(found: Findings) -> Memo:
    first = [
        replace(block, text=with_short_names(block.text)) if isinstance(block, Text) else block
        for block in _page_one(found)
    ]
    return Memo(found.title, found.scenario.record.author, found.footer, first, appendix(found))


def _page_one(found: Findings) -> list[Block]:
    title, chart = saving.cost_chart(found, _OPTIONS_CHARTED)
    grounds, reversals = found.risks.grounds, doubts.reversals(found)
    return [
        Text(shortened(found.title, 140), Kind.TITLE),
        Text(f"Decision memo · {found.status}", Kind.NOTE),
        Text(found.risks.verdict, Kind.VERDICT),
        *paragraph(grounds.sentence),
        *signing.decision(found),
        *_reasons(found),
        *saving.headlines(found),
        heading("What to sign"),
        *signing.what_to_sign(found),
        heading("The saving, and how sure it is" if found.yardstick else "What it costs"),
        *saving.in_words(found),
        SideBySide([caption(title), chart], budget.in_brief(found)),
        *([heading("What could reverse it"), *bullets(reversals)] if reversals else []),
        heading("What is still assumed"),
        *paragraph(*doubts.basis(found)),
        *bullets(doubts.questions(found)),
        *doubts.caveats(found),
        signing.signatures(found),
    ]


def _reasons(found: Findings) -> list[Text]:
    reasons = " ".join(found.scenario.record.reasons.split())
    if len(reasons) > _LONGEST_REASONS:
        reasons = "They open the appendix."
    return paragraph(reasons, lead="Reasons:")
