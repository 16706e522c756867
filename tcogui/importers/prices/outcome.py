"""What was found in a file of prices, as a preview."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from tcogui.common.errors import InputError
from tcogui.importers.preview import Preview, PreviewRow, State
from tcogui.importers.prices.cells import ask_once_of_unknown_chips
from tcogui.importers.prices.changes import Import
from tcogui.importers.prices.deals.assembly import MOST_ALTERNATIVES, orders_of
from tcogui.importers.prices.deals.deal import (
    Deal,
    deals_data,
    headline,
    service_in_words,
    terms_in_words,
)
from tcogui.importers.prices.deals.leases import pair_leases
from tcogui.importers.prices.deals.phases import join_phases
from tcogui.importers.prices.findings import PriceFile, PriceRow
from tcogui.importers.prices.keeping import KeptAsRound
from tcogui.importers.prices.likely import doubt_unlikely_prices
from tcogui.importers.prices.offers import FoundOffer, gather, price_in_words
from tcogui.importers.prices.quotes.totals import check_deals
from tcogui.importers.prices.repeats import accept_earlier_answers, with_like_doubts_joined
from tcogui.text import display

_EVERY_REGION = "(all)"


def preview_of(found: PriceFile) -> Preview:
    _keep_one_region(found)
    ask_once_of_unknown_chips(found)
    pair_leases(found)
    doubt_unlikely_prices(found)
    join_phases(found)
    drafts = gather(found)
    orders = orders_of(found, drafts)
    check_deals(found, orders)
    return preview_with(found, drafts, orders)


def preview_with(found: PriceFile, drafts: list[FoundOffer], orders: list[list[Deal]]) -> Preview:
    deals = [deal for order in orders for deal in order]
    fees = [asdict(fee) for entry in found.entries for fee in entry.fees]
    services = list(dict.fromkeys(service for deal in deals for service in deal.services))
    data = {
        "offers": [_offer_data(draft) for draft in drafts],
        **deals_data(deals, [draft.name for draft in drafts], services),
        "fees": fees,
        "currencies": sorted(found.currencies),
    }
    whole = Import(found, drafts, orders)
    effects = whole.effects(found.request.scenario) if found.request.scenario else {}
    changes = KeptAsRound(whole.changes, found.request.path.name, deals)
    if deals and found.request.scenario:
        with suppress(InputError):
            changes(found.request.scenario)
    accept_earlier_answers(found)
    rows = with_like_doubts_joined([_row(entry) for entry in found.entries])
    if not drafts:
        found.warn("No price of a chip could be read.")
    counts = {
        "offer": len(drafts),
        "proposed contract": len(data["contracts"]),
        "proposed purchase": len(data["purchases"]),
        "one-off fee": len(fees),
    }
    parts = [f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts.items() if n or noun == "offer"]
    if doubts := sum(row.count for row in rows if row.state is State.IN_DOUBT):
        parts.append(f"{doubts:,} row{'s' * (doubts != 1)} in doubt")
    summary = ", ".join(parts) + "."
    preview = found.preview(found.format, found.layout, summary, data, changes, rows)
    preview.questions.sort(
        key=lambda question: (question.answer is not None, question.id not in whole.asked)
    )
    # The window shows the first few, and a column of memory or cores matters least.
    preview.warnings.sort(key=lambda warning: warning.endswith("” is not used."))
    return replace(preview, overview=_overview(found, drafts, deals, effects))


def _overview(
    found: PriceFile,
    drafts: list[FoundOffer],
    deals: list[Deal],
    effects: dict[Deal, list[tuple[str, str]]],
) -> list[tuple[str, list[tuple[str, str]]]]:
    return [
        (
            f"{drafts[deal.offer].short_name}: {headline(deal)}",
            [*terms_in_words(deal, found.hours_a_month), *dict.fromkeys(effects.get(deal, ()))],
        )
        for deal in deals[:MOST_ALTERNATIVES]
    ]


def _keep_one_region(found: PriceFile) -> None:
    regions = sorted(
        {price.product.region for entry in found.entries for price in entry.prices} - {""}
    )
    if found.basis != "published" or len(regions) < 2:
        return
    choices = {_EVERY_REGION: "Every region", **{region: region for region in regions}}
    chosen = found.require("region", "Which region do you want?", choices, _EVERY_REGION)
    for entry in found.entries if chosen != _EVERY_REGION else []:
        if entry.prices and entry.prices[0].product.region != chosen:
            entry.prices, entry.skipped = [], "In another region."


def _offer_data(draft: FoundOffer) -> dict[str, Any]:
    prices = {plan: price for plan, (price, _) in draft.prices.items()}
    extras = {
        "upfront": {plan: p.upfront_a_node for plan, p in prices.items() if p.upfront_a_node},
        "without_host": {plan: p.without_host for plan, p in prices.items() if p.without_host},
    }
    return {**draft.values(), **{key: value for key, value in extras.items() if value}}


def _row(entry: PriceRow) -> PreviewRow:
    read = [price_in_words(price) for price in entry.prices]
    read += [f"{fee.name}: {display.money(fee.amount, fee.currency, 2)} once" for fee in entry.fees]
    name = f"{FoundOffer(entry.prices[0].product).name}. " if entry.prices else ""
    summary = name + "; ".join(read) or entry.text[: 400 if entry.is_remark else 120]
    meaning = [*entry.meaning, *(f"{s.name}: {service_in_words(s)}" for s in entry.services)]
    if meaning and not entry.doubts:
        said = "; ".join(meaning)
        return PreviewRow(
            entry.place, State.UNDERSTOOD, *((entry.text, said) if entry.is_remark else (said,))
        )
    if entry.doubts:
        return PreviewRow(entry.place, State.IN_DOUBT, summary, " ".join(entry.doubts))
    if read or entry.used:
        return PreviewRow(entry.place, State.UNDERSTOOD, summary, entry.used)
    return PreviewRow(entry.place, State.SKIPPED, summary, entry.skipped or "It has no price.")
