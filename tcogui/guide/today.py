"""From the answers to what is run today, and the baseline of staying and renewing."""

from dataclasses import dataclass

from tcogui.catalog.other_costs import other_costs
from tcogui.common.errors import InputError, Problem
from tcogui.guide.answers import Answers
from tcogui.guide.beside import add_other_chips, add_promise, add_token_work
from tcogui.guide.commitments import Quote, add_contracts, describe_hardware, price_hardware
from tcogui.guide.draft import DATA_VOLUME, Draft, id_of
from tcogui.guide.headroom import keep_utilisation, match_paid_hours
from tcogui.guide.offers import PLANS, add_offer, find_listing
from tcogui.guide.peaks import ensure_overflow_price
from tcogui.guide.speeds import count_in_tokens, fill_home_speed, size_group
from tcogui.guide.trends import DEMAND, add_growth, doubt_demand, doubt_the_horizon
from tcogui.scenario.keys import value_at

_SHAPES = {"daily": (1.6, 1.3, 1, 0.65), "peaky": (3, 1.5, 0.8, 0.5)}
_DAYS_IN_A_MONTH = 730 / 24
_RUN_MONTHS = 2
BASELINE = "options.stay"


def term_of(answers: Answers) -> int:
    return (0 if answers.holding == "none" else 12) if answers.term is None else answers.term


def baseline_name(answers: Answers) -> str:
    return "Stay and renew" if answers.holding == "contract" else "Stay as we are"


def has_gaps_between_runs(runs_a_year: int) -> bool:
    return 0 < runs_a_year * _RUN_MONTHS < 12


def unanswered(answers: Answers) -> list[Problem]:
    """What cannot be filled in for the user, keyed by the answer's name."""
    problems = []
    if answers.currency != "USD" and answers.usd_rate is None:
        problems.append(Problem("usd_rate", f"Say how many {answers.currency} one dollar costs."))
    if answers.token_bill and not (answers.has_chips or answers.token_price):
        problems.append(Problem("token_price", "Give the price of a million output tokens."))
    if any(not (other.accelerator and other.monthly_bill) for other in answers.other_chips):
        problems.append(Problem("other_chips", "Give both the other chips and their bill."))
    if answers.promised_spend and answers.promise_months is None:
        problems.append(Problem("promise_months", "Say how many months of it are left."))
    if not (answers.has_chips or answers.token_bill):
        message = "Give one of these three: chips, the bill, or traffic. Or give a token bill."
        problems.append(Problem("chips", message))
    elif answers.holding == "owned" and not answers.chips:
        problems.append(Problem("holding", "Go back and say how many chips you own."))
    elif answers.holding == "contract" and not (answers.chips or answers.monthly_bill):
        problems.append(
            Problem("holding", "Go back and give the contract's chips or its monthly bill.")
        )
    if answers.holding == "contract" and answers.months_left is None:
        problems.append(Problem("months_left", "Say how many months of the contract are left."))
    return problems


@dataclass(frozen=True)
class Fleet:
    offer: str
    chips: float | None
    price: float
    price_is_known: bool


def describe_today(draft: Draft, answers: Answers) -> None:
    """The first workload is the main one. The baseline's contracts are not sized yet."""
    draft.change(
        {
            "title": answers.title or "What to run our AI on",
            "profile": answers.profile,
            "finance.start": answers.start or draft.scenario.finance.start,
            "finance.horizon_months": answers.horizon_months or 36,
            "finance.currency": answers.currency,
            "finance.fx": {} if answers.currency == "USD" else {"USD": answers.usd_rate},
            "finance.fiscal_year_start": answers.fiscal_year_start,
            f"{BASELINE}.name": baseline_name(answers),
        }
    )
    _answer_or_assume(
        draft,
        "finance.discount_rate",
        answers.discount_rate,
        (0.1, 0.06, 0.15),
        "A usual cost of capital.",
    )
    doubt_the_horizon(draft)
    bills = [
        answers.monthly_bill,
        answers.token_bill,
        *(o.monthly_bill for o in answers.other_chips),
    ]
    if answers.monthly_bill or not answers.has_chips:
        rate = draft.dollar() if answers.billed_in == "USD" else 1
        draft.change({"record.last_invoice": sum(filter(None, bills)) * rate})
    if answers.has_chips:
        offer, bill = _describe_chips(draft, answers)
        if answers.token_bill:
            doubt_demand(draft, add_token_work(draft, answers))
    else:
        key = add_token_work(draft, answers)
        offer, bill = value_at(draft.scenario, key).runs_on, answers.token_bill or 0
        if answers.supplier:
            draft.change({f"offers.{offer}.provider": answers.supplier})
        add_growth(draft, key, answers.growth, slows=answers.later_growth == "slows")
        # These cost nothing by the token, but size the chips of any alternative.
        _add_shape(draft, key, answers)
        _add_headroom(draft, key)
        why = "Looking after the service. Every option needs it."
        draft.assume_team("staff", "Platform team", (0.25, 0.1, 0.4), why)
    for other in answers.other_chips:
        add_other_chips(draft, other, answers)
    if answers.promised_spend:
        add_promise(draft, answers, offer, bill)


def _describe_chips(draft: Draft, answers: Answers) -> tuple[str, float]:
    """Returns their offer, and about what they cost a month."""
    fleet = _fleet(draft, answers)
    _add_workloads(draft, answers, fleet)
    free_from = _add_holding(draft, answers, fleet)
    _add_running_costs(draft)
    term = term_of(answers)
    if term:
        _price_renewal(draft, answers, fleet, PLANS[term])
    quote = Quote(answers.renewal_price, answers.renewal_prepaid, answers.renewal_chips)
    add_contracts(draft, BASELINE, fleet.offer, term, free_from, quote)
    return fleet.offer, (fleet.chips or 0) * fleet.price * draft.scenario.finance.hours_per_month


def _answer_or_assume(
    draft: Draft, key: str, answer: float | None, guess: tuple[float, float, float], why: str
) -> None:
    if answer is None:
        draft.assume(key, *guess, why)
    else:
        draft.change({key: answer})


def _fleet(draft: Draft, answers: Answers) -> Fleet:
    listing = find_listing(answers.accelerator, answers.supplier) if answers.supplier else None
    offer_id = add_offer(
        draft, answers.accelerator, answers.supplier or "Today's", listing, answers.billed_in
    )
    # The list price's region need not be the user's, whose renewal quote would then be a move.
    draft.change({f"offers.{offer_id}.region": None})
    if not answers.supplier:
        draft.change({f"offers.{offer_id}.provider": "Current supplier"})
    hours, price = draft.scenario.finance.hours_per_month, answers.price
    if price is None and answers.chips and answers.monthly_bill and answers.holding != "owned":
        price = round(answers.monthly_bill / answers.chips / hours, 4)
    if price is not None and answers.holding == "none":
        draft.quote(f"offers.{offer_id}.on_demand", price)
    ensure_overflow_price(draft, offer_id, price)
    offer = draft.scenario.offers[offer_id]
    listed = (answers.holding == "contract" and offer.commit_1y) or offer.on_demand
    assert listed is not None
    chips = answers.chips or (
        answers.monthly_bill and answers.monthly_bill / (price or listed) / hours
    )
    return Fleet(offer_id, chips, price or listed, price is not None)


def _add_workloads(draft: Draft, answers: Answers, fleet: Fleet) -> None:
    busy_share = answers.utilisation or other_costs()["gpu_utilisation_well_run"].typical / 100
    training = (answers.training_share or 0.2) if answers.runs_a_year else 0
    busy = fleet.chips and fleet.chips * draft.scenario.finance.hours_per_month * busy_share
    if busy and training < 1 and _bill_is_for_serving_alone(answers):
        busy /= 1 - training
    if training < 1 or busy is None:
        key = _add_serving(draft, answers, fleet, busy and busy * (1 - training), busy_share)
        if busy is None:
            workload = value_at(draft.scenario, key)
            serving = workload.million_tokens * 1e6 / workload.speed[answers.accelerator] / 3600
            busy = serving / max(0.05, 1 - training)
        add_growth(draft, key, answers.growth, slows=answers.later_growth == "slows")
        _add_shape(draft, key, answers)
        if _pays_for_idle_on_demand(answers):
            match_paid_hours(draft, key, fleet.offer, busy_share)
        else:
            _add_headroom(draft, key)
    if training:
        key = _add_training(draft, answers, fleet, busy * training * 12 / answers.runs_a_year)
        if _pays_for_idle_on_demand(answers):
            keep_utilisation(draft, key, busy_share)


def _pays_for_idle_on_demand(answers: Answers) -> bool:
    return answers.holding == "none" and bool(answers.chips or answers.monthly_bill)


def _bill_is_for_serving_alone(answers: Answers) -> bool:
    """Paying as you go, the bill of a month between runs has no training in it."""
    between_runs = has_gaps_between_runs(answers.runs_a_year)
    return answers.holding == "none" and bool(answers.monthly_bill) and between_runs


def _add_serving(
    draft: Draft, answers: Answers, fleet: Fleet, hours: float | None, busy_share: float
) -> str:
    if answers.requests is None:
        assert hours is not None
        key = draft.add(
            "workloads",
            "Serving",
            kind="usage",
            runs_on=fleet.offer,
            speed={answers.accelerator: 1},
        )
        guessed = answers.utilisation is None or (
            answers.runs_a_year and answers.training_share is None
        )
        spread = 0.2 if guessed else 0.05
        why = f"{fleet.chips:,.0f} chips, {busy_share:.0%} busy" + (
            ", less the share that is training."
            if answers.runs_a_year and not _bill_is_for_serving_alone(answers)
            else "."
        )
        draft.assume_around(f"{key}.chip_hours", hours, (1 - spread, 1 + spread), why)
        return key
    key = draft.add("workloads", "Serving", kind="inference", runs_on=fleet.offer)
    length = answers.answer_tokens or 500
    tokens = answers.requests * _DAYS_IN_A_MONTH * length / 1e6
    times = (0.9, 1.1) if answers.answer_tokens else (0.4, 2)
    why = f"{answers.requests:,.0f} requests a day, with answers of {length:,.0f} tokens."
    group = size_group(draft.scenario, id_of(key)) if hours else ""
    draft.assume_around(f"{key}.million_tokens", tokens, times, why, group)
    if hours:
        speed = tokens * 1e6 / hours / 3600
        why = "What your traffic and your busy chips come to."
        draft.assume_around(f"{key}.speed.{answers.accelerator}", speed, times, why, group)
    else:
        fill_home_speed(draft, id_of(key), output_tokens=length)
    return key


def _add_shape(draft: Draft, key: str, answers: Answers) -> None:
    if answers.pattern in _SHAPES:
        draft.change({f"{key}.shape": _SHAPES[answers.pattern]})
        for band, load in enumerate(_SHAPES[answers.pattern]):
            draft.assume_around(
                f"{key}.shape.{band}", load, (0.85, 1.15), "A typical day of this kind."
            )


def _add_headroom(draft: Draft, key: str) -> None:
    why = "Some headroom for bursts and failures."
    draft.assume(f"{key}.target_utilisation", 0.85, 0.75, 0.95, why)


def _add_training(draft: Draft, answers: Answers, fleet: Fleet, hours_a_run: float) -> str:
    every = 12 // answers.runs_a_year
    key = draft.add(
        "workloads", "Training runs", kind="training", runs_on=fleet.offer, every_months=every
    )
    draft.assume(
        f"{key}.duration_months",
        min(_RUN_MONTHS, every),
        1,
        min(3, every),
        "A usual length for a large run.",
    )
    if answers.next_run is not None:
        draft.change({f"{key}.first_month": answers.next_run})
    elif has_gaps_between_runs(answers.runs_a_year):
        # Any later, and a year's last run would spill into the next.
        latest = every - _RUN_MONTHS + 1
        why = "Today is taken to be midway between two runs. Ask engineering when the next is."
        draft.assume(f"{key}.first_month", 1 + latest // 2, 1, latest, why)
    draft.assume(f"{key}.growth", 0, -0.25, 0.25, "Runs stay the size they are today.", DEMAND)
    try:
        count_in_tokens(draft, id_of(key), hours_a_run, "billion_tokens", 1e9)
    except InputError:
        # No speed is known for this chip, and only the hours matter while the work stays on it.
        speed, why = 1000, "A placeholder: only its ratio to other chips' speeds counts."
        draft.assume_around(f"{key}.speed.{answers.accelerator}", speed, (1, 1), why)
        tokens = hours_a_run * speed * 3600 / 1e9
        why = f"{hours_a_run:,.0f} chip-hours a run, at that placeholder speed."
        draft.assume_around(f"{key}.billion_tokens", tokens, (0.8, 1.2), why)
    return key


def _add_holding(draft: Draft, answers: Answers, fleet: Fleet) -> int:
    """Returns the first month in which nothing signed covers the work."""
    if answers.holding == "none":
        return 1
    assert fleet.chips is not None
    node = draft.scenario.offers[fleet.offer].node_chips
    if answers.holding == "owned":
        key = draft.add("purchases", "Today's servers", offer=fleet.offer, chips=answers.chips)
        describe_hardware(draft, key, answers.accelerator)
        if answers.age_months is None:
            draft.assume(f"{key}.in_service", -11, -23, -5, "Bought about a year ago.")
        else:
            draft.change({f"{key}.in_service": 1 - answers.age_months})
        if answers.purchase_price is None:
            price_hardware(draft, f"{key}.price", fleet.offer, owned=True)
        else:
            draft.change({f"{key}.price": answers.purchase_price})
        return 1
    assert answers.months_left is not None
    key = draft.add(
        "contracts",
        "Today's contract",
        offer=fleet.offer,
        months=answers.months_left,
        notice_date=answers.notice_date,
    )
    if answers.chips:
        draft.change({f"{key}.chips": answers.chips})
    else:
        chips = max(1, round(fleet.chips / node)) * node
        draft.assume(
            f"{key}.chips",
            chips,
            chips - node,
            chips + node,
            "Your bill divided by the price, in whole nodes.",
        )
    if fleet.price_is_known:
        draft.quote(f"{key}.rate", fleet.price)
    else:
        why = "A list price stands in. Yours is on the contract."
        draft.assume_around(f"{key}.rate", fleet.price, (0.5, 1), why)
    return answers.months_left + 1


def _price_renewal(draft: Draft, answers: Answers, fleet: Fleet, plan: str) -> None:
    key = f"offers.{fleet.offer}.{plan}"
    if answers.renewal_price is not None:
        draft.quote(key, answers.renewal_price)
    elif value_at(draft.scenario, key) is None or (
        answers.holding == "contract" and fleet.price_is_known
    ):
        why = "You renew at today's price. Ask for a quote."
        draft.assume_around(key, fleet.price, (0.8, 1.2), why)


def _add_running_costs(draft: Draft) -> None:
    why = "The people who run the chips today. Every option needs them."
    draft.assume_team("staff", "Platform team", (1, 0.5, 1.5), why)
    for name, category, terabytes, item in (
        ("Storage, in terabytes", "storage", 100, "object_storage_aws_s3_standard"),
        ("Data sent out, in terabytes", "transfer", 10, "egress_aws_0_to_10tb"),
    ):
        key = draft.add("costs", name, category=category)
        draft.assume_around(
            f"{key}.quantity", terabytes, (0.2, 1.8), "Take it from your bill.", DATA_VOLUME
        )
        draft.cite(f"{key}.unit_price", item, 1000, "For a terabyte")
