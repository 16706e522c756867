"""Published runs, and which of them answers a question."""

from dataclasses import dataclass
from functools import cache

from tcogui.catalog.tables import optional_number, read_table
from tcogui.scenario.records.estimate import Estimate

CsvRow = dict[str, str]
TASKS_IN_RUNS = {"pretrain": "training", "full_fine_tune": "fine_tuning", "lora": "lora"}
LENGTH_TOLERANCE = 1.5
_FEWEST_USERS = 8


@dataclass(frozen=True)
class PublishedRun:
    speed: float
    precision: str
    chips: int | None
    software: str
    date: str
    url: str
    note: str
    lengths: tuple[float, ...]
    user_speed: float | None = None


@cache
def runs(table: str) -> list[CsvRow]:
    return read_table(f"{table}_runs")


def has_runs(table: str, chip: str) -> bool:
    return any(row["chip"] == chip for row in runs(table))


def _near(cell: str, length: float) -> bool:
    return bool(cell) and max(float(cell) / length, length / float(cell)) <= LENGTH_TOLERANCE


def training_run(model: str, chip: str, precision: str, question: Estimate) -> PublishedRun | None:
    """The middle one of the benchmarks that match, or the slower of the middle two."""
    found = [
        PublishedRun(
            float(row["tokens_per_s_per_chip"]),
            precision,
            int(row["chips"]) if row["chips"] else None,
            row["software"],
            "",
            row["source_url"],
            row["note"],
            (float(row["sequence_length"]),),
        )
        for row in runs("training")
        if (row["model"], row["chip"], row["precision"].lower()) == (model, chip, precision)
        and (row["kind"], TASKS_IN_RUNS[row["task"]]) == ("benchmark", question.task)
        and _near(row["sequence_length"], question.sequence_length)
    ]
    return sorted(found, key=lambda run: run.speed)[(len(found) - 1) // 2] if found else None


def serving_run(
    model: str, chip: str, precisions: tuple[str, ...], question: Estimate
) -> PublishedRun | None:
    """The fastest run that matches, since the others only give each user more than was asked."""
    found = [
        PublishedRun(
            float(row["output_tokens_per_s_per_chip"]),
            row["precision"].lower(),
            int(row["chips"]),
            row["engine"],
            row["date"],
            row["source_url"],
            row["note"],
            (float(row["input_tokens"]), float(row["output_tokens"])),
            optional_number(row["user_tokens_per_s"]),
        )
        for row in runs("inference")
        if (row["model"], row["chip"]) == (model, chip)
        and row["precision"].lower() in precisions
        and _serves_alike(row, question)
    ]
    return max(found, key=lambda run: run.speed, default=None)


def _serves_alike(row: CsvRow, question: Estimate) -> bool:
    users, limit = optional_number(row["concurrency"]), question.max_users
    if limit is None:
        right_load = users is None or users >= _FEWEST_USERS
    else:
        fewest = _FEWEST_USERS if limit >= _FEWEST_USERS else 0
        right_load = users is not None and fewest <= users <= limit
    return (
        right_load
        # Left out of the fit are short bursts and software that has been superseded.
        and row["used_in_fit"] == "yes"
        and _near(row["input_tokens"], question.input_tokens)
        and _near(row["output_tokens"], question.output_tokens)
        and (optional_number(row["user_tokens_per_s"]) or 0) >= question.user_speed
        and question.chips in (None, int(row["chips"]))
        and (not question.cache or row["kv_precision"].lower() in ("", question.cache))
    )
