"""What vLLM's and SGLang's benchmarks print, as the results that they would have saved."""

import re
from typing import Any

from tcogui.common.errors import InputError
from tcogui.importers.benchmarks.run import MOST_RUNS, TOO_MANY_RUNS

_HEADING = re.compile(r"=+ ?Serving Benchmark Result ?=+", re.IGNORECASE)
_END = re.compile(r"={30}")
_LABELS = {
    "completed": "Successful requests",
    "failed": "Failed requests",
    "duration": r"Benchmark duration \(s\)",
    "total_input_tokens": "Total input tokens",
    "total_output_tokens": "Total generated tokens",
    "total_output_tokens_retokenized": r"Total generated tokens \(retokenized\)",
    "request_throughput": r"Request throughput \(req/s\)",
    "output_throughput": r"(?<!peak )Output token throughput \(tok/s\)",
    "total_token_throughput": r"Total token throughput \(tok/s\)",
    "median_ttft_ms": r"Median TTFT \(ms\)",
    "p99_ttft_ms": r"P99 TTFT \(ms\)",
    "p99_tpot_ms": r"P99 TPOT \(ms\)",
}
# Some versions print these before the heading.
_SETTINGS = {
    "request_rate": r"(?:Traffic request rate|Request rate configured \(RPS\)): *(\S+)",
    "max_concurrency": r"Max(?:imum)? request concurrency: *(\S+)",
    "ramp_up_strategy": r"Traffic ramp-up strategy: *(\w+)",
    "model_id": r"[ (]model='([^']+)'",
    "num_prompts": r"[ (]num_prompts=(\d+)",
}
_LONGEST = 20_000


def is_printed(text: str) -> bool:
    return "serving benchmark result" in text.lower().replace("\xa0", " ")


def printed_results(text: str) -> list[dict[str, Any]]:
    # Mail keeps its columns with hard spaces. Long rules would make the search slow.
    text = re.sub(r"={60,}", "=" * 60, text.replace("\xa0", " "))
    before, *parts = _HEADING.split(text, MOST_RUNS + 1)
    if len(parts) > MOST_RUNS:
        raise InputError(TOO_MANY_RUNS)
    results = []
    for part in parts:
        own, *after = _END.split(part, 1)
        result = {
            key: found[1]
            for key, label in _LABELS.items()
            if (found := re.search(rf"{label}:[ \t]*(\S+)", own[:_LONGEST], re.IGNORECASE))
        }
        for key, form in _SETTINGS.items():
            if values := re.findall(form, own[:_LONGEST]) or re.findall(form, before):
                result[key] = values[-1]
        results.append(result)
        before = "".join(after)
    return results
