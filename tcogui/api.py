"""The public Python API, which `tcogui` re-exports. docs/command-line.md describes it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tcogui.analysis.simulation.result import DEFAULT_DRAWS, DEFAULT_SEED
from tcogui.common.disk import write_atomically
from tcogui.common.errors import InputError
from tcogui.model.results import evaluate
from tcogui.report.data import report_data
from tcogui.scenario.editing import with_values
from tcogui.scenario.files import load, save
from tcogui.scenario.schema import Scenario
from tcogui.scenario.validation import validated

if TYPE_CHECKING:
    import pandas as pd

# The names defined below are public too.
__all__ = ["InputError", "Scenario", "load", "save", "with_values"]


def report(scenario: Scenario) -> dict[str, Any]:
    """The comparison, as `tcogui report --json` prints it."""
    return report_data(evaluate(scenario))


def tables(scenario: Scenario) -> "dict[str, pd.DataFrame]":
    """The report's tables by name, with plain numbers."""
    from tcogui.report.frames import frames

    return frames(evaluate(scenario))


def export_workbook(scenario: Scenario, path: str | os.PathLike[str]) -> None:
    """Write the live Excel workbook."""
    from tcogui.export.workbook.write import workbook_bytes

    write_atomically(Path(path), workbook_bytes(evaluate(scenario)))


def export_memo(scenario: Scenario, path: str | os.PathLike[str]) -> None:
    """Write the memo: for Word if the name ends in .docx, else as a PDF. It needs no display."""
    from tcogui.export.memo.write import memo_bytes, word_memo_bytes

    make = word_memo_bytes if Path(path).suffix.lower() == ".docx" else memo_bytes
    write_atomically(Path(path), make(evaluate(scenario)))


def export_slides(
    scenario: Scenario,
    path: str | os.PathLike[str],
    *,
    template: str | os.PathLike[str] | None = None,
) -> None:
    """Write the PowerPoint slides, on a company's .pptx or .potx if one is given."""
    from tcogui.export.slides.template import spare_the_template
    from tcogui.export.slides.write import slides_bytes

    own = None if template is None else Path(template)
    spare_the_template(own, Path(path))
    write_atomically(Path(path), slides_bytes(evaluate(scenario), template=own))


def risk(
    scenario: Scenario, *, draws: int = DEFAULT_DRAWS, seed: int = DEFAULT_SEED
) -> dict[str, Any]:
    """A simulation, as `tcogui risk --json` prints it."""
    from tcogui.analysis.simulation.simulate import simulate
    from tcogui.report.risk.printed import risk_data

    results = evaluate(scenario)
    return risk_data(results, simulate(results, draws, seed))


def breakeven(scenario: Scenario, key: str, option: str) -> dict[str, Any]:
    """Where an option ties with the baseline, as `tcogui breakeven --json` prints it."""
    from tcogui.analysis.sensitivity.breakeven import breakeven as find
    from tcogui.analysis.sensitivity.breakeven import breakeven_data

    return breakeven_data(find(evaluate(scenario), key, option))


def optimise(scenario: Scenario, option: str) -> dict[str, Any]:
    """The best sizes of an option's contracts and purchases, as `tcogui optimise --json` prints them."""
    from tcogui.analysis.optimiser.sizing import optimise as best_sizes

    chips, after = best_sizes(evaluate(scenario), option)
    return {
        "set": chips,
        "present_cost": after.number(after.model.options[option].totals.present_cost),
    }


def estimate(accelerator: str, **question: Any) -> dict[str, Any]:
    """Tokens a second a chip. The question has the keys of a scenario's `estimates`."""
    from tcogui.catalog.speed.estimate import estimate_speed

    key = "workloads.any.speed.any"
    asked = validated({"estimates": {key: question}}).estimates[key]
    found = estimate_speed(accelerator, asked)
    return {
        "tokens_per_second": found.speed,
        "low": found.low,
        "high": found.high,
        "basis": found.basis,
        "warnings": found.warnings,
    }


def import_file(
    path: str | os.PathLike[str],
    *,
    kind: str | None = None,
    answers: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """What a quote, bill, budget, log or benchmark holds, as `tcogui import --json` prints it."""
    from tcogui.importers.answers import read_as_answered
    from tcogui.importers.preview import Request
    from tcogui.importers.printing import preview_data
    from tcogui.importers.reading import KINDS

    if kind is not None and kind not in KINDS:
        raise InputError(f"There is no kind “{kind}”. Give one of: {', '.join(KINDS)}.")
    return preview_data(*read_as_answered(Request(Path(path), answers=answers or {}), kind))
