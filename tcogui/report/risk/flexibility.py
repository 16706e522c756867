"""What flexibility is worth, as a table and a sentence."""

from dataclasses import replace

from tcogui.analysis.simulation.flexibility import Flexibility, Freedom
from tcogui.analysis.simulation.result import chance_text
from tcogui.model.results import Results
from tcogui.model.sheet import SHARE
from tcogui.report.tables.table import (
    Heading,
    Table,
    listed,
    money_unit,
    number,
    option_heading,
    words,
)

NOTE = (
    "Each row costs the same option with and without that freedom, over the same outcomes. A year at a "
    "time starts at the same size, and each later year follows the demand seen by then. An exit is timed "
    "with hindsight, so it is worth no more than this."
)
_WORDS = {
    Freedom.YEARLY: "Signing “{}” a year at a time, at the 1-year price",
    Freedom.YEARLY_AT_THE_SAME_RATE: "Signing “{}” a year at a time, if the rate were the same",
    Freedom.EXIT: "The right to end “{}” early, against none",
    Freedom.SIZED_LATER: "Sizing its later deals when they start, and not today",
}
_COLUMNS = (
    Heading("Freedom", id="freedom"),
    Heading(
        "Saves as planned", "In NPV, with every figure as entered. A minus is a cost.", id="entered"
    ),
    Heading(
        "Saves on average", "In NPV, over the ranges. A minus is a cost.", bold=True, id="mean"
    ),
    Heading("Pays in", "The share of outcomes in which it saves anything.", id="chance"),
)


def flexibility_table(results: Results, found: list[Flexibility]) -> Table:
    money = money_unit(results)
    rows = (
        (
            option_heading(results, results.model.options[each.option_id]),
            [
                words(_WORDS[each.freedom].format(each.deal)),
                number(results, each.as_entered, money),
                number(results, each.on_average, money, bold=True),
                replace(number(results, each.chance, SHARE), text=chance_text(each.chance)),
            ],
        )
        for each in found
    )
    return listed(_COLUMNS, rows, "Option")


def flexibility_sentence(results: Results, found: list[Flexibility]) -> str:
    if not found:
        return "There is no long contract, exit right or later deal to weigh."
    leader = results.recommended
    own = [each for each in found if leader and each.option_id == leader.id] or found
    best = max(own, key=lambda each: each.on_average)
    what = _WORDS[best.freedom].format(best.deal)
    amount = results.short_money(abs(best.on_average))
    if best.freedom is Freedom.EXIT:
        effect = f"is worth at most {amount}"
    elif best.on_average >= 0:
        effect = f"saves {amount} on average"
    else:
        effect = f"costs {amount} more on average"
        if (regained := best.on_average - best.as_entered) >= 1:
            effect += f", although adapting wins back {results.short_money(regained)}"
    option = results.model.options[best.option_id].name
    return f"In “{option}”, {what[0].lower()}{what[1:]}, {effect}."
