"""What is known about an input. It sits beside the input, under the input's key."""

from typing import Annotated

from tcogui.scenario.declare import LARGEST, Choice, Day, Number, Record, Switch, Text

BASES = {
    "measured": "Measured",
    "quoted": "Quoted",
    "published": "Published",
    "estimated": "Estimated",
    "assumed": "Assumed",
}
HELD = "held"
DISTRIBUTIONS = {
    "triangular": "Likeliest at the value (triangular)",
    "pert": "Mostly near the value (PERT)",
    "uniform": "Anywhere alike (uniform)",
    HELD: "Yours to choose (not simulated)",
}


class Range(Record):
    low: Annotated[
        float | None, Number("Low", "The least it could be.", minimum=-LARGEST, required=True)
    ] = None
    high: Annotated[
        float | None, Number("High", "The most it could be.", minimum=-LARGEST, required=True)
    ] = None
    distribution: Annotated[
        str, Choice("Spread", "How likely the values in between are.", DISTRIBUTIONS, {HELD: 2})
    ] = "triangular"
    group: Annotated[
        str, Text("Moves with", "Ranges with the same word here rise and fall together.")
    ] = ""


class Source(Record):
    basis: Annotated[
        str | None, Choice("Basis", "How the figure is known.", BASES, absent="Not stated")
    ] = None
    source: Annotated[
        str, Text("Source", "The document, page or system that it comes from.", longest=2000)
    ] = ""
    date: Annotated[str | None, Day("Date", "When it was true.", exact=False)] = None
    owner: Annotated[str, Text("Owner", "Who answers for it.")] = ""
    note: Annotated[
        str, Text("Note", "Anything a reviewer should know.", longest=4000, multiline=True)
    ] = ""
    confirmed: Annotated[
        bool, Switch("Confirmed", "A figure that tcogui filled in is marked until you confirm it.")
    ] = True

    @property
    def follows_value(self) -> bool:
        """Whether it vouches for one figure only, and would be untrue of a figure typed over it."""
        return not self.confirmed or self.basis in ("published", "estimated")

    def in_words(self) -> str:
        basis = BASES.get(self.basis or "", "")
        parts = [
            basis if self.confirmed else f"{basis or 'Filled in'}, not confirmed",
            self.source,
            self.date,
            self.owner and f"Owner: {self.owner}",
            self.note,
        ]
        return ". ".join(part.rstrip(".") for part in parts if part)
