import errno
import json
import os
import re
from pathlib import Path

import pytest

import tcogui
from tcogui.scenario.checks import find_problems
from tcogui.scenario.declare import Input, layout
from tcogui.scenario.files import from_bytes
from tcogui.scenario.validation import from_data
from tests.small import small, small_data

TEXT = json.dumps(small_data(), indent=2)


def edited(**top_level):
    return json.dumps({**small_data(), **top_level}).encode()


def many(count, item):
    return {f"n{index}": item for index in range(count)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_files_as_windows_saves_them(encoding, line_end):
    assert from_bytes(TEXT.replace("\n", line_end).encode(encoding)) == small()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_accents_survive_each_encoding(encoding):
    text = json.dumps({**small_data(), "title": "Zürich, 2 €"}, ensure_ascii=False)
    assert from_bytes(text.encode(encoding)).title == "Zürich, 2 €"


BAD_FILES = {
    "is empty": b"",
    "ends too early": TEXT[:200].encode(),
    "damaged at line 2": TEXT.replace('"format": 1,', '"format": 1,,').encode(),
    "no-break space": TEXT.replace(": 1,", ":\u00a01,", 1).encode(),
    "left double quotation mark": TEXT.replace('"stay"', "“stay”", 1).encode(),
    "'baseline' appears twice": TEXT.replace("{", '{"baseline": "move",', 1).encode(),
    "ordinary number": TEXT.replace("420480", "NaN").encode(),
    "thousands of digits": TEXT.replace("420480", "9" * 5000).encode(),
    "without quotes": TEXT.replace("420480", '"420480"').encode(),
    "Did you mean runs_on": TEXT.replace("runs_on", "runson").encode(),
    "a workbook": b"PK\x03\x04rest",
    "not a tcogui scenario": b"[1]",
    "newer tcogui": edited(format=4, unheard_of=1),
    "must be keys and values": edited(options=[]),
    "broken character": edited(title="\ud800"),
    "key of an input": edited(sources={"offers.\ud800.spot": {}}),
    "must be the key": edited(ranges={'offers."gpu".spot': {"low": 1, "high": 3}}),
    "first of 10,001 problems": edited(**many(10_001, 1)),
    "at most 120": edited(finance={"horizon_months": 121}),
    "21 options, and the limit is 20": edited(options=many(21, {})),
    "51 workloads, and the limit is 50": edited(workloads=many(51, {})),
    "5,001 offers, and the limit is 5,000": edited(offers=many(5001, {})),
    "25 bands, and the limit is 24": edited(bands=[0.04] * 25),
    "more than 32 levels": b"[" * 33 + b"]" * 33,
    "larger than 20 MB": TEXT.encode().ljust(20_000_001),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(cause, tmp_path):
    path = tmp_path / "bad.tco"
    path.write_bytes(BAD_FILES[cause])
    with pytest.raises(tcogui.InputError, match=f"(?s){re.escape(str(path))}.*{cause}"):
        tcogui.load(path)


def test_a_file_of_exactly_20_mb_opens(tmp_path):
    (tmp_path / "big.tco").write_bytes(TEXT.encode().ljust(20_000_000))
    assert tcogui.load(tmp_path / "big.tco") == small()


def test_brackets_in_text_are_not_nesting():
    assert from_bytes(edited(title='"' + "[" * 99)).title == '"' + "[" * 99


def test_a_scenario_at_every_limit_at_once_is_costed():
    load = {"kind": "usage", "runs_on": "n0", "chip_hours": 730, "speed": {"h100": 1}}
    scenario = from_data(
        {
            "format": 1,
            "baseline": "n0",
            "finance": {"start": "2027-01", "horizon_months": 120},
            "bands": [1 / 24] * 24,
            "offers": many(5000, {"accelerator": "h100", "on_demand": 2}),
            "workloads": many(50, {**load, "shape": [1] * 24}),
            "options": many(20, {}),
        }
    )
    totals = [option["total"] for option in tcogui.report(scenario)["options"].values()]
    assert totals == pytest.approx([50 * 730 * 2 * 120] * 20)


@pytest.mark.parametrize(
    ("owner", "step", "code", "cause"),
    [
        (os, "fsync", errno.ENOSPC, "disk is full"),
        (Path, "replace", errno.EACCES, "locked by another program"),
        (os, "fsync", errno.EIO, "Check the drive"),
    ],
)
def test_a_failed_save_leaves_the_old_file_whole(owner, step, code, cause, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    path = tmp_path / "plan.tco"
    path.write_text("old")
    monkeypatch.setattr(owner, step, fail)
    with pytest.raises(tcogui.InputError, match=cause):
        tcogui.save(small(), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "plan.tco"
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(tcogui.InputError, match="read-only"):
        tcogui.save(small(), path)
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("name", "cause"), [("gone/plan.tco", "does not exist"), (".", "a folder")]
)
def test_a_wrong_path_is_named(name, cause, tmp_path):
    with pytest.raises(tcogui.InputError, match=cause):
        tcogui.load(tmp_path / name)
    with pytest.raises(tcogui.InputError, match=cause):
        tcogui.save(small(), tmp_path / name)


def records(record):
    yield record
    for slot in layout(record).values():
        if not isinstance(slot.item, Input):
            yield from records(slot.item)


def test_every_key_is_documented():
    page = (Path(__file__).parents[2] / "docs/developers/file-format.md").read_text("utf-8")
    first_cells = [line.split("|")[1] for line in page.splitlines() if line.startswith("|")]
    sections = re.split(r"^## ", page, flags=re.MULTILINE)
    assert any("`name`" in cell for cell in first_cells)
    for record in records(tcogui.Scenario):
        keys = set(layout(record)) - {"name"}
        assert any(keys <= set(re.findall(r"[`.](\w+)(?=[`.])", text)) for text in sections), keys


def test_a_save_outlasts_a_scanner_that_holds_the_file(tmp_path, monkeypatch):
    usual, refusals = Path.replace, [errno.EACCES, errno.EBUSY]

    def held(self, target):
        if refusals:
            raise OSError(refusals.pop(), "in use")
        return usual(self, target)

    monkeypatch.setattr(Path, "replace", held)
    tcogui.save(small(), tmp_path / "plan.tco")
    assert not refusals and tcogui.load(tmp_path / "plan.tco") == small()


@pytest.mark.skipif(not hasattr(os, "chown"), reason="Windows has no such groups")
def test_a_save_keeps_the_group_and_the_mode_but_not_the_time(tmp_path):
    groups = {4321} if os.getuid() == 0 else set(os.getgroups()) - {os.getgid()}
    if not groups:
        pytest.skip("this user is in one group only")
    path, group = tmp_path / "plan.tco", min(groups)
    path.write_text("old")
    os.chown(path, -1, group)
    path.chmod(0o660)
    os.utime(path, (1e9, 1e9))
    tcogui.save(small(), path)
    saved = path.stat()
    assert (saved.st_gid, saved.st_mode & 0o777) == (group, 0o660)
    assert saved.st_mtime > 1e9


def test_too_many_rows_open_but_are_not_costed():
    data = {**small_data(), "options": {"stay": {}, "other": {}}}
    scenario = from_data({**data, "costs": many(10_001, {"once": 1, "month": 1})})
    with pytest.raises(tcogui.InputError, match=r"20,002 rows to cost, and the limit is 20,000"):
        tcogui.report(scenario)
    assert not find_problems(tcogui.with_values(scenario, {"costs.n0": None}))
