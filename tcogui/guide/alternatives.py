"""Adding an alternative to a scenario, on the same footing as its baseline."""

from collections.abc import Sequence

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.prices import Listing
from tcogui.catalog.speed.answer import NoEvidence
from tcogui.catalog.speed.estimate import home_chip
from tcogui.common.errors import InputError, Problem
from tcogui.common.progress import Progress, unwatched
from tcogui.guide.answers import ALTERNATIVES, Alternative
from tcogui.guide.commitments import (
    SERVERS,
    Quote,
    add_contracts,
    add_purchases,
    is_sized_by_us,
    size_holdings,
)
from tcogui.guide.draft import Draft, id_of
from tcogui.guide.migration import add_data_move, route_between
from tcogui.guide.moves import Footing, add_credits, add_moves
from tcogui.guide.offers import PLANS, add_offer, find_listing
from tcogui.guide.owned import sell_what_is_left
from tcogui.guide.peaks import ensure_overflow_price, share_peak_prices
from tcogui.guide.speeds import fill_speed, keep_typed_ratios
from tcogui.guide.token_service import pay_per_token
from tcogui.guide.winning_speed import speed_to_win
from tcogui.model.results import evaluate
from tcogui.scenario.editing import new_id
from tcogui.scenario.keys import name_of, value_at
from tcogui.scenario.records.offer import Offer, supplier_key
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


class NeedsSpeed(InputError):
    """The evidence does not reach a chip, and the user has given no speed for it."""


def add_alternatives(
    scenario: Scenario,
    wishes: Sequence[Alternative],
    term: int | None = None,
    progress: Progress = unwatched,
    currency: str = "USD",
) -> tuple[Scenario, list[str]]:
    """The scenario with more options, and their keys. A problem is keyed by its alternative."""
    after, added, problems = add_what_can_be(scenario, wishes, term, progress, currency)
    if problems:
        raise InputError(problems)
    return after, added


def add_what_can_be(
    scenario: Scenario,
    wishes: Sequence[Alternative],
    term: int | None,
    progress: Progress,
    currency: str,
) -> tuple[Scenario, list[str], list[Problem]]:
    """As `add_alternatives`, leaving out those with a problem. `currency` is the quotes'."""
    evaluate(scenario)
    if not scenario.workloads:
        raise InputError("There is no work to compare yet. Add a workload first.")
    draft, footing = Draft(scenario), _footing(scenario, term, currency)
    added, problems, speedless = [], [], []
    for place, wish in enumerate(wishes):
        progress(0)
        attempt = Draft(draft.scenario)
        try:
            _check_speed(wish, wishes[:place])
            added.append(_add_option(attempt, footing, wish))
            draft = attempt
        except NeedsSpeed as error:
            speedless.append((wish, error.problems[0].message))
        except InputError as error:
            problems.append(Problem(wish.kind, error.problems[0].message, ALTERNATIVES[wish.kind]))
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
    for wish, why in speedless:
        message = (
            f"Enter its speed against today's chip.{_speed_to_win(draft.scenario, footing, wish)}"
        )
        message += f" It cannot be estimated: {why}"
        problems.append(Problem(wish.kind, message, ALTERNATIVES[wish.kind]))
    return draft.scenario, added, problems


def _speed_to_win(scenario: Scenario, footing: Footing, wish: Alternative) -> str:
    def build(speed: float) -> tuple[Scenario, str]:
        draft = Draft(scenario)
        option = _add_option(draft, footing, wish.model_copy(update={"speed": speed}))
        size_holdings(draft, option)
        return draft.scenario, id_of(option)

    return speed_to_win(build)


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


def _quote(wish: Alternative) -> Quote:
    return Quote(wish.price, wish.prepaid, wish.chips)


def _add_option(draft: Draft, footing: Footing, wish: Alternative) -> str:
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
        name = pay_per_token(draft, option, footing, wish)
    else:
        name = _move(draft, option, footing, wish)
    sell_what_is_left(draft, option)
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


def _footing(scenario: Scenario, term: int | None, currency: str) -> Footing:
    home = next(iter(scenario.workloads.values())).runs_on or ""
    ends = [
        row.start + (row.months or 0) for row in scenario.contracts.values() if row.offer == home
    ]
    return Footing(home, term_in(scenario) if term is None else term, max([1, *ends]), currency)


def _commit(draft: Draft, option: str, footing: Footing, wish: Alternative) -> str:
    term = other_term(footing.term)
    offer = draft.scenario.offers[footing.home]
    if offer.per_token:
        raise InputError("Today's work is on a pay-per-token service, which has no commitments.")
    if wish.price is not None:
        # The price goes on today's row, which may be in another currency than the quote.
        rate = draft.scenario.currency_of(footing.home) != footing.currency
        price = wish.price * (
            draft.dollar_in(draft.scenario.currency_of(footing.home)) if rate else 1
        )
        wish = wish.model_copy(update={"price": price})
        draft.quote(f"offers.{footing.home}.{PLANS[term]}", price)
    elif getattr(offer, PLANS[term]) is None:
        raise InputError(
            f"Today's supplier lists no price for {term} months. Enter a quote for it."
        )
    add_contracts(draft, option, footing.home, term, footing.free_from, _quote(wish))
    add_credits(draft, option, footing, footing.home, wish, footing.free_from)
    return "Commit for a year" if term == 12 else "Commit for three years"


def _move(draft: Draft, option: str, footing: Footing, wish: Alternative) -> str:
    home = draft.scenario.offers[footing.home]
    chip = _chip_of(wish) or home.accelerator
    if chip is None:
        raise InputError("Today's work is not on chips. Choose an alternative that names one.")
    moving = _movable(draft, footing, chip, wish)
    buying = wish.kind == "buy"
    # Who sells the servers does not rent them out, so no rental list price is theirs.
    listing = None if buying else _listing_for(home, chip, wish, footing.term)
    supplier = listing.provider if listing else wish.supplier
    if not buying and (chip, supplier_key(supplier)) == (
        home.accelerator,
        supplier_key(home.provider),
    ):
        raise InputError("That is what you run today. Choose another chip or supplier.")
    offer = _offer_in_hand(draft.scenario, footing, chip, wish)
    currency = "USD" if wish.price is None else footing.currency
    offer = offer or add_offer(draft, chip, wish.supplier, listing, currency)
    if wish.price is not None and not buying:
        draft.quote(f"offers.{offer}.{PLANS[footing.term]}", wish.price)
    ensure_overflow_price(draft, offer, None if buying else wish.price)
    routes = [route_between(home.accelerator, chip), *(["owned"] if buying else [])]
    go_live = add_moves(draft, option, footing, offer, moving, routes)
    added, chip_words = draft.scenario.offers[offer], short_chip_name(chip)
    if buying:
        seller = wish.supplier or "Server supplier"
        own = {"name": f"Own {chip_words}, peaks rented", "provider": seller}
        draft.change({f"offers.{offer}.{field}": value for field, value in own.items()})
        add_purchases(draft, option, offer, go_live, _quote(wish))
        bought = value_at(draft.scenario, f"{option}.purchases") if wish.supplier else ()
        draft.change({f"{option}.purchases.{row}.seller": seller for row in bought})
    elif wish.chips and not (footing.term and getattr(added, PLANS[footing.term])):
        raise InputError(
            "A quantity needs a term and a price for it. Give both, or leave it empty."
        )
    elif getattr(added, PLANS[footing.term]) is not None:
        add_contracts(draft, option, offer, footing.term, go_live, _quote(wish))
    if buying or added.provider != home.provider:
        add_data_move(draft, option, go_live)
    add_credits(draft, option, footing, offer, wish, go_live)
    if buying:
        return f"Buy {chip_words}"
    where = f"{added.provider.removesuffix(' Cloud')} {chip_words}".strip()
    if set(moving) >= set(footing.workloads(draft.scenario)):
        return f"Move to {where}"
    trains = all(draft.scenario.workloads[workload].trains for workload in moving)
    return f"{'Train' if trains else 'Serve'} on {where}"


def _listing_for(home: Offer, chip: str, wish: Alternative, term: int) -> Listing | None:
    """With no supplier named it is today's, where that has the chip, and else a typical one."""
    if wish.supplier or wish.kind == "supplier":
        return find_listing(chip, wish.supplier, term, home.provider)
    own = find_listing(chip, home.provider, term) if home.provider else None
    return own or find_listing(chip, "", term)


def short_chip_name(chip: str) -> str:
    """Without the aside in brackets, since an option's name has to fit beside a chart."""
    return accelerators()[chip].name.partition(" (")[0] if chip in accelerators() else chip


def _offer_in_hand(scenario: Scenario, footing: Footing, chip: str, wish: Alternative) -> str:
    """A row that already prices this chip, so that two options on it share the same prices."""
    if wish.price is not None or wish.kind == "buy":
        return ""
    homes = {work.runs_on for work in scenario.workloads.values()}
    for key, offer in scenario.offers.items():
        rented = key not in homes and offer.accelerator == chip and offer.purchase is None
        if rented and wish.supplier.strip().casefold() in ("", offer.provider.casefold()):
            return key
    return ""


def _movable(draft: Draft, footing: Footing, chip: str, wish: Alternative) -> list[str]:
    """The main work, and any other that has a speed on the chip. None of it is left behind."""
    main = footing.workloads(draft.scenario)
    wanted = [
        key
        for key, work in draft.scenario.workloads.items()
        if (key in main or (chip in work.speed and home_chip(draft.scenario, key) != chip))
        and (work.trains or wish.kind != "hybrid")
    ]
    if not wanted:
        raise InputError("There are no training runs to move. Add them, or leave this one out.")
    for workload in wanted:
        try:
            typed = wish.speed if workload in main else None
            fill_speed(draft, workload, chip, typed, wish.speed_basis)
        except NoEvidence as error:
            if home_chip(draft.scenario, workload) is None:
                raise
            raise NeedsSpeed(error.problems) from None
    return wanted
