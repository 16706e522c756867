from pathlib import Path

import pytest

import tcogui
from tcogui.common.errors import InputError
from tcogui.importers.preview import Request
from tcogui.importers.reading import read_file
from tcogui.importers.utilisation import slurm


def read(text, kind=None, **answers):
    return read_file(Request(Path("log.csv"), text, answers), kind)[1]


def still_open(preview):
    return [question.id for question in preview.questions if question.answer is None]


def two_chips(header, row):
    """For three hours, at 50% and 70%: 3.6 busy chip-hours."""
    rows = (
        row.format(
            time=f"2027-03-13 0{hour}:00", unix=1_800_000_000 + 3600 * hour, chip=chip, busy=busy
        )
        for hour in range(3)
        for chip, busy in enumerate((50, 70))
    )
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("timestamp,gpu,gfx_activity,umc_activity,socket_power", "{unix},{chip},{busy},80,350"),
        ("timestamp,device,GPU use (%),VRAM%", "{time},card{chip},{busy},80"),
        ("time,worker_id,accelerator_id,duty_cycle", "{time},{chip},0,{busy}"),
        ("ts,server,gpu_index,util_pct", "{time},{chip},0,{busy}"),
        ("Zeitpunkt;Karte;Auslastung", "{time};{chip};{busy},0"),
    ],
)
def test_what_a_log_makes_plain_is_not_asked(header, row):
    preview = read(two_chips(header, row))
    assert (preview.data["chip_hours"], still_open(preview)) == (pytest.approx(3.6), [])


def test_unnamed_columns_are_one_question_and_the_choices_are_remembered():
    text = two_chips("a,b,c,d", "{time},{chip},{busy},9")
    assert still_open(read(text, "utilisation")) == ["busy_column"]
    preview = read(text, "utilisation", busy_column="3", **{"column.b": "chip"})
    assert (preview.data["chip_hours"], still_open(preview)) == (pytest.approx(3.6), [])
    assert all(question.remembered for question in preview.questions)
    assert preview.layout == read(text.replace("03-13", "04-14"), "utilisation").layout


def test_a_core_may_be_half_a_chip():
    text = two_chips("timestamp,neuroncore,neuroncore_utilization", "{time},{chip},{busy}")
    assert read(text, chips="0.5").data["chip_hours"] == pytest.approx(1.8)


def test_a_chips_other_measures_are_no_more_chips():
    names = "gpu", "powerWatts", "memoryAllocated", "smClock"
    text = ",".join(["timestamp", *(f"system.gpu.0.{name}" for name in names)])
    text += "\n2027-03-01 00:00,50,90,90,90\n2027-03-01 01:00,50,90,90,90"
    assert read(text, scale="percent").data["chip_hours"] == 1


def test_any_schedulers_jobs():
    text = "job_id,start_time,end_time,num_gpus\n1,{0} 00:00,{0} 10:00,2\n2,{0} 00:00,{0} 03:00,4"
    data = read(text.format("2027-03-01"), chips="8").data
    assert (data["chip_hours"], data["utilisation"]) == (32, pytest.approx(0.4))


def test_a_count_of_chips_in_use_still_takes_the_answer_that_it_once_needed(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text("Date,GPUs in use\n2027-03-01,10\n2027-03-02,20\n2027-03-03,30\n")
    data = tcogui.import_file(path, answers={"scale": "percent", "chips": "40"})
    assert (data["chip_hours"], data["utilisation"]) == pytest.approx((60 * 24, 0.5))


def test_a_requeued_jobs_runs_all_count_and_the_manual_asks_for_them():
    text = "JobID|State|Start|ElapsedRaw|AllocTRES\n1|REQUEUED|2027-03-01T00:00:00|3600|gres/gpu=2"
    text += "\n1|COMPLETED|2027-03-01T02:00:00|7200|gres/gpu=2"
    assert read(text).data["chip_hours"] == 6
    assert " -D " in slurm.COMMAND
    assert slurm.COMMAND in (Path(__file__).parents[3] / "docs/import-measurements.md").read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#Date   Time   gpu   sm   mem\n 20270301  10:00:00  0  50  9", "for the screen"),
        ("#Entity   GPUTL\nID\nGPU 0     50", "for the screen"),
        ("+---+\n| NVIDIA-SMI 550.54.15  Driver Version: 550.54.15 |\n", "for the screen"),
        ('{"data":{"resultType":"matrix","result":[]}}', "Prometheus"),
    ],
)
def test_what_is_no_export_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_history_of_prices_is_no_log_and_temperatures_are_no_bill():
    prices = "timestamp,instance,price_usd\n" + "".join(
        f"2026-10-0{day},p5.48xlarge,55.04\n" for day in range(1, 9)
    )
    monitor = two_chips("timestamp,gpu,temp_c,mem_total_mib", "{time},{chip},41,4096")
    kinds = [read_file(Request(Path("a.csv"), text))[0] for text in (prices, monitor)]
    assert kinds == ["prices", "utilisation"]


def test_rows_of_units_and_of_totals_change_no_figure():
    other = two_chips("ts,gpu_id,util\n(UTC),,%", "{time},{chip},{busy}") + "\nTotal,3,360"
    assert read(other).data["chip_hours"] == pytest.approx(3.6)
    smi = two_chips("timestamp,index,utilization.gpu,power.draw", "{time},{chip},{busy},300")
    assert read(f"{smi}\nTotal,3,360,1800").data["mean_watts"] == 300


def test_many_chips_without_names_are_told_apart_by_their_rounds():
    text = "timestamp, utilization.gpu [%]\n" + "".join(
        f"2027/03/01 0{hour}:00:00.{chip * 3:03}, 50 %\n" for hour in range(6) for chip in range(64)
    )
    assert read(text).data["chip_hours"] == pytest.approx(64 * 6 / 2)
