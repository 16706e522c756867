"""Walk-away prices: how far one supplier's prices must move to win or lose the deal."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tcogui.analysis.cores import Team
from tcogui.analysis.decision.sellers import party_to, supplier_of
from tcogui.analysis.sensitivity.scan import Numbers, ScanSteps, Span, edge_of, rounded, scan
from tcogui.analysis.sensitivity.words import figure, subject, today_in_words
from tcogui.analysis.sourcing.rounds import recorded_prices
from tcogui.analysis.variations import Variations, lead_of
from tcogui.common.progress import Progress, unwatched
from tcogui.formula import ZERO
from tcogui.model.build import OptionLines
from tcogui.model.results import Results, evaluate
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import value_at
from tcogui.scenario.records.offer import supplier_key
from tcogui.scenario.roles import is_negotiable
from tcogui.scenario.schema import Scenario
from tcogui.scenario.twin_quotes import is_quoted, same_quotes
from tcogui.text import display

_EFFORT = ScanSteps(steps=24, closer=2, precision=1e-10)
_FACTORS = Span(0, 1, 10)


@dataclass(frozen=True)
class WalkAwayPrice:
    supplier: str
    wins_today: bool
    # Its prices times this just win. None if no price from 0 to tenfold changes the outcome.
    factor: float | None
    option: str | None  # the id of its best option at that price
    key: str  # the price that weighs most in that option
    sentence: str
    # The factor is for its quoted prices, with its list prices as they are.
    quotes_only: bool = False


def walk_away_prices(results: Results, *, progress: Progress = unwatched) -> list[WalkAwayPrice]:
    """One for each supplier with prices in use: today's winner, then the closest to winning."""
    if results.recommended is None or len(results.options) < 2:
        return []
    results = _with_signed_prices_fixed(results)
    scenario = results.scenario
    variations = Variations(results, varied=list(filter(is_negotiable, results.model.variables)))
    names = [supplier_of(scenario, offer) for offer in scenario.used_offers()]
    suppliers: dict[str, str] = {}
    for name in (*names, *(party_to(scenario, key) for key in scenario.rows("purchases"))):
        suppliers.setdefault(supplier_key(name), name)
    team = Team(partial(_walk_away, results, variations))
    found = filter(None, team.map(list(suppliers.values()), progress))
    return sorted(found, key=lambda p: (not p.wins_today, p.factor is None, -(p.factor or 0)))


def _with_signed_prices_fixed(results: Results) -> Results:
    """What is signed or owned at a listed price must not follow that price as it moves."""
    scenario = results.scenario
    changes: dict[str, float | None] = {}
    for held in results.model.baseline.holdings:
        row = value_at(scenario, held.key)
        if held.in_place and row.listed_field:
            price = results.number(held.agreed_price / held.market.fx)
            changes |= {
                f"{held.key}.{field}": new for field, new in row.at_own_price(price).items()
            }
    return evaluate(with_values(scenario, changes)) if changes else results


def _suppliers_chosen(scenario: Scenario, option_id: str) -> set[str]:
    """Of where an option moves work to or, if nothing moves, of where the work stays."""
    option, found = scenario.options[option_id], set[str]()
    own = [
        (row.offer, f"options.{option_id}.{collection}.{row_id}")
        for collection in ("contracts", "purchases")
        for row_id, row in getattr(option, collection).items()
    ]
    for offer in {move.to for move in option.moves.values()} or scenario.offers_of(option):
        # Hardware's seller has the deal, and not whoever rents out its peaks.
        parties = [party_to(scenario, key) for on, key in own if on == offer]
        found.update(map(supplier_key, parties or [supplier_of(scenario, offer or "")]))
    return found


def _walk_away(results: Results, variations: Variations, name: str) -> WalkAwayPrice | None:
    scenario, supplier = results.scenario, supplier_key(name)
    prices = filter(is_negotiable, variations.keys)
    if not (keys := [key for key in prices if supplier_key(party_to(scenario, key)) == supplier]):
        return None
    search = partial(_search, results, variations, name)
    # A quote is what is being negotiated. List prices beside it, such as for peaks, stay.
    recorded = recorded_prices(scenario)
    quoted = [key for key in keys if is_quoted(scenario, key) or key in recorded]
    own = (d for option in results.options for d in option.deals if d.forecast is None)
    if not all(results.number(deal.size) for deal in own if deal.price_key in quoted):
        found = search(keys, "its prices")
        caution = "Its quote has no chips now, so a lower one may win sooner once it is resized."
        return found if found.wins_today else replace(found, sentence=f"{found.sentence} {caution}")
    if quoted and (found := search(quoted, "its quoted prices")).factor is not None:
        return replace(found, quotes_only=True)
    return search(keys, "its prices")


def _payments_at(results: Results, option: OptionLines, keys: list[str], factor: float) -> str:
    """A lease is quoted by the month, and its payment follows the price."""
    said = ""
    for deal in results.deals(option):
        if deal.owned and deal.term_of_debt is not ZERO and deal.price_key in keys:
            now = results.number(deal.monthly_payment)
            said += (
                f" “{deal.name}” then costs {results.money(math.floor(now * factor))} a month "
                f"(now {results.money(now)})."
            )
    return said


def _search(
    results: Results, variations: Variations, name: str, keys: list[str], its_prices: str
) -> WalkAwayPrice:
    scenario, options = results.scenario, results.options
    same_quote = same_quotes(scenario)
    prices = {key: float(value_at(scenario, key)) for key in keys}
    ours = [
        place
        for place, option in enumerate(scenario.options)
        if supplier_key(name) in _suppliers_chosen(scenario, option)
    ]
    wins = any(options[place] is results.recommended for place in ours)

    def costs_at(factors: Numbers) -> Numbers:
        return variations.costs({key: price * factors for key, price in prices.items()})

    if not any(results.is_eligible(options[place]) for place in ours):
        sentence = f"{name} has no eligible option of its own, so it has no walk-away price."
        return WalkAwayPrice(name, wins, None, None, keys[0], sentence)
    factors, leads = scan(lambda at: lead_of(costs_at(at), ours), _FACTORS, [-HALF_CENT], _EFFORT)
    edge = edge_of(factors, (leads >= -HALF_CENT) == wins, 1, 1 if wins else -1)
    factor = None if edge is None else edge.last if wins else edge.first
    costs = costs_at(np.array([1 if factor is None else factor]))[:, 0]
    best = min(ours, key=lambda place: costs[place])
    raised = np.array(list(prices.values()))[:, None] * (1 + 0.01 * np.eye(len(keys)))
    key = keys[variations.costs(dict(zip(keys, raised, strict=True)))[best].argmax()]
    rivals = [place for place in np.argsort(costs) if place not in ours and costs[place] < np.inf]
    option = f"“{options[best].name}”"
    if not rivals:
        sentence = f"{name} has no walk-away price: no eligible option goes to another supplier."
    elif edge is None or factor is None:
        sentence = (
            f"{name} wins even at ten times its prices."
            if wins
            else f"{name} cannot win on price: {option} would cost more even if it charged nothing."
        )
    else:
        rival = f"“{options[rivals[0]].name}”"
        # A lower price is the safe side, whether it has to win or to keep winning.
        tenths = math.floor(round((factor - 1) * 1000, 5))
        change = display.percent(abs(tenths) / 1000, 1)
        limit = figure(scenario, key, rounded(round(prices[key] * factor, 8), 3, -1))
        now = today_in_words(scenario, key)
        sentence = (
            f"{name} keeps the deal with {option} if {its_prices} rise by at most {change}; "
            f"then {rival} takes over."
            if wins
            else f"{name} must cut {its_prices} by {change} for {option} to match {rival}."
        )
        several = len({same_quote.get(each, each) for each in keys}) > 1
        sentence += f" That puts {subject(scenario, same_quote.get(key, key))} at {limit} "
        sentence += f"(now {now}){', if its other prices move alike' if several else ''}."
        sentence += _payments_at(results, options[best], keys, factor)
        if edge.comes_back:
            sentence += " Further on, the lead changes hands again."
    return WalkAwayPrice(name, wins, factor, options[best].id, same_quote.get(key, key), sentence)
