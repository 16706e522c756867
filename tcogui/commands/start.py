"""tcogui start"""

import argparse
from pathlib import Path

from tcogui.commands.common import Commands, add_command, show
from tcogui.common.errors import InputError


def register(commands: Commands) -> None:
    about = "build a comparison from a few answers, a bill, a budget and quotes"
    parser = add_command(commands, "start", _run, about)
    parser.add_argument("answers", metavar="ANSWERS.json", type=Path)
    parser.add_argument("out", metavar="OUT.tco", type=Path)


def _run(arguments: argparse.Namespace) -> None:
    from tcogui.scenario.files import save
    from tcogui.scenario.keys import name_of
    from tcogui.start.answers_file import read_answers, start

    if arguments.out.suffix.lower() != ".tco":
        raise InputError("A scenario's name ends in .tco. Choose such a name.", str(arguments.out))
    scenario, warnings = start(read_answers(arguments.answers))
    save(scenario, arguments.out)
    options = {key: name_of(scenario, "options", key) for key in scenario.options}
    lines = [f"Wrote {arguments.out}, which compares:", *(f"  {name}" for name in options.values())]
    if warnings:
        lines += ["", "Check:", *(f"  {warning}" for warning in warnings)]
    data = {"written": str(arguments.out), "options": options, "warnings": warnings}
    show(arguments, data, "\n".join(lines))
