"""Files that could give a believable wrong figure."""

import json
from pathlib import Path

import pytest

from tcogui.importers.preview import Request, State
from tcogui.importers.reading import read_file

HOURLY = "GPU;Price per GPU-hour"
LOG = "timestamp,index,utilization.gpu [%]\n"


def read(text, answers=None):
    return read_file(Request(Path("file.csv"), text, answers or {}))[1]


def open_questions(preview):
    return [question.id for question in preview.questions if question.answer is None]


@pytest.mark.parametrize(
    ("text", "answer", "key", "value"),
    [
        (f"{HOURLY} (EUR incl. 19% VAT)\nL4;2.38", "19", "on_demand", 2),
        (f"{HOURLY}\nL4;2.40\nAll prices include VAT at 20%.", "20", "on_demand", 2),
        (f"{HOURLY}\nL4;2,38 € inkl. MwSt.", "0", "on_demand", 2.38),
        (f"{HOURLY}\nL4;25,50 kr", "NOK", "currency", "NOK"),
        (f"{HOURLY}\nL4;45779", "right", "on_demand", 45779),
        ("GPU;Price per GPU;Billing\nL4;7.30;Monthly", "right", "on_demand", 0.01),
        ("GPU;Price per node-hour\n4 x 8 H200;20", "8", "on_demand", 2.5),
        ("GPU;Price per instance-hour\nGB200 NVL72;42", "4", "on_demand", 10.5),
        ("GPU;Price per hour;Notes\nH200;20;per 8-GPU node", "8", "on_demand", 2.5),
        ("GPU;Term;Upfront;Effective $ per GPU-hour\nL4;1 year;$17520;2", "part", "commit_1y", 2),
        (f"{HOURLY};Term;Deposit\nL4;2;1 year;$8760", "part", "commit_1y", 2),
    ],
)
def test_a_price_waits_for_its_answer(text, answer, key, value):
    preview = read(text)
    assert preview.data["offers"] == []
    (question,) = open_questions(preview)
    assert read(text, {question: answer}).data["offers"][0][key] == pytest.approx(value)


@pytest.mark.parametrize(
    "text",
    [
        f"{HOURLY}\nL4;02. Mai",
        f"{HOURLY}\nL4;2-May",
        f"{HOURLY};Term\nL4;2;2+1 years",
        f"{HOURLY}\nSupport for H200 cluster;0.10",
        f"{HOURLY}\nInfiniBand for H200;0.20",
        f"{HOURLY}\nL4 vGPU 6GB;0.20",
    ],
)
def test_what_is_not_a_chips_price_stays_out(text):
    preview = read(text)
    assert (preview.data["offers"], preview.rows[-1].state) == ([], State.IN_DOUBT)


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        (f"{HOURLY}\nL4;$2\nAll prices in Canadian dollars", "currency", "CAD"),
        (f"{HOURLY}\nL4;2\nAll prices in pounds sterling", "currency", "GBP"),
        (f"{HOURLY}\nL4;2\nPrices do not include VAT", "on_demand", 2),
        (f"{HOURLY}\nH200 with support;2", "on_demand", 2),
        (f"{HOURLY}\nH200 (storage included);2", "on_demand", 2),
        ("GPU;GPU count;Instance price per hour\nGB200 NVL72;4;42", "on_demand", 10.5),
        ("GPU;Price per rack per hour\nGB200 NVL72;360", "on_demand", 5),
    ],
)
def test_what_is_clear_comes_in(text, key, value):
    (offer,) = read(text).data["offers"]
    assert offer[key] == pytest.approx(value)


@pytest.mark.parametrize("note", ["A 15% discount applies", "First 2 months free"])
@pytest.mark.parametrize("before", ["\n", ";"], ids=["footnote", "column"])
def test_a_reduction_in_words_is_warned_of(note, before):
    warnings = read(f"{HOURLY};Notes\nL4;2{before}{note}").warnings
    assert any(f"“{note}” is not applied" in warning for warning in warnings)


def test_credits_never_add_to_a_cost():
    preview = read(
        "sku_description,usage_start_time,cost,usage_amount,usage_unit,credits\n"
        "Nvidia L4 GPU running in Americas,2026-11-01,980,3600,seconds,98\n"
    )
    assert preview.data["usage"] == []
    assert any("credits are above zero" in row.reason for row in preview.rows)


def test_percentages_saved_as_fractions_are_asked_about():
    log = f"{LOG}2027/03/01 00:00:00,0,0.8\n2027/03/01 01:00:00,0,1\n"
    assert open_questions(read(log)) == ["scale"]
    assert read(log, {"scale": "ratio"}).data["utilisation"] == pytest.approx(0.9)


@pytest.mark.parametrize(("minutes", "warned"), [((0, 2, 1, 3), True), ((3, 2, 1, 0), False)])
def test_joined_logs_are_warned_of(minutes, warned):
    log = LOG + "".join(f"2027/03/01 00:0{minute}:00,0,50\n" for minute in minutes)
    assert any("times go back" in warning for warning in read(log).warnings) == warned


def test_idle_time_is_not_busy_time():
    log = "Time,GPU 0 busy %,GPU 0 idle %\n2027-03-01 00:00,90,10\n2027-03-01 01:00,90,10\n"
    assert read(log).data["utilisation"] == pytest.approx(0.9)


def test_the_chips_of_several_nodes_are_asked_about():
    result = json.dumps({"output_throughput": 2000, "num_gpus": 8, "num_nodes": 2})
    assert read(result).data["speed"] is None
    assert read(result, {"chips": "16"}).data["speed"] == 125
