"""For the appendix: every switching value, the figures that matter, and every other assumption."""

from tcogui.analysis.decision.reliance import Basis, Reliance, basis_of
from tcogui.analysis.sensitivity.switching import Limit, SwitchingValue
from tcogui.analysis.sensitivity.words import figure, subject, today_in_words
from tcogui.formula import Style
from tcogui.report.brief.blocks import Block, caption, note
from tcogui.report.brief.doubts import place_in_words, weightiest_limits
from tcogui.report.brief.findings import Findings, capital
from tcogui.report.brief.grids import listing
from tcogui.report.risk.grounds import METHOD
from tcogui.scenario.declare import Number
from tcogui.scenario.keys import input_at, name_of, place_of, unit_of, value_at
from tcogui.scenario.records.knowledge import Source
from tcogui.scenario.schema import Scenario
from tcogui.text import display
from tcogui.text.knowledge import range_text

# A figure has a row of its own if it moves the answer this share of what the weightiest does.
_WORTH_A_ROW = 0.03
_COMES_BACK = "*\u00a0Further on, the lead changes hands again."


def limits(found: Findings) -> list[Block]:
    best, scenario = found.results.recommended, found.scenario
    if best is None or not (values := weightiest_limits(found)):
        return []
    rows = [
        [
            _name(scenario, each.key),
            today_in_words(scenario, each.key),
            _bounds(scenario, each),
            _successors(scenario, each),
        ]
        for each in values
    ]
    starred = any(x and x.comes_back for each in values for x in (each.below, each.above))
    return [
        caption(f"How far each figure can move, alone, with “{best.name}” still cheapest"),
        *listing(["Figure", "We use", "Limit", "Then cheapest"], rows),
        *note(
            "Those that matter most come first. A figure that options share moves in all of them.",
            _COMES_BACK * starred,
        ),
    ]


def _bounds(scenario: Scenario, value: SwitchingValue) -> str:
    key, below, above = value.key, value.below, value.above
    dated = unit_of(scenario, key).style is Style.MONTH
    if below and above:
        low = figure(scenario, key, below.safe, with_unit=False)
        opening = "only" if below.safe == above.safe else f"{low} to"
    elif below:
        opening = "no sooner than" if dated else "at least"
    else:
        opening = "no later than" if dated else "at most"
    last = above or below
    assert last is not None
    return f"{opening} {figure(scenario, key, last.safe)}"


def _successors(scenario: Scenario, value: SwitchingValue) -> str:
    def beyond(limit: Limit) -> str:
        name = name_of(scenario, "options", limit.successor) if limit.successor else "None eligible"
        return name + ", as chips run short" * limit.runs_short + "*" * limit.comes_back

    said = [*dict.fromkeys(beyond(limit) for limit in (value.below, value.above) if limit)]
    return said[0] if len(said) == 1 else f"Below: {said[0]}\nAbove: {said[1]}"


def _weighty(found: Findings) -> list[Reliance]:
    weighed = found.risks.grounds.reliances
    return [w for w in weighed if w.could_reverse or w.swing >= _WORTH_A_ROW * weighed[0].swing]


def relied_on(found: Findings) -> list[Block]:
    """The weightiest first. Figures that move together share a row."""
    rows = [
        [
            *_figure(found.scenario, each.keys),
            found.short(each.swing),
            "Yes" if each.could_reverse else "No",
        ]
        for each in _weighty(found)
    ]
    header = ["Figure", "We use", "Range", "Basis", "At stake", "Could reverse"]
    said = f"{METHOD} A “No” is for that move: a larger one may still reverse it."
    return [*listing(header, rows, 2), *note(said * bool(rows))]


def _figure(scenario: Scenario, keys: tuple[str, ...]) -> list[str]:
    key = keys[0]
    source = scenario.sources.get(key, Source())
    known = [capital(basis_of(scenario, key).value), "not confirmed" * (not source.confirmed)]
    return [
        _together([_name(scenario, each) for each in keys]),
        _value(scenario, key),
        range_text(scenario, key, with_unit=False) if scenario.is_uncertain(key) else "",
        ", ".join(filter(None, [*known, source.owner])),
    ]


def _together(names: list[str]) -> str:
    """Such as: Price trend of “A”, “B” and “C”."""
    first, *others = names
    openings = [first[: at + 1] for at, letter in enumerate(first) if letter == "“"]

    def rest(name: str) -> str:
        return name[max((len(each) - 1 for each in openings if name.startswith(each)), default=0) :]

    return display.in_a_list([first, *map(rest, others)])


def _name(scenario: Scenario, key: str) -> str:
    if isinstance(input_at(key), Number):
        return capital(subject(scenario, key).removeprefix("the "))
    return place_in_words(str(place_of(scenario, key)))


def _value(scenario: Scenario, key: str) -> str:
    return display.input_text(scenario, key).replace(" ×", "×")


def other_assumptions(found: Findings) -> list[Block]:
    """A row for each offer, workload or deal that has any."""
    scenario = found.scenario
    # A row of linked figures gives only the first one's value.
    shown = {
        key
        for each in _weighty(found)
        for key in each.keys
        if _value(scenario, key) == _value(scenario, each.keys[0])
    }
    by_owner: dict[str, list[str]] = {}
    for key, source in scenario.sources.items():
        assumed = not source.confirmed or basis_of(scenario, key) is Basis.ASSUMED
        if assumed and key not in shown and value_at(scenario, key) is not None:
            place = place_of(scenario, key)
            label = ", ".join([*place.path[2:], place.label])
            said = f"{label}: {_value(scenario, key)}" + " (not confirmed)" * (not source.confirmed)
            by_owner.setdefault(", ".join(place.path[:2]) or "All options", []).append(said)
    rows = [[owner, "; ".join(said)] for owner, said in by_owner.items()]
    return [*listing(["For", "We use"], rows)]
