"""The Inputs sheet: every number that the formulas read, once, and what is fixed around them."""

from dataclasses import dataclass
from typing import Any

from tcogui.export.workbook import styles
from tcogui.export.workbook.book import HEADER_ROW, VALUE_COLUMN, Book, RowAddress, SheetWriter
from tcogui.export.workbook.live import Live
from tcogui.export.workbook.sheets.lines import write_date_beside
from tcogui.formula import Style
from tcogui.scenario.declare import Input, Number, Record, layout
from tcogui.scenario.editing import about
from tcogui.scenario.keys import inputs_in_use, place_of, split_key, unit_of, value_at
from tcogui.scenario.schema import Scenario
from tcogui.scenario.twin_quotes import same_quotes
from tcogui.text import display

INPUTS = "Inputs"
COLUMNS = {
    "Input": 40,
    "Value": 22,
    "Unit": 30,
    "Source": 64,
    "Key": 36,
    "Status": 14,
    "Low": 13,
    "High": 13,
    "As exported": 22,
    "Owner": 20,
    "Comment": 44,
}
_UNIT, _SOURCE, _KEY, STATUS_COLUMN, _LOW, _HIGH, _EXPORTED, _OWNER, _COMMENT = range(
    2, len(COLUMNS)
)
CHANGED, NOT_ALLOWED, RESTORE = "Changed", "Not allowed", "Restore it"
_BASICS, _DEFAULT = "Basics", "Default"
_WORDS = styles.TO_FILL_IN | styles.INDENTED | styles.WRAPPED


@dataclass(frozen=True)
class _Entry:
    key: str
    declaration: Input
    value: Any
    label: str
    live: bool


def write_inputs(book: Book) -> None:
    page, row = book.pages[INPUTS], HEADER_ROW
    page.heading(
        INPUTS,
        "Change a yellow cell and the results follow. Grey cells can be changed only in tcogui. "
        "Defaults are in italics.",
    )
    page.write(
        2, 0, "Write under Source, Owner or Comment, and tcogui reads it back.", styles.MUTED
    )
    page.link_home(0, _SOURCE)
    for column, header in enumerate(COLUMNS):
        side = styles.RIGHT if column in (VALUE_COLUMN, _LOW, _HIGH, _EXPORTED) else styles.INDENTED
        page.write(row, column, header, styles.HEADER | side)
    listed: list[_Entry] = []
    for group, entries in _groups(book):
        row += 1
        page.band(row, group, len(COLUMNS))
        for entry in entries:
            row += 1
            book.inputs[entry.key] = RowAddress(page, row)
            listed.append(entry)
    twins = _twins(book, {entry.key for entry in listed if entry.live})
    for entry in listed:
        _write_entry(page, book.inputs[entry.key].row, entry, twins.get(entry.key, []))
    first, status = HEADER_ROW + 1, f"$F{HEADER_ROW + 2}"
    wrong = f'OR({status}="{NOT_ALLOWED}",{status}="{RESTORE}")'
    for column in (VALUE_COLUMN, STATUS_COLUMN):
        page.colour_when((first, column, row, column), wrong, styles.BAD)
    changed = (first, VALUE_COLUMN, row, VALUE_COLUMN)
    page.colour_when(changed, f'{status}="{CHANGED}"', styles.CAUTION | styles.BOLD)
    # With the other columns it would print too small to read.
    page.sheet.print_area(0, 0, row, _SOURCE)
    page.widths(list(COLUMNS.values()))
    page.sheet.freeze_panes(first, 1)
    page.sheet.repeat_rows(HEADER_ROW)


def _twins(book: Book, live: set[str]) -> dict[str, list[str]]:
    """For a quote that stands more than once, the other cells that hold it."""
    page, quotes = book.pages[INPUTS], dict[str, list[str]]()
    for own, listed in same_quotes(book.scenario).items():
        if {own, listed} <= live:
            quotes.setdefault(listed, [listed]).append(own)
    return {
        key: [page.address(page, book.inputs[k].row, VALUE_COLUMN) for k in keys if k != key]
        for keys in quotes.values()
        for key in keys
    }


def _groups(book: Book) -> list[tuple[str, list[_Entry]]]:
    scenario, live = book.scenario, book.appendix.program.variables
    groups: dict[tuple[str, ...], tuple[str, list[_Entry]]] = {(): (_BASICS, [])}
    for key, declaration, value in inputs_in_use(scenario):
        if key not in live and not _worth_showing(scenario, key, declaration, value):
            continue
        parts, place = split_key(key), place_of(scenario, key)
        slot, path = layout(Scenario)[parts[0]], place.path
        owner: tuple[str, ...] = ()
        title = _BASICS
        if slot.group and slot.shape == "map":
            owner, title, path = parts[:2], f"{slot.group.label}: {path[0]}", path[1:]
        elif slot.group and slot.shape == "list":
            owner, title = parts[:1], slot.group.label
        entry = _Entry(key, declaration, value, " › ".join((*path, place.label)), key in live)
        groups.setdefault(owner, (title, []))[1].append(entry)
    return list(groups.values())


def _worth_showing(scenario: Scenario, key: str, declaration: Input, value: Any) -> bool:
    """For an input that no formula reads. Names head their groups, and notes are in the guide."""
    parent_key, _, field = key.rpartition(".")
    if value is not None and (key in scenario.sources or key in scenario.ranges):
        return True
    parts = split_key(key)
    if parts[0] == "options" and parts[2] == "gates":
        return False  # Decision shows them.
    if value in (None, "") or (isinstance(value, str) and field in ("name", "notes")):
        return False
    if not isinstance(declaration, Number):
        return True
    return not _is_default(scenario, key, value) or parent_key in ("finance", "bands")


def _is_default(scenario: Scenario, key: str, value: Any) -> bool:
    parent_key, _, field = key.rpartition(".")
    parent = value_at(scenario, parent_key) if parent_key else scenario
    if parent_key == "bands":
        return _is_default(scenario, parent_key, parent)
    if not isinstance(parent, Record):
        return False
    return bool(value == type(parent).model_fields[layout(type(parent))[field].attribute].default)


def _write_entry(page: SheetWriter, row: int, entry: _Entry, twins: list[str]) -> None:
    scenario, key, number = page.book.scenario, entry.key, entry.declaration
    unit, quiet = unit_of(scenario, key), styles.MUTED | styles.INDENTED
    if isinstance(number, Number):
        content, look = entry.value, styles.typed_figure(unit, entry.value)
    else:
        content, look = display.input_text(scenario, key), styles.RIGHT | styles.WRAPPED
    known = scenario.sources.get(key)
    source, beside = known.in_words() if known else "", _WORDS
    if known is None and _is_default(scenario, key, entry.value):
        source, beside = _DEFAULT, beside | styles.MUTED | styles.DEFAULT
        look = look | styles.DEFAULT
    if key in scenario.ranges and not scenario.is_uncertain(key):
        source = f"A choice: its range is not simulated. {source}".strip()
    page.write(row, 0, entry.label, styles.INDENTED | styles.WRAPPED)
    value = page.write(
        row, VALUE_COLUMN, content, look | (styles.INPUT if entry.live else styles.FIXED)
    )
    unused = isinstance(number, Number) and not number.fixed
    mark = "" if entry.live else "not used" if unused else "fixed"
    if unit.style is Style.MONTH:
        write_date_beside(page, row, value)
    else:
        page.write(row, _UNIT, ", ".join(filter(None, (str(unit), mark))), quiet)
    if twins:
        others = " and ".join(twins).replace("$", "")
        source = f"If you change this, change {others} too: it is the same quote. {source}"
        beside = beside | styles.CAUTION
        differs = ",".join(f"{value.formula}<>{other}" for other in twins)
        for column in (VALUE_COLUMN, _SOURCE):
            page.colour_when((row, column, row, column), f"OR({differs})", styles.BAD)
    page.write(row, _SOURCE, source, beside)
    page.write(row, _OWNER, known.owner if known else "", _WORDS)
    page.write(row, _COMMENT, "", _WORDS)
    page.field(row, _SOURCE, f"{about('sources', key)}.source")
    page.field(row, _OWNER, f"{about('sources', key)}.owner")
    page.write(row, _KEY, key, quiet | {"shrink": True})
    if spread := scenario.ranges.get(key):
        for column, end in ((_LOW, spread.low), (_HIGH, spread.high)):
            page.write(row, column, "" if end is None else end, look)
    exported = page.write(row, _EXPORTED, content, look | styles.MUTED)
    same = f"{value.formula}={exported.formula}"
    if entry.live and isinstance(number, Number):
        _validate(page, row, number)
        allowed = _allowed(value.formula, number)
        status = Live(f'IF({allowed},IF({same},"Live","{CHANGED}"),"{NOT_ALLOWED}")', "Live")
    else:
        status = Live(f'IF({same},"{mark.capitalize()}","{RESTORE}")', mark.capitalize())
    page.write(row, STATUS_COLUMN, status, quiet)
    page.fit_height(
        row,
        (entry.label, COLUMNS["Input"]),
        (source, COLUMNS["Source"]),
        (content if isinstance(content, str) else "", COLUMNS["Value"]),
    )


def _allowed(cell: str, number: Number) -> str:
    tests = [
        f"{cell}{'>' if number.above_minimum else '>='}{number.minimum:.15G}",
        f"{cell}{'<' if number.below_maximum else '<='}{number.maximum:.15G}",
        *([f"{cell}=INT({cell})"] if number.whole else []),
    ]
    return f"IF(ISNUMBER({cell}),AND({','.join(tests)}),FALSE)"


def _validate(page: SheetWriter, row: int, number: Number) -> None:
    """Refuses what is typed. What is pasted gets past it, and shows in the Status column."""

    def bound(value: float) -> str:
        return display.percent(value) if number.style is Style.PERCENT else display.number(value)

    rule: dict[str, Any]
    if number.above_minimum or number.below_maximum:
        cell = page.address(page, row, VALUE_COLUMN)
        rule = {"validate": "custom", "value": f"={_allowed(cell, number)}"}
    else:
        rule = {
            "validate": "integer" if number.whole else "decimal",
            "criteria": "between",
            "minimum": number.minimum,
            "maximum": number.maximum,
        }
    message = (
        f"Enter a {'whole ' if number.whole else ''}number that is "
        f"{'above' if number.above_minimum else 'at least'} {bound(number.minimum)} and "
        f"{'below' if number.below_maximum else 'at most'} {bound(number.maximum)}."
    )
    # Excel allows 255 characters of help.
    hint = number.help if len(number.help) <= 255 else f"{number.help[:254]}…"
    words = {"error_title": NOT_ALLOWED, "error_message": message, "input_message": hint}
    page.sheet.data_validation(row, VALUE_COLUMN, row, VALUE_COLUMN, rule | words)
