"""tcogui export"""

import argparse
from pathlib import Path

from tcogui.commands.common import Commands, add_command, add_scenario, results_of, show
from tcogui.scenario.errors import InputError


def register(commands: Commands) -> None:
    parser = add_command(commands, "export", _run, "write the workbook")
    add_scenario(parser)
    parser.add_argument("out", metavar="OUT.xlsx", type=Path)


def _run(arguments: argparse.Namespace) -> None:
    from tcogui.export.workbook import write_workbook

    if arguments.out.suffix.lower() != ".xlsx":
        raise InputError("The name must end in .xlsx.", str(arguments.out))
    write_workbook(results_of(arguments), arguments.out)
    show(arguments, {"written": str(arguments.out)}, f"Wrote {arguments.out}")
