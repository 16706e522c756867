"""tcogui breakeven"""

import argparse

from tcogui.commands.common import Commands, add_command, add_scenario, results_of, show


def register(commands: Commands) -> None:
    parser = add_command(
        commands, "breakeven", _run, "find the value at which an option ties with the baseline"
    )
    add_scenario(parser)
    parser.add_argument("key", metavar="KEY", help="the input, such as offers.tpu.on_demand")
    parser.add_argument("--option", metavar="ID", required=True, help="the option to compare")


def _run(arguments: argparse.Namespace) -> None:
    from tcogui.analysis.sensitivity.breakeven import breakeven, breakeven_data

    found = breakeven(results_of(arguments), arguments.key, arguments.option)
    show(arguments, breakeven_data(found), found.sentence)
