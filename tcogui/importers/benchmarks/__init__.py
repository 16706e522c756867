"""vLLM, SGLang, GenAI-Perf, AIPerf, InferenceX and MLPerf results, as a speed with its test record."""

import re
from dataclasses import replace
from typing import Any

from tcogui.common.errors import InputError
from tcogui.importers.benchmarks import aiperf, inferencex, mlperf, printed, vllm
from tcogui.importers.benchmarks.outcome import preview_of
from tcogui.importers.benchmarks.run import BenchmarkRun, json_objects
from tcogui.importers.findings import Findings
from tcogui.importers.preview import Preview, Request, State
from tcogui.importers.tables.glimpse import Glimpse
from tcogui.importers.tables.reader import Table, read_tables, read_text, table_of

_KEYS = re.compile(
    r'"(output_throughput|total_token_throughput|total_output_tokens|output_token_throughput'
    r'|request_throughput|accelerators_per_node|(output_)?tput_per_gpu|total_num_tokens|aiperf_version)"\s*:'
)
_UNKNOWN = (
    "It is not a result of vLLM, SGLang, GenAI-Perf, AIPerf, InferenceX or MLPerf Inference. Use "
    "the summary that the tool saved of one run, or type the speed into the workload."
)


def recognises(glimpse: Glimpse) -> int:
    if mlperf.is_summary(glimpse.text) or (_is_json(glimpse.text) and _KEYS.search(glimpse.text)):
        return 95
    if printed.is_printed(glimpse.text):
        return 95
    stacked = any(table.header_at(aiperf.header_score) is not None for table in glimpse.tables)
    about_tokens = stacked and any(
        re.match("output token throughput|time to first token", cell) for cell in glimpse.headings()
    )
    return 95 if about_tokens else 0


def read(request: Request) -> Preview:
    findings = Findings(request)
    return preview_of(_runs(request, findings), findings)


def _is_json(text: str) -> bool:
    return text.lstrip()[:1] in ("{", "[")


def _runs(request: Request, findings: Findings) -> list[BenchmarkRun]:
    text = read_text(request.path, request.text)
    if text is None:
        return [_table_run(read_tables(request.path), findings)]
    if mlperf.is_summary(text):
        return [mlperf.mlperf_run(text, findings)]
    # A printed log may begin with a bracket, and a saved result may hold what was printed.
    if printed.is_printed(text) and not (_is_json(text) and _KEYS.search(text)):
        return _runs_of(printed.printed_results(text), findings)
    if _is_json(text):
        return _runs_of(json_objects(text), findings)
    return [_table_run([table_of(text)], findings)]


def _table_run(tables: list[Table], findings: Findings) -> BenchmarkRun:
    results = [table for table in tables if table.header_at(aiperf.header_score) is not None]
    if len(results) != 1:
        raise InputError("Several sheets hold a result. Keep one." if results else _UNKNOWN)
    for other in tables:
        for line in other.lines if other is not results[0] else ():
            findings.note(other.place(line), State.SKIPPED, f"The sheet {other.name}")
    return aiperf.csv_run(results[0], findings)


def _runs_of(results: list[Any], findings: Findings) -> list[BenchmarkRun]:
    runs = []
    for number, value in enumerate(results, start=1):
        place, result = f"Run {number}", value if isinstance(value, dict) else {}
        if "accelerators_per_node" in result:
            raise InputError(
                "It describes an MLPerf system, and holds no result. Put it beside "
                "mlperf_log_summary.txt, and import that."
            )
        if aiperf.is_aiperf(result):
            runs.append(replace(aiperf.aiperf_run(place, result), number=number))
        elif inferencex.is_inferencex(result):
            runs.append(replace(inferencex.inferencex_run(place, result), number=number))
        elif vllm.is_vllm(result):
            runs.append(replace(vllm.vllm_run(place, result), number=number))
        else:
            findings.note(place, State.IN_DOUBT, "Left out", "It is damaged, or not a result.")
    if not runs:
        raise InputError(_UNKNOWN)
    return runs
