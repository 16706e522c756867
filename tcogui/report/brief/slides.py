"""The slides for the meeting: the decision, the options, the budget, the risks and any rounds."""

from dataclasses import replace

from tcogui.report.brief import budget, doubts, options, saving, signing
from tcogui.report.brief.blocks import (
    Deck,
    Grid,
    Kind,
    Slide,
    SlideBlock,
    Text,
    bullets,
    caption,
    note,
    paragraph,
)
from tcogui.report.brief.findings import Findings, shortened, with_short_names
from tcogui.report.brief.grids import grid
from tcogui.report.tables.rounds import rounds_note, standing
from tcogui.report.tables.table import Table
from tcogui.scenario.records.decision import STATUSES

_MOST_OPTIONS, _MOST_OFFERS = 6, 10


def slides_of(found: Findings) -> Deck:
    slides = [_decision(found), _options(found), _budget(found), _risks(found), *_rounds(found)]
    footer = f"{shortened(found.title)} · {STATUSES[found.scenario.record.status]} · {found.footer}"
    return Deck(found.title, found.scenario.record.author, footer, [_short(s) for s in slides])


def _short(slide: Slide) -> Slide:
    """With long names shortened. The memo's appendix has them whole."""

    def short(block: SlideBlock) -> SlideBlock:
        if isinstance(block, Text):
            return replace(block, text=with_short_names(block.text))
        return block

    top, left, right = (
        [short(block) for block in blocks] for blocks in (slide.top, slide.left, slide.right)
    )
    return Slide(with_short_names(slide.title), top, left, right, slide.left_share)


def _with_short_names(grids: list[Grid]) -> list[Grid]:
    return [
        replace(each, rows=[[replace(c, text=shortened(c.text)) for c in row] for row in each.rows])
        for each in grids
    ]


def _decision(found: Findings) -> Slide:
    title = "No option is eligible yet"
    if better := found.better_on_average:
        title = f"“{better.name}” is best on average, but not the cheapest as entered"
    elif found.is_open:
        title = f"“{found.subject.name}” leads, but is no clear winner yet"
    elif found.chosen:
        kind = "Decision" if found.scenario.record.decision else "Recommendation"
        estimate = ", as a first estimate" * found.risks.grounds.first_estimate
        title = f"{kind}{estimate}: “{found.chosen.name}”"
    name, chart = saving.cost_chart(found, _MOST_OPTIONS)
    return Slide(
        title,
        [
            Text(found.risks.verdict, Kind.VERDICT),
            *paragraph(found.risks.grounds.sentence),
            *signing.decision(found),
            *saving.headlines(found),
        ],
        signing.what_to_sign(found),
        [caption(name), chart],
        left_share=0.58,
    )


def _options(found: Findings) -> Slide:
    shown = found.foremost(_MOST_OPTIONS)
    names = {"present_cost": "NPV of cost", "saving": "NPV saving", "committed": "Committed"}
    more = f"The memo has all {len(found.options)} options." * (len(shown) < len(found.options))
    bridge = saving.bridge_chart(found)
    return Slide(
        saving.against_the_nearest(found),
        left=[
            *_with_short_names(grid(options.costs(found, shown, names))),
            *note(more),
            *saving.in_words(found),
        ],
        right=[caption(bridge[0]), bridge[1]] if bridge else [],
        left_share=0.54,
    )


def _budget(found: Findings) -> Slide:
    name, chart = budget.cash_chart(found)
    table = [caption(f"“{found.subject.name}” by fiscal year"), *budget.for_a_slide(found)]
    return Slide(budget.in_words(found), left=table, right=[caption(name), chart], left_share=0.62)


def _risks(found: Findings) -> Slide:
    reversals = doubts.reversals(found)
    return Slide(
        "What could reverse it, and what is still assumed"
        if reversals
        else "What is still assumed",
        [
            *bullets(reversals),
            *doubts.question_table(found),
            *doubts.caveats(found),
            *note(*doubts.basis(found)),
        ],
    )


def _rounds(found: Findings) -> list[Slide]:
    table = standing(found.results) if found.scenario.sourcing.rounds else Table()
    if not table.rows:
        return []
    shown = table.with_rows(range(min(len(table.rows), _MOST_OFFERS)))
    more = f"The memo has all {len(table.rows)} offers." * (len(table.rows) > _MOST_OFFERS)
    blocks: list[SlideBlock] = [
        *paragraph(table.note),
        *_with_short_names(grid(shown, exact=True)),
        *note(rounds_note(found.results), more),
    ]
    return [Slide("Where each supplier stands", blocks)]
