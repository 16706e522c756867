"""The two curve fits, in tokens a second a chip. docs/developers/speeds.md sets them out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from tcogui.catalog.models import OpenModel
from tcogui.catalog.speed.chips import Chip
from tcogui.scenario.records.estimate import Estimate

WEIGHT_BYTES = {"bf16": 2, "fp8": 1, "int8": 1, "fp4": 0.56}
USABLE_MEMORY = 0.9
MOE_FACTOR = 0.61
MOST_USERS = 1024
USUAL_REPLICAS = (1, 2, 4, 8)
LARGEST_REPLICA = 16


def gflop_per_token(model: OpenModel, question: Estimate) -> float:
    passes = 4 if question.task == "lora" else 6
    attention = 1 + question.sequence_length / (10_000 * math.cbrt(model.active_b))
    return passes * model.active_b * attention


def precision_gain(model: OpenModel, tflops: Mapping[str, float], precision: str) -> float:
    if precision not in tflops:
        return 1
    return {"fp8": 1.35 if model.is_moe else 1.85, "fp4": 2.6}.get(precision, 1)


def benchmark_speed(
    model: OpenModel, tflops: Mapping[str, float], mfu: float, precision: str, question: Estimate
) -> float:
    """Steady training on packed data."""
    gain = precision_gain(model, tflops, precision) * (MOE_FACTOR if model.is_moe else 1)
    return tflops["bf16"] * 1000 * mfu * gain / gflop_per_token(model, question)


@dataclass(frozen=True)
class Replica:
    chips: int
    memory_batch: float
    batch: float
    valid: bool
    speed: float  # with at least one user, even where that is not valid

    @property
    def fits(self) -> bool:
        return self.memory_batch >= 1


def serve(
    model: OpenModel, chip: Chip, chips: int, precision: str, cache: str, question: Estimate
) -> Replica:
    prompt, answer, target = question.input_tokens, question.output_tokens, question.user_speed
    weight_bytes, fit = WEIGHT_BYTES[precision], chip.fit
    context = prompt + answer / 2
    kv_bytes = (0.5 if cache == "fp8" else 1) * (
        model.kv_full * context + model.kv_window * min(context, model.window_tokens)
    )
    bandwidth = chips * chip.tb_per_s * 1e12
    peak = chip.tflops.get(precision, chip.tflops["bf16"]) * 1e12
    flops = (
        chips
        * peak
        * fit.compute_eff
        * (0.15 if model.is_moe else 1)
        / (1 + 0.5 * math.log2(chips))
    )
    attention = 1 + prompt / (25_000 * math.cbrt(model.active_b))
    token_flop = 2e9 * model.active_b * (1 + prompt / answer) * attention
    layers_s = model.layers * fit.layer_us / 1e6
    active_s = model.active_b * 1e9 * weight_bytes / bandwidth
    user_s = kv_bytes / (bandwidth * fit.kv_eff) + token_flop / flops
    # Seconds a step, as (fixed, for each user). A small batch reads only some of the experts.
    steps = (
        (model.total_b * 1e9 * weight_bytes / bandwidth + layers_s, user_s),
        (active_s + layers_s, user_s + (0.27 if model.is_moe else 0) * active_s),
    )
    free_gb = USABLE_MEMORY * chips * chip.memory_gb - model.total_b * weight_bytes
    memory_batch = free_gb * 1e9 / kv_bytes
    target_batch = max((1 / target - fixed) / each for fixed, each in steps) if target else math.inf
    batch = min(memory_batch, target_batch, question.max_users or math.inf, MOST_USERS)
    valid = batch >= 1 and (active_s + layers_s) * target <= 0.6
    users = max(1, batch)
    speed = users / min(fixed + each * users for fixed, each in steps) / chips
    return Replica(chips, memory_batch, batch, valid, speed)


def formats_of(question: Estimate) -> tuple[str, str]:
    """The precision of the weights, and of the cache."""
    precision = question.precision or "fp8"
    return precision, question.cache or ("fp8" if precision in ("fp8", "fp4") else "bf16")


def nearest_replica(model: OpenModel, chip: Chip, question: Estimate) -> Replica:
    """The fastest usual replica that fits in memory, or else the largest. It never refuses."""
    formats = formats_of(question)
    usual = (serve(model, chip, size, *formats, question) for size in USUAL_REPLICAS)
    fitting = [replica for replica in usual if replica.fits]
    if not fitting:
        return serve(model, chip, LARGEST_REPLICA, *formats, question)
    return max(fitting, key=lambda replica: (replica.batch >= 1, replica.speed))
