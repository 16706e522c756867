"""DCGM, Prometheus and Grafana exports: a column for each series, or a row for each reading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tcogui.importers.findings import Findings
from tcogui.importers.preview import State
from tcogui.importers.tables.reader import Table, TableRow
from tcogui.importers.utilisation.samples import (
    NO_VALUE,
    RAGGED,
    SCALES,
    RowFate,
    Samples,
    busy_usage,
)
from tcogui.importers.utilisation.times import read_times
from tcogui.importers.utilisation.usage import LoggedUsage
from tcogui.text.folding import folded

TIMES = ("time", "timestamp", "datetime", "date time", "time utc", "zeit", "horodatage", "date")
_LABELS = re.compile(
    r"series|metric|name|(gpu )?(uuid|id|index)|gpu|gpu i (id|profile)|host(name)?|node|instance"
    r"|device|model ?name|job|pci bus id|(exported )?(pod|namespace|container)|dcgm fi driver.*|"
)
# In order of preference: a log that has several measures the same time more than once.
_METRICS = {
    "DCGM_FI_DEV_GPU_UTIL": "percent",
    "DCGM_FI_PROF_GR_ENGINE_ACTIVE": "ratio",
    "DCGM_FI_PROF_SM_ACTIVE": "ratio",
    "DCGM_FI_PROF_PIPE_TENSOR_ACTIVE": "ratio",
}
_UNNAMED, _OTHER = "unnamed", "other"
_NOT_BUSY = re.compile(
    r"\b(power|watts?|temp|temperature|mem|memory|energy|clocks?|fan|cpu|fb|framebuffer|vram|idle)\b"
)
_SUMMARY = re.compile(r"\b(total|sum|avg|average|mean|max|min)\b")
_OTHER_METRIC: RowFate = (State.SKIPPED, "Another measure", "It is not a chip's utilisation.")


@dataclass(frozen=True)
class _Series:
    chip: str
    metric: str
    one_chip: bool
    partition: bool
    summary: bool


def header_score(cells: Sequence[str]) -> int:
    return any(cell in TIMES for cell in cells) and sum(map(bool, cells)) > 1


def read_series(table: Table, at: int, findings: Findings) -> LoggedUsage:
    header = table.lines[at].cells
    names = [folded(cell) for cell in header]
    when = next(names.index(name) for name in TIMES if name in names)
    others = [n for n, name in enumerate(names) if name not in TIMES]
    labels = [n for n in others if _LABELS.fullmatch(names[n])]
    values = [n for n in others if n not in labels]
    if "value" in names:
        values = [names.index("value")]
        labels = [n for n in others if n not in values]
    elif not values:
        values, labels = labels[-1:], labels[:-1]
    lines = _readings(table, at, findings)
    # A date beside a time of day is one moment.
    clock = [names.index("date"), when] if "date" in names and names[when] != "date" else [when]
    stamps = [" ".join(map(line.cell, clock)) for line in lines]
    tags = [" ".join(f'{header[n]}="{line.cell(n)}"' for n in labels) for line in lines]
    series = {
        tag: [_series(f"{header[n]} {tag}", n) for n in values] for tag in dict.fromkeys(tags)
    }
    used = _chosen([one for row in series.values() for one in row], findings)
    scale = _scale(used, [line.cell(n) for line in lines[:200] for n in values], findings)
    samples = Samples(read_times(stamps, findings), scale)
    for index, (line, stamp, tag) in enumerate(zip(lines, stamps, tags, strict=True)):
        if not index % 1000:
            findings.request.progress(index / len(lines))
        cells = zip(series[tag], map(line.cell, values), strict=True)
        read = [samples.add(one.chip, stamp, cell) for one, cell in cells if one in used]
        findings.note(table.place(line), *(_of_row(read) if read else _OTHER_METRIC))
    text = "How many chips does each series stand for? For an average, give all that it covers."
    each = 1 if all(one.one_chip for one in used) else findings.ask_number("chips", text)
    if any(one.partition for one in used):
        each = None
        findings.warn(
            "Some series are MIG partitions, not whole chips. They count alike in the "
            "utilisation, and the chip-hours are unknown."
        )
    if len(values) == 1 and (unused := sum(row[0] not in used for row in series.values())):
        findings.warn(f"Series left out: {unused:,} of {len(series):,}.")
    elif left := [header[n][:60] for i, n in enumerate(values) if _unused(series, i, used)]:
        findings.warn(f"Columns left out: {', '.join(left[:8])}{'…' * (len(left) > 8)}.")
    layout = "|".join(["series", *names, *sorted(series)[:1]])
    return busy_usage("DCGM, Prometheus or Grafana export", layout, samples, each, findings)


def _unused(series: dict[str, list[_Series]], column: int, used: set[_Series]) -> bool:
    return not any(row[column] in used for row in series.values())


def _readings(table: Table, at: int, findings: Findings) -> list[TableRow]:
    header, lines = table.lines[at].cells, []
    for index, line in enumerate(table.lines):
        if index < at:
            findings.note(table.place(line), State.SKIPPED, "Above the header")
        elif line.cells == header:
            findings.note(table.place(line), State.SKIPPED, "The header")
        elif any(line.cells[len(header) :]):
            findings.note(table.place(line), *RAGGED)
        else:
            lines.append(line)
    return lines


def _series(name: str, column: int) -> _Series:
    words = folded(name)
    named = re.search(r"DCGM_FI_(?:DEV|PROF)_\w+", name.upper())
    if named:
        metric = named[0] if named[0] in _METRICS else _OTHER
    else:
        metric = _OTHER if _NOT_BUSY.search(words) else _UNNAMED
    uuid = re.search(r"\b(?:GPU|MIG)-[0-9a-f]{4}[-0-9a-f]*", name, re.IGNORECASE)
    partition = re.search(r'GPU_I_ID="?(\d+)', name, re.IGNORECASE)
    # Every machine has a "GPU 0", so two columns of that name are two chips.
    chip = uuid[0].lower() + (partition[0] if partition else "") if uuid else f"{column} {name}"
    one_chip = bool(uuid or re.search(r"\b(gpu|nvidia|index|gpu id) ?\d+\b|\buuid\b", words))
    summary = not one_chip and bool(_SUMMARY.search(words))
    return _Series(chip, metric, one_chip, bool(partition), summary)


def _chosen(series: list[_Series], findings: Findings) -> set[_Series]:
    """The series of one measure, without the totals drawn from them."""
    # On a MIG partition this metric reads 0 whatever the partition does.
    usable = [s for s in series if not (s.partition and s.metric == "DCGM_FI_DEV_GPU_UTIL")]
    if len(usable) < len(series):
        findings.warn("DCGM_FI_DEV_GPU_UTIL does not work on MIG partitions: left out.")
    present = {one.metric for one in usable}
    metrics = {
        m: m if m in _METRICS else "The other series" for m in (*_METRICS, _UNNAMED) if m in present
    }
    if not metrics:
        raise findings.refusal(
            "No series says how busy a chip was. Export DCGM_FI_DEV_GPU_UTIL or "
            "DCGM_FI_PROF_GR_ENGINE_ACTIVE over time."
        )
    metric: str | None = next(iter(metrics))
    if len(metrics) > 1:
        text = "Which measure says how busy the chips were?"
        metric = findings.ask("metric", text, metrics, metric, remembered=True)
    if metric == "DCGM_FI_PROF_PIPE_TENSOR_ACTIVE":
        findings.warn("Tensor activity is only a part of the time that a chip is busy.")
    used = {one for one in usable if one.metric == metric}
    return {one for one in used if one.one_chip} or {one for one in used if not one.summary} or used


def _scale(used: set[_Series], cells: list[str], findings: Findings) -> str | None:
    shown = _METRICS.get(next(iter(used)).metric)
    if any(cell.endswith("%") for cell in cells) or all("%" in one.chip for one in used):
        shown = "percent"
    return findings.ask("scale", "What do the readings mean?", SCALES, shown, remembered=True)


def _of_row(outcomes: list[RowFate]) -> RowFate:
    order = (State.IN_DOUBT, State.UNDERSTOOD, State.SKIPPED)
    state, summary, reason = min(outcomes, key=lambda outcome: order.index(outcome[0]))
    if state is State.UNDERSTOOD and NO_VALUE in outcomes:
        return state, "Readings with some chips missing", "Those count as unknown, not as idle."
    partly = state is State.IN_DOUBT and any(o[0] is State.UNDERSTOOD for o in outcomes)
    return state, "Partly left out" if partly else summary, reason
