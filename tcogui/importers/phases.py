"""A contract's phases, from a block of cells: months, chips and price."""

import re

from babel.numbers import is_currency

from tcogui.common.errors import InputError
from tcogui.formula import Unit
from tcogui.guide.order_form import read_phase_figure, setting_phase
from tcogui.importers.tables.reader import TableRow, table_of
from tcogui.scenario.declare import MOST_PHASES, quoted
from tcogui.scenario.editing import Changes, with_values
from tcogui.scenario.keys import unit_of, value_at
from tcogui.scenario.schema import Scenario
from tcogui.text import typed

_PARTS = ("months", "share", "level")
_NAMES = ("months", "chips", "price")
_HEADINGS = (("months", "term"), ("chip", "gpu", "tpu", "quantity"), ("price", "rate"))
_WANTED = "Copy three columns: how many months each phase lasts, its chips, and its price."


def pasting_phases(scenario: Scenario, contract: str, text: str) -> Changes:
    """They replace its phases, and give it their months as its term. Raises InputError."""
    lines, columns = _in_columns(table_of(text, "\t").lines, unit_of(scenario, f"{contract}.rate"))
    if len(lines) > MOST_PHASES:
        raise InputError(f"That is {len(lines):,} phases, and the limit is {MOST_PHASES}.")
    row, key = value_at(scenario, contract), f"{contract}.phases"
    headlines = [f"{contract}.chips", *[f"{contract}.rate"] * (row.plan is None)]
    after = with_values(scenario, {key: [{}] * len(lines), **dict.fromkeys(headlines)})
    for place, line in enumerate(lines):
        for part, name, column in zip(_PARTS, _NAMES, columns, strict=True):
            cell = line.cells[column] if column < len(line.cells) else ""
            try:
                after = with_values(after, _entering(after, contract, place, part, cell))
            except (InputError, ValueError) as error:
                why = error.problems[0].message if isinstance(error, InputError) else error
                raise InputError(f"Row {line.number}, {name}: {why}") from None
    phases = value_at(after, key)
    figures = {each: value for each in headlines if (value := value_at(after, each)) is not None}
    return {key: phases, f"{contract}.months": sum(each.months for each in phases), **figures}


def _entering(scenario: Scenario, contract: str, place: int, part: str, cell: str) -> Changes:
    key = f"{contract}.phases.{place}.{part}"
    if not cell:
        raise ValueError("It is empty. Fill it in, with 0 for none.")
    if part == "months":
        return {key: typed.read_number(cell, unit_of(scenario, key))}
    if part == "level" and value_at(scenario, contract).plan is not None:
        if not cell.endswith("%") and cell.lower() not in ("0", "free"):
            raise ValueError("The contract has a listed price. Give a share of it, such as 90%.")
        return {
            key: 0 if cell.lower() == "free" else typed.read_number(cell, unit_of(scenario, key))
        }
    figure = read_phase_figure(scenario, contract, part, cell)
    return setting_phase(scenario, contract, place, part, figure)


def _in_columns(lines: list[TableRow], unit: Unit) -> tuple[list[TableRow], list[int]]:
    """The rows of figures, and where in them each part is. Headings may give another order."""
    has_figures = [any(cell[:1].isdigit() for cell in line.cells) for line in lines]
    if not any(has_figures):
        raise InputError(f"There are no figures to paste. {_WANTED}")
    above, lines = lines[: has_figures.index(True)], lines[has_figures.index(True) :]
    columns = sorted({at for line in lines for at, cell in enumerate(line.cells) if cell})
    if len(columns) != len(_PARTS):
        raise InputError(f"That is {len(columns)} column{'s' * (len(columns) > 1)}. {_WANTED}")
    headings = (
        {at: cell.lower() for at, cell in enumerate(above[-1].cells) if cell} if above else {}
    )
    if len(headings) < len(_PARTS):
        return lines, columns
    found: dict[int, int] = {}
    # The price first, since its heading may be "Price a chip".
    for part in reversed(range(len(_PARTS))):
        free = (at for at in columns if at not in found.values())
        named = [at for at in free if any(word in headings.get(at, "") for word in _HEADINGS[part])]
        if len(named) != 1:
            raise InputError(f"No one column is headed “{_NAMES[part].capitalize()}”. {_WANTED}")
        found[part] = named[0]
    columns = [found[part] for part in sorted(found)]
    _check_price_heading(above[-1].cells[columns[-1]], unit)
    return lines, columns


def _check_price_heading(heading: str, unit: Unit) -> None:
    if re.search("month|/ ?mo|year|annual|week|day|node|server|instance|total", heading.lower()):
        raise InputError(
            f"The price is headed {quoted(heading)}. Give it for one chip for one hour."
        )
    signs = re.findall("[$€£¥₹]", heading) + [
        w for w in re.findall(r"\b[A-Z]{3}\b", heading) if is_currency(w)
    ]
    try:
        for sign in signs:
            typed.read_number(f"{sign} 1", unit)
    except ValueError:
        raise InputError(
            f"The price is headed {quoted(heading)}. Give it in {unit.currency}."
        ) from None
