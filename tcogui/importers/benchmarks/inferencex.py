"""InferenceX's results, once called InferenceMAX. They give speeds a chip, and times in seconds."""

import math
from typing import Any

from tcogui.importers.benchmarks.run import BenchmarkRun, count, figure, words


def is_inferencex(result: dict[str, Any]) -> bool:
    return "tput_per_gpu" in result or "output_tput_per_gpu" in result


def inferencex_run(place: str, result: dict[str, Any]) -> BenchmarkRun:
    def times(key: str, factor: float | None) -> float | None:
        value = figure(result.get(key))
        return value * factor if value is not None and factor else None

    reading, writing = (count(result.get(f"num_{part}_gpu")) or 0 for part in ("prefill", "decode"))
    chips = reading + writing or count(result.get("num_gpus"))
    if not chips and (split := count(result.get("tp"))):
        chips = split * math.prod(count(result.get(key)) or 1 for key in ("pp", "pcp_size"))
    # Where some chips only read prompts, the file divides the output among the others alone.
    output = times("output_tput_per_gpu", writing or chips)
    prompts, total = times("input_tput_per_gpu", reading or chips), times("tput_per_gpu", chips)
    run = BenchmarkRun(
        "InferenceX benchmark",
        place,
        output,
        chips=chips,
        chip=words(result.get("hw")) or "",
        conditions={
            "model": words(result.get("model")),
            "precision": words(result.get("precision")),
            "input_tokens": figure(result.get("isl")),
            "output_tokens": figure(result.get("osl")),
            "concurrency": figure(result.get("conc")),
            **{f"{key}_ms": times(key, 1000) for key in ("median_ttft", "p99_ttft", "p99_tpot")},
            "software": words(result.get("image")) or words(result.get("framework")),
        },
        other_rates={"total_tokens_per_second": total},
    )
    if result.get("prefill_hw") != result.get("decode_hw"):
        run.unusable = "It ran on two kinds of chip at once, so it is the speed of neither."
    elif result.get("engine_mode") == "offline":
        run.unusable = "It times a model's steps, with no prompts read. Use a run that served."
    elif output and prompts and total and not math.isclose(output + prompts, total, rel_tol=0.01):
        run.unusable = (
            "Its input and output speeds do not add up to its total. Use the file as the "
            "benchmark wrote it."
        )
    elif reading and writing:
        run.flags.append(
            f"Of its {reading + writing} chips, {reading} only read prompts. The file's "
            "output_tput_per_gpu leaves those out; this speed counts them, since they are paid for."
        )
    if words(result.get("spec_decoding")) not in (None, "none"):
        run.flags.append("It used speculative decoding, whose gain depends on the prompts.")
    run.flag_load(None, None)
    return run
