"""Slurm's sacct: the chips that each job held, and for how long."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from tcogui.catalog.instances import chips_named
from tcogui.common.errors import InputError
from tcogui.importers.findings import Findings, printable
from tcogui.importers.preview import State
from tcogui.importers.tables.numbers import Mark, decimal_mark, read_number
from tcogui.importers.tables.reader import Table
from tcogui.importers.utilisation.samples import RAGGED
from tcogui.importers.utilisation.times import as_text, moment, read_times
from tcogui.importers.utilisation.usage import HOUR, LoggedUsage, levels
from tcogui.scenario.keys import chip_name
from tcogui.text.display import number
from tcogui.text.folding import folded

COMMAND = "sacct -a -X -P -T -S START -E END -o JobID,State,Start,End,ElapsedRaw,AllocTRES"
_UNTYPED = "unknown"


@dataclass(frozen=True)
class _Job:
    place: str
    chips: dict[str, int]
    seconds: int
    start: str


def header_score(cells: Sequence[str]) -> int:
    return any(cell.replace(" ", "") in ("jobid", "jobidraw") for cell in cells)


def read_sacct(table: Table, at: int, findings: Findings) -> LoggedUsage:
    jobs = _jobs(table, at, findings)
    if not jobs and any(row.state is State.IN_DOUBT for row in findings.rows):
        raise findings.refusal("No job with a GPU can be read.")
    if not jobs:
        raise findings.refusal(
            "No job in it held a GPU. A cluster that does not track GPUs (gres/gpu in "
            "AccountingStorageTRES) shows none: use nvidia-smi or DCGM there."
        )
    times = read_times((job.start for job in jobs), findings) or {}
    starts = np.array([times.get(job.start, np.nan) for job in jobs])
    seconds = np.array([float(job.seconds) for job in jobs])
    chips = np.array([float(sum(job.chips.values())) for job in jobs])
    period, loads, lengths = None, np.zeros(0), np.zeros(0)
    if undated := int(np.isnan(starts).sum()):
        findings.warn(
            f"{undated:,} of the {len(jobs):,} jobs have no start time that can be read, so there "
            f"is no load shape. To get one, export with: {COMMAND}"
        )
        days = findings.ask_number("days", "How many days does it cover?", whole=False)
        covered = days and days * 24
    else:
        period = _window(float(starts.min()), float((starts + seconds).max()), findings)
        starts, ends = starts.clip(*period), (starts + seconds).clip(*period)
        seconds, covered = ends - starts, (period[1] - period[0]) / HOUR
        # sacct lists every job, so a time without any is known to be idle.
        loads, lengths = levels([*starts, period[0]], [*ends, period[1]], [*chips, 0])
    by_chip: dict[str, float] = defaultdict(float)
    for job, held in zip(jobs, seconds.tolist(), strict=True):
        for chip, count in job.chips.items():
            by_chip[chip] += count * held / HOUR
        if held:
            kinds = " and ".join(map(_in_words, job.chips))
            findings.note(job.place, State.UNDERSTOOD, f"Jobs on {kinds}")
        else:
            findings.note(job.place, State.SKIPPED, "Jobs outside the period")
    if len(by_chip) > 1:
        parts = [f"{number(h, 2, trim=True)} on {_in_words(chip)}" for chip, h in by_chip.items()]
        findings.warn(f"The chip-hours add up several kinds: {', '.join(parts[:12])}.")
    total = float(chips @ seconds / HOUR)
    mean = total / covered if covered else None
    fleet = findings.ask_number("chips", "How many chips does the cluster have?")
    if fleet and (needed := max(loads.max(initial=0), mean or 0)) > fleet:
        findings.warn(
            f"Its jobs held {number(needed, 1, trim=True)} chips at once, more than the "
            f"{number(fleet)} given. Check the cluster's size and the period."
        )
    return LoggedUsage(
        "Slurm sacct",
        "sacct",
        "allocated",
        loads,
        lengths,
        utilisation=mean / fleet if mean is not None and fleet else None,
        chips=fleet,
        chip_hours=total,
        mean_chips=mean,
        period=period,
        covered_hours=covered,
        details={"chip_hours_by_accelerator": dict(by_chip)},
    )


def _in_words(chip: str) -> str:
    return "chips of unknown type" if chip == _UNTYPED else chip_name(chip)


def _window(first: float, last: float, findings: Findings) -> tuple[float, float]:
    edges = []
    for question_id, verb, found in (("from", "begin", first), ("to", "end", last)):
        answer = findings.ask(question_id, f"When does the period {verb}?", usual=as_text(found))
        edge = moment(answer) if answer and re.match(r"\d{4}-", answer) else None
        if edge is None:
            raise InputError(f"The period cannot {verb} at “{answer}”. Write it like 2027-03-31.")
        edges.append(edge)
    if edges[0] >= edges[1]:
        raise InputError("The period ends before it begins. Correct its dates.")
    if edges == [first, last]:
        findings.warn(
            "The period is taken to run from the first job's start to the last job's end. Unless "
            "sacct ran with -T, long jobs stretch it: give the dates that you asked sacct for."
        )
    return edges[0], edges[1]


def _jobs(table: Table, at: int, findings: Findings) -> list[_Job]:
    header = table.lines[at].cells
    names = [folded(cell).replace(" ", "") for cell in header]
    if "alloctres" not in names or not {"elapsed", "elapsedraw"} & set(names):
        raise InputError(f"It lacks AllocTRES or Elapsed. Export it again with: {COMMAND}")
    width = max(n for n, name in enumerate(names, start=1) if name)
    raw = names.index("elapsedraw") if "elapsedraw" in names else None
    mark = decimal_mark({line.cell(raw) for line in table.lines})
    jobs, seen = [], set()
    for index, line in enumerate(table.lines):
        if not index % 5000:
            findings.request.progress(index / len(table.lines))
        row, place = dict(zip(names, line.cells, strict=False)), table.place(line)
        job_id, start = row.get("jobid") or row.get("jobidraw", ""), row.get("start", "")
        if index <= at or line.cells == header:
            findings.note(place, State.SKIPPED, "Above the header" if index < at else "The header")
        elif re.match(r"\d[\d_+]*\.", job_id):
            findings.note(place, State.SKIPPED, "Job steps", "Their job already counts them.")
        elif any(line.cells[width:]) or (len(line.cells) < width and table.separator == "|"):
            findings.note(place, *RAGGED)
        elif not job_id[:1].isdecimal():
            findings.note(place, State.IN_DOUBT, "Left out", "It has no job number.")
        elif (identity := (row.get("cluster"), job_id, start)) in seen:
            reason = "The same job came earlier, with no other start time."
            findings.note(place, State.IN_DOUBT, "Left out", reason)
        else:
            seen.add(identity)
            try:
                chips = _chips(row.get("alloctres", ""))
                seconds = _elapsed(row, mark) if chips else 0
            except ValueError as error:
                findings.note(place, State.IN_DOUBT, "Left out", str(error))
                continue
            if seconds:
                jobs.append(_Job(place, chips, seconds, start))
            else:
                findings.note(place, State.SKIPPED, "Jobs that held no GPU, or never ran")
    return jobs


def _elapsed(row: dict[str, str], mark: Mark | None) -> int:
    with suppress(ValueError):
        if 0 <= (raw := read_number(row.get("elapsedraw", ""), mark)) < 1e9 and not raw % 1:
            return int(raw)
    # sacct pads its minutes: "2:00" is a spreadsheet's two hours, not two minutes.
    pattern = r"(?:(?:(\d{1,4})-)?(\d{1,4}):)?([0-5]\d):([0-5]\d)"
    if not (found := re.fullmatch(pattern, row.get("elapsed", ""))):
        raise ValueError(
            "Write Elapsed like 1-06:00:00, or ElapsedRaw as plain digits, like 36000."
        )
    days, hours, minutes, seconds = (int(part or 0) for part in found.groups())
    return (days * 24 + hours) * HOUR + minutes * 60 + seconds


def _chips(resources: str) -> dict[str, int]:
    """gres/gpu is the total, which includes any that gres/gpu:TYPE names."""
    if resources.endswith("+") or (resources and "=" not in resources.rpartition(",")[2]):
        raise ValueError("Its AllocTRES is cut short. Export it again with sacct -P.")
    chips: Counter[str] = Counter()
    total = 0
    for entry in resources.lower().split(","):
        name, _, count = (part.strip() for part in entry.partition("="))
        resource, _, kind = name.partition(":")
        if resource != "gres/gpu":
            continue
        if not re.fullmatch(r"\d{1,7}", count):
            raise ValueError("Its count of GPUs is not a whole number.")
        if re.search(r"\dg\.\d+gb", kind):
            raise ValueError("It held MIG partitions, which are not whole chips.")
        if kind:
            named = chips_named(kind)
            chips[named[0] if len(named) == 1 else printable(kind[:40])] += int(count)
        else:
            total = int(count)
    chips[_UNTYPED] += max(0, total - chips.total())
    return dict(+chips)
