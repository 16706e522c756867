"""What the commands share. They import the rest of the package only once they are run."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from tcogui.common.errors import InputError

if TYPE_CHECKING:
    from tcogui.model.results import Results

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Handler = Callable[[argparse.Namespace], int | None]


def add_command(commands: Commands, name: str, run: Handler, help: str) -> argparse.ArgumentParser:
    """A command that prints for people, or JSON."""
    parser = commands.add_parser(name, help=help, description=help)
    parser.set_defaults(run=run)
    parser.add_argument("--json", action="store_true", help="print JSON, for programs")
    return parser


def add_scenario(parser: argparse.ArgumentParser, *, optional: bool = False) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?" if optional else None)
    parser.add_argument(
        "--set",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="change an input first, such as finance.discount_rate=0.08; repeatable",
    )


def results_of(arguments: argparse.Namespace) -> Results:
    from tcogui.model.results import evaluate
    from tcogui.scenario.files import load
    from tcogui.scenario.overrides import with_overrides

    scenario, notes = with_overrides(load(arguments.file), arguments.set)
    for note in notes:
        print(f"tcogui: {note}", file=sys.stderr)
    try:
        return evaluate(scenario)
    except InputError as error:
        raise InputError(error.problems, str(arguments.file)) from None


def show(arguments: argparse.Namespace, data: Any, text: str) -> None:
    try:
        print(json.dumps(data, indent=1, allow_nan=False) if arguments.json else text, flush=True)
    except OSError as error:
        # Or Python would try to write the rest again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A broken pipe only means that the reader, such as `head`, has had enough.
        if not isinstance(error, BrokenPipeError):
            raise InputError(
                f"The output could not be written: {error.strerror}. Send it somewhere else."
            ) from None
