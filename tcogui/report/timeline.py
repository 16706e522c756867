"""An option over the months: its deals as bars, and demand against capacity on each offer."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tcogui.model.build import OptionLines
from tcogui.model.holdings.holding import Holding, PhaseLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.model.spend import Promise
from tcogui.report.terms import financing_words, phase_words, promise_words, rental_words
from tcogui.scenario.keys import name_of, value_at
from tcogui.scenario.timeline import Calendar
from tcogui.text import display

Months = NDArray[np.float64]


@dataclass(frozen=True)
class Piece:
    """Months in which a bar stays the same."""

    first: int
    last: int
    height: float = 1  # as a share of the bar's most chips
    free: bool = False
    at_risk: bool = False


@dataclass(frozen=True)
class Bar:
    key: str
    name: str
    kind: str  # Contract, Purchase, Migration, Credit or Spend commitment
    pieces: list[Piece]
    said: list[str]
    in_place: bool = False
    # If it is ended or sold early: the last month that it would have served.
    cut_from: int | None = None
    go_lives: tuple[int, ...] = ()
    written_on: str = ""  # the bar itself, where there is room


@dataclass(frozen=True)
class Lane:
    """One offer, in chips, from month 1. Different chips do not add up, so each has its own."""

    name: str
    held: Months
    idle: Months  # of those held
    beyond: Months  # rented on demand or, if the offer has no such price, missing
    can_rent: bool

    def said(self, month: int) -> list[str]:
        held, idle, beyond = (
            display.number(chips[month - 1], 1, trim=True)
            for chips in (self.held, self.idle, self.beyond)
        )
        return [
            f"Committed or owned: {held} chips",
            f"Idle, of those: {idle}",
            f"{'Rented on demand' if self.can_rent else 'Needed, and not for rent'}: {beyond}",
        ]


@dataclass(frozen=True)
class Timeline:
    calendar: Calendar
    bars: list[Bar]
    lanes: list[Lane]


def timeline(results: Results, option: OptionLines) -> Timeline:
    """What is in place comes first. What was over before month 1 is left out."""
    bars = [
        *_migration(results, option),
        *(_holding(results, holding) for holding in option.holdings),
        *_credits(results, option),
        *(_promise(results, promise) for promise in option.promises),
    ]
    current = (bar for bar in bars if bar.go_lives or any(p.last >= 1 for p in bar.pieces))
    in_order = sorted(current, key=lambda bar: not bar.in_place)
    return Timeline(results.model.calendar, in_order, _lanes(results, option))


def _holding(results: Results, holding: Holding) -> Bar:
    number, label = results.number, results.model.calendar.label
    first, last = round(number(holding.first)), round(number(holding.last))
    term_ends = first + round(number(holding.months)) - 1
    phases = holding.phases or [
        PhaseLines(holding.first, holding.last, holding.size, holding.price)
    ]
    most = max(number(phase.chips) for phase in phases) or 1
    pieces = [
        Piece(begins, ends, number(phase.chips) / most, free=not number(phase.price))
        for phase in phases
        if (begins := round(number(phase.first))) <= (ends := min(last, round(number(phase.last))))
    ]
    currency = results.scenario.currency_of(holding.market.id)
    fx = number(holding.market.fx)
    said = phase_words(results, holding, lambda price: display.price(number(price) / fx, currency))
    said = said or [
        f"{results.model.calendar.span(first, last)}: {display.number(number(holding.size))} chips"
    ]
    if last < term_ends and holding.owned:
        said.append(f"Sold after {label(last)}")
    elif last < term_ends:
        said.append(f"Ended after {label(last)}, for {results.money(number(holding.exit_cost))}")
    kind = "Purchase" if holding.owned else "Contract"
    cut_from = term_ends if last < term_ends else None
    financed = ""
    if holding.owned and (terms := value_at(results.scenario, holding.key).financing):
        said.append(financing_words(results.scenario, holding.key))
        rental = rental_words(results.scenario, holding.key)
        financed = ", ".join(filter(None, (terms.called.capitalize(), rental)))
    return Bar(
        holding.key,
        holding.name,
        kind,
        pieces,
        said,
        holding.in_place,
        cut_from,
        written_on=financed,
    )


def _promise(results: Results, promise: Promise) -> Bar:
    pieces, said = [], [promise_words(results.scenario, promise.key)]
    for period in promise.periods:
        first, last = (round(results.number(month)) for month in (period.first, period.last))
        gap = results.number(period.gap)
        pieces.append(Piece(first, last, at_risk=gap >= HALF_CENT))
        if gap >= HALF_CENT:
            due = results.model.calendar.label(last)
            said.append(f"A shortfall of {results.money(gap)} is paid in {due}")
    return Bar(promise.key, promise.name, "Spend commitment", pieces, said, promise.in_place)


def _credits(results: Results, option: OptionLines) -> list[Bar]:
    scenario, bars = results.scenario, []
    collection = f"options.{option.id}.credits"
    for credit_id, credit in scenario.options[option.id].credits.items():
        key, first = f"{collection}.{credit_id}", credit.first_month
        last, months = results.model.calendar.horizon + 1, "never expires"
        if credit.expires is not None:
            last, months = credit.expires, results.model.calendar.span(first, credit.expires)
        pieces = [Piece(first, last)] if first <= last else []
        said = [f"{display.input_text(scenario, f'{key}.amount')}, {months}"]
        bars.append(Bar(key, name_of(scenario, collection, credit_id), "Credit", pieces, said))
    return bars


def _migration(results: Results, option: OptionLines) -> list[Bar]:
    scenario, key = results.scenario, f"options.{option.id}"
    moves, work = scenario.options[option.id].moves, scenario.options[option.id].migration
    live = {moved: move.go_live + work.slip_months for moved, move in moves.items()}
    said = [
        f"{name_of(scenario, 'workloads', moved)} goes live in {results.model.calendar.label(month)}"
        for moved, month in live.items()
    ]
    months = tuple(sorted(set(live.values())))
    if not work.tasks:
        return [Bar(f"{key}.moves", "Go-live", "Migration", [], said, go_lives=months)]
    last = max([work.start + work.slip_months, *(month - 1 for month in months)])
    said.insert(0, results.model.calendar.span(work.start, last))
    pieces = [Piece(work.start, last)]
    return [Bar(f"{key}.migration", "Migration", "Migration", pieces, said, go_lives=months)]


def _lanes(results: Results, option: OptionLines) -> list[Lane]:
    """For the offers on which chips are held or to which work moves or, failing those, for all."""
    scenario, hours = results.scenario, results.scenario.finance.hours_per_month
    lanes = {}
    for offer, supply in option.supplies.items():
        if capacity := supply.capacity:
            held, busy, rented, rented_busy = (
                results.series(line)[1:]
                for line in (
                    capacity.held_chips,
                    capacity.busy,
                    capacity.rented,
                    capacity.rented_busy,
                )
            )
            if held.any() or rented.any():
                idle = np.maximum(0, held - (busy - rented_busy) / hours)
                can_rent = scenario.offers[offer].on_demand is not None
                lanes[offer] = Lane(supply.market.name, held, idle, rented / hours, can_rent)
    targets = {move.to for move in scenario.options[option.id].moves.values()}
    telling = [
        lane
        for offer, lane in lanes.items()
        if lane.held.any() or offer in targets or not lane.can_rent
    ]
    return telling or list(lanes.values())
