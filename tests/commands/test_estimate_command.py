import json

import pytest

from tcogui.cli import main

TRAINING = ["estimate", "training", "--accelerator", "h100_sxm", "--tokens", "15e12"]
SERVING = ["estimate", "inference", "--accelerator", "h100_sxm", "--model", "Llama 3 70B"]


def answer(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_whole_run(capsys):
    found = answer(capsys, *TRAINING, "--parameters", "70.55e9", "--sequence-length", "8192")
    assert found["chip_hours"] == pytest.approx(7.17e6, abs=5000)
    assert (found["low"], found["high"]) == pytest.approx((7.17e6 * 0.65, 7.17e6 * 1.6), rel=1e-3)


def test_a_measurement_beats_a_run_which_beats_the_formula(capsys):
    words = [*SERVING, "--chips", "4", "--precision", "FP8", "--user-speed", "30"]
    formula = answer(capsys, *words, "--formula-only")
    assert (formula["basis"], round(formula["tokens_per_second"], 1)) == ("formula", 1347.1)
    assert (formula["low"], formula["high"]) == pytest.approx(
        (1347.1 / 1.6, 1347.1 / 0.6), rel=1e-4
    )
    assert answer(capsys, *words)["basis"] == "published"
    measured = answer(capsys, *words, "--measured", "900")
    assert (measured["basis"], measured["tokens_per_second"]) == ("measured", 900)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([*SERVING, "--chips", "2", "--user-speed", "50"], "response speed of 50"),
        ([*SERVING, "--output-tokens", "0"], "--output-tokens: It is 0"),
        ([*SERVING, "--chips", "2.5"], "whole number"),
        ([*TRAINING, "--parameters", "70"], "--parameters: It is 70"),
        ([*TRAINING, "--parameters", "nan"], "ordinary number"),
        ([*TRAINING, "--parameters", "7e10", "--mfu", "35"], "--mfu"),
    ],
)
def test_bad_input_exits_2(words, cause, capsys):
    assert main(words) == 2
    assert cause in capsys.readouterr().err
