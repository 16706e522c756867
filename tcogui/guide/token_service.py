"""The alternative of serving on a pay-per-token service."""

from tcogui.catalog.token_prices import adding_token_listing
from tcogui.common.errors import InputError
from tcogui.guide.answers import Alternative
from tcogui.guide.beside import assume_input_price, typical_token_listing
from tcogui.guide.draft import Draft, id_of
from tcogui.guide.moves import Footing, add_credits, add_moves
from tcogui.guide.speeds import as_inference, question_for
from tcogui.guide.trends import add_trend


def pay_per_token(draft: Draft, option: str, footing: Footing, wish: Alternative) -> str:
    """Returns the option's name."""
    workloads = draft.scenario.workloads
    served = [key for key in footing.workloads(draft.scenario) if not workloads[key].trains]
    if not served:
        raise InputError("Only serving can move to a pay-per-token service, and there is none.")
    for workload in served:
        if workloads[workload].kind == "usage":
            as_inference(draft, workload)
    key = _listed(draft, served[0], wish) if wish.price is None else _quoted(draft, footing, wish)
    for workload in served:
        question = question_for(draft.scenario, workload)
        bills_prompts = draft.scenario.offers[id_of(key)].input_token_price is not None
        if workloads[workload].input_ratio and not bills_prompts:
            assume_input_price(draft, key)
            if draft.scenario.offers[footing.home].per_token:
                # Today's bill is known, so a wide guess here would count against this service only.
                _price_prompts_as_today(draft, key, footing.home)
        elif bills_prompts and not workloads[workload].input_ratio:
            ratio = question.input_tokens / question.output_tokens
            why = "The length of prompts that today's speed was estimated for."
            draft.assume_around(f"workloads.{workload}.input_ratio", ratio, (0.5, 4), why)
    add_trend(draft, key)
    go_live = add_moves(draft, option, footing, id_of(key), served, ["tokens"])
    add_credits(draft, option, footing, id_of(key), wish, go_live)
    return (
        "Another token service"
        if draft.scenario.offers[footing.home].per_token
        else "Pay per token"
    )


def _price_prompts_as_today(draft: Draft, key: str, home: str) -> None:
    today, there = draft.scenario.offers[home], draft.scenario.offers[id_of(key)]
    if today.token_price and today.input_token_price:
        price = (there.token_price or 0) * today.input_token_price / today.token_price
        why = "The same share of the output price as at today's service."
        draft.assume_around(f"{key}.input_token_price", price, (0.7, 1.3), why)


def _quoted(draft: Draft, footing: Footing, wish: Alternative) -> str:
    name = wish.supplier or "Token service"
    key = draft.add("offers", name, provider=wish.supplier, currency=footing.currency)
    for field, price in (("token_price", wish.price), ("input_token_price", wish.input_price)):
        if price is not None:
            draft.quote(f"{key}.{field}", price)
    return key


def _listed(draft: Draft, workload: str, wish: Alternative) -> str:
    """Only for the model that the user named: another's price would say nothing."""
    model = draft.scenario.profile.model
    listing = typical_token_listing(model) if model and not wish.supplier else None
    if listing is None:
        raise InputError("Enter the price of a million output tokens.")
    key, changes = adding_token_listing(draft.scenario, listing, confirmed=False)
    draft.change(changes)
    for field, price in listing.prices.items():
        source = draft.scenario.sources[f"{key}.{field}"]
        draft.fill(
            f"{key}.{field}", price, price * 0.8, price * 1.2, source, "List prices of tokens"
        )
    return key
