import re

import pytest

from tcogui import with_values
from tcogui.analysis.warnings.estimates import estimate_warnings
from tcogui.catalog.speed.estimate import speed_changes
from tcogui.model.results import evaluate
from tcogui.scenario.records.estimate import Estimate
from tcogui.scenario.validation import validated
from tests.support import CASE_NAMES, case

KEY = "workloads.chat.speed"


def warnings(scenario):
    return " ".join(problem.message for problem in estimate_warnings(evaluate(scenario)))


def choice(speed, chip="tpu_v6e", changes=None):
    """1,000 tokens a second at $4 against an estimate at $2: they tie at 500."""
    scenario = validated(
        {
            "baseline": "stay",
            "finance": {"start": "2027-01", "horizon_months": 12},
            "offers": {
                "gpu": {"accelerator": "h100_sxm", "on_demand": 4},
                "new": {"accelerator": chip, "on_demand": 2},
            },
            "workloads": {
                "chat": {
                    "kind": "inference",
                    "runs_on": "gpu",
                    "million_tokens": 1e7,
                    "speed": {"h100_sxm": 1000, chip: speed},
                }
            },
            "options": {
                "stay": {},
                "move": {"name": "Move", "moves": {"chat": {"to": "new", "go_live": 1}}},
            },
            "ranges": {f"{KEY}.{chip}": {"low": speed / 1.6, "high": speed / 0.6}},
            "estimates": {f"{KEY}.{chip}": {"model": "Llama 3 70B"}},
        }
    )
    return with_values(scenario, changes or {})


@pytest.mark.parametrize("name", CASE_NAMES)
def test_no_estimates_no_warnings(name):
    assert warnings(case(name)) == ""


@pytest.mark.parametrize(
    ("speed", "words"),
    [
        (400, "Move is cheapest if this speed is above"),
        (700, "stay is cheapest if this speed is below"),
    ],
)
def test_an_estimate_that_could_reverse_it_gives_the_break_even_speed(speed, words):
    found = re.search(
        f"An estimate could reverse it: {words} about (\\d+)", warnings(choice(speed))
    )
    assert int(found[1]) == pytest.approx(500, rel=0.01)


@pytest.mark.parametrize(("speed", "tips"), [(240, False), (260, True), (900, False)])
def test_v6e_is_mentioned_only_where_twice_the_speed_tips_the_answer(speed, tips):
    assert ("underrates TPU v6e" in warnings(choice(speed))) == tips
    assert "could reverse it" not in warnings(choice(speed))
    assert warnings(choice(speed, "tpu_v7")) == ""


def test_a_held_range_is_no_doubt_about_a_speed():
    held = {f'ranges."{KEY}.tpu_v7".distribution': "held"}
    assert "could reverse it" in warnings(choice(400, "tpu_v7"))
    assert warnings(choice(400, "tpu_v7", held)) == ""


def test_thin_evidence():
    assert "Trainium is thin" in warnings(choice(100, "trainium2"))
    assert "No serving run on TPU v5p" in warnings(choice(100, "tpu_v5p"))


def test_goodput_changed_after_the_estimate():
    scenario = case("training")
    question = Estimate(task="training", model="Llama 3 70B")
    scenario = with_values(scenario, speed_changes(scenario, "pretrain", "h100", question))
    assert warnings(scenario) == ""
    assert "counted twice" in warnings(with_values(scenario, {"offers.gpu.goodput": 0.75}))
    assert "too little" in warnings(with_values(scenario, {"offers.gpu.goodput": 1}))


def test_a_stored_published_run_keeps_its_value_and_asks_to_be_estimated_again():
    scenario = choice(2040, "h200", {f'sources."{KEY}.h200"': {"basis": "published"}})
    assert "Estimate the speeds again" in warnings(scenario)
    assert scenario.workloads["chat"].speed["h200"] == 2040


def test_a_v6e_estimate_that_rests_on_the_newer_run_is_not_doubled_again():
    scenario = choice(400, changes={"offers.new.on_demand": 3})
    assert "underrates" in warnings(scenario)
    changes = speed_changes(scenario, "chat", "tpu_v6e", Estimate(model="Llama 3 70B"))
    assert "underrates" not in warnings(with_values(scenario, changes))


def test_a_token_service_does_not_get_its_prompts_free_unnoticed():
    service = {"token_price": 0.79, "input_token_price": 0.59}
    scenario = choice(400, changes={"offers.new": service})
    assert "charges for prompts" in warnings(scenario)
    counted = with_values(scenario, {"workloads.chat.input_ratio": 1})
    assert "charges for prompts" not in warnings(counted)
