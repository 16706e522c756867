"""The value of finding out, in words."""

from tcogui.analysis.simulation.worth import Worths
from tcogui.text import display

WITHIN_RANGES = (
    "Each figure is tried only within its range, with linked figures moved together. "
    "A what-if can go further."
)


def worth_sentence(worths: Worths, currency: str) -> str:
    if worths.everything < 1:
        return "No pilot would pay: the same option is cheapest wherever the figures fall in their ranges."
    everything = f"Knowing every figure before signing is worth {display.short_money(worths.everything, currency)}."
    if not worths.each or worths.each[0].value < 1:
        return f"{everything} Within its range, no single figure would change the choice."
    first = worths.each[0]
    return f"{everything} Find out first: {first.label}, worth up to {display.short_money(first.value, currency)}."
