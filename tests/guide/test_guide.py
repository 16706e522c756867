import random

import pytest

import tcogui
from tcogui.analysis.decision.unconfirmed import unconfirmed_inputs, unconfirmed_keys
from tcogui.analysis.sensitivity.tornado import tornado
from tcogui.analysis.simulation.draws import draw_inputs
from tcogui.analysis.simulation.simulate import simulate
from tcogui.analysis.warnings.fairness import find_warnings
from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.sizes import is_valid_size
from tcogui.catalog.tables import read_table
from tcogui.guide.alternatives import add_alternatives
from tcogui.guide.answers import ALTERNATIVES, Alternative, Answers
from tcogui.model.results import evaluate
from tcogui.report.risk.printed import risk_data
from tcogui.scenario.editing import about, with_values
from tcogui.scenario.keys import value_at
from tcogui.start.comparison import compare
from tests.support import case, to_the_cent

CONTRACT = {"chips": 256, "price": 2.9, "holding": "contract", "months_left": 14, "supplier": "AWS"}
ESTIMABLE = [kind for kind in ALTERNATIVES if kind != "trainium"]


def built(*alternatives, **answers):
    wishes = [{"kind": each} if isinstance(each, str) else each for each in alternatives]
    started = compare(Answers.model_validate({**answers, "alternatives": wishes}))
    if started.left_out:
        raise tcogui.InputError(started.left_out)
    return started.scenario


@pytest.fixture(scope="module")
def everything():
    kinds = [{"kind": kind, "price": 0.9 if kind == "tokens" else None} for kind in ESTIMABLE]
    return built(*kinds, **CONTRACT, runs_a_year=2)


@pytest.mark.parametrize("pattern", ["steady", "daily", "peaky"])
@pytest.mark.parametrize("bill", [20_000, 60_000, 150_000, 1e6])
def test_a_small_bill_is_not_rounded_up_to_whole_servers(bill, pattern):
    results = evaluate(built(monthly_bill=bill, price=4, pattern=pattern))
    (supply,) = results.model.baseline.supplies.values()
    a_chip = 730 * 4
    assert results.number(supply.bill, 1) == pytest.approx(bill, rel=0.02, abs=a_chip)


@pytest.mark.parametrize(
    ("today", "wish", "cause"),
    [
        ("h100_sxm", {"kind": "trainium"}, "only a floor for Trainium2"),
        ("trainium2", {"kind": "newer"}, "only a floor for Trainium2"),
        ("l4", {"kind": "newer"}, "too little evidence of serving on L4"),
    ],
)
def test_a_speed_without_evidence_is_asked_for(today, wish, cause):
    with pytest.raises(tcogui.InputError, match=cause):
        built(wish, accelerator=today, chips=64, price=2)


def test_a_stand_in_for_todays_price_is_asked_about_first():
    scenario = built("supplier", "newer", monthly_bill=60_000)
    home = scenario.workloads["serving"].runs_on
    assert unconfirmed_inputs(evaluate(scenario))[0].key == f"offers.{home}.on_demand"


def test_a_bill_alone_gives_a_first_month_that_agrees_with_it():
    # $233,600 at $4 is 80 chips for 730 hours.
    scenario = built(monthly_bill=233_600, price=4, pattern="steady", utilisation=0.5, growth=0)
    assert scenario.workloads["serving"].chip_hours == 80 * 730 * 0.5
    categories = tcogui.report(scenario)["options"]["stay"]["categories"]
    assert categories["compute"] + categories["idle"] == to_the_cent(233_600 * 36)


def test_traffic_is_given_in_requests():
    workload = built(requests=2_400_000, answer_tokens=500).workloads["serving"]
    assert (workload.kind, workload.million_tokens) == ("inference", 100_000 * 730 * 500 / 1e6)


def test_training_keeps_its_share_of_the_hours():
    scenario = built(chips=100, utilisation=0.5, runs_a_year=2, training_share=0.4)
    runs = scenario.workloads["training_runs"]
    hours = runs.billion_tokens * 1e9 / runs.speed["h100_sxm"] / 3600
    assert hours == pytest.approx(100 * 730 * 0.5 * 0.4 * 12 / 2, rel=1e-4)
    assert runs.every_months == 6


def test_the_baseline_renews_and_the_comparison_warns_only_of_what_suppliers_must_say(everything):
    assert min(row.start for row in everything.options["stay"].contracts.values()) == 15
    assert list(everything.options) == ["stay", *ESTIMABLE]
    fields = {warning.key.rpartition(".")[2] for warning in find_warnings(evaluate(everything))}
    list_prices = {"on_demand", "commit_1y", "commit_3y", "purchase"}
    assert fields == {*list_prices, "capacity_terms", "status"}


def test_options_commit_for_the_same_term_and_in_valid_sizes(everything):
    for option_id, option in everything.options.items():
        for row in option.contracts.values():
            assert row.months == (36 if option_id == "commit" else 12)
            assert is_valid_size(everything.offers[row.offer].accelerator, row.chips)


def test_the_hybrid_moves_training_only_and_staffs_two_platforms_for_good(everything):
    hybrid = everything.options["hybrid"]
    assert list(hybrid.moves) == ["training_runs"]
    assert [team.last_month for team in hybrid.staff.values()] == [None]


def test_choices_have_a_range_of_what_can_be_had_and_are_not_drawn(everything):
    held = {key: everything.ranges[key] for key in everything.ranges.keys() - everything.uncertain}
    assert {key.rpartition(".")[2] for key in held} == {
        *("chips", "months", "start", "in_service", "go_live", "first_month", "last_month", "month")
    }
    for key, spread in held.items():
        assert spread.low < spread.high
        if key.endswith(".chips"):
            offer = everything.offers[value_at(everything, key.removesuffix(".chips")).offer]
            assert is_valid_size(offer.accelerator, int(spread.low))
            assert is_valid_size(offer.accelerator, int(spread.high))
    without = with_values(everything, {about("ranges", key): None for key in held})
    one, other = evaluate(everything), evaluate(without)
    assert risk_data(one, simulate(one, 50, 1)) == risk_data(other, simulate(other, 50, 1))
    assert tornado(one) == tornado(other)


def test_what_was_filled_in_is_marked_and_has_a_range(everything):
    marked = unconfirmed_keys(everything)
    assert [key for key in marked if key not in everything.ranges] == []
    estimated = ("speed.b200", "person_months", "yearly_cost", "0.drift", "on_demand", "pue", "fte")
    live = [key for key in evaluate(everything).model.variables if key.endswith(estimated)]
    assert live
    assert set(live) <= set(marked)


def test_every_group_of_ranges_has_a_name_fit_for_a_chart(everything):
    groups = {spread.group for spread in everything.ranges.values()} - {""}
    assert {"Price of electricity", "Power drawn by B200 servers"} <= groups
    assert [name for name in groups if "_" in name or name[0].islower() or len(name) > 40] == []


def test_a_later_price_trend_moves_with_those_that_are_there():
    trend = about("ranges", "offers.aws_h100_sxm.path.1.drift")
    before = with_values(built(**CONTRACT), {f"{trend}.group": "prices"})
    after, _ = add_alternatives(before, [Alternative()])
    groups = [after.ranges[f"offers.{key}.path.1.drift"].group for key in after.offers]
    assert groups == ["prices"] * 2


def test_prepayments_go_with_their_quotes():
    quote = {"kind": "hybrid", "price": 4, "prepaid": 0.5}
    scenario = built(quote, **CONTRACT, renewal_price=2.45, renewal_prepaid=0.2, runs_a_year=12)
    shares = {
        (key, row.offer == "aws_h100_sxm", row.prepaid)
        for key, option in scenario.options.items()
        for row in option.contracts.values()
    }
    assert shares == {("stay", True, 0.2), ("hybrid", True, 0.2), ("hybrid", False, 0.5)}


RENT = {"kind": "newer", "supplier": "Nebius", "price": 4.2}
BUY = {"kind": "buy", "supplier": "Dell", "price": 52_000}


def peak_key(scenario, option):
    return f"offers.{scenario.options[option].moves['serving'].to}.on_demand"


@pytest.mark.parametrize("later", [False, True], ids=["together", "one by one"])
@pytest.mark.parametrize("wishes", [(RENT, BUY), (BUY, RENT)], ids=["rent first", "buy first"])
def test_owned_chips_rent_their_peaks_at_the_rental_options_price(wishes, later):
    scenario = built(*wishes[: 1 if later else 2], **CONTRACT)
    if later:
        scenario, _ = add_alternatives(scenario, [Alternative(**wishes[1])])
    owned, rented = peak_key(scenario, "buy"), peak_key(scenario, "newer")
    assert value_at(scenario, owned) == value_at(scenario, rented)
    assert scenario.ranges[owned] == scenario.ranges[rented]
    assert scenario.ranges[owned].group
    assert "price of Nebius" in scenario.sources[owned].note
    # So that Dell's copy never shows it, even once it is confirmed.
    assert scenario.sources[owned].basis == "assumed"


def test_peaks_on_todays_chip_cost_what_they_do_today():
    wishes = {**BUY, "accelerator": "h100_sxm"}, {"kind": "supplier", "supplier": "Acme"}
    scenario = built(*wishes, chips=64, price=3.1)
    assert [offer.on_demand for offer in scenario.offers.values()] == [3.1] * 3


def test_a_borrowed_price_is_known_whatever_its_note_says():
    before = built(BUY, **CONTRACT)
    note = f"{about('sources', peak_key(before, 'buy'))}.note"
    after, _ = add_alternatives(with_values(before, {note: "Ask Sam."}), [Alternative(**RENT)])
    assert value_at(after, peak_key(after, "buy")) == value_at(after, peak_key(after, "newer"))


def test_a_borrowed_price_is_what_the_lender_is_paid_after_its_discount():
    before = built(chips=64, price=4, supplier="Acme")
    cut = with_values(before, {"discounts.acme": {"provider": "Acme", "share": 0.25}})
    after, _ = add_alternatives(cut, [Alternative(**{**BUY, "accelerator": "h100_sxm"})])
    assert value_at(after, peak_key(after, "buy")) == 4 * 0.75


def test_a_peak_price_that_was_typed_in_stays():
    before = built(BUY, **CONTRACT)
    key = peak_key(before, "buy")
    after, _ = add_alternatives(with_values(before, {key: 5}), [Alternative(**RENT)])
    assert value_at(after, key) == 5


def test_buying_adds_staff_unless_servers_are_owned_already():
    def staffing(**answers):
        options = tcogui.report(built(BUY, **answers))["options"]
        return options["buy"]["categories"]["staffing"] - options["stay"]["categories"]["staffing"]

    # One person for months 15 to 36.
    assert staffing(**CONTRACT) == to_the_cent(232_000 * 22 / 12)
    assert staffing(chips=64, holding="owned") == 0


@pytest.mark.parametrize(("runs", "first"), [(1, 6), (2, 3), (3, 2), (4, 2)])
def test_an_undated_run_is_marked_and_leaves_the_first_month_and_the_average_alone(runs, first):
    scenario = built(**CONTRACT, utilisation=0.61, growth=0, runs_a_year=runs)
    assert scenario.workloads["training_runs"].first_month == first
    assert "workloads.training_runs.first_month" in unconfirmed_keys(scenario)
    results = evaluate(scenario)
    supply = results.model.baseline.supplies["aws_h100_sxm"]
    assert results.number(supply.bill, 1) == to_the_cent(256 * 730 * 2.9)
    year = results.series(supply.busy)[1:13].sum()
    assert year == pytest.approx(256 * 730 * 12 * 0.61, rel=1e-3)


def test_the_next_run_is_when_you_say():
    scenario = built(**CONTRACT, runs_a_year=2, next_run=5)
    assert scenario.workloads["training_runs"].first_month == 5
    assert "workloads.training_runs.first_month" not in unconfirmed_keys(scenario)


@pytest.mark.parametrize("runs", [2, 12])
def test_paying_as_you_go_the_first_month_agrees_with_the_bill_despite_training(runs):
    # $2,336,000 at $4 is 800 chips. Each workload is rounded up to whole servers of 8.
    answers = {"price": 4, "pattern": "steady", "utilisation": 0.5, "runs_a_year": runs}
    results = evaluate(built(monthly_bill=2_336_000, **answers))
    (supply,) = results.model.baseline.supplies.values()
    assert results.number(supply.bill, 1) == pytest.approx(2_336_000, abs=8 * 730 * 4 + 1)


@pytest.mark.parametrize(
    ("known_as", "basis", "low", "high"),
    [
        ("measured", "measured", 1.8, 2.2),
        ("claimed", "quoted", 1.2, 2.1),
        ("guessed", "assumed", 1, 3),
        (None, "assumed", 1, 3),
    ],
)
def test_a_typed_speed_has_a_basis_and_one_doubt_for_all_the_work(known_as, basis, low, high):
    scenario = built({**RENT, "speed": 2, "speed_basis": known_as}, BUY, **CONTRACT, runs_a_year=2)
    serving, training = "workloads.serving.speed.b200", "workloads.training_runs"
    source, spread = scenario.sources[serving], scenario.ranges[serving]
    assert (source.basis, source.confirmed) == (basis, known_as == "measured")
    assert (spread.low, spread.high) == (low, high)
    assert "is an assumption" in source.note
    drawn = draw_inputs(evaluate(scenario), 1, 0, 50)
    assert not {f"{training}.billion_tokens", f"{training}.speed.h100_sxm"} & drawn.keys()
    today = value_at(scenario, f"{training}.speed.h100_sxm")
    assert drawn[f"{training}.speed.b200"] / today == pytest.approx(drawn[serving], rel=1e-3)


@pytest.mark.parametrize(
    ("others", "answers"),
    [([], {"requests": 1e7}), ([{"kind": "tokens", "price": 1}], CONTRACT)],
    ids=["only traffic is known", "tokens are paid for"],
)
def test_a_typed_speed_follows_todays_where_that_has_to_be_drawn(others, answers):
    scenario = built({**RENT, "speed": 2, "speed_basis": "measured"}, *others, **answers)
    new, today = (scenario.uncertain[f"workloads.serving.speed.{c}"] for c in ("b200", "h100_sxm"))
    assert new.group == today.group != ""
    assert (new.low / today.low, new.high / today.high) == pytest.approx((1.8, 2.2), rel=1e-3)
    assert "workloads.serving.speed.b200" in unconfirmed_keys(scenario)


def test_two_speeds_for_one_chip_are_refused():
    with pytest.raises(tcogui.InputError, match="one speed in every option"):
        built({**RENT, "speed": 2}, {**BUY, "speed": 3}, **CONTRACT)


def test_migration_grows_with_the_answers():
    def effort(**profile):
        tasks = built("tpu", chips=64, profile=profile).options["tpu"].migration.tasks
        return sum(task.person_months for task in tasks.values())

    assert effort() == 6 + 2 + 3 + 1.5 + 1.5 + 2
    assert effort(cuda_extensions=True, models=2) == 16 + 8 + 2 + 0.5 + 1
    assert effort(framework="jax") < effort()


def test_trainium_has_its_own_tasks():
    tasks = {(row["route"], row["task"]): row for row in read_table("migration_tasks")}
    own = [task for route, task in tasks if route == "neuron"]
    assert len(own) == 7
    for task in own:
        ours, theirs = tasks["neuron", task], tasks["tpu", task]
        assert ours["name"] != theirs["name"]
        sizes = ("person_months", "cuda_extensions")
        assert [ours[size] for size in sizes] != [theirs[size] for size in sizes]


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"kind": "tokens"}, "price of a million output tokens"),
        ({"kind": "hybrid"}, "no training runs"),
        ({"kind": "tpu", "accelerator": "tpu_8i", "price": 9}, "Enter its speed"),
        ({"kind": "tpu", "accelerator": "tpu_8i", "speed": 3}, "no public price"),
    ],
)
def test_what_cannot_be_filled_in_is_asked_for(wish, cause):
    with pytest.raises(tcogui.InputError, match=cause):
        built(wish, chips=64)


def test_an_alternative_joins_a_scenario_that_was_typed_in():
    before = case(
        "migration", {"offers.gpu.accelerator": "h100_sxm", "workloads.chat.speed.h100_sxm": 2000}
    )
    after, keys = add_alternatives(before, [Alternative(kind="newer", price=5, speed=2)])
    option = tcogui.report(after)["options"]["newer"]
    assert keys == ["options.newer"]
    assert after.workloads["chat"].speed["b200"] == 4000
    assert option["categories"]["staffing"] == to_the_cent(2 * 240_000 * 3)


def test_the_figure_that_moves_the_answer_most_is_asked_about_first():
    unsure = {
        "options.move.migration.contingency": (0, 0.5),  # 24 × 20,000 × 0.5
        "offers.tpu.on_demand": (1, 3),  # (100 × 30 + 20 × 2) × 730 × 2
    }
    changes = {f'ranges."{key}"': {"low": low, "high": high} for key, (low, high) in unsure.items()}
    changes |= {f'sources."{key}"': {"confirmed": False} for key in unsure}
    first, second = unconfirmed_inputs(evaluate(case("migration", changes)))
    assert (first.swing, first.could_reverse) == (to_the_cent(4_438_400), True)
    assert (second.swing, second.could_reverse) == (to_the_cent(240_000), False)


@pytest.mark.parametrize("seed", range(25))
def test_any_answers_give_an_answer_or_a_clear_question(seed):
    pick = random.Random(seed).choice
    answers = {
        "accelerator": pick(list(accelerators())),
        "supplier": pick(["", "AWS", "google cloud", "Someone"]),
        "chips": pick([None, 1, 12, 4000]),
        "monthly_bill": pick([None, 900, 2e6]),
        "requests": pick([None, None, 1e6]),
        "price": pick([None, 2.5, 2.5]),
        "holding": pick(["none", "contract", "owned"]),
        "months_left": pick([1, 14, 60]),
        "term": pick([None, 0, 12, 36]),
        "growth": pick([None, -0.9, 0, 1.5]),
        "runs_a_year": pick([0, 1, 12]),
        "training_share": pick([None, 1]),
        "utilisation": pick([None, 1, 0.05]),
        "horizon_months": pick([12, 36]),
    }
    wish = {"kind": pick(list(ALTERNATIVES)), "price": pick([None, 3]), "speed": pick([None, 2])}
    try:
        scenario = built(wish, **answers)
    except tcogui.InputError as error:
        # A fault of ours would name a key of the scenario, which the user has not seen.
        assert all("." not in problem.key for problem in error.problems)
        assert not any(words in str(error) for words in ("must be", "is missing", "range"))
    else:
        assert tcogui.report(scenario)["recommended"] is not None
        assert set(unconfirmed_keys(scenario)) <= set(scenario.ranges)
