"""What else is run or promised today: tokens that are paid for, other chips, a spend commitment."""

import statistics
from math import ceil

from tcogui.catalog.token_prices import TokenListing, token_listings
from tcogui.guide.answers import Answers, OtherChips
from tcogui.guide.draft import Draft, id_of, rounded
from tcogui.guide.offers import add_offer, find_listing
from tcogui.guide.peaks import ensure_overflow_price
from tcogui.guide.trends import add_trend, doubt_demand
from tcogui.scenario.editing import about
from tcogui.scenario.keys import chip_name, value_at

_USUAL_PROMPTS = 3


def typical_token_listing(model: str = "") -> TokenListing | None:
    """The middle one by price, of those that serve the model if one is named."""
    found = [each for each in token_listings() if not model or each.same_as == model]
    found.sort(key=lambda each: each.usd_per_million_output)
    return found[len(found) // 2] if found else None


def assume_input_price(draft: Draft, offer_key: str) -> None:
    shares = [each.usd_per_million_input / each.usd_per_million_output for each in token_listings()]
    output = value_at(draft.scenario, offer_key).token_price
    usual, low, high = (output * pick(shares) for pick in (statistics.median, min, max))
    why = "The usual share of the output price, among the catalog's services."
    draft.assume(f"{offer_key}.input_token_price", usual, low, high, why)


def add_token_work(draft: Draft, answers: Answers) -> str:
    """The tokens that last month's bill comes to. Returns the workload's key."""
    assert answers.token_bill is not None
    offer = draft.add(
        "offers", "Today's token service", provider="Token service", currency=answers.billed_in
    )
    if answers.token_price is None:
        # Beside chips only the bill counts, since this work stays where it is.
        typical = typical_token_listing()
        assert typical is not None
        price = typical.usd_per_million_output * draft.dollar_in(answers.billed_in)
        why = "A typical list price stands in. The tokens are counted so that the bill agrees."
        draft.assume_around(f"{offer}.token_price", price, (0.8, 1.2), why)
    else:
        draft.quote(f"{offer}.token_price", answers.token_price)
    if answers.input_token_price is None:
        assume_input_price(draft, offer)
    else:
        draft.quote(f"{offer}.input_token_price", answers.input_token_price)
    add_trend(draft, offer)
    prices = value_at(draft.scenario, offer)
    prompts = answers.prompt_ratio or _USUAL_PROMPTS
    tokens = answers.token_bill / (prices.token_price + prompts * prices.input_token_price)
    key = draft.add(
        "workloads",
        "Paid by the token",
        kind="inference",
        runs_on=id_of(offer),
        input_ratio=prompts,
    )
    why = f"Your bill divided by the prices, with prompts {prompts:g} times as long as answers."
    draft.assume_around(f"{key}.million_tokens", tokens, (0.95, 1.05), why)
    # The bill is known, so doubt about how it splits must not move it.
    for guess in (f"{offer}.token_price", f"{offer}.input_token_price"):
        if guess in draft.scenario.ranges:
            draft.hold(guess)
    return key


def add_other_chips(draft: Draft, other: OtherChips, answers: Answers) -> None:
    """Rented as needed, and left where they are in every option."""
    assert other.accelerator is not None and other.monthly_bill is not None
    supplier = other.supplier or answers.supplier
    listing = find_listing(other.accelerator, supplier) if supplier else None
    offer = add_offer(draft, other.accelerator, supplier or "Today's", listing, answers.billed_in)
    draft.change({f"offers.{offer}.node_chips": 1, f"offers.{offer}.region": None})
    price_key = f"offers.{offer}.on_demand"
    if other.price is not None:
        draft.quote(price_key, other.price)
    ensure_overflow_price(draft, offer, None)
    if price_key in draft.scenario.ranges:
        draft.hold(price_key)
    key = draft.add(
        "workloads",
        f"Work on {chip_name(other.accelerator)}",
        kind="usage",
        runs_on=offer,
        speed={other.accelerator: 1},
        deferrable=True,
    )
    hours = other.monthly_bill / value_at(draft.scenario, price_key)
    draft.assume_around(f"{key}.chip_hours", hours, (0.95, 1.05), "Your bill divided by the price.")
    doubt_demand(draft, key)


def add_promise(draft: Draft, answers: Answers, offer: str, monthly_bill: float) -> None:
    """In yearly periods, of which the last ends with the months that are left."""
    assert answers.promised_spend is not None and answers.promise_months is not None
    years = ceil(answers.promise_months / 12)
    gone = years * 12 - answers.promise_months
    supplier, other = draft.scenario.offers[offer].provider, answers.other_spend or 0
    key = draft.add(
        "spend_commitments",
        f"Spend with {supplier}"[:250],
        provider=supplier,
        currency=answers.billed_in,
        start=1 - gone,
        periods=[{"months": 12, "amount": answers.promised_spend}] * years,
        other_spend=other,
    )
    if other:
        spread = {"low": rounded(other * 0.8), "high": rounded(other * 1.2)}
        draft.change({about("ranges", f"{key}.other_spend"): spread})
    if gone:
        why = (
            f"{gone} months of this year at today's rate of spending. Your supplier has the figure."
        )
        draft.assume_around(f"{key}.spent", gone * (other + monthly_bill), (0.8, 1.2), why)
