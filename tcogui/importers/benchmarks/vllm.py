"""What `vllm bench serve --save-result` writes."""

import math
from typing import Any

from tcogui.importers.benchmarks.run import BenchmarkRun, count, day_of, figure, words
from tcogui.text.display import number

# The tool names none of these: they are what people add with --metadata.
_CHIP = ("accelerator", "chip", "gpu", "gpu_type", "gpu_name", "tpu", "tpu_type", "hardware")
_CHIPS = ("chips", "num_chips", "chip_count", "gpus", "num_gpus", "gpu_count")
_PRECISION = ("precision", "quantization", "dtype")


def is_vllm(result: dict[str, Any]) -> bool:
    return bool({"output_throughput", "total_token_throughput", "total_output_tokens"} & {*result})


def vllm_run(place: str, result: dict[str, Any]) -> BenchmarkRun:
    def get(key: str) -> float | None:
        return figure(result.get(key))

    def each(key: str) -> float | None:
        total = get(key)
        return total / completed if total and completed else None

    completed, seconds, tokens = get("completed"), get("duration"), get("total_output_tokens")
    worked_out = tokens / seconds if tokens and seconds else None
    stated = get("output_throughput")
    counts = {count(result.get(key)) for key in _CHIPS} - {None}
    if any((count(result.get(key)) or 1) > 1 for key in ("nodes", "num_nodes", "nnodes")):
        # The count of chips may be one node's or the whole system's.
        counts.clear()
    run = BenchmarkRun(
        "vLLM benchmark",
        place,
        stated if "output_throughput" in result else worked_out,
        chips=counts.pop() if len(counts) == 1 else None,
        chip=" ".join(filter(None, (words(result.get(key)) for key in _CHIP))),
        conditions={
            "model": words(result.get("model_id")),
            "precision": next(filter(None, (words(result.get(key)) for key in _PRECISION)), None),
            "input_tokens": each("total_input_tokens"),
            "output_tokens": each("total_output_tokens"),
            "concurrency": get("max_concurrency"),
            "request_rate": get("request_rate"),
            **{key: get(key) for key in ("median_ttft_ms", "p99_ttft_ms", "p99_tpot_ms")},
            "date": day_of(result.get("date")),
        },
        other_rates={"total_tokens_per_second": get("total_token_throughput")},
    )
    if stated and worked_out and not math.isclose(stated, worked_out, rel_tol=0.02):
        run.unusable = (
            f"Its output_throughput is {number(stated, 1)}, but its tokens and duration give "
            f"{number(worked_out, 1)}. Use the file as the benchmark wrote it."
        )
    missing = (get("num_prompts") or 0) - completed if completed is not None else 0
    run.flag_failures(max(missing, get("failed") or 0))
    run.flag_load(get("request_rate"), get("request_throughput"))
    if result.get("request_rate") in ("inf", math.inf) and not get("max_concurrency"):
        run.flags.append("All requests were sent at once: it measures capacity at any latency.")
    return run
