"""Published runs, and which of them answers a question."""

from dataclasses import dataclass
from functools import cache

from tcogui.catalog.tables import read_table
from tcogui.scenario.records.estimate import Estimate

CsvRow = dict[str, str]
TASKS_IN_RUNS = {"pretrain": "training", "full_fine_tune": "fine_tuning", "lora": "lora"}
LENGTH_TOLERANCE = 1.5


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
