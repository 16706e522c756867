"""tcogui [FILE]"""

import argparse
from pathlib import Path

from tcogui.commands.common import Commands, add_scenario


def register(commands: Commands) -> None:
    parser = commands.add_parser("open", help="open the window (also: tcogui FILE)")
    parser.set_defaults(run=_run)
    add_scenario(parser, optional=True)
    parser.add_argument("--self-check", action="store_true", help="try every part once, and exit")
    parser.add_argument(
        "--screenshot",
        metavar="OUT.png",
        type=Path,
        help="with --self-check: save a picture of the window",
    )


def _run(arguments: argparse.Namespace) -> int:
    from tcogui.gui.quick_start import before_loading

    before_loading()
    if arguments.self_check:
        from tcogui.gui.self_check.checks import self_check

        return self_check(arguments.file, arguments.screenshot)
    from tcogui.gui.application import run

    return run(arguments.file, arguments.set)
