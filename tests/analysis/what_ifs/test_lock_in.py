from tcogui.analysis.decision.choice import caveats
from tcogui.analysis.decision.deadline import commitment_text
from tcogui.analysis.what_ifs.outcomes import lock_in_words, what_if_outcomes
from tcogui.model.results import evaluate
from tests.small import contract, purchase, small
from tests.support import case, to_the_cent

# Of 80 chips at $3 an hour.
MONTHLY = 80 * 730 * 3
FLAT = {"finance.discount_rate": 0}


def test_commitments_add_up_and_payments_in_one_month_count_as_one():
    results = evaluate(
        small(
            {
                "contracts.old": contract(start=-5, months=36, prepaid=0.25),
                "options.stay.contracts.c": contract(start=7, months=12, prepaid=0.5),
                "options.stay.purchases.p": purchase(in_service=7),
                "options.stay.purchases.beyond": purchase(in_service=30),
            }
        )
    )
    stay = results.model.options["stay"]
    assert results.number(stay.lock_in.committed) == to_the_cent(12 * MONTHLY + 2_400_000)
    assert results.number(stay.lock_in.largest_payment) == to_the_cent(6 * MONTHLY + 2_400_000)
    assert results.number(stay.lock_in.owed_on_signed) == to_the_cent(30 * MONTHLY * 0.75)
    assert commitment_text(results, stay) == (
        "“stay” commits $4.5M to new contracts and purchases; the first and largest payment is "
        "$3.45M, in Jun 2027. Cash at signing: $0. Whatever is chosen, $3.94M is owed on signed contracts."
    )


def buying(price):
    bought = purchase(price=price, life_months=48, resale=0, kw_per_chip=0, maintenance=0)
    return evaluate(small({**FLAT, "options.move": {"purchases": {"p": bought}}}))


def test_a_lead_that_rests_on_residual_value_says_so():
    # Renting costs 80 × 730 × 24 × $4 = $5,606,400. $8M of chips keep half of their value.
    results = buying(100_000)
    assert caveats(results)[-1] == (
        "The lead rests on $4M of residual value: not cash, and not in the cumulative chart. "
        "Without residual value and excess commitments, “stay” wins by $2.39M in NPV."
    )
    steps = {s.label: results.number(s.change) for s in results.recommended.saving.bridge}
    assert steps["Residual value"] == to_the_cent(-4_000_000)
    assert steps["Hardware and prepaid"] == to_the_cent(8_000_000)
    assert "rests on" not in " ".join(caveats(buying(50_000)))


def test_a_lead_that_rests_on_a_rivals_overhang_says_so():
    # Nothing is used after the horizon, so the last 12 months are all overhang.
    long = {"options.move": {"contracts": {"c": contract(months=36)}}}
    results = evaluate(small({**FLAT, **long, "finance.use_after_horizon": 0}))
    assert "a rival's $2.1M of excess commitments" in caveats(results)[-1]
    assert "“move” wins by $1.4M" in caveats(results)[-1]


def test_if_growth_stops_half_of_a_contract_for_twice_the_work_is_unused():
    changes = {"workloads.chat.growth": 0.8, "options.stay.contracts.c": contract(chips=160)}
    results = evaluate(small(changes))
    stopped = what_if_outcomes(results)[0]
    assert stopped.committed["stay"] == to_the_cent(48 * MONTHLY)
    assert stopped.unused["stay"] == to_the_cent(24 * MONTHLY)
    [words] = lock_in_words(results, stopped)
    assert words.startswith("“stay” commits $8.41M. Unused within the horizon: $4.2M (")


def test_only_the_winner_is_late():
    rival = {
        "options.other": {
            "moves": {"chat": {"to": "tpu", "go_live": 36}},
            "costs": {"c": {"once": 5e6}},
        }
    }
    found = {each.name: each for each in what_if_outcomes(evaluate(case("migration", rival)))}
    assert len(found["All moves six months late"].changes) == 2
    late = found["Only the winner six months late"]
    assert late.changes == {"options.move.migration.slip_months": 6}


def yearly_deals():
    """80 chips for the first year, and twice as many for the second, for work that doubles."""
    rows = {
        "none": contract(chips=0, months=12),
        "first": contract(months=12),
        "second": contract(chips=160, start=13, months=12),
        "elsewhere": contract(offer="tpu", chips=8, start=19, months=6),
    }
    return evaluate(small({"workloads.chat.growth": 1, "options.stay.contracts": rows}))


def test_the_first_deal_on_each_offer_is_committed_first():
    results = yearly_deals()
    lock_in = results.model.baseline.lock_in
    assert results.number(lock_in.committed_first) == to_the_cent(12.6 * MONTHLY)
    assert results.number(lock_in.committed) == to_the_cent(36.6 * MONTHLY)


def test_if_growth_stops_later_deals_can_shrink_and_first_ones_cannot():
    results = yearly_deals()
    found = {each.name: each for each in what_if_outcomes(results)}
    resized = found["Growth stops, later deals resized"]
    assert resized.changes == {
        "workloads.chat.growth": 0,
        "options.stay.contracts.second.chips": 80,
    }
    assert resized.costs["stay"] == to_the_cent(24.6 * MONTHLY)
    assert found["Growth stops"].costs["stay"] == to_the_cent(36.6 * MONTHLY)
    assert "commits $2.21M at first and $4.31M in all" in lock_in_words(results, resized)[0]


def test_used_hardware_at_half_its_value_loses_half_of_the_residual_value():
    found = {each.name: each for each in what_if_outcomes(buying(100_000))}
    halved = found["Used hardware fetches half"]
    assert (halved.costs["move"], halved.winner) == (to_the_cent(8e6 - 2e6), "stay")
