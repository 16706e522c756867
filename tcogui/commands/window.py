"""tcogui [FILE]"""

import argparse

from tcogui.commands.common import Commands, add_scenario


def register(commands: Commands) -> None:
    parser = commands.add_parser("open", help="open the window (also: tcogui FILE)")
    parser.set_defaults(run=_run)
    add_scenario(parser, optional=True)


def _run(arguments: argparse.Namespace) -> int:
    from tcogui.gui.application import run

    return run(arguments.file, arguments.set)
