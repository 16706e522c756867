"""nvidia-smi, DCGM, Prometheus, Grafana and Slurm logs, as utilisation and a load shape."""

import re

from tcogui.common.errors import InputError
from tcogui.importers.findings import Findings
from tcogui.importers.preview import Preview, Request, State
from tcogui.importers.tables.glimpse import Glimpse
from tcogui.importers.tables.reader import Table, read_tables, read_text, table_of
from tcogui.importers.utilisation import nvidia_smi, series, slurm
from tcogui.importers.utilisation.outcome import preview_of
from tcogui.importers.utilisation.usage import LoggedUsage
from tcogui.text.folding import folded

_SACCT_PIPES = re.compile(r"(^|\|) ?Job ?ID(Raw)? ?\|", re.IGNORECASE | re.MULTILINE)
_NOT_EXPORTS = {
    r"(?m)^ {0,20}JobID {2,}\w.*\n-{5}": (
        f"It is sacct's table for the screen, which cuts values short. Export it with: {slurm.COMMAND}"
    ),
    r"(?m)^(# HELP DCGM_FI_|DCGM_FI_\w+\{.*\} [\d.]+\r?$)": (
        "It is the DCGM exporter's page, which shows one moment only. Export "
        "DCGM_FI_DEV_GPU_UTIL over time from Grafana, as CSV."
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
    at = table.header_at(series.header_score)
    if at is not None:
        names = [folded(cell) for cell in table.lines[at].cells]
        if any("DCGM_FI_" in c.upper() for line in table.lines[: at + 30] for c in line.cells):
            return 95
        if {"time", "timestamp"} & set(names):
            return 60 if names[0] in series.TIMES or "value" in names else 20
    return 70 if nvidia_smi.looks_bare(table) else 0


def read(request: Request) -> Preview:
    findings = Findings(request)
    tables = [table for table in _tables(request) if table.lines]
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
    return preview_of(_usage(table, findings), findings)


def _tables(request: Request) -> list[Table]:
    text = read_text(request.path, request.text)
    if text is None:
        return read_tables(request.path)
    for form, remedy in _NOT_EXPORTS.items():
        if re.search(form, text[:20_000]):
            raise InputError(remedy)
    # The commas in AllocTRES can outvote sacct's own separator.
    return [table_of(text, "|" if _SACCT_PIPES.search(text[:20_000]) else None)]


def _usage(table: Table, findings: Findings) -> LoggedUsage:
    if (at := table.header_at(slurm.header_score)) is not None:
        return slurm.read_sacct(table, at, findings)
    at = table.header_at(series.header_score)
    if at is not None and table.header_at(nvidia_smi.header_score) is None:
        return series.read_series(table, at, findings)
    return nvidia_smi.read_smi(table, findings)
