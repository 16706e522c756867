"""tcogui import"""

from __future__ import annotations

import argparse
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from tcogui.commands.common import Commands, add_command, show
from tcogui.common.errors import InputError

if TYPE_CHECKING:
    from tcogui.importers.readback.changes import Review

_KINDS = {
    "prices": "read a quote or a price list",
    "bill": "read a cloud bill: a file, or a folder of them",
    "utilisation": "read a utilisation log",
    "benchmark": "read a benchmark result",
    "budget": "read a budget of demand by month, quarter or year",
    "any": "read any of these five, recognising which it is",
}


def register(commands: Commands) -> None:
    about = "read a file from elsewhere"
    kinds = commands.add_parser("import", help=about, description=about).add_subparsers(
        metavar="KIND", required=True
    )
    workbook = add_command(
        kinds, "workbook", _workbook, "list what was changed in an exported workbook"
    )
    workbook.add_argument("file", metavar="FILE.xlsx", type=Path)
    for kind, help in _KINDS.items():
        parser = add_command(kinds, kind, _preview, help)
        parser.set_defaults(kind=None if kind == "any" else kind)
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--answer",
            metavar="ID=VALUE",
            action="append",
            default=[],
            help="settle a question that an earlier run listed; repeatable",
        )


def _preview(arguments: argparse.Namespace) -> None:
    from tcogui.importers.answers import read_as_answered
    from tcogui.importers.preview import Request
    from tcogui.importers.printing import preview_data, preview_text

    if malformed := [answer for answer in arguments.answer if "=" not in answer]:
        raise InputError(f"“{malformed[0]}” has no value. Write ID=VALUE.", "--answer")
    answers = dict(answer.rsplit("=", 1) for answer in arguments.answer)
    kind, preview = read_as_answered(Request(arguments.file, answers=answers), arguments.kind)
    show(arguments, preview_data(kind, preview), preview_text(preview))


def _workbook(arguments: argparse.Namespace) -> None:
    from tcogui.importers.readback.changes import read_workbook

    review = read_workbook(arguments.file)
    notes = [f"{changed.key}: {changed.note}" for changed in review.inputs if changed.note]
    data = {
        "changes": review.changes,
        "overwritten": [asdict(cell) for cell in review.overwritten],
        "written": [asdict(each) for each in review.written],
        # A program that knows nothing of `written` must not miss it.
        "warnings": [*notes, *map(str, review.warnings), *(w.in_words() for w in review.written)],
    }
    show(arguments, data, _review_text(review))


def _review_text(review: Review) -> str:
    from tcogui.importers.readback.cells import by_row
    from tcogui.importers.readback.changes import was_and_now
    from tcogui.scenario.keys import place_of
    from tcogui.text.display import day

    scenario, inputs = review.scenario, []
    for changed in review.inputs:
        was, now = was_and_now(scenario, changed)
        inputs.append(f"{place_of(scenario, changed.key)}: was {was}, now {now}. {changed.note}")
    formulas = [
        f"{each.sheet}, {each.cell} ({each.label}): now {each.now or 'empty'}"
        for each in by_row(review.overwritten)
    ]
    lines = [f"{scenario.title or 'Untitled'}, exported on {day(review.exported_on)}"]
    for heading, entries, otherwise in (
        ("Changed inputs:", inputs, "No changed input to take."),
        ("Written by the reviewer:", [each.in_words() for each in review.written], ""),
        ("Overwritten formulas:", formulas, "No formula was overwritten."),
        ("Check:", [warning.in_words() for warning in review.warnings], ""),
    ):
        if entries or otherwise:
            lines += ["", heading if entries else otherwise, *(f"  {e.strip()}" for e in entries)]
    return "\n".join(lines).rstrip()
