"""tcogui optimise"""

import argparse

from tcogui.commands.common import Commands, add_command, add_scenario, results_of, show


def register(commands: Commands) -> None:
    parser = add_command(commands, "optimise", _run, "size an option's contracts and purchases")
    add_scenario(parser)
    parser.add_argument("--option", metavar="ID", required=True, help="the option to size")


def _run(arguments: argparse.Namespace) -> None:
    from tcogui.analysis.optimiser.sizing import optimise
    from tcogui.report.best_deal import in_words
    from tcogui.text.display import money

    before, option = results_of(arguments), arguments.option
    chips, after = optimise(before, option)
    was, cost = (r.number(r.model.options[option].totals.present_cost) for r in (before, after))
    currency, today = after.model.currency, before.model.options[option]
    lines = in_words(before.scenario, after.scenario, option) or [
        "It has no contracts or purchases to size."
    ]
    short = before.month(today.eligibility.first_short_month)
    against = "it runs short of chips" if short else money(was, currency)
    lines.append(f"NPV of cost for {today.name}: {money(cost, currency)}. Today: {against}.")
    show(arguments, {"set": chips, "present_cost": cost}, "\n".join(lines))
