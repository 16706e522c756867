import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import tcogui
from tcogui.cli import main
from tests.small import small
from tests.support import CASES, assert_contains, expected_report

RENTAL = str(CASES / "rental.tco")


def run(*words, **streams):
    command = [sys.executable, "-m", "tcogui", *words]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False, **streams)


def test_json_is_the_report(capsys):
    assert main(["report", str(CASES / "books.tco"), "--json"]) == 0
    assert_contains(json.loads(capsys.readouterr().out), expected_report("books"))


def test_people_get_names_dates_and_money(capsys):
    assert main(["report", str(CASES / "migration.tco"), "--set", "options.move.name==2+2"]) == 0
    text = capsys.readouterr().out
    assert "“=2+2” saves" in text
    assert "pays back in June 2028" in text
    assert "$9,849,600" in text


def test_set_is_repeatable(capsys):
    settings = ["--set", "offers.gpu.on_demand=2", "--set", "finance.horizon_months=6"]
    assert main(["report", RENTAL, "--json", *settings]) == 0
    assert json.loads(capsys.readouterr().out)["options"]["stay"]["total"] == 8 * 730 * 2 * 6


def test_a_dropped_range_is_told_apart_from_the_json(capsys, tmp_path):
    tcogui.save(small({'ranges."offers.gpu.spot"': {"low": 1, "high": 3}}), tmp_path / "a.tco")
    assert main(["report", str(tmp_path / "a.tco"), "--json", "--set", "offers.gpu.spot=9"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["recommended"] == "stay"
    assert "offers.gpu.spot now lies outside its range" in printed.err


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("finance.discount_rate", "--set: “finance.discount_rate” has no value"),
        ("finance.discount_rate=8", "--set: finance.discount_rate: It is 800%"),
        ("finance.discount_rate=8%", "0.15 for 15%"),
        ("finance.discount=0.1", "--set: finance.discount: There is no input called discount"),
        ("offers.gpu.on_demand=2,5", "must be a number"),
        ("workloads.chat.speed.h10=2", "Did you mean h100"),
        ("baseline=gone", "baseline): The option “gone” does not exist"),
    ],
)
def test_a_bad_setting_exits_2(setting, cause, capsys):
    assert main(["report", str(CASES / "migration.tco"), "--json", "--set", setting]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert printed.out == ""


def test_a_damaged_file_exits_2_with_one_line(tmp_path):
    (tmp_path / "cut.tco").write_text('{"format": 1, "title')
    done = run("report", tmp_path / "cut.tco")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cut.tco: It is damaged at line 1" in done.stderr


def test_a_mistyped_command_is_not_opened_as_a_file():
    done = run("reprot", RENTAL)
    assert done.returncode == 2
    assert "is no file or command. Use: open, report," in done.stderr


def test_a_reader_that_has_had_enough_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    done = run("report", RENTAL, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_exits_2():
    with Path("/dev/full").open("w") as full:
        done = run("report", RENTAL, stdout=full)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "could not be written" in done.stderr


def test_running_out_of_memory_is_a_message(capsys, monkeypatch):
    monkeypatch.setattr("tcogui.model.results.Model", lambda _: bytearray(2**60))
    assert main(["report", RENTAL]) == 2
    assert capsys.readouterr().err.startswith("tcogui: This computer has too little free memory")
