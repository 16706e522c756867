"""Where each figure of a catalog's or price book's row comes from."""

import html
from datetime import date

from tcogui.catalog.age import age_warning, date_text
from tcogui.catalog.books import Entry, PriceBook, prices_of
from tcogui.catalog.compatibility import support_of
from tcogui.catalog.tables import CONFIDENCES
from tcogui.gui.prices.book_model import chip_of, plans_of
from tcogui.gui.theme import theme
from tcogui.text import display


def sources_html(entry: Entry, today: date) -> str:
    offer, plans = entry.offer, plans_of(PriceBook("", [entry]))
    facts = [
        entry.listing.sku if entry.listing else "",
        f"{offer.node_chips} chips a node" if offer.node_chips > 1 else "",
        offer.expires and f"quote expires {date_text(offer.expires)}",
    ]
    text = _paragraph(offer.name, ", ".join(filter(None, facts)))
    if not plans:
        text += _paragraph("", "", "There is no public price. Add it, and ask for a quote.")
    for key, heading in plans.items():
        source = entry.sources[key]
        price = display.price(prices_of(offer)[key], offer.currency or "")
        owner = source.owner and f"Owner: {source.owner}"
        known = (entry.confidence(key), date_text(source.date), source.note, owner)
        warning = age_warning(source.date, today)
        text += _paragraph(f"{heading} {price}", _sentences(*known), warning, source.source)
    if chip := chip_of(entry):
        origin = chip.provenance
        words = _sentences(
            chip.status.capitalize(),
            CONFIDENCES[origin.confidence],
            date_text(origin.as_of),
            origin.note,
            origin.credit,
        )
        text += _paragraph("Specifications", words, "", origin.urls)
        for fact in support_of(chip.id).values():
            origin = fact.provenance
            words = _sentences(origin.note, date_text(origin.as_of))
            text += _paragraph(fact.sentence, words, "", origin.urls)
    return text


def _sentences(*parts: str) -> str:
    return " ".join(f"{part.rstrip('.')}." for part in parts if part)


def _paragraph(title: str, words: str, warning: str = "", source: str = "") -> str:
    title, words, warning, source = map(html.escape, (title, words, warning, source))
    cited = f'<br><span style="color:{theme().muted}">{source}</span>' if source else ""
    return (
        f'<p style="margin:0 0 5px 0"><b>{title}</b> '
        f'<b style="color:{theme().warning}">{warning}</b> {words}{cited}</p>'
    )
