"""The formulas' error against the published runs: python -m tests.catalog.speed.formula_errors"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tcogui.catalog.models import model_of_size, models
from tcogui.catalog.speed.chips import Chip, fitted_chips
from tcogui.catalog.speed.formulas import benchmark_speed, serve
from tcogui.catalog.speed.runs import TASKS_IN_RUNS, CsvRow, runs
from tcogui.catalog.tables import optional_number
from tcogui.scenario.records.estimate import Estimate

ALL = "All"
# A kind of run, its chip family, and its actual over its estimated chip-hours.
Trial = tuple[str, str, float]


@dataclass(frozen=True)
class Errors:
    count: int
    median: float
    p90: float
    low: float
    high: float


def errors() -> dict[tuple[str, str], Errors]:
    """By kind of run and chip family."""
    ratios: dict[tuple[str, str], list[float]] = defaultdict(list)
    for kind, family, ratio in (*_training(), *_serving()):
        ratios[kind, ALL].append(ratio)
        ratios[kind, family].append(ratio)
    return {
        group: _summary(ratios[group])
        for group in sorted(ratios, key=lambda g: (g[0], g[1] != ALL, g[1]))
    }


def error_table() -> str:
    lines = [
        "| Runs | Chips | Count | Median error | 90th percentile | Low | High |",
        "|---" * 7 + "|",
    ]
    for (kind, family), found in errors().items():
        # The manual gives the cross-validated errors for serving.
        if kind.startswith("Serving"):
            continue
        lines.append(
            f"| {kind if family == ALL else ''} | {family} | {found.count} | {found.median:.0%} | "
            f"{found.p90:.0%} | {found.low:.2f} | {found.high:.2f} |"
        )
    return "\n".join(lines)


def _summary(ratios: list[float]) -> Errors:
    error = np.abs(1 / np.array(ratios) - 1)
    figures = (*np.percentile(error, (50, 90)), *np.percentile(ratios, (10, 90)))
    return Errors(len(ratios), *map(float, figures))


def _chip_of(row: CsvRow) -> Chip:
    return next(chip for chip in fitted_chips().values() if chip.name_in_runs == row["chip"])


def _training() -> Iterator[Trial]:
    for row in runs("training"):
        chip = _chip_of(row)
        assert chip.mfu is not None
        model = model_of_size(float(row["total_params_b"]), float(row["active_params_b"]))
        question = Estimate(task=TASKS_IN_RUNS[row["task"]])
        if row["sequence_length"]:
            question = question.model_copy(
                update={"sequence_length": float(row["sequence_length"])}
            )
        speed = benchmark_speed(model, chip.tflops, chip.mfu, row["precision"].lower(), question)
        if row["kind"] == "benchmark":
            kind = f"Training benchmarks, {'MoE' if model.is_moe else 'dense'}"
            yield kind, chip.family, speed / float(row["tokens_per_s_per_chip"])
        else:
            kind = (
                "Whole pre-training runs"
                if row["used_in_fit"] == "yes"
                else "Whole fine-tuning runs"
            )
            actual = float(row["tokens_b"]) * 1e9 / 3600 / float(row["chip_hours"])
            yield kind, chip.family, speed * question.run_factor / actual


def _serving() -> Iterator[Trial]:
    for row in runs("inference"):
        if row["used_in_fit"] != "yes":
            continue
        chip, model, precision = _chip_of(row), models()[row["model"]], row["precision"].lower()
        target = optional_number(row["user_tokens_per_s"])
        question = Estimate(
            input_tokens=float(row["input_tokens"]),
            output_tokens=float(row["output_tokens"]),
            user_speed=target or 0,
            max_users=None if target else optional_number(row["concurrency"]),
        )
        tuned = row["load"] == "max_throughput" and precision in ("fp8", "fp4")
        cache = row["kv_precision"].lower() or ("fp8" if tuned else "bf16")
        replica = serve(model, chip, int(row["chips"]), precision, cache, question)
        if replica.valid:
            # The two TPU generations have very different evidence behind them.
            family = row["chip"] if chip.family == "TPU" and not model.is_moe else chip.family
            ratio = replica.speed / float(row["output_tokens_per_s_per_chip"])
            yield f"Serving, {'MoE' if model.is_moe else 'dense'}", family, ratio


if __name__ == "__main__":
    print(error_table())
