"""The summaries of GenAI-Perf and of its successor AIPerf, as JSON or CSV."""

import re
from collections.abc import Sequence
from typing import Any

from tcogui.importers.benchmarks.run import BenchmarkRun, day_of, figure, inside, words
from tcogui.importers.findings import Findings
from tcogui.importers.preview import State
from tcogui.importers.tables.numbers import (
    MARKS,
    Ambiguous,
    Mark,
    decimal_mark,
    is_missing,
    read_number,
)
from tcogui.importers.tables.reader import Table
from tcogui.text.folding import folded

_SPEED = "output_token_throughput"
_PER_SECOND = ("tokens sec", "tokens s", "per sec", "tokens per sec", "tokens second")
_MILLISECONDS = {"ns": 1e-6, "us": 1e-3, "ms": 1, "s": 1000, "sec": 1000}
_USED = (
    _SPEED,
    "total_token_throughput",
    "request_throughput",
    "error_request_count",
    "time_to_first_token",
    "inter_token_latency",
    "input_sequence_length",
    "output_sequence_length",
)


def is_aiperf(result: dict[str, Any]) -> bool:
    metrics = _metrics(result)
    return any(isinstance(metrics.get(key), dict) for key in (*_USED, f"{_SPEED}_per_user"))


def _metrics(result: dict[str, Any]) -> dict[str, Any]:
    """Early AIPerf keeps them under `records`."""
    return {**result, **result["records"]} if isinstance(result.get("records"), dict) else result


def aiperf_run(place: str, result: dict[str, Any]) -> BenchmarkRun:
    metrics, settings = _metrics(result), result.get("input_config")

    def get(name: str, statistic: str = "avg") -> float | None:
        return figure(inside(metrics, name, statistic))

    def unit(name: str) -> str:
        return folded(words(inside(metrics, name, "unit")) or "")

    def milliseconds(name: str, statistic: str) -> float | None:
        value, scale = get(name, statistic), _MILLISECONDS.get(unit(name))
        return value * scale if value and scale else None

    def load(name: str) -> float | None:
        if phases:
            values = {figure(phase.get(name.removeprefix("request_"))) for phase in phases}
            return values.pop() if len(values) == 1 else None
        places = (("loadgen",), ("perf_analyzer", "stimulus"), ())
        return next(filter(None, (figure(inside(settings, *at, name)) for at in places)), None)

    phases = _measured_phases(settings)
    run = BenchmarkRun(
        "GenAI-Perf or AIPerf benchmark",
        place,
        get(_SPEED),
        conditions={
            "model": _model(settings),
            "input_tokens": get("input_sequence_length"),
            "output_tokens": get("output_sequence_length"),
            "concurrency": load("concurrency"),
            "request_rate": load("request_rate"),
            "median_ttft_ms": milliseconds("time_to_first_token", "p50"),
            "p99_ttft_ms": milliseconds("time_to_first_token", "p99"),
            "p99_tpot_ms": milliseconds("inter_token_latency", "p99"),
            "date": day_of(result.get("start_time")),
        },
        other_rates={"total_tokens_per_second": get("total_token_throughput")},
    )
    if run.tokens_per_second and unit(_SPEED) not in _PER_SECOND:
        run.tokens_per_second = None
        run.unusable = "Its output token throughput is not marked as tokens/sec. Export it again."
    elif result.get("was_cancelled") is True:
        run.unusable = "The run was cancelled. Run it to its end."
    elif result.get("is_complete") is False:
        why = words(result.get("incomplete_reason")) or "is_complete is false"
        run.tokens_per_second = None
        run.unusable = f"AIPerf marks this result as incomplete ({why}). Run it again."
    run.flag_failures(get("error_request_count"))
    run.flag_load(load("request_rate"), get("request_throughput"))
    if len(phases) > 1:
        run.flags.append(f"It is the mean of {len(phases)} phases, whose loads may differ.")
    elif phases and phases[0].get("type") == "fixed_schedule":
        run.flag_changing_load("from a recording")
    elif not load("request_rate") and not load("concurrency"):
        run.flags.append("It does not say what load was offered. Check that the chips were full.")
    return run


def _measured_phases(settings: Any) -> list[dict[str, Any]]:
    """Later AIPerf lists its loads as phases. A warm-up counts in no result."""
    phases = inside(settings, "phases")
    return [
        phase
        for phase in (phases if isinstance(phases, list) else ())
        if isinstance(phase, dict)
        and (phase.get("kind") or phase.get("name")) != "warmup"
        and not phase.get("exclude_from_results")
    ]


def _model(settings: Any) -> str | None:
    places = (("models", "items"), ("endpoint", "model_names"), ("model_names",), ("model",))
    models = next(filter(None, (inside(settings, *place) for place in places)), None)
    if isinstance(models, list):
        models = ", ".join(filter(None, (words(inside(m, "name") or m) for m in models)))
    return words(models)


def header_score(cells: Sequence[str]) -> int:
    return [cell for cell in cells if cell][:2] in (["metric", "avg"], ["metric", "value"])


def csv_run(table: Table, findings: Findings) -> BenchmarkRun:
    """Its tables are stacked, each under its own header."""
    mark = _mark(table, findings)
    metrics: dict[str, Any] = {}
    header: list[str] = []
    problem = ""
    for line in table.lines:
        names, place = [folded(cell) for cell in line.cells], table.place(line)
        if "metric" in names:
            header = names if header_score(names) else []
            findings.note(place, State.SKIPPED, "A header")
            continue
        row = dict(zip(header, line.cells, strict=False))
        label, _, unit = row.get("metric", "").partition("(")
        name = folded(label).replace(" ", "_")
        if name not in _USED:
            findings.note(place, State.SKIPPED, "Not needed for the speed or its conditions")
            continue
        try:
            if any(line.cells[max(n for n, cell in enumerate(header, 1) if cell) :]):
                raise ValueError("It has more cells than its header: a separator splits a number.")
            values = {
                "avg" if key == "value" else key: read_number(row[key], mark)
                for key in ("value", "avg", "p50", "p99")
                if not is_missing(row.get(key, ""))
            }
            if metrics.setdefault(name, {"unit": unit, **values}) != {"unit": unit, **values}:
                raise ValueError("An earlier row gives another figure. Keep one run in a file.")
        except ValueError as error:
            findings.note(place, State.IN_DOUBT, label.strip(), str(error))
            if name == _SPEED:
                problem, metrics[name] = f"{place}: {error}", {}
        else:
            findings.note(place, State.UNDERSTOOD, label.strip())
    run = aiperf_run("", metrics)
    run.unusable = problem or run.unusable
    return run


def _mark(table: Table, findings: Findings) -> Mark | None:
    cells = [c for line in table.lines for c in line.cells if re.fullmatch(r"[\d.,\s'’]+", c)]
    mark = decimal_mark(cells)
    for cell in cells if mark is None else ():
        try:
            read_number(cell, None)
        except Ambiguous:
            answer = findings.ask("decimal_mark", "Which decimal mark does it use?", MARKS)
            return "." if answer == "." else "," if answer else None
        except ValueError:
            continue
    return mark
