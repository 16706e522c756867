"""nvidia-smi, DCGM, Prometheus, Grafana and Slurm logs, and any other, as utilisation and a load shape."""

import re

from tcogui.common.disk import read_start
from tcogui.common.errors import InputError
from tcogui.importers.findings import Findings
from tcogui.importers.preview import Preview, Request, State
from tcogui.importers.tables.formats import has_no_plain_text
from tcogui.importers.tables.glimpse import Glimpse
from tcogui.importers.tables.reader import (
    START_BYTES,
    Table,
    first_lines,
    read_tables,
    read_text,
    table_of,
    text_of,
    unpacked,
)
from tcogui.importers.utilisation import columns, jobs, nvidia_smi, series, slurm
from tcogui.importers.utilisation.outcome import preview_of
from tcogui.importers.utilisation.samples import no_usage
from tcogui.importers.utilisation.source import Log
from tcogui.importers.utilisation.usage import LoggedUsage

# Beyond this many bytes of text, a log is streamed.
STREAMED_FROM = 2 * START_BYTES
_FIRST_LINES = 300
_SACCT_PIPES = re.compile(r"(^|\|) ?Job ?ID(Raw)? ?\|", re.IGNORECASE | re.MULTILINE)
_NOT_EXPORTS = {
    r"(?m)^ {0,20}JobID {2,}\w.*\n-{5}": (
        f"It is sacct's table for the screen, which cuts values short. Export it with: {slurm.COMMAND}"
    ),
    r"(?m)^(# HELP DCGM_FI_|DCGM_FI_\w+\{.*\} [\d.]+\r?$)": (
        "It is the DCGM exporter's page, which shows one moment only. Export "
        "DCGM_FI_DEV_GPU_UTIL over time from Grafana, as CSV."
    ),
    r'"resultType": ?"(matrix|vector)"': (
        "It is an answer from Prometheus's API. Chart the same query in Grafana, and export that "
        "as CSV."
    ),
    r"(?m)^#(Date +)?(Time)? *gpu +[a-z ]*\bsm\b|^# ?Entity +[A-Z]{4}|^\| NVIDIA-SMI \d": (
        f"It is a monitor's table for the screen. Log again with: {nvidia_smi.COMMAND}"
    ),
}


def recognises(glimpse: Glimpse) -> int:
    start = glimpse.text[:20_000]
    if _SACCT_PIPES.search(start) or any(re.search(form, start) for form in _NOT_EXPORTS):
        return 95
    return max(map(_confidence, glimpse.tables), default=0)


def _confidence(table: Table) -> int:
    if any(table.header_at(form.header_score) is not None for form in (slurm, nvidia_smi)):
        return 95
    return max(columns.confidence(table), 70 * nvidia_smi.looks_bare(table))


def read(request: Request) -> Preview:
    findings = Findings(request)
    start = _start_of_large_file(request)
    tables = [table for table in _tables(request, start) if table.lines]
    if not tables:
        raise InputError("It is empty. Export it again.")
    table = max(tables, key=_confidence)
    if len(tables) > 1:
        names = {sheet.name: sheet.name for sheet in tables}
        name = findings.ask("sheet", "Which sheet holds the log?", names, table.name)
        table = next(sheet for sheet in tables if sheet.name == name)
    for other in tables:
        for line in other.lines if other is not table else ():
            findings.note(other.place(line), State.SKIPPED, f"The sheet {other.name}")
    if unseen := len(table.looks.hidden_rows & {line.number for line in table.lines}):
        findings.warn(f"Hidden or filtered rows count too: {unseen:,}. Delete any that should not.")
    return preview_of(_usage(Log(table, request.path if start else None), findings), findings)


def _start_of_large_file(request: Request) -> str | None:
    if request.text is not None or has_no_plain_text(read_start(request.path, 16)):
        return None
    with unpacked(request.path) as (content, _):
        start = first_lines(content)
        if len(start) + len(content.read(STREAMED_FROM)) < STREAMED_FROM:
            return None
    lines = text_of(start).splitlines(keepends=True)
    return "".join(lines[: min(_FIRST_LINES, len(lines) - 1)] or lines)


def _tables(request: Request, start: str | None) -> list[Table]:
    text = start or read_text(request.path, request.text)
    if text is None:
        return read_tables(request.path)
    for form, remedy in _NOT_EXPORTS.items():
        if re.search(form, text[:20_000]):
            raise InputError(remedy)
    # The commas in AllocTRES can outvote sacct's own separator.
    return [table_of(text, "|" if _SACCT_PIPES.search(text[:20_000]) else None)]


def _usage(log: Log, findings: Findings) -> LoggedUsage:
    table, at = log.table, columns.header_of(log.table)
    if (sacct := table.header_at(slurm.header_score)) is not None:
        # Other schedulers and monitors number their jobs too.
        is_other = table.header_at(slurm.names_resources) is None and table.separator != "|"
        if at is None or not is_other:
            return slurm.read_sacct(log.whole(), sacct, findings)
    is_smi = table.header_at(nvidia_smi.names_utilisation) is not None or (
        table.header_at(nvidia_smi.header_score) is not None and not columns.confidence(table)
    )
    if at is None or (is_smi and not columns.are_chosen(findings)):
        return nvidia_smi.read_smi(log, findings)
    return _by_columns(log, columns.columns_of(table, at, findings), findings)


def _by_columns(log: Log, found: columns.LogColumns, findings: Findings) -> LoggedUsage:
    if found.having("busy", "in_use"):
        return series.read_series(log, found, findings)
    if all(map(found.having, ("start", "end", "count"))):
        return jobs.read_jobs(log.whole(), found, findings)
    findings.warn(
        "Say which column shows how busy a chip was or how many were in use, or which give a "
        "job's start, end and chips."
    )
    return no_usage(found.format, found.layout)
