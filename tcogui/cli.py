"""The command line."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tcogui.model.report import report_data
from tcogui.model.report_text import report_text
from tcogui.model.results import Results, evaluate
from tcogui.scenario.errors import InputError
from tcogui.scenario.files import load
from tcogui.scenario.overrides import with_overrides
from tcogui.version import VERSION


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser, commands = _parser()
    if not words or words[0] not in (*commands, "-h", "--help", "--version"):
        words.insert(0, "open")
    arguments = parser.parse_args(words)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # An old Windows console cannot show every name.
            stream.reconfigure(errors="replace")
    try:
        return int(arguments.run(arguments) or 0)
    except InputError as error:
        print(f"tcogui: {error}", file=sys.stderr)
        return 2


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="tcogui",
        description="Decide what to run your AI on. With no command, the window opens.",
    )
    parser.add_argument("--version", action="version", version=f"tcogui {VERSION}")
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, run: Any, help: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=help, description=help)
        added.set_defaults(run=run)
        window = run is _open
        added.add_argument("file", metavar="FILE", type=Path, nargs="?" if window else None)
        added.add_argument(
            "--set",
            metavar="KEY=VALUE",
            action="append",
            default=[],
            help="change an input first, such as finance.discount_rate=0.08; repeatable",
        )
        if not window:
            added.add_argument("--json", action="store_true", help="print JSON, for programs")
        return added

    command("open", _open, "open the window (also: tcogui FILE)")
    command("report", _report, "print the comparison")
    command("export", _export, "write the workbook").add_argument(
        "out", metavar="OUT.xlsx", type=Path
    )
    return parser, list(commands.choices)


def _results(arguments: argparse.Namespace) -> Results:
    scenario, notes = with_overrides(load(arguments.file), arguments.set)
    for note in notes:
        print(f"tcogui: {note}", file=sys.stderr)
    try:
        return evaluate(scenario)
    except InputError as error:
        raise InputError(error.problems, str(arguments.file)) from None


def _print(arguments: argparse.Namespace, data: Any, text: str) -> None:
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


def _open(arguments: argparse.Namespace) -> int:
    from tcogui.gui.application import run

    return run(arguments.file, arguments.set)


def _report(arguments: argparse.Namespace) -> None:
    results = _results(arguments)
    _print(arguments, report_data(results), report_text(results))


def _export(arguments: argparse.Namespace) -> None:
    from tcogui.export.workbook import write_workbook

    if arguments.out.suffix.lower() != ".xlsx":
        raise InputError("The name must end in .xlsx.", str(arguments.out))
    write_workbook(_results(arguments), arguments.out)
    _print(arguments, {"written": str(arguments.out)}, f"Wrote {arguments.out}")
