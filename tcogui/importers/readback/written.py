"""What a reviewer wrote: comments, results of conditions, owners, sources and sign-offs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from textwrap import shorten
from typing import Any

from tcogui.analysis.decision.gates import gates_of
from tcogui.importers.readback.cells import quote, shown
from tcogui.importers.readback.file import Content, DayNumber, Formula, WorkbookFile, address
from tcogui.importers.readback.layout import SheetPlaces, plain
from tcogui.scenario.declare import Choice, Day
from tcogui.scenario.editing import Changes, new_id
from tcogui.scenario.keys import input_at, name_of, place_of, split_key, value_at
from tcogui.scenario.schema import Scenario
from tcogui.text.dates import read_day
from tcogui.text.display import day_text

COMMENTS, APPROVERS = "record.comments", "record.approvers"
Place = tuple[str, int, int]


class Kind(StrEnum):
    COMMENT = "comment"
    CONDITION = "condition"
    SOURCE = "source"
    SIGN_OFF = "sign-off"


@dataclass(frozen=True)
class Written:
    kind: Kind
    about: str
    sheet: str
    cell: str
    was: str
    now: str
    # The record that it goes into, and the values for that record's fields. A comment has neither.
    key: str = ""
    values: dict[str, Any] = field(default_factory=dict)

    @property
    def as_comment(self) -> str:
        return f"“{self.now}” ({self.about})"

    def in_words(self) -> str:
        before = f"said {quote(self.was)}" if self.was else "was empty"
        after = f"now says “{self.now}”" if self.now else "was cleared"
        return f"{self.sheet}, cell {self.cell} {before} and {after} ({self.about})."


def changes_from(written: Iterable[Written], target: Scenario, inputs: Changes) -> Changes:
    """What puts these into the scenario, when `inputs` are changed with them."""
    changes: Changes = {}
    comments = target.record.comments.strip().splitlines()
    for each in written:
        key = each.key
        if each.kind is Kind.COMMENT:
            comments += [each.as_comment] * (each.as_comment not in comments)
            changes[COMMENTS] = "\n".join(comments)
            continue
        if key == APPROVERS:
            key = _approver(target, each.values["name"], changes)
        if key not in changes:
            known = value_at(target, key)
            outdated = each.kind is Kind.SOURCE and split_key(key)[1] in inputs
            kept = known is not None and not (outdated and known.follows_value)
            changes[key] = known.to_data() if kept else {}
        changes[key] = {
            k: v for k, v in (changes[key] | each.values).items() if v not in (None, "")
        }
    return changes


def _approver(target: Scenario, name: str, changes: Changes) -> str:
    """By name, since two reviewers may each sign in the same empty row of their own copy."""
    approvers = target.record.approvers
    same = (key for key, row in approvers.items() if row.name.casefold() == name.casefold())
    taken = {*approvers, *(key.removeprefix(f"{APPROVERS}.") for key in changes)}
    return f"{APPROVERS}.{next(same, None) or new_id(name, taken)}"


class FieldComparison:
    """The cells that the export set aside for a reviewer."""

    def __init__(self, file: WorkbookFile, layouts: dict[str, SheetPlaces]) -> None:
        self.written: list[Written] = []
        self.warnings: list[str] = []
        # By the sheets' names at the export, and the cells' places today.
        self.read: set[Place] = set()
        self._scenario = file.export.scenario
        signing: dict[str, list[Written]] = {}
        for sheet, row, column, key in file.export.fields:
            layout = layouts.get(sheet)
            if layout is None or row not in layout.rows or column not in layout.columns:
                continue
            now_row, now_column = layout.rows[row], layout.columns[column]
            self.read.add((sheet, now_row, now_column))
            was = file.export.sheets[sheet].get(row, {}).get(column)
            now = file.sheets[layout.name].get(now_row, {}).get(now_column)
            if plain(was) == plain(now):
                continue
            cell = address(now_row, now_column)
            try:
                found = self._read(key, layout.name, cell, shown(was), now)
            except ValueError as error:
                self.warnings.append(
                    f"{layout.name}, cell {cell}: {error} It is offered as a comment."
                )
                about = self._about(key)
                found = Written(Kind.COMMENT, about, layout.name, cell, shown(was), one_line(now))
            if found is None:
                continue
            if found.kind is Kind.SIGN_OFF:
                signing.setdefault(found.key, []).append(found)
            elif found.now or found.kind is not Kind.COMMENT:
                self.written.append(found)
        self.written += [self._sign_off(key, cells) for key, cells in signing.items()]

    def _read(
        self, key: str, sheet: str, cell: str, was: str, now: Content | None
    ) -> Written | None:
        record, _, name = key.rpartition(".")
        kind = {"sources": Kind.SOURCE, "record": Kind.SIGN_OFF}.get(
            split_key(key)[0], Kind.CONDITION
        )
        declaration, text = input_at(key), shown(now).strip()
        value: str | None
        if isinstance(now, Formula):
            raise ValueError(f"It holds the formula {quote(now)}, not words.")
        if isinstance(declaration, Day):
            dated = now.day if isinstance(now, DayNumber) else None
            value = dated.isoformat() if dated else read_day(text) if text else None
            text = day_text(value)
        elif isinstance(declaration, Choice):
            value = _chosen(declaration, text)
            text = declaration.labels[value]
        elif kind is Kind.SOURCE and name == "source":
            value = _source(value_at(self._scenario, key) or "", was, text)
        else:
            value = text
        if text == was:
            return None
        checked = declaration.check(value) if value else value
        return Written(kind, self._about(key), sheet, cell, was, text, record, {name: checked})

    def _about(self, key: str) -> str:
        parts = split_key(key)
        if parts[0] == "record":
            return "Approval"
        if parts[0] == "sources":
            return f"{place_of(self._scenario, parts[1])} › {input_at(key).label}"
        gate = next(g.name for g in gates_of(self._scenario, parts[1]) if g.id == parts[3])
        return f"{name_of(self._scenario, 'options', parts[1])} › {gate} › {input_at(key).label}"

    def _sign_off(self, key: str, cells: list[Written]) -> Written:
        """A row is accepted whole: a date means nothing without its name."""
        first, values = cells[0], {name: v for each in cells for name, v in each.values.items()}
        known = self._scenario.record.approvers.get(key.rpartition(".")[2])
        before = known.to_data() if known else {}
        if "name" in values:
            # Nobody inherits another's signature.
            values.setdefault("signed", None)
        said = _signer(before | values)
        if known is None and not values.get("name"):
            self.warnings.append(
                f"{first.sheet}, cell {first.cell}: an approval has no name. It is offered as a comment."
            )
            return Written(Kind.COMMENT, first.about, first.sheet, first.cell, "", said)
        was, key = (_signer(before), key) if known else ("", APPROVERS)
        return Written(Kind.SIGN_OFF, first.about, first.sheet, first.cell, was, said, key, values)


def comment(
    file: WorkbookFile, sheet: str, row: int, column: int, text: str, by: str = ""
) -> Written:
    """It is about the input, or whatever else its row begins with."""
    cells, scenario = file.sheets.get(sheet, {}).get(row, {}), file.export.scenario
    keys = (each for each in cells.values() if each in file.export.input_keys)
    label = cells.get(0) if cells.get(0) != text and isinstance(cells.get(0), str) else ""
    key = next(keys, None)
    subject = str(place_of(scenario, str(key))) if key else shorten(str(label), 60, placeholder="…")
    about = " › ".join(filter(None, ("" if key else sheet, subject)))
    by_whom = f"{by}, on " if by else "On "
    return Written(Kind.COMMENT, by_whom + about, sheet, address(row, column), "", one_line(text))


def one_line(content: Content | None) -> str:
    return " ".join(shown(content).replace("_x000D_", " ").split())


def _signer(row: dict[str, Any]) -> str:
    signed = f"signed on {day_text(row['signed'])}" if row.get("signed") else "not signed"
    return ", ".join(filter(None, (row.get("name"), row.get("role"), signed)))


def _chosen(declaration: Choice, text: str) -> str:
    for value, label in declaration.labels.items():
        if text.casefold() in (value, label.casefold()):
            return str(value)
    raise ValueError(
        f"It says {quote(text)}, but must be one of {', '.join(declaration.labels.values())}."
    )


def _source(own: str, was: str, typed: str) -> str:
    """The cell also shows the basis, the date, the owner and the note, which are not the source."""
    if was and typed.startswith(was):
        return ". ".join(filter(None, (own.rstrip("."), typed.removeprefix(was).lstrip(".,;: \n"))))
    before, _, after = was.partition(own.rstrip(".")) if own.rstrip(".") else ("", "", "")
    return typed.removeprefix(before).removesuffix(after).strip()
