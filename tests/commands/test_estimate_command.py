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


def test_a_measurement_beats_the_formula(capsys):
    words = [*SERVING, "--chips", "4", "--precision", "FP8", "--user-speed", "30"]
    formula = answer(capsys, *words, "--formula-only")
    assert (formula["basis"], round(formula["tokens_per_second"], 1)) == ("formula", 1347.1)
    assert (formula["low"], formula["high"]) == pytest.approx(
        (1347.1 * 0.67, 1347.1 * 1.58), rel=1e-4
    )
    measured = answer(capsys, *words, "--measured", "900")
    assert (measured["basis"], measured["tokens_per_second"]) == ("measured", 900)


def test_against_gives_the_ratio_of_the_two_speeds(capsys):
    h100 = answer(capsys, *SERVING)
    h200 = answer(capsys, *SERVING, "--accelerator", "h200", "--against", "h100_sxm")
    assert h200["ratio"] == pytest.approx(h200["tokens_per_second"] / h100["tokens_per_second"])
    assert h200["ratio_low"] < 1.25 <= h200["ratio"] <= 1.43 < h200["ratio_high"]
    assert "ratio" not in h100


def test_a_floor_is_not_printed_as_a_ratio(capsys):
    words = [*SERVING, "--against", "trainium2"]
    assert answer(capsys, *words)["ratio_evidence"] == "floor"
    assert main(words) == 0
    printed = capsys.readouterr().out
    assert "only a floor for Trainium2" in printed and "times as fast" not in printed


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([*SERVING, "--against", "l4"], "compared with L4"),
        ([*SERVING, "--against", "b2000"], "Did you mean b200"),
        ([*SERVING, "--against", "h200", "--measured", "900"], "Leave out --measured"),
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
