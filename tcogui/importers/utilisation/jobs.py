"""A log of jobs: the chips that each held, and for how long."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from tcogui.common.errors import InputError
from tcogui.importers.findings import Findings
from tcogui.importers.preview import State
from tcogui.importers.tables.numbers import decimal_mark, read_number
from tcogui.importers.tables.reader import Table
from tcogui.importers.utilisation.columns import LogColumns
from tcogui.importers.utilisation.rows import RAGGED
from tcogui.importers.utilisation.samples import no_usage
from tcogui.importers.utilisation.times import UNREADABLE, as_text, moment, read_times
from tcogui.importers.utilisation.usage import HOUR, LoggedUsage, levels
from tcogui.scenario.keys import chip_name
from tcogui.text.display import number

UNTYPED = "unknown"
NO_CHIPS = "Jobs that held no GPU, or never ran"


@dataclass(frozen=True)
class Job:
    place: str
    chips: dict[str, float]
    seconds: float
    start: float | None


def read_jobs(table: Table, columns: LogColumns, findings: Findings) -> LoggedUsage:
    """Any scheduler's jobs, by the columns that were chosen."""
    start, end, count = (columns.having(role)[0] for role in ("start", "end", "count"))
    header, at = columns.header.cells, table.lines.index(columns.header)
    lines = table.lines[at + 1 :]
    for line in table.lines[: at + 1]:
        what = "The header" if line is columns.header else "Above the header"
        findings.note(table.place(line), State.SKIPPED, what)
    times = read_times((line.cell(c) for line in lines for c in (start, end)), findings) or {}
    mark, jobs = decimal_mark({line.cell(count) for line in lines}), []
    for line in lines:
        place, began, ended = (
            table.place(line),
            times.get(line.cell(start)),
            times.get(line.cell(end)),
        )
        if line.cells == header:
            findings.note(place, State.SKIPPED, "The header")
            continue
        try:
            chips = read_number(line.cell(count) or "0", mark)
            if any(line.cells[len(header) :]):
                raise ValueError(RAGGED[2])
            if not 0 <= chips < 1e7:
                raise ValueError("Its count of chips is below 0, or too large.")
            if not chips or began == ended is not None:
                findings.note(place, State.SKIPPED, NO_CHIPS)
            elif began is None or ended is None:
                raise ValueError(UNREADABLE)
            elif ended < began:
                raise ValueError("It ends before it begins.")
            else:
                jobs.append(Job(place, {UNTYPED: chips}, ended - began, began))
        except ValueError as error:
            findings.note(place, State.IN_DOUBT, "Left out", str(error))
    if not jobs:
        return no_usage(columns.format, columns.layout)
    return allocated_usage(columns.format, columns.layout, jobs, findings)


def allocated_usage(
    form: str, layout: str, jobs: list[Job], findings: Findings, remedy: str = ""
) -> LoggedUsage:
    """`remedy` says how to get the jobs' start times."""
    starts = np.array([job.start for job in jobs], dtype=float)
    seconds = np.array([float(job.seconds) for job in jobs])
    chips = np.array([float(sum(job.chips.values())) for job in jobs])
    period, loads, lengths = None, np.zeros(0), np.zeros(0)
    if undated := int(np.isnan(starts).sum()):
        findings.warn(
            f"{undated:,} of the {len(jobs):,} jobs have no start time that can be read, so there "
            f"is no load shape. {remedy}"
        )
        days = findings.ask_number("days", "How many days does it cover?", whole=False)
        covered = days and days * 24
    else:
        period = _window(float(starts.min()), float((starts + seconds).max()), findings)
        starts, ends = starts.clip(*period), (starts + seconds).clip(*period)
        seconds, covered = ends - starts, (period[1] - period[0]) / HOUR
        # The log lists every job, so a time without any is known to be idle.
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
        form,
        layout,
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
    return "chips of unknown type" if chip == UNTYPED else chip_name(chip)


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
            "The period is taken to run from the first job's start to the last job's end. Long "
            "jobs stretch it, unless the export cuts them off as sacct -T does: give the dates "
            "that you exported."
        )
    return edges[0], edges[1]
