import json
from pathlib import Path

import pytest

import tcogui
from tcogui.common.errors import InputError
from tcogui.importers.preview import Request
from tcogui.importers.reading import read_file
from tests.small import small

FILES = Path(__file__).parent / "files"
PUBLIC = Path(__file__).parents[4] / "shared/formats/samples/inferencex_agg.json"
PRINTED = (FILES / "benchmark_text.txt").read_text()
PHASES = json.loads((FILES / "aiperf_0_13_phases.json").read_text())
# 24 chips write 4,800 tokens a second, and 8 more read 9,600.
SPLIT = {
    "hw": "b200",
    "num_prefill_gpu": 8,
    "num_decode_gpu": 24,
    "output_tput_per_gpu": 200,
    "input_tput_per_gpu": 1200,
    "tput_per_gpu": 450,
    "median_ttft": 0.25,
}


def read(content, **answers):
    text = content if isinstance(content, str) else json.dumps(content)
    return read_file(Request(Path("result"), text, answers))[1]


def test_an_incomplete_run_gives_no_speed_and_asks_nothing():
    path = FILES / "aiperf_0_13_incomplete.json"
    assert tcogui.import_file(path)["questions"] == []
    answers = {"chips": "2", "accelerator": "h100", "model": "m"}
    data = tcogui.import_file(path, answers=answers)
    assert (data["speed"], data["output_tokens_per_second"]) == (None, None)
    with pytest.raises(InputError, match=r"incomplete \(records stalled\)"):
        read_file(Request(path, None, answers, small()))[1].changes(small())


def test_phases_give_the_model_and_the_load_without_the_warm_up():
    settings, warm = PHASES["input_config"], {"name": "warmup", "rate": 9, "concurrency": 99}
    warmed = PHASES | {"input_config": settings | {"phases": [warm, *settings["phases"]]}}
    for preview in (read(PHASES), read(warmed)):
        known = preview.data["conditions"]
        assert (known["model"], known["request_rate"]) == ("example-70b", 2)
        assert known["concurrency"] == 4
        assert "set rate" in preview.warnings[0]


def test_a_rising_rate_is_a_set_rate():
    (warning,) = tcogui.import_file(FILES / "vllm_ramp_up.json")["warnings"]
    assert "set rate that rose from 1 to 3" in warning


def test_a_printed_result_gives_its_speed_and_conditions():
    data = tcogui.import_file(FILES / "benchmark_text.txt", answers={"chips": "2"})
    assert (data["format"], data["output_tokens_per_second"]) == ("vLLM benchmark", 2500)
    assert (data["speed"], data["total_tokens_per_second"]) == (1250, 7500)
    assert data["conditions"] == {"input_tokens": 1000, "output_tokens": 500, "concurrency": 64}


def test_each_printed_run_has_its_own_load_and_a_peak_is_no_speed():
    second = PRINTED.replace("Maximum request concurrency: 64", "Traffic request rate: 5.0")
    second = second.replace("Output", "Peak output token throughput (tok/s): 9000\nOutput")
    log = "".join(f"[10:00] {line}\r\n" for line in (PRINTED + second).splitlines())
    preview = read(log, run="2")
    assert preview.data["runs"] == [{"output_tokens_per_second": 2500}] * 2
    known = preview.data["conditions"]
    assert (known["request_rate"], known.get("concurrency")) == (5, None)


def test_a_printed_result_checks_itself():
    assert read(PRINTED.replace("2500.00", "250.00"), chips="1").data["speed"] is None


def test_sglang_is_called_by_its_name():
    saved = {"output_throughput": 800, "total_throughput": 900, "server_info": {"model_path": "m"}}
    preview = read(saved)
    assert (preview.format, preview.data["conditions"]["model"]) == ("SGLang benchmark", "m")
    assert preview.data["total_tokens_per_second"] == 900
    printed = PRINTED.replace("Request t", "Total generated tokens (retokenized): 7\nRequest t")
    assert read(printed).format == "SGLang benchmark"


def test_chips_that_only_read_prompts_count_in_the_speed():
    data = read(SPLIT).data
    assert (data["speed"], data["chips"], data["accelerator"]) == (4800 / 32, 32, "b200")
    assert data["conditions"]["median_ttft_ms"] == 250
    assert read({"hw": "h200", "tp": 4, "pp": 2, "output_tput_per_gpu": 50}).data["chips"] == 8


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (SPLIT | {"tput_per_gpu": 1400}, "do not add up"),
        (SPLIT | {"prefill_hw": "b200", "decode_hw": "h100"}, "two kinds of chip"),
        ({"total_num_tokens": 9000, "tokens_per_second": 900}, "Total tokens"),
    ],
)
def test_what_is_no_speed_names_its_cause(result, cause):
    preview = read(result, chips="8")
    assert preview.data["speed"] is None
    assert cause in preview.summary


@pytest.mark.skipif(not PUBLIC.exists(), reason="The public samples are not here.")
def test_the_public_inferencex_result():
    data = tcogui.import_file(PUBLIC)
    assert (data["speed"], data["accelerator"]) == (pytest.approx(27.678, abs=5e-4), "mi355x")
