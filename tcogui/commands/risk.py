"""tcogui risk"""

import argparse

from tcogui.commands.common import Commands, add_command, add_scenario, results_of, show


def register(commands: Commands) -> None:
    parser = add_command(
        commands, "risk", _run, "simulate how likely each option is to be cheapest"
    )
    add_scenario(parser)
    parser.add_argument(
        "--draws", metavar="N", type=int, help="how many outcomes to simulate; 5000 unless given"
    )
    parser.add_argument(
        "--seed", metavar="N", type=int, help="the same seed gives the same figures; 1 unless given"
    )


def _run(arguments: argparse.Namespace) -> None:
    from tcogui.analysis.simulation.result import DEFAULT_DRAWS, DEFAULT_SEED
    from tcogui.analysis.simulation.simulate import simulate
    from tcogui.report.risk.printed import risk_data, risk_text

    results = results_of(arguments)
    draws = DEFAULT_DRAWS if arguments.draws is None else arguments.draws
    simulation = simulate(
        results, draws, DEFAULT_SEED if arguments.seed is None else arguments.seed
    )
    show(arguments, risk_data(results, simulation), risk_text(results, simulation))
