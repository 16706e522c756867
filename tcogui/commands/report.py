"""tcogui report"""

import argparse

from tcogui.commands.common import Commands, add_command, add_scenario, results_of, show


def register(commands: Commands) -> None:
    add_scenario(add_command(commands, "report", _run, "print the comparison"))


def _run(arguments: argparse.Namespace) -> None:
    from tcogui.report.data import report_data
    from tcogui.report.terminal import report_text

    results = results_of(arguments)
    show(arguments, report_data(results), report_text(results))
