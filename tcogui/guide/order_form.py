"""Terms as a supplier writes them, turned into the changes that store them."""

from tcogui.common.errors import InputError, Problem
from tcogui.scenario.editing import Changes, adding
from tcogui.scenario.keys import noun_of, unit_of, value_at
from tcogui.scenario.records.offer import Offer
from tcogui.scenario.schema import Scenario
from tcogui.text import typed

# A phase stores a part of one of its contract's figures.
HEADLINES = {"share": "chips", "level": "rate"}


def _tidy(value: float) -> float:
    """Without the last digits that dividing and multiplying leave behind."""
    return float(f"{value:.12g}")


def phase_figure(scenario: Scenario, contract: str, place: int, part: str) -> float | None:
    """A phase's chips (`part` is "share") or its price ("level")."""
    row = value_at(scenario, contract)
    whole = getattr(row, HEADLINES[part])
    return None if whole is None else _tidy(whole * getattr(row.phases[place], part))


def read_phase_figure(scenario: Scenario, contract: str, part: str, text: str) -> float:
    """Raises ValueError with a message for the user."""
    unit = unit_of(scenario, f"{contract}.{HEADLINES[part]}")
    return 0 if text.lower() == "free" else typed.read_number(text, unit)


def setting_phase(
    scenario: Scenario, contract: str, place: int, part: str, figure: float | None
) -> Changes:
    """The other phases keep their figures, even where the contract's own has to change."""
    row, headline = value_at(scenario, contract), HEADLINES[part]
    key, whole = f"{contract}.phases.{place}.{part}", getattr(row, headline)
    if figure is None:
        return {key: None}
    if figure < 0 or (part == "share" and figure != int(figure)):
        wanted = "a whole number of chips" if part == "share" else "a price"
        raise InputError([Problem(key, f"It must be {wanted}, 0 or more.")])
    if not figure:
        return {key: 0}
    if not whole:
        return {f"{contract}.{headline}": figure, key: 1}
    if part == "level" or figure <= whole:
        return {key: figure / whole}
    shares = {
        f"{contract}.phases.{at}.share": phase.share * whole / figure
        for at, phase in enumerate(row.phases)
    }
    return {f"{contract}.chips": figure, **shares, key: 1}


def phase_months(scenario: Scenario, contract: str) -> list[range]:
    """The last goes on to the end of the term. One that the term does not reach is empty."""
    row, spans = value_at(scenario, contract), []
    first = row.start
    end = first + (row.months or sum(phase.months or 0 for phase in row.phases))
    for number, phase in enumerate(row.phases, start=1):
        after = end if number == len(row.phases) else min(end, first + (phase.months or 0))
        spans.append(range(first, after))
        first = after
    return spans


def adding_phase(scenario: Scenario, contract: str) -> Changes:
    """It takes what is left of the term, at the contract's own chips and rate."""
    row = value_at(scenario, contract)
    left = (row.months or 0) - sum(phase.months or 0 for phase in row.phases)
    return {f"{contract}.phases": (*row.phases, {"months": left if left > 0 else 12})}


def adding_period(scenario: Scenario, commitment: str) -> Changes:
    """Like the one before."""
    periods = value_at(scenario, commitment).periods
    return {f"{commitment}.periods": (*periods, periods[-1] if periods else {"months": 12})}


def hourly_commitment(scenario: Scenario, contract: str) -> float | None:
    row = value_at(scenario, contract)
    return None if None in (row.chips, row.rate) else _tidy(row.chips * row.rate)


def committing_hourly(scenario: Scenario, contract: str, amount: float | None) -> Changes:
    """A savings plan's money an hour, as chips at a rate.

    Chips are whole, so the rate takes up what is left over, and the bill is the amount exactly.
    """
    row, key = value_at(scenario, contract), f"{contract}.rate"
    if amount is None:
        return {}
    if amount <= 0:
        raise InputError([Problem(key, "It must be above 0.")])
    if not row.rate and not row.chips:
        raise InputError([Problem(key, "Enter the agreed rate or the chips first.")])
    chips = max(1, round(amount / row.rate)) if row.rate else row.chips
    return {f"{contract}.chips": chips, key: float(f"{amount / chips:.15g}")}


def adding_row(scenario: Scenario, collection: str, option_id: str | None) -> tuple[str, Changes]:
    """A new deal starts on the offer that the work moves to or runs on, and in its currency."""
    noun, month = noun_of(collection), 1
    offers = [workload.runs_on for workload in scenario.workloads.values()]
    if option_id is not None:
        option = scenario.options[option_id]
        offers = [*(move.to for move in option.moves.values()), *scenario.offers_of(option)]
        month = next((move.go_live for move in option.moves.values()), 1)
    offer_id = next(iter(offers), None)
    offer = scenario.offers.get(offer_id or "", Offer())
    starts_with: dict[str, Changes] = {
        "contract": {"offer": offer_id, "start": month},
        "purchase": {"offer": offer_id, "in_service": month},
        "credit": {"offer": offer_id, "currency": offer.currency},
        "spend commitment": {
            "provider": offer.provider,
            "currency": offer.currency,
            "start": month,
            "periods": [{"months": 12}],
        },
    }
    return adding(scenario, collection, noun.capitalize(), **starts_with.get(noun, {}))


def next_tranche(scenario: Scenario, credit: str) -> tuple[str, Changes]:
    """The same amount again, released when this one expires, or else a year after it."""
    row = value_at(scenario, credit)
    months = 12 if row.expires is None else max(1, row.expires - row.first_month + 1)
    data = {name: value for name, value in row.to_data().items() if name != "name"}
    data["first_month"] = row.first_month + months
    if row.expires is not None:
        data["expires"] = row.expires + months
    return adding(scenario, credit.rpartition(".")[0], "Credit", **data)
