"""What `vllm bench serve --save-result` writes, and SGLang's `bench_serving`, which is like it."""

import math
from typing import Any

from tcogui.importers.benchmarks.run import BenchmarkRun, count, day_of, figure, inside, words
from tcogui.text.display import number

# The tool names none of these: they are what people add with --metadata.
_CHIP = ("accelerator", "chip", "gpu", "gpu_type", "gpu_name", "tpu", "tpu_type", "hardware")
_CHIPS = ("chips", "num_chips", "chip_count", "gpus", "num_gpus", "gpu_count")
_PRECISION = ("precision", "quantization", "dtype")
# The last is from `vllm bench throughput`, which saves no count of output tokens.
_SIGNS = {"output_throughput", "total_token_throughput", "total_output_tokens", "total_num_tokens"}
_OF_SGLANG = {"total_output_tokens_retokenized", "server_info"}


def is_vllm(result: dict[str, Any]) -> bool:
    return bool(_SIGNS & {*result})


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
    precisions = [*map(result.get, _PRECISION), inside(result, "server_info", "quantization")]
    total = get("total_token_throughput") or get("total_throughput") or get("tokens_per_second")
    run = BenchmarkRun(
        "SGLang benchmark" if _OF_SGLANG & {*result} else "vLLM benchmark",
        place,
        stated if "output_throughput" in result else worked_out,
        chips=counts.pop() if len(counts) == 1 else None,
        chip=" ".join(filter(None, (words(result.get(key)) for key in _CHIP))),
        conditions={
            "model": words(result.get("model_id") or inside(result, "server_info", "model_path")),
            "precision": next(filter(None, map(words, precisions)), None),
            "input_tokens": each("total_input_tokens"),
            "output_tokens": each("total_output_tokens"),
            "concurrency": get("max_concurrency"),
            "request_rate": get("request_rate"),
            **{key: get(key) for key in ("median_ttft_ms", "p99_ttft_ms", "p99_tpot_ms")},
            "date": day_of(result.get("date")),
        },
        other_rates={"total_tokens_per_second": total},
    )
    if stated and worked_out and not math.isclose(stated, worked_out, rel_tol=0.02):
        run.unusable = (
            f"Its output_throughput is {number(stated, 1)}, but its tokens and duration give "
            f"{number(worked_out, 1)}. Use the file as the benchmark wrote it."
        )
    missing = (get("num_prompts") or 0) - completed if completed is not None else 0
    run.flag_failures(max(missing, get("failed") or 0))
    run.flag_load(get("request_rate"), get("request_throughput"))
    if result.get("ramp_up_strategy"):
        ends = [get(f"ramp_up_{end}_rps") for end in ("start", "end")]
        rates = " to ".join(f"{rate:g}" for rate in ends if rate is not None)
        run.flag_changing_load(f"that rose from {rates} a second" if rates else "that rose")
    elif result.get("request_rate") == "trace":
        run.flag_changing_load("from a recording")
    elif result.get("request_rate") in ("inf", math.inf) and not get("max_concurrency"):
        run.flags.append("All requests were sent at once: it measures capacity at any latency.")
    return run
