import csv
import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from tcogui.common.errors import InputError
from tcogui.importers.preview import Request, State
from tcogui.importers.printing import preview_data
from tcogui.importers.reading import read_file
from tcogui.scenario.editing import with_values
from tests.small import small

SAMPLES = Path(__file__).parents[4] / "shared/formats/samples"
FAULT = Path(__file__).parents[1] / "faults/07_slurm_typed_gpus_and_steps.txt"
SMI = "timestamp, index, utilization.gpu [%], utilization.memory [%]\n" + "".join(
    f"2027/03/01 {hour:02}:00:00.000, {chip}, {busy} %, 7 %\n"
    for hour, busy in ((0, 100), (1, 50), (2, 50), (9, 0))
    for chip in (0, 1)
)
WIDE = "Time,GPU 0,GPU 1\n2027-03-01 00:00,80,40\n2027-03-01 01:00,20,60\n"
SACCT = (
    "JobID|Start|ElapsedRaw|AllocTRES|\n"
    "1_1|2027-03-01T00:00:00|36000|cpu=1,gres/gpu=2,gres/gpumem=80G,gres/gpuutil=90|\n"
    "1_2|2027-03-01T00:00:00|10800|cpu=1,gres/gpu=4,gres/gpu:h200=3,mem=1G|\n"
)
VLLM = {
    "model_id": "m",
    "date": "20270301-101500",
    "duration": 10,
    "num_prompts": 20,
    "completed": 20,
    "total_input_tokens": 72_000,
    "total_output_tokens": 8000,
    "output_throughput": 800,
    "total_token_throughput": 8000,
    "request_throughput": 2,
    "median_ttft_ms": 300,
}
AIPERF = {
    "output_token_throughput": {"unit": "tokens/sec", "avg": 1200.5},
    "output_token_throughput_per_user": {"unit": "tokens/sec/user", "avg": 40},
    "time_to_first_token": {"unit": "sec", "avg": 0.3, "p50": 0.25, "p99": 1.5},
    "input_config": {"endpoint": {"model_names": ["m"]}, "loadgen": {"concurrency": 32}},
}
STACKED = (
    'Metric,avg,p99,p50\nTime To First Token (ms),300.00,"1,500.00",250.00\n'
    "Output Token Throughput Per User (tokens/sec/user),40.00,50.00,40.00\n\n"
    'Metric,Value\nOutput Token Throughput (tokens/sec),"1,200.50"\n'
)
MLPERF = (
    "MLPerf Results Summary\nScenario : Server\nCompleted tokens per second: 1600\n"
    "Result is : VALID\nScheduled samples per second : 75\n"
)


def read(text, scenario=None, **answers):
    return read_file(Request(Path("log.csv"), text, answers, scenario))[1]


def still_open(preview):
    return [question.id for question in preview.questions if question.answer is None]


def test_typed_gpus_count_once_and_steps_not_at_all():
    preview = read_file(Request(FAULT))[1]
    assert preview.data["chip_hours"] == 69
    assert preview.data["chip_hours_by_accelerator"] == {"h100": 68, "unknown": 1}
    assert (preview.data["measure"], preview.data["shape"]) == ("allocated", None)
    assert sum(row.count for row in preview.rows) == 8
    assert still_open(preview) == ["days", "chips"]
    assert read(FAULT.read_text(), days="2", chips="4").data["utilisation"] == 69 / 192


def test_jobs_give_a_shape_and_are_cut_to_the_period():
    # 6 chips for 3 hours, then 2 for 7: 32 chip-hours, 3.2 chips on average.
    data = read(SACCT, chips="8").data
    assert data["chip_hours_by_accelerator"] == {"unknown": 23, "h200": 9}
    assert data["utilisation"] == pytest.approx(0.4)
    assert data["shape"] == pytest.approx([6 / 3.2, 6 / 3.2, 2 / 3.2, 2 / 3.2])
    assert read(SACCT, to="2027-03-01 02:00").data["chip_hours"] == 12


def test_a_gap_is_unknown_not_idle():
    preview = read(SMI)
    assert [preview.data[k] for k in ("utilisation", "chip_hours", "covered_hours")] == [0.5, 4, 4]
    # The second band is 20 parts at 100% and 5 at 50%; the last is 5 at 50% and 25 idle.
    assert preview.data["shape"] == pytest.approx([2, 1.8, 1, 1 / 6])
    assert "no reading for 6 hours" in preview.warnings[0]


def test_chips_logged_together_are_told_apart_without_an_index():
    text = SMI.replace(" index,", "").replace("000, 0,", "000,").replace("000, 1,", "004,")
    assert read(text).data["chip_hours"] == pytest.approx(4)


def test_a_scale_is_asked_and_remembered():
    preview = read(WIDE)
    assert preview.data["utilisation"] is None
    assert [(q.id, q.answer, q.remembered) for q in preview.questions] == [("scale", None, True)]
    assert read(WIDE, scale="percent").data["chip_hours"] == pytest.approx(2)


def test_an_ambiguous_date_is_asked_while_the_readings_come_in():
    text = "Time,GPU 0\n01/02/2027 00:00,50%\n01/03/2027 00:00,50%\n"
    assert (still_open(read(text)), read(text).data["utilisation"]) == (["date_order"], 0.5)
    assert read(text, date_order="month_first").data["span_hours"] == 24


def test_a_long_export_keeps_one_metric_and_drops_impossible_values():
    rows = [("PROF_GR_ENGINE_ACTIVE", 0, "0,5"), ("DEV_POWER_USAGE", 0, "0,9")]
    rows += [("PROF_GR_ENGINE_ACTIVE", 1, "9223372036854775794")]
    rows += [("PROF_GR_ENGINE_ACTIVE", 2, "0,25")]
    text = "sep=;\nSeries;Time;Value\n" + "".join(
        f"DCGM_FI_{name} GPU-ab12;{1_800_000_000_000 + hour * 3_600_000};{value}\n"
        for name, hour, value in rows
    )
    preview = read(text)
    assert (preview.data["chip_hours"], preview.data["covered_hours"]) == (0.75, 2)
    assert [row.count for row in preview.rows if row.state is State.IN_DOUBT] == [1]


def test_a_chip_without_a_reading_is_not_idle():
    text = WIDE.replace("20,60", "60,")
    assert read(text, scale="percent").data["shape"] == pytest.approx([1, 1, 1, 1])
    released = read(text, scale="percent", absent="released")
    assert released.data["shape"][0] == pytest.approx(1.2 / 0.9)


def test_a_workload_takes_the_shape_over_its_bands_and_the_hours():
    work = {"kind": "usage", "runs_on": "gpu", "chip_hours": 5, "speed": {"h100": 2}}
    before = small({"bands": [0.5, 0.5], "workloads.batch": work})
    with pytest.raises(InputError, match="Choose the workload"):
        read(SMI, before).changes(before)
    changes = read(SMI, before, workload="batch", chip_hours="yes").changes(before)
    after = with_values(before, changes)
    assert after.workloads["batch"].shape == (1.5, 0.5)
    assert after.workloads["batch"].chip_hours == 730 * 2
    source = after.sources["workloads.batch.shape.0"]
    assert (source.basis, source.source, source.date) == ("measured", "log.csv", "2027-03-01")


def test_a_speed_waits_for_its_chips_and_replaces_the_earlier_record():
    before = small({"tests.old": {"workload": "chat", "accelerator": "h100", "quality": "old"}})
    preview = read(json.dumps(VLLM), before)
    assert (preview.data["speed"], preview.data["output_tokens_per_second"]) == (None, 800)
    assert still_open(preview) == ["accelerator", "chips"]
    text = json.dumps(VLLM | {"gpu": "H100 SXM", "num_gpus": "4"})
    after = with_values(before, read(text, before).changes(before))
    assert after.workloads["chat"].speed == {"h100": 200, "v6e": 1600}
    assert after.sources["workloads.chat.speed.h100"].basis == "measured"
    (test,) = after.tests.values()
    assert (test.throughput, test.sequence_lengths, test.quality) == (200, "3600 in, 400 out", "")


def test_one_of_several_runs_is_chosen_and_its_faults_are_flagged():
    text = "\n".join(map(json.dumps, [VLLM, VLLM | {"completed": 17, "request_rate": 2}])) + "\n{"
    assert "run" in still_open(read(text))
    preview = read(text, run="2", chips="2")
    assert preview.data["speed"] == 400
    assert "3 of its requests failed" in preview.warnings[0]
    assert "load offered" in preview.warnings[1]
    assert len(preview.rows) == 3


@pytest.mark.parametrize("text", [json.dumps(AIPERF), STACKED])
def test_the_systems_speed_is_taken_not_a_users(text):
    data = read(text, chips="2").data
    assert (data["speed"], data["conditions"]["p99_ttft_ms"]) == (600.25, 1500)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MLPERF.replace("VALID", "INVALID"), "invalid"),
        (MLPERF.replace("tokens", "samples"), "not tokens"),
        (MLPERF.replace("Completed tokens per second", "TPS w/ loadgen overhead"), "one user"),
        ('{"total_token_throughput": 9}', "Total tokens"),
        (STACKED.partition("Metric,Value")[0], "one user"),
        (STACKED.replace('"1,200.50"', "1,200.50"), "more cells"),
        (json.dumps(VLLM | {"output_throughput": 8000}), "duration"),
    ],
)
def test_what_is_not_a_speed_never_becomes_one(text, cause):
    preview = read(text, small(), chips="1", accelerator="h100")
    assert preview.data["speed"] is None
    with pytest.raises(InputError, match=cause):
        preview.changes(small())


@pytest.mark.parametrize("name", ["Tokens per second", "Completed tokens per second"])
def test_tokens_that_mlperf_infers_are_a_speed_with_a_flag(name):
    preview = read(MLPERF.replace("Completed tokens per second", f"{name} (inferred)"), chips="8")
    assert preview.data["speed"] == 1600 / 8
    assert any("infers" in warning for warning in preview.warnings)


@pytest.mark.parametrize("word", ["to", "per"])
def test_mlperfs_time_for_a_token(word):
    text = f"{MLPERF}99.00 percentile time {word} output token (ns)   : 45000000\n"
    assert read(text).data["conditions"]["p99_tpot_ms"] == 45


@pytest.mark.parametrize(
    ("readings", "expected"), [((20, 40, 60, 80), 0.5), ((0.2, 0.4, 0.6, 80), 0.4)]
)
def test_a_ratio_that_a_dashboard_multiplied_by_100_is_not_one_odd_reading(readings, expected):
    rows = "".join(f"2027-03-01 0{hour}:00:00,{busy}\n" for hour, busy in enumerate(readings))
    text = f'Time,"DCGM_FI_PROF_GR_ENGINE_ACTIVE{{gpu=""0""}}"\n{rows}'
    assert read(text).data["utilisation"] == pytest.approx(expected)


def test_mlperfs_folders_give_the_model_and_the_system(tmp_path):
    path = tmp_path / "results/box/llama/Server/performance/run_1/mlperf_log_summary.txt"
    path.parent.mkdir(parents=True)
    path.write_text(MLPERF)
    (tmp_path / "systems").mkdir()
    system = {"accelerators_per_node": "4", "number_of_nodes": 2, "accelerator_model_name": "B200"}
    (tmp_path / "systems/box.json").write_text(json.dumps(system))
    data = read_file(Request(path))[1].data
    assert (data["speed"], data["accelerator"], data["conditions"]["model"]) == (
        200,
        "b200",
        "llama",
    )


PUBLISHED = [
    ("nvidia_smi_no_header.csv", {"column": "2"}, "samples utilisation span_hours mean_watts"),
    ("nvidia_smi_repeated_header.csv", {}, "samples utilisation"),
    *(
        (name, {"chips": chips}, "output_tokens_per_second total_tokens_per_second - speed wait")
        for name, chips in (("vllm_gpu.json", "2"), ("vllm_tpu.json", "4"))
    ),
    ("mlperf_h100_llama2_offline.txt", {}, "output_tokens_per_second speed"),
    ("mlperf_h100_llama2_server.txt", {}, "output_tokens_per_second speed"),
    ("mlperf_tpu_v5e_sdxl_offline.txt", {}, "samples_per_second samples_per_second_per_chip"),
]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="The public samples are not here.")
@pytest.mark.parametrize(("name", "answers", "keys"), PUBLISHED)
def test_public_samples(name, answers, keys):
    with (SAMPLES / "expected.csv").open() as file:
        right = [row["right_answer"] for row in csv.DictReader(file) if row["file"] == name]
    data = read_file(Request(SAMPLES / name, answers=answers))[1].data
    data["utilisation"] = (data.get("utilisation") or 0) * 100
    data["wait"] = data.get("conditions", {}).get("median_ttft_ms", 0) / 1000
    for key, answer in zip(keys.split(), right, strict=True):
        # The plain mean of readings differs a little from their mean over time.
        tolerance = 2e-3 if key == "utilisation" else 2e-6
        assert key == "-" or data[key] == pytest.approx(float(answer), rel=tolerance)


@pytest.mark.parametrize(
    "clean",
    [
        SMI,
        SMI.partition("\n")[2],
        WIDE,
        SACCT,
        json.dumps(VLLM),
        json.dumps(AIPERF),
        STACKED,
        MLPERF,
    ],
    ids=["smi", "bare", "wide", "sacct", "vllm", "aiperf", "stacked", "mlperf"],
)
def test_damage_gives_a_preview_or_a_clear_error(clean):
    chance, scenario, previews = random.Random(6), small(), 0
    scraps = [*'",;|\n{}[]:-.%²\0', "", "0", "9" * 30, "1e999", "NaN", "null", "\\ud800"]
    answers = {"chips": "2", "accelerator": "h100", "scale": "percent", "column": "3"}
    kind = read_file(Request(Path("log"), clean))[0]
    for _ in range(150):
        text = clean
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(scraps) + text[at + chance.choice([0, 1, 3, 40]) :]
        with suppress(InputError):
            preview = read_file(Request(Path("log"), text, answers, scenario), kind)[1]
            json.dumps(preview_data(kind, preview), allow_nan=False, ensure_ascii=False).encode()
            with_values(scenario, preview.changes(scenario))
            previews += 1
    assert previews


def test_a_column_that_is_no_chip_is_left_out_and_text_is_in_doubt():
    text = "Time,GPU 0,GPU 1,Queue\n2027-03-01 00:00,80,40,3\n2027-03-01 01:00,20,#REF!,9\n"
    preview = read(text, scale="percent")
    assert preview.data["chip_hours"] == pytest.approx(1.4)
    assert "Columns left out: Queue." in preview.warnings
    assert [row.place for row in preview.rows if row.state is State.IN_DOUBT] == ["Row 3"]


def test_two_machines_gpu_0_are_two_chips_and_memory_is_none():
    text = "Time,GPU 0,GPU 0,GPU 0 FB used\n2027-03-01 00:00,80,80,5\n2027-03-01 01:00,20,60,5\n"
    data = read(text, scale="percent").data
    assert (data["chips"], data["chip_hours"]) == pytest.approx((2, 2.4))


def test_hours_that_lost_their_seconds_are_not_minutes():
    preview = read("JobID|Elapsed|AllocTRES\n1|2:00|gres/gpu=1\n2|3:00:00|gres/gpu=1\n")
    assert preview.data["chip_hours"] == 3
    assert [row.place for row in preview.rows if row.state is State.IN_DOUBT] == ["Row 2"]


def test_seconds_that_a_spreadsheet_reformatted_still_count():
    text = SACCT.replace("36000", "36,000.0").replace("JobID", "Job ID")
    assert read(text).data["chip_hours"] == 32
