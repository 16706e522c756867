"""Slurm's sacct: the chips that each job held, and for how long."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from tcogui.catalog.instances import chips_named
from tcogui.common.errors import InputError
from tcogui.importers.findings import Findings, printable
from tcogui.importers.preview import State
from tcogui.importers.tables.numbers import Mark, decimal_mark, read_number
from tcogui.importers.tables.reader import Table
from tcogui.importers.utilisation.jobs import NO_CHIPS, UNTYPED, Job, allocated_usage
from tcogui.importers.utilisation.rows import RAGGED
from tcogui.importers.utilisation.times import read_times
from tcogui.importers.utilisation.usage import HOUR, LoggedUsage
from tcogui.text.folding import folded

# Without -D, a job that was requeued or resized shows only its last run.
COMMAND = "sacct -a -D -X -P -T -S START -E END -o JobID,State,Start,End,ElapsedRaw,AllocTRES"


@dataclass(frozen=True)
class _Job:
    place: str
    chips: dict[str, int]
    seconds: int
    start: str


def header_score(cells: Sequence[str]) -> int:
    return any(cell.replace(" ", "") in ("jobid", "jobidraw") for cell in cells)


def names_resources(cells: Sequence[str]) -> int:
    return any(re.fullmatch(r"(alloc|req) ?([tg]res|cpus)", cell) for cell in cells)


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
    dated = [Job(j.place, {**j.chips}, j.seconds, times.get(j.start)) for j in jobs]
    remedy = f"To get one, export with: {COMMAND}"
    return allocated_usage("Slurm sacct", "sacct", dated, findings, remedy)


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
        elif (identity := (row.get("cluster"), job_id, start, _run_of(row))) in seen:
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
                findings.note(place, State.SKIPPED, NO_CHIPS)
    return jobs


def _run_of(row: dict[str, str]) -> tuple[str | None, ...]:
    """What tells a requeued job's runs apart where the export has no start time."""
    if row.get("start", "")[:1].isdecimal():
        return ()
    is_earlier = row.get("state", "").upper().startswith(("REQUEUE", "RESIZ", "PREEMPT", "NODE_F"))
    return row.get("submit"), row.get("elapsedraw", row.get("elapsed")) if is_earlier else None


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
    chips[UNTYPED] += max(0, total - chips.total())
    return dict(+chips)
