import gzip
import random
from datetime import datetime, timedelta

import pytest

from tcogui.importers import utilisation
from tcogui.importers.preview import Request
from tcogui.importers.reading import read_file
from tcogui.importers.utilisation import lines, scanning

MINUTES = [datetime(2027, 3, 13) + timedelta(minutes=at) for at in range(600)]
LAYOUTS = {
    "smi": (
        "timestamp, uuid, utilization.gpu [%], power.draw [W]",
        "{0:%Y/%m/%d %H:%M:%S}.00{1}, GPU-ab1{1}, {2} %, 300.50 W",
    ),
    "long": (
        "Series;Time;Value",
        '"DCGM_FI_DEV_GPU_UTIL{{gpu=""{1}""}}";{0:%d.%m.%Y %H:%M};{2},0',
    ),
    "chosen": ("when\tnote\tgpu_id\tbusy %", "{0:%Y-%m-%dT%H:%M:%S}+01:00\té\t{1}\t{2}"),
}
SAVED = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    """So that a small file crosses the edges of blocks and batches."""
    monkeypatch.setattr(lines, "_BLOCK", 7000)
    monkeypatch.setattr(scanning, "_CELLS_A_BATCH", 1)


def read(path, monkeypatch, *, streamed):
    monkeypatch.setattr(utilisation, "STREAMED_FROM", 0 if streamed else 10**9)
    return read_file(Request(path), "utilisation")[1]


def log(layout):
    """Four chips for ten hours, at 10%, 20%, 30% and 40%: 10 busy chip-hours."""
    header, row = LAYOUTS[layout]
    return [header, *(row.format(at, chip, 10 + chip * 10) for at in MINUTES for chip in range(4))]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_streamed_log_as_people_save_it(layout, saved, tmp_path, monkeypatch):
    path = tmp_path / "log.csv"
    path.write_bytes(SAVED[saved]("\n".join(["Cluster A", "", *log(layout)])))
    preview = read(path, monkeypatch, streamed=True)
    assert preview.data["chip_hours"] == pytest.approx(10)
    assert (preview.data["chips"], preview.data["samples"]) == (4, 2400)
    assert sum(row.count for row in preview.rows) == 2402


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_streaming_changes_no_figure_and_no_rows_fate(layout, seed, tmp_path, monkeypatch):
    chance, rows, path = random.Random(seed), log(layout), tmp_path / "log.csv"
    for at in chance.sample(range(30, len(rows)), 25):
        row = rows[at]
        odd = [row.replace("40", word) for word in ("[N/A]", "400", "x", "")]
        rows[at] = chance.choice([*odd, "", "  ", rows[0], f"{row}\n{row}", row[:-9], "Stopped"])
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")
    whole, streamed = (read(path, monkeypatch, streamed=each) for each in (False, True))
    assert streamed.data.pop("shape") == pytest.approx(whole.data.pop("shape"))
    assert (streamed.data, streamed.rows) == (whole.data, whole.rows)
