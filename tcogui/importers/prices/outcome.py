"""What was found in a file of prices, as a preview."""

from dataclasses import asdict
from functools import partial
from typing import Any

from tcogui.importers.preview import Preview, PreviewRow, State
from tcogui.importers.prices.changes import (
    NO_OPTION,
    ask_option,
    contract_values,
    importing,
    proposed,
)
from tcogui.importers.prices.findings import PriceFile, PriceRow
from tcogui.importers.prices.offers import FoundOffer, gather, price_in_words
from tcogui.text import display

_EVERY_REGION = "(all)"


def preview_of(found: PriceFile) -> Preview:
    _keep_one_region(found)
    drafts = gather(found)
    contracts = [
        {"offer": drafts[at].name, **contract_values(price)}
        for at, price, _ in proposed(found, drafts)
    ]
    fees = [asdict(fee) for entry in found.entries for fee in entry.fees]
    scenario = found.request.scenario
    option = ask_option(found, scenario) if scenario and (contracts or fees) else NO_OPTION
    rows = [_row(entry) for entry in found.entries]
    if not drafts:
        found.warn("No price of a chip could be read.")
    counts = {"offer": len(drafts), "proposed contract": len(contracts), "one-off fee": len(fees)}
    parts = [f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts.items() if n or noun == "offer"]
    if doubts := sum(row.state is State.IN_DOUBT for row in rows):
        parts.append(f"{doubts:,} row{'s' * (doubts != 1)} in doubt")
    data = {
        "offers": [_offer_data(draft) for draft in drafts],
        "contracts": contracts,
        "fees": fees,
        "currencies": sorted(found.currencies),
    }
    changes = partial(importing, found=found, drafts=drafts, option=option)
    preview = found.preview(found.format, found.layout, ", ".join(parts) + ".", data, changes, rows)
    preview.questions.sort(key=lambda question: question.answer is not None)
    return preview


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
    summary = name + "; ".join(read) or entry.text
    if entry.doubts:
        return PreviewRow(entry.place, State.IN_DOUBT, summary, " ".join(entry.doubts))
    if read or entry.used:
        return PreviewRow(entry.place, State.UNDERSTOOD, summary, entry.used)
    return PreviewRow(entry.place, State.SKIPPED, summary, entry.skipped or "It has no price.")
