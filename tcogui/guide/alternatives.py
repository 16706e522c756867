"""Adding an alternative to a scenario, on the same footing as its baseline."""

from collections.abc import Sequence
from dataclasses import dataclass

from tcogui.catalog.accelerators import accelerators
from tcogui.common.errors import InputError, Problem
from tcogui.common.progress import Progress, unwatched
from tcogui.guide.answers import ALTERNATIVES, Alternative, Answers
from tcogui.guide.commitments import (
    SERVERS,
    add_contracts,
    add_purchases,
    is_sized_by_us,
    size_holdings,
)
from tcogui.guide.draft import Draft, id_of
from tcogui.guide.migration import add_data_move, add_migration, months_needed, route_between
from tcogui.guide.offers import PLANS, add_offer, add_trend, find_listing
from tcogui.guide.peaks import ensure_overflow_price, share_peak_prices
from tcogui.guide.speeds import as_inference, fill_speed, keep_typed_ratios
from tcogui.guide.today import describe_today, term_of, unanswered
from tcogui.model.results import evaluate
from tcogui.scenario.editing import blank_scenario, new_id
from tcogui.scenario.keys import name_of, value_at
from tcogui.scenario.records.holdings import Contract
from tcogui.scenario.schema import Scenario

_FIRST_CHOICES = {
    "newer": "b200",
    "tpu": "tpu_v7",
    "trainium": "trainium2",
    "buy": "b200",
    "hybrid": "tpu_v7",
}
_PLATFORMS = {"newer": ("cuda", "rocm"), "tpu": ("tpu",), "trainium": ("neuron",)}


def chips_for(kind: str) -> list[str]:
    """The chips that an alternative may use, the usual one first. Empty if it has no choice."""
    if kind not in _FIRST_CHOICES:
        return []
    fitting = [
        chip.id
        for chip in accelerators().values()
        if (
            chip.id in SERVERS
            if kind == "buy"
            else chip.platform in _PLATFORMS.get(kind, (chip.platform,))
        )
    ]
    return list(dict.fromkeys([_FIRST_CHOICES[kind], *fitting]))


def build_scenario(answers: Answers, progress: Progress = unwatched) -> Scenario:
    """Raises InputError whose problems are keyed by the answer, or the alternative, at fault."""
    if problems := unanswered(answers):
        raise InputError(problems)
    draft = Draft(blank_scenario())
    describe_today(draft, answers)
    return add_alternatives(draft.scenario, answers.alternatives, term_of(answers), progress)[0]


@dataclass(frozen=True)
class _Footing:
    home: str
    term: int
    # The month after the signed contracts end.
    free_from: int


def add_alternatives(
    scenario: Scenario,
    wishes: Sequence[Alternative],
    term: int | None = None,
    progress: Progress = unwatched,
) -> tuple[Scenario, list[str]]:
    """The scenario with more options, and their keys. A problem is keyed by its alternative."""
    evaluate(scenario)
    if not scenario.workloads:
        raise InputError("There is no work to compare yet. Add a workload first.")
    draft, footing = Draft(scenario), _footing(scenario, term)
    added, problems = [], []
    for place, wish in enumerate(wishes):
        progress(0)
        attempt = Draft(draft.scenario)
        try:
            _check_speed(wish, wishes[:place])
            added.append(_add_option(attempt, footing, wish))
            draft = attempt
        except InputError as error:
            problems.append(Problem(wish.kind, error.problems[0].message, ALTERNATIVES[wish.kind]))
    if problems:
        raise InputError(problems)
    # Options share speeds and peak prices, so none is sized until all are there.
    if any(wish.speed or wish.kind == "tokens" for wish in wishes):
        for workload in scenario.workloads:
            keep_typed_ratios(draft, workload)
    repriced = share_peak_prices(draft, footing.home)
    stale = [
        f"options.{key}"
        for key, option in scenario.options.items()
        if repriced & set(scenario.offers_of(option)) and is_sized_by_us(scenario, key)
    ]
    for done, option in enumerate([*added, *stale]):
        progress(done / len([*added, *stale]))
        size_holdings(draft, option)
    return draft.scenario, added


def _check_speed(wish: Alternative, earlier: Sequence[Alternative]) -> None:
    for other in earlier:
        if wish.speed and other.speed and _chip_of(wish) == _chip_of(other):
            bases = {wish.speed_basis, other.speed_basis} - {None}
            if wish.speed != other.speed or len(bases) > 1:
                raise InputError(
                    f"“{ALTERNATIVES[other.kind]}” says otherwise of this chip's speed, and a "
                    "chip has one speed in every option. Make them agree, or leave one empty."
                )


def _chip_of(wish: Alternative) -> str | None:
    return wish.accelerator or _FIRST_CHOICES.get(wish.kind)


def _add_option(draft: Draft, footing: _Footing, wish: Alternative) -> str:
    scenario = draft.scenario
    option = f"options.{new_id(wish.kind, scenario.options)}"
    # With the baseline's own staff and running costs, so that it lacks none.
    baseline = scenario.options[scenario.baseline or ""]
    draft.change({option: {"staff": baseline.staff, "costs": baseline.costs}})
    if wish.kind == "lapse":
        name = "Do nothing"
    elif wish.kind == "commit":
        name = _commit(draft, option, footing, wish)
    elif wish.kind == "tokens":
        name = _pay_per_token(draft, option, footing, wish)
    else:
        name = _move(draft, option, footing, wish)
    taken = {name_of(scenario, "options", other) for other in scenario.options}
    draft.change(
        {f"{option}.name": f"{name[:250]} ({len(taken) + 1})" if name in taken else name[:250]}
    )
    return option


def term_in(scenario: Scenario) -> int:
    """The term that the baseline commits for, which alternatives are given too."""
    baseline = scenario.options.get(scenario.baseline or "")
    terms = [row.months or 0 for row in baseline.contracts.values()] if baseline else []
    return min((12, 36), key=lambda plan: abs(plan - max(terms))) if terms else 0


def other_term(term: int) -> int:
    return 12 if term == 36 else 36


def _footing(scenario: Scenario, term: int | None) -> _Footing:
    home = next(iter(scenario.workloads.values())).runs_on or ""
    ends = [
        row.start + (row.months or 0) for row in scenario.contracts.values() if row.offer == home
    ]
    return _Footing(home, term_in(scenario) if term is None else term, max([1, *ends]))


def _commit(draft: Draft, option: str, footing: _Footing, wish: Alternative) -> str:
    term = other_term(footing.term)
    offer = draft.scenario.offers[footing.home]
    if offer.per_token:
        raise InputError("Today's work is on a pay-per-token service, which has no commitments.")
    if wish.price is not None:
        draft.quote(f"offers.{footing.home}.{PLANS[term]}", wish.price)
    elif getattr(offer, PLANS[term]) is None:
        raise InputError(
            f"Today's supplier lists no price for {term} months. Enter a quote for it."
        )
    add_contracts(draft, option, footing.home, term, footing.free_from, wish.price, wish.prepaid)
    _add_credits(draft, option, footing.home, wish, footing.free_from)
    return "Commit for a year" if term == 12 else "Commit for three years"


def _pay_per_token(draft: Draft, option: str, footing: _Footing, wish: Alternative) -> str:
    if wish.price is None:
        raise InputError("Enter the price of a million output tokens.")
    served = [key for key, work in draft.scenario.workloads.items() if not work.trains]
    if not served:
        raise InputError("Only serving can move to a pay-per-token service, and there is none.")
    for workload in served:
        if draft.scenario.workloads[workload].kind == "usage":
            as_inference(draft, workload)
    key = draft.add(
        "offers", wish.supplier or "Token service", provider=wish.supplier, currency="USD"
    )
    draft.quote(f"{key}.token_price", wish.price)
    add_trend(draft, key)
    go_live = _add_moves(draft, option, footing, id_of(key), served, ["tokens"])
    _add_credits(draft, option, id_of(key), wish, go_live)
    return "Pay per token"


def _move(draft: Draft, option: str, footing: _Footing, wish: Alternative) -> str:
    home = draft.scenario.offers[footing.home]
    chip = _chip_of(wish) or home.accelerator
    if chip is None:
        raise InputError("Today's work is not on chips. Choose an alternative that names one.")
    moving = _movable(draft, chip, wish)
    buying = wish.kind == "buy"
    # Who sells the servers does not rent them out, so no rental list price is theirs.
    other_than = home.provider if wish.kind == "supplier" else ""
    listing = None if buying else find_listing(chip, wish.supplier, footing.term, other_than)
    offer = _offer_in_hand(draft.scenario, footing, chip, wish)
    offer = offer or add_offer(draft, chip, wish.supplier, listing)
    if wish.price is not None and not buying:
        draft.quote(f"offers.{offer}.{PLANS[footing.term]}", wish.price)
    ensure_overflow_price(draft, offer, None if buying else wish.price)
    routes = [route_between(home.accelerator, chip), *(["owned"] if buying else [])]
    go_live = _add_moves(draft, option, footing, offer, moving, routes)
    added, chip_words = draft.scenario.offers[offer], short_chip_name(chip)
    if buying:
        seller = wish.supplier or "Server supplier"
        own = {"name": f"Own {chip_words}, peaks rented", "provider": seller}
        draft.change({f"offers.{offer}.{field}": value for field, value in own.items()})
        add_purchases(draft, option, offer, go_live, wish.price)
        bought = value_at(draft.scenario, f"{option}.purchases") if wish.supplier else ()
        draft.change({f"{option}.purchases.{row}.seller": seller for row in bought})
    elif getattr(added, PLANS[footing.term]) is not None:
        add_contracts(draft, option, offer, footing.term, go_live, wish.price, wish.prepaid)
    if buying or added.provider != home.provider:
        add_data_move(draft, option, go_live)
    _add_credits(draft, option, offer, wish, go_live)
    if buying:
        return f"Buy {chip_words}"
    where = f"{added.provider.removesuffix(' Cloud')} {chip_words}".strip()
    if len(moving) == len(draft.scenario.workloads):
        return f"Move to {where}"
    trains = all(draft.scenario.workloads[workload].trains for workload in moving)
    return f"{'Train' if trains else 'Serve'} on {where}"


def short_chip_name(chip: str) -> str:
    """Without the aside in brackets, since an option's name has to fit beside a chart."""
    return accelerators()[chip].name.partition(" (")[0] if chip in accelerators() else chip


def _offer_in_hand(scenario: Scenario, footing: _Footing, chip: str, wish: Alternative) -> str:
    """A row that already prices this chip, so that two options on it share the same prices."""
    if wish.price is not None or wish.kind == "buy":
        return ""
    for key, offer in scenario.offers.items():
        rented = key != footing.home and offer.accelerator == chip and offer.purchase is None
        if rented and wish.supplier.strip().casefold() in ("", offer.provider.casefold()):
            return key
    return ""


def _movable(draft: Draft, chip: str, wish: Alternative) -> list[str]:
    """The workloads that get a speed on the chip. One that cannot be estimated stays."""
    wanted = [
        key
        for key, work in draft.scenario.workloads.items()
        if work.trains or wish.kind != "hybrid"
    ]
    if not wanted:
        raise InputError("There are no training runs to move. Add them, or leave this one out.")
    moving, refusal = [], ""
    for workload in wanted:
        try:
            fill_speed(draft, workload, chip, wish.speed, wish.speed_basis)
            moving.append(workload)
        except InputError as error:
            refusal = error.problems[0].message
    if not moving:
        raise InputError(f"Enter its speed against today's chip. It cannot be estimated: {refusal}")
    return moving


def _add_moves(
    draft: Draft, option: str, footing: _Footing, offer: str, moving: list[str], routes: list[str]
) -> int:
    """Returns the go-live month: when the signed contracts end, or as soon as can be."""
    scenario, soonest = draft.scenario, 1 + months_needed(routes)
    horizon = scenario.finance.horizon_months or 1
    go_live = max(soonest, footing.free_from) if footing.free_from <= horizon else soonest
    for workload in moving:
        key = f"{option}.moves.{workload}"
        draft.change({key: {"to": offer}})
        why = "Once the work is done and what is signed has run out."
        draft.propose_month(f"{key}.go_live", go_live, why, soonest)
        if not scenario.workloads[workload].trains:
            why = f"{name_of(scenario, 'workloads', workload)} is tried on the new platform first."
            draft.assume(f"{key}.parallel_months", 2, 1, 4, why)
            draft.assume(f"{key}.parallel_share", 0.2, 0.1, 0.5, why)
    some_stay = len(moving) < len(scenario.workloads)
    add_migration(draft, option, routes, go_live, stays_on_both=some_stay)
    if some_stay and getattr(scenario.offers[footing.home], PLANS[footing.term]) is not None:
        _renew_like_the_baseline(draft, option, footing)
    return go_live


def _renew_like_the_baseline(draft: Draft, option: str, footing: _Footing) -> None:
    home, first = footing.home, footing.free_from
    rows = draft.scenario.options[draft.scenario.baseline or ""].contracts.values()
    renewal = next((row for row in rows if (row.offer, row.start) == (home, first)), Contract())
    add_contracts(draft, option, home, footing.term, first, renewal.rate, renewal.prepaid)


def _add_credits(draft: Draft, option: str, offer: str, wish: Alternative, first: int) -> None:
    if wish.credits:
        key = draft.add(f"{option}.credits", "Supplier's credits", offer=offer)
        draft.quote(f"{key}.amount", wish.credits * draft.dollar())
        draft.assume(
            f"{key}.expires",
            first + 11,
            first + 5,
            first + 23,
            "Credits often last a year. Check the offer.",
        )
