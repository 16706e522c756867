"""The colours that the window and the exports share."""

from tcogui.model.categories import GROUPS

# Okabe and Ito's palette, which colour-blind readers can tell apart, without its pale yellow.
_OPTION_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#7F7F7F")
_DASHES = ("solid", "dash", "dot")
# Paul Tol's "muted" palette and a brown, so that a category is never taken for an option.
GROUP_COLOURS = dict(
    zip(
        GROUPS,
        (
            "#5B4BB7",
            "#88CCEE",
            "#44AA99",
            "#8C6D31",
            "#117733",
            "#DDCC77",
            "#999933",
            "#882255",
            "#BBBBBB",
            "#6699CC",
            "#CC6677",
            "#332288",
            "#AA4499",
        ),
        strict=True,
    )
)
# An option's timeline.
BAR_COLOURS = {
    "Contract": "#3F7FBF",
    "Purchase": "#8C6D31",
    "Migration": GROUP_COLOURS["Cost of moving"],
    "Credit": GROUP_COLOURS["Credits"],
    "Spend commitment": "#44AA99",
}
IN_PLACE_COLOUR, ON_DEMAND_COLOUR = "#9AA3AF", "#E8B04A"
# By the budget's rows, from the same palette.
BUDGET_COLOURS = {"opex": "#5B4BB7", "ebit": "#88CCEE", "cash": "#44AA99"}


def option_colour(place: int) -> str:
    """The colour of the option at this place in the scenario, counted from 0."""
    return _OPTION_COLOURS[place % len(_OPTION_COLOURS)]


def option_dash(place: int) -> str:
    """Tells apart the lines of options that share a colour: solid, dash or dot."""
    return _DASHES[place // len(_OPTION_COLOURS) % len(_DASHES)]
