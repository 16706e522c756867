"""Rounds of offers: where each supplier stands, what changed in the answer, and every reply."""

import math
from collections.abc import Iterator
from dataclasses import replace

from tcogui.analysis.sensitivity.scan import rounded
from tcogui.analysis.sensitivity.walk_away import WalkAwayPrice, walk_away_prices
from tcogui.analysis.sourcing.rounds import (
    ROUNDS,
    Movement,
    Negotiation,
    earlier_bids,
    movement,
    negotiations,
    price_key,
    recorded_prices,
)
from tcogui.common.progress import Progress, unwatched
from tcogui.formula import Style, Unit
from tcogui.model.results import Results
from tcogui.report.tables.table import (
    Cell,
    Heading,
    Table,
    listed,
    money_unit,
    number,
    place_of_option,
    words,
)
from tcogui.scenario.keys import name_of
from tcogui.scenario.records.offer import supplier_key
from tcogui.scenario.records.sourcing import Bid
from tcogui.scenario.twin_quotes import is_quoted
from tcogui.text import display

_PRICES = (
    "Prices are for a chip-hour, or a bought chip. A lease's is all that is paid for a chip, with "
    "interest and any buyout. Above its walk-away price, another supplier's option costs less."
)
ROUNDS_NOTE = (
    f"{_PRICES} Saving won is the first offer less the latest, for the latest volume over the "
    "whole term: not discounted, and before credits."
)
_LIST = "The quote's own list price or, if it gives none, the price on demand."
_STANDING = (
    Heading("Option", id="option"),
    Heading("List price", _LIST, id="list", brief="List\nprice"),
    Heading("First offer", id="first", brief="First\noffer"),
    Heading("Latest offer", bold=True, id="latest", brief="Latest\noffer"),
    Heading("Walk-away price", id="walk_away", brief="Walk-away\nprice"),
    Heading("Saving won", bold=True, id="saving", brief="Saving\nwon"),
    Heading(
        "NPV change since the last round", "Negative is cheaper.", id="change", brief="NPV\nchange"
    ),
)
_REPLIES = (
    Heading("Recorded on", id="date"),
    Heading("Supplier", id="supplier"),
    Heading("Option", id="option"),
    Heading("Price", id="price"),
    Heading("Total contract value", id="value", brief="Total value"),
    Heading("Terms", id="terms"),
)
_MOST_NAMED = 3


def round_tables(results: Results) -> Iterator[Table]:
    if results.scenario.sourcing.rounds:
        yield replace(standing(results), id="suppliers", title="Where each supplier stands")
        yield replace(replies(results), id="replies", title="Every offer")


def rounds_note(results: Results) -> str:
    """For paper, which leaves out a column of nothing."""
    if any(each.saving for each in negotiations(results)):
        return ROUNDS_NOTE
    return f"{_PRICES} No saving has been won on the first offers yet."


def _is_lease(bid: Bid) -> bool:
    return bid.bought and bid.months is not None


def _offered(bid: Bid) -> float | None:
    """The purchase price behind a lease is not what is paid, and hides a change of interest."""
    if not _is_lease(bid):
        return bid.price
    return bid.value / bid.volume if bid.value and bid.volume else None


def _price(bid: Bid, price: float | None) -> Cell:
    unit = Unit(Style.MONEY if bid.bought else Style.PRICE, currency=bid.currency)
    if price is None:
        return Cell(unit=unit, tone="muted")
    text = (display.money if bid.bought else display.price)(price, bid.currency)
    return Cell(text, value=price, unit=unit)


def standing(results: Results, progress: Progress = unwatched) -> Table:
    """A row for each deal that a supplier has priced, the cheapest option's supplier first."""
    found, moved = negotiations(results), movement(results)
    limits = walk_away_prices(results, progress=progress) if found else []
    by_supplier = {supplier_key(each.supplier): each for each in limits}
    npv = {option.id: results.number(option.totals.present_cost) for option in results.options}
    found.sort(key=lambda each: npv[each.option])
    order = [supplier_key(each.latest.supplier) for each in found]
    rows = []
    for each in sorted(found, key=lambda each: order.index(supplier_key(each.latest.supplier))):
        first, latest = each.first, each.latest
        change = number(results, moved.change(each.option) if moved else None, money_unit(results))
        cells = [
            words(results.model.options[each.option].name),
            _price(latest, None if _is_lease(latest) else each.list_price),
            replace(_price(first, _offered(first)), help=terms_text(first)),
            replace(_price(latest, _offered(latest)), help=terms_text(latest)),
            _walk_away(results, latest, by_supplier.get(supplier_key(latest.supplier))),
            number(results, each.saving, money_unit(results)),
            replace(change, signed=True, text="+" * ((change.value or 0) > 0) + change.text),
        ]
        place = place_of_option(results, each.option)
        rows.append((Heading(latest.supplier, place=place), cells))
    table = listed(_STANDING, rows, "Supplier")
    if moved is None:
        table = table.pick(*(column.id for column in _STANDING[:-1]))
    return replace(table, note=" ".join([what_changed(results), *_other_terms(found)]).strip())


def _walk_away(results: Results, bid: Bid, limit: WalkAwayPrice | None) -> Cell:
    if limit is None:
        return _price(bid, None)
    if limit.factor is None or not limit.quotes_only:
        return Cell("none", tone="muted", help=limit.sentence)
    key = price_key(results.scenario, bid.deal)
    is_moved = is_quoted(results.scenario, key) or key in recorded_prices(results.scenario)
    # It was sought for the supplier's best option alone.
    known = is_moved and limit.option == bid.option
    offered = _offered(bid)
    price = _rounded_down(offered * limit.factor) if known and offered else None
    return replace(_price(bid, price), help=limit.sentence)


def _rounded_down(price: float) -> float:
    """To three digits, as the sentence about it is. A lower price is the safe side."""
    return rounded(round(price, 8), 3, -1)


def _other_terms(found: list[Negotiation]) -> Iterator[str]:
    for each in found:
        first, latest = each.first, each.latest
        if each.saving and (first.months, first.chips) != (latest.months, latest.chips):
            yield (
                f"{latest.supplier} first offered {_size(first)}, and now {_size(latest)}, "
                "so the saving won is not like for like."
            )


def what_changed(results: Results) -> str:
    """The latest offers, and what they did to the answer."""
    if (moved := movement(results)) is None:
        return ""
    # Servers to buy or to lease have one price.
    said = [*dict.fromkeys(_offer_change(results, moved, b) for b in moved.bids[:_MOST_NAMED])]
    if (more := len(moved.bids) - _MOST_NAMED) > 0:
        said.append(f"{more} more offer{'s' * (more > 1)} changed.")
    said.append(_recommendation_change(results, moved))
    if moved.other_inputs_changed:
        said.append("Other inputs have changed too, and are in these figures.")
    if not moved.is_recorded:
        said.append("These prices are not yet recorded as a round.")
    return " ".join(said)


def _offer_change(results: Results, moved: Movement, bid: Bid) -> str:
    kept = earlier_bids(results.scenario, bid)[: -1 if moved.is_recorded else None]
    now = _price(bid, bid.price).text
    if not kept:
        said = f"{bid.supplier} offered {now}"
    elif (old := kept[-1]).currency != bid.currency or not old.price:
        said = f"{bid.supplier} went from {_price(old, old.price).text} to {now}"
    elif math.isclose(old.price, bid.price):
        said = f"The terms with {bid.supplier} changed, at the same price"
    else:
        said = (
            f"{bid.supplier} {'cut' if bid.price < old.price else 'raised'} its price by "
            f"{display.percent(abs(bid.price / old.price - 1), 1)}, "
            f"from {_price(old, old.price).text} to {now}"
        )
    option = bid.option
    if not (change := moved.change(option)):
        return f"{said}."
    name = name_of(results.scenario, "options", option)
    amount = f"{results.short_money(abs(change))} {'less' if change < 0 else 'more'}"
    return f"{said}: “{name}” costs {amount} in NPV."


def _recommendation_change(results: Results, moved: Movement) -> str:
    best, was = moved.now.recommended, moved.was.recommended
    if best is None:
        return "No option is eligible now."

    def named(option: str) -> str:
        return f"“{name_of(results.scenario, 'options', option)}”"

    if best != was:
        return f"The recommendation changes{f' from {named(was)}' if was else ''} to {named(best)}."
    said, ranked = f"{named(best)} is still cheapest as entered", [o.id for o in results.ranked()]
    touched = {bid.option for bid in moved.bids}
    rival = next((o for o in ranked[1:] if o in touched), next(iter(ranked[1:]), None))
    if rival is None:
        return f"{said}."
    lead = results.short_money(moved.now.npv[rival] - moved.now.npv[best])
    before = ""
    if rival in moved.was.npv and best in moved.was.npv:
        before = f" (before, {results.short_money(moved.was.npv[rival] - moved.was.npv[best])})"
    return f"{said}, and leads {named(rival)} by {lead}{before}."


def _size(bid: Bid) -> str:
    return f"{display.number(bid.chips)} chips" + f" for {bid.months} months" * bool(bid.months)


def terms_text(bid: Bid) -> str:
    said = [_size(bid)]
    if _is_lease(bid):
        said.append(f"leased, on a purchase price of {_price(bid, bid.price).text} a chip")
    if bid.prepaid:
        said.append(f"{display.percent(bid.prepaid, 2)} prepaid")
    if bid.credits:
        said.append(f"credits of {display.money(bid.credits, bid.currency)}")
    if bid.exit_after is not None:
        costs = [display.money(bid.exit_fee, bid.currency)] if bid.exit_fee else []
        costs += [f"{display.percent(bid.exit_share, 2)} of the rest"] if bid.exit_share else []
        when = f"after month {bid.exit_after}" if bid.exit_after else "at any time"
        said.append(f"exit {when} for {' and '.join(costs) or 'nothing'}")
    return "; ".join(said)


def replies(results: Results) -> Table:
    """The latest first."""
    scenario, rows = results.scenario, []
    for key, each in reversed(scenario.sourcing.rounds.items()):
        for bid in each.bids:
            cells = [
                words(display.day_text(each.date)),
                words(bid.supplier),
                words(name_of(scenario, "options", bid.option)),
                _price(bid, _offered(bid)),
                number(results, bid.value, Unit(Style.MONEY, currency=bid.currency)),
                words(terms_text(bid)),
            ]
            rows.append((Heading(name_of(scenario, ROUNDS, key)), cells))
    return listed(_REPLIES, rows, "Round")
