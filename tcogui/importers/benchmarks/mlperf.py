"""MLPerf Inference's mlperf_log_summary.txt, with the description of its system."""

import json
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from tcogui.catalog.instances import chips_named
from tcogui.common.disk import read_bytes
from tcogui.common.errors import InputError
from tcogui.importers.benchmarks.run import BenchmarkRun, count, figure, words
from tcogui.importers.findings import Findings
from tcogui.importers.tables.reader import text_of
from tcogui.text.folding import folded

HEADING = "MLPerf Results Summary"
_MOST_NEIGHBOURS, _LARGEST_SYSTEM = 200, 100_000
_SCENARIOS = ("offline", "server", "interactive", "singlestream", "multistream")


def mlperf_run(text: str, findings: Findings) -> BenchmarkRun:
    if text.count(HEADING) > 1:
        raise InputError("It holds several MLPerf summaries. Keep one in a file.")
    stated: dict[str, str] = {}
    for line in text[:100_000].splitlines():
        name, _, value = line.partition(":")
        stated.setdefault(folded(name), value.strip())

    def rate(what: str) -> float | None:
        name = f"{what} per second"
        names = (f"completed {name}", name, f"completed {name} inferred", f"{name} inferred")
        return next(filter(None, map(figure, map(stated.get, names))), None)

    def milliseconds(percentile: int, what: str) -> float | None:
        nanoseconds = figure(stated.get(f"{percentile} 00 percentile {what} ns"))
        return nanoseconds and nanoseconds / 1e6

    path = findings.request.path.absolute() if findings.request.text is None else None
    system, scenario = _system(path, findings) if path else {}, words(stated.get("scenario"))
    each, nodes = count(system.get("accelerators_per_node")), count(system.get("number_of_nodes"))
    run = BenchmarkRun(
        "MLPerf Inference summary",
        tokens_per_second=rate("tokens"),
        chips=each * nodes if each and nodes else None,
        chip=words(system.get("accelerator_model_name")) or "",
        conditions={
            "model": _model(path) if path else None,
            "scenario": scenario,
            "median_ttft_ms": milliseconds(50, "first token latency"),
            "p99_ttft_ms": milliseconds(99, "first token latency"),
            "p99_tpot_ms": milliseconds(99, "time to output token")
            or milliseconds(99, "time per output token"),
            "system": words(system.get("system_name")),
            "software": words(system.get("framework")),
            "run_by": words(system.get("submitter")),
        },
        other_rates={"samples_per_second": rate("samples")},
    )
    if "result is" not in stated:
        run.unusable = "It holds no result. Use the summary under performance/, not accuracy/."
    elif stated["result is"].upper() != "VALID":
        run.unusable = "MLPerf marks this result as invalid. Use a run that is VALID."
    elif "tps w loadgen overhead" in stated:
        run.unusable = "It serves one user at a time. Use a Server or an Offline result."
    elif run.tokens_per_second is None and not any("tokens per second" in key for key in stated):
        run.unusable = "It counts samples, which are not tokens. Use a language model's result."
    if any(key.endswith("tokens per second inferred") for key in stated):
        run.flags.append("MLPerf infers these tokens from a fixed length of answer, uncounted.")
    if (scenario or "").lower() == "offline":
        run.flags.append("An Offline run has no latency limit. Serving users is slower.")
    return run


def _model(path: Path) -> str | None:
    """Results are kept in SYSTEM/MODEL/SCENARIO/performance/run_1."""
    folders = path.parts[:-1]
    for at in range(1, len(folders) - 1):
        if folders[at].lower() in _SCENARIOS and folders[at + 1] == "performance":
            return words(folders[at - 1])
    return None


def _system(path: Path, findings: Findings) -> dict[str, Any]:
    for folder in path.parents:
        filed = folder.parent.parent / "systems" / f"{folder.name}.json"
        if folder.parent.name == "results" and (system := _described(filed)):
            return system
    beside = sorted(islice(path.parent.glob("*.json"), _MOST_NEIGHBOURS))
    systems = {file.name: system for file in beside if (system := _described(file))}
    if not systems:
        return {}
    named = set(chips_named(path.stem))
    fitting = [
        name
        for name, system in systems.items()
        if not named or named & set(chips_named(str(system.get("accelerator_model_name"))))
    ]
    choices = {**{name: name for name in systems}, "none": "None of them"}
    text = "Which file describes the system that it ran on?"
    name = findings.ask("system", text, choices, fitting[0] if len(fitting) == 1 else None)
    if name in systems and "system" not in findings.request.answers:
        findings.warn(f"The chips are those of {name}, which lies beside it.")
    return systems.get(name or "", {})


def _described(path: Path) -> dict[str, Any]:
    with suppress(InputError, ValueError, RecursionError, OSError):
        if path.is_file():
            system = json.loads(text_of(read_bytes(path, _LARGEST_SYSTEM, "a system")))
            return system if isinstance(system, dict) and "accelerators_per_node" in system else {}
    return {}


def is_summary(text: str) -> bool:
    return bool(re.search(rf"{HEADING}|^No warnings encountered during test", text[:5000], re.M))
