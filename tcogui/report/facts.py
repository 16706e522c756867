"""In sentences: what an option takes on, and the assumptions that it rests on."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tcogui.analysis.decision.evidence import SpeedEvidence, speeds_relied_on
from tcogui.analysis.decision.sellers import seller_of, supplier_of
from tcogui.model.build import OptionLines
from tcogui.model.holdings.holding import Holding
from tcogui.model.results import Results
from tcogui.report.terms import debt_kind, phase_words, promise_words, repayment_words
from tcogui.scenario.keys import chip_name, input_at, name_of, unit_of
from tcogui.scenario.records.knowledge import BASES, Source
from tcogui.scenario.roles import stated_terms
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_NOTABLY_QUIETER = 0.05
_MOST_PHASES, _MOST_NAMED = 6, 3
_FLAT = "does not grow"


def deals(results: Results, option: OptionLines, *, in_full: bool = False) -> list[str]:
    """Its own contracts and purchases, the earliest first; then its exits and promises."""
    scenario, month = results.scenario, results.model.calendar.label
    own = sorted(results.deals(option), key=lambda deal: results.number(deal.first))
    said = [" ".join([_deal(results, deal), *_terms(results, deal, in_full)]) for deal in own]
    for held in option.holdings:
        first, months, last = (
            round(results.number(x)) for x in (held.first, held.months, held.last)
        )
        if not held.owned and last < first + months - 1:
            cost = results.short_money(results.number(held.exit_cost))
            said.append(f"End “{held.name}” after {month(last)}, for {cost}.")
    for promise in (each for each in option.promises if not each.in_place):
        said.append(
            f"Promise {promise.given.choice('provider').strip()} {promise_words(scenario, promise.key)}."
        )
    return said


def _terms(results: Results, deal: Holding, in_full: bool) -> Iterator[str]:
    price = partial(display.price, currency=results.model.currency)
    if phases := phase_words(results, deal, lambda rate: price(results.number(rate))):
        most = len(phases) if in_full else _MOST_PHASES
        more = f"; and {len(phases) - most} more" if len(phases) > most else ""
        yield f"{'; '.join(phases[:most])}{more}."
    for key in stated_terms(results.scenario, deal.key):
        yield f"{input_at(key).label}: {display.input_text(results.scenario, key)}."


def _deal(results: Results, deal: Holding) -> str:
    chips, first, months = (round(results.number(x)) for x in (deal.size, deal.first, deal.months))
    what, month = _chips(results.scenario, [deal], chips), results.model.calendar.label(first)
    forecast = deal.forecast is not None and results.number(deal.forecast)
    if deal.owned:
        how = "at a forecast price of" if forecast else "for"
        price = results.short_money(results.number(deal.value))
        bought = f"Buy {what} {how} {price}, in service in {month}."
        if not (kind := debt_kind(results.scenario, deal)):
            return bought
        terms = repayment_words(results, deal, lambda amount: results.money(results.number(amount)))
        if kind == "loan":
            return f"{bought} Pay by a loan over {terms}."
        price = f" The payments rest on a forecast price of {price}." if forecast else ""
        return f"Lease {what} for {terms}. They go into service in {month}.{price}"
    term = f"{months} month{'s' if months > 1 else ''} from {month}"
    rate = display.price(results.number(deal.price), results.model.currency)
    how = "at a forecast price of" if forecast else "at"
    ramps = any(results.number(phase.chips) != chips for phase in deal.phases)
    mean = " on average" if deal.phases else ""
    return f"Commit to {'up to ' * ramps}{what} for {term}, {how} {rate} a chip-hour{mean}."


def plan(results: Results, option: OptionLines, *, has_deals: bool) -> str:
    """Which work moves, and what is paid for as it is used."""
    scenario, calendar = results.scenario, results.model.calendar
    moving: dict[str, list[str]] = {}
    for workload, move in scenario.options[option.id].moves.items():
        if move.share and move.go_live <= calendar.horizon:
            part = "" if move.share == 1 else f"{display.percent(move.share)} of "
            where = f"“{name_of(scenario, 'offers', move.to)}” in {calendar.label(move.go_live)}"
            name = name_of(scenario, "workloads", workload)
            moving.setdefault(where, []).append(f"{part}“{name}”")
    said = [f"Move {' and '.join(work)} to {where}." for where, work in moving.items()]
    used = (s.pay_as_you_go for s in option.supplies.values())
    if not has_deals:
        said.insert(0, "Sign and buy nothing new.")
    if any(results.series(line).any() for line in used):
        said.append("Pay as you go for work that no contract or owned chip covers.")
    return " ".join(said)


def fleets(results: Results) -> Iterator[str]:
    """The chips in place: how busy they are, and when the work outgrows them."""
    baseline, calendar = results.model.baseline, results.model.calendar
    for offer, supply in baseline.supplies.items():
        in_place = [h for h in baseline.holdings if h.in_place and h.market.id == offer]
        held = {h: chips for h in in_place if (chips := results.number(h.chips, 1))}
        chips, capacity = sum(held.values()), supply.capacity
        if not (chips and capacity):
            continue
        shares = [n / chips * results.series(supply.busy_share(h)) for h, n in held.items()]
        busy = np.sum(shares, axis=0)
        use = _use(results, offer, busy, results.series(capacity.held_chips) == chips)
        ends = [round(results.number(c.last)) for c in held if not c.owned]
        how = ["owned"] if any(each.owned for each in held) else []
        if ends:
            how.append(f"on contract until {calendar.label(max(ends))}")
        average = results.series(capacity.busy) / results.number(results.model.shared.hours)
        kept = np.sum([results.series(each.chips) for each in in_place], axis=0)
        months = range(1, calendar.horizon + 1)
        last = next((month - 1 for month in months if kept[month] < chips), calendar.horizon)
        peak, full = (
            next((calendar.label(month) for month in months[:last] if over[month]), "")
            for over in (results.series(capacity.peak_chips) > chips, average >= chips)
        )
        until = f"until {calendar.label(last)}" if last < calendar.horizon else "within the horizon"
        outgrown = f"They cover every peak {until}."
        if full:
            peaks = f"Peaks first need more in {peak}, and the" if peak else "The"
            outgrown = f"{peaks} average load first fills them in {full}."
        elif peak:
            outgrown = f"Peaks first need more in {peak}; the average load fits {until}."
        yield f"{_chips(results.scenario, list(held), chips)}, {' or '.join(how)}, are {use}. {outgrown}"


def _use(
    results: Results, offer: str, busy: NDArray[np.float64], in_place: NDArray[np.bool_]
) -> str:
    """The first month, and one unlike it: alone, it would be taken for the year's average."""
    calendar = results.model.calendar
    runs = [
        results.series(demand.work)
        for demand in results.model.shared.demands.values()
        if demand.workload.trains and demand.workload.runs_on == offer
    ]
    months = [month for month in range(1, calendar.horizon + 1) if in_place[month]]
    training = {month for month in months if any(run[month] for run in runs)}
    first = f"{display.percent(busy[1])} busy in {calendar.label(1)}"
    if other := next((m for m in months if (m in training) != (1 in training)), None):
        now, then = "between training runs", "with a run"
        if 1 in training:
            now, then = "with a training run", "without one"
        return (
            f"{first}, {now}, and {display.percent(busy[other])} in {calendar.label(other)}, {then}"
        )
    quiet = min(months[:6], key=lambda month: busy[month], default=1)
    if busy[quiet] < busy[1] - _NOTABLY_QUIETER:
        return f"{first} and {display.percent(busy[quiet])} in {calendar.label(quiet)}"
    return first


def workloads(results: Results, option_id: str) -> Iterator[str]:
    """Growth and speeds, with the chip that this option moves to first."""
    scenario = results.scenario
    speeds = speeds_relied_on(scenario)
    for key, workload in scenario.workloads.items():
        move = scenario.options[option_id].moves.get(key)
        today, target = (
            scenario.offers[offer].accelerator if offer else None
            for offer in (workload.runs_on, move.to if move else None)
        )
        said = f"“{name_of(scenario, 'workloads', key)}” {_demand(results, key)}."
        others = [each for each in speeds if each.workload == key and each.accelerator != today]
        others.sort(key=lambda each: each.accelerator != target)
        base = workload.speed.get(today or "")
        listed = [
            f"{chip_name(each.accelerator)} "
            + (
                f"{display.significant(workload.speed[each.accelerator] / base, 3)}×"
                if base
                else display.input_text(scenario, each.key)
            )
            + f" ({_backing(scenario, each)})"
            for each in others
        ]
        against = f" against {chip_name(today)}" if today and base else ""
        yield f"{said} Speed{against}: {'; '.join(listed)}." if listed else said


def demand_in_brief(results: Results) -> list[str]:
    """A sentence for each way of growing, those that change first."""
    alike: dict[str, list[str]] = {}
    for key in results.scenario.workloads:
        name = f"“{name_of(results.scenario, 'workloads', key)}”"
        alike.setdefault(_demand(results, key), []).append(name)
    said = []
    for growth in sorted(alike, key=lambda growth: growth == _FLAT):
        names = alike[growth]
        if len(names) > _MOST_NAMED:
            names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
        said.append(f"Demand for {display.in_a_list(names)} {growth}.")
    return said


def _demand(results: Results, workload_id: str) -> str:
    workload, calendar = results.scenario.workloads[workload_id], results.model.calendar
    rate = display.percent(abs(workload.growth), 1)
    said = f"{'grows' if workload.growth > 0 else 'shrinks'} {rate} a year"
    said = said if workload.growth else _FLAT
    if workload.path:
        sizes = results.series(results.model.shared.demands[workload_id].size)
        first = min(max(1, workload.first_month), calendar.horizon)
        unit = unit_of(results.scenario, f"workloads.{workload_id}.{workload.size_field}")
        opening = display.quantity(sizes[first], unit, calendar)
        if workload.size_field == "chip_hours":
            opening = f"{display.number(sizes[first])} chip-hours a month"
        closing = display.quantity(sizes[-1], unit, calendar, with_unit=False)
        return (
            f"follows its budget, from {opening} to {closing} in {calendar.label(calendar.horizon)}"
        )
    if workload.deviation:
        side = "above" if workload.deviation > 0 else "below"
        said += f", and runs {display.percent(abs(workload.deviation), 1)} a year {side} that"
    return said


def _backing(scenario: Scenario, speed: SpeedEvidence) -> str:
    source = scenario.sources.get(speed.key, Source())
    basis = BASES.get(speed.basis, "").lower()
    basis = basis or (f"from “{source.source}”" if source.source else "no basis stated")
    return f"{basis}, {f'owner {source.owner}' if source.owner else 'no owner'}"


def _chips(scenario: Scenario, holdings: list[Holding], count: float) -> str:
    """Of one offer. It says from whom only if they all come from one who is known."""
    market = holdings[0].market
    name, *others = {
        seller_of(scenario, each.key) if each.owned else supplier_of(scenario, market.id)
        for each in holdings
    }
    chips = f"{display.number(count)} {chip_name(market.offer.accelerator or '')} chips"
    return f"{chips} from {name}" if name and not others else chips
