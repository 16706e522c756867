"""What each column of a log holds: plain from its heading, guessed, or chosen by the user."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tcogui.common.errors import InputError
from tcogui.importers.findings import Findings
from tcogui.importers.tables.numbers import is_missing, split_number
from tcogui.importers.tables.reader import Table, TableRow
from tcogui.importers.utilisation.times import moment
from tcogui.scenario.editing import as_id
from tcogui.text.folding import folded

ROLES = {
    "time": "Time of the reading",
    "date": "Date, beside a time of day",
    "chip": "Which chip it is",
    "series": "Which machine, group or measure",
    "busy": "How busy it was",
    "in_use": "Number of chips in use",
    "start": "Start of the job",
    "end": "End of the job",
    "count": "Chips that the job held",
    "ignore": "Nothing that is needed",
}
_ONLY_ONE = ("time", "date", "start", "end", "count")
TIMES = ("time", "timestamp", "datetime", "date time", "time utc", "zeit", "horodatage", "date")
NOT_BUSY = re.compile(
    r"\b(power|watts?|temp|temperature|mem|memory|energy|clocks?|fan|cpu|fb|framebuffer|vram|idle"
    r"|hbm|ram|disk|enc|dec|encoder|decoder|clk|voltage|errors?|umc|vcn|jpeg)\b"
)
ONE_CHIP = re.compile(r"\b(gpu|nvidia|card|index|gpu id) ?\d+\b|\buuid\b")
_LABELS = re.compile(
    r"series|metric|name|(gpu )?(uuid|id|index)|gpu|gpu i (id|profile)|host(name)?|node|instance"
    r"|device|model ?name|job|pci bus id|(exported )?(pod|namespace|container)|dcgm fi driver.*|"
)
_CHIP = r"(gpu|tpu|chip|card|accelerator|neuron ?device)"
_CHIP_NAME = re.compile(rf"card|karte|chip|{_CHIP} (id|index|idx|no|number)")
_PLACE_NAME = re.compile(
    r"(server|machine|worker|host|node|instance|vm|cluster|rank|rechner|(neuron ?)?core)"
    r"( (id|name|index|no|number))?"
)
BUSY = re.compile(r"util|auslastung|duty cycle|\b(busy|load|usage|activity|gfx|gpu use)\b")
_IN_USE = re.compile(rf"{_CHIP}s (in use|used|allocated)|(used|allocated|active) {_CHIP}s")
_COUNT = re.compile(rf"(n|num |number of )?{_CHIP}s|{_CHIP} (count|num)|num {_CHIP}")
_MONEY = re.compile(
    r"[$€£¥₹]|price|preis|cost|kosten|\b(prix|usd|eur|gbp|amount|spend|charges?|hourly|currency)\b"
)
_UNIT = re.compile(r"[(\[].*[)\]]|[-%#]?|utc|count|percent|w|[mg]i?b|mhz|°c", re.IGNORECASE)
_OTHER_LOG, _GRAFANA = "A log, read by its columns", "DCGM, Prometheus or Grafana export"


@dataclass(frozen=True)
class LogColumns:
    format: str
    layout: str
    header: TableRow
    roles: list[str | None]
    # Whether the roles are questions, and the columns for which the user answered.
    asked: bool = False
    picked: frozenset[int] = frozenset()

    def having(self, *roles: str) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]


def _names_time(cells: Sequence[str]) -> int:
    return any(cell in TIMES for cell in cells) and sum(map(bool, cells)) > 1


def _is_number(cell: str) -> bool:
    digits, rest = split_number(cell)
    return bool(digits) and rest in ("", "%")


def _is_time(cell: str) -> bool:
    """Five digits may be a spreadsheet's date, but are more often an amount."""
    is_amount = re.fullmatch(r"\d{5}([.,]\d{1,2})?", cell)
    return len(cell) < 40 and not is_amount and bool(moment(cell) or moment(cell, day_first=False))


def words_of(heading: str) -> str:
    return folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:300]))


def _has_only_units(line: TableRow) -> bool:
    return all(_UNIT.fullmatch(cell) for cell in line.cells)


def header_of(table: Table) -> int | None:
    """The row that names a time, or else the last row of words above the first of figures."""
    if (at := table.header_at(_names_time)) is not None:
        return at
    lines = table.lines[:50]
    for at, line in enumerate(lines):
        if (
            len(line.cells) > 1
            and sum(map(bool, line.cells)) > 1
            and any(_is_number(c) or _is_time(c) for c in line.cells)
        ):
            least = max(2, sum(map(bool, line.cells)) - 1)
            # A row of units may stand between.
            above = [n for n in (at - 1, at - 2) if n >= 0 and not _has_only_units(lines[n])]
            return next((n for n in above[:1] if sum(map(bool, lines[n].cells)) >= least), None)
    return None


def _samples(table: Table, at: int) -> list[list[str]]:
    """Each column's first cells that say something."""
    header = table.lines[at].cells
    lines = [line for line in table.lines[at + 1 : at + 21] if line.cells != header]
    return [
        [c for n in lines if not is_missing(c := n.cell(column))] for column in range(len(header))
    ]


def _guesses(header: Sequence[str], samples: list[list[str]]) -> tuple[list[str], bool]:
    """The roles, and whether the layout is one that leaves no doubt of them."""
    names, words = [folded(cell) for cell in header], list(map(words_of, header))
    timed = [n for n, cells in enumerate(samples) if cells and any(map(_is_time, cells[:2]))]
    if jobs := _job_roles(words, timed):
        return jobs, False
    when = next((names.index(name) for name in TIMES if name in names), next(iter(timed), None))
    others = [n for n, name in enumerate(names) if name not in TIMES and n != when]
    values = [n for n in others if not _LABELS.fullmatch(names[n])]
    values = [names.index("value")] if "value" in names else values or others[-1:]
    roles = ["series" if n in others else "ignore" for n in range(len(names))]
    if when is not None:
        roles[when] = "time"
        # A date beside a time of day is one moment.
        if "date" in names and names[when] != "date" and when not in timed:
            roles[names.index("date")] = "date"
    is_plain = "value" in names or any(
        "dcgm fi" in names[n] or ONE_CHIP.search(names[n]) for n in values
    )
    if is_plain and when is not None and names[when] in TIMES:
        return ["busy" if n in values else role for n, role in enumerate(roles)], True
    repeats = when is not None and len(set(samples[when])) < len(samples[when])
    numeric = []
    for n in set(others) - set(values):
        roles[n] = "chip" if _CHIP_NAME.fullmatch(words[n]) else roles[n]
    for n in values:
        is_numeric = sum(map(_is_number, samples[n])) * 2 >= len(samples[n])
        roles[n] = "series" if repeats and not is_numeric and n not in timed else "ignore"
        if _CHIP_NAME.fullmatch(words[n]):
            roles[n] = "chip"
        elif _PLACE_NAME.fullmatch(words[n]):
            roles[n] = "series"
        elif is_numeric and not NOT_BUSY.search(words[n]) and not _MONEY.search(words[n]):
            numeric.append(n)
    counts = [n for n in numeric if _IN_USE.search(words[n])][:1]
    busy = [n for n in numeric if BUSY.search(words[n])]
    # Columns that differ in more than their numbers are several measures, not several chips.
    kinds = [re.sub(r"\d+", "", words[n]) for n in busy]
    if len(set(kinds)) > 1 and (repeats or len(set(kinds)) < 4):
        best = max(kinds, key=lambda kind: (not re.search("max|min|peak", kind), "util" in kind))
        busy = [n for n, kind in zip(busy, kinds, strict=True) if kind == best]
    unnamed = numeric if when is not None and names[when] in TIMES else []
    for n in busy or counts or unnamed:
        roles[n] = "in_use" if counts and not busy else "busy"
    return roles, False


def _job_roles(words: list[str], timed: list[int]) -> list[str] | None:
    found = {
        "start": [n for n in timed if re.search("start|begin", words[n])],
        "end": [n for n in timed if re.search(r"\bend|finish|stop|complet", words[n])],
        "count": [n for n, name in enumerate(words) if _COUNT.fullmatch(name)],
    }
    if not all(found.values()):
        return None
    roles = {columns[0]: role for role, columns in found.items()}
    return [roles.get(n, "ignore") for n in range(len(words))]


def confidence(table: Table) -> int:
    """Times alone do not make a log: price histories and bills have them too."""
    if (at := header_of(table)) is None:
        return 0
    if any("DCGM_FI_" in cell.upper() for line in table.lines[: at + 30] for cell in line.cells):
        return 95
    header, samples = table.lines[at].cells, _samples(table, at)
    roles, is_plain = _guesses(header, samples)
    read = [n for n, role in enumerate(roles) if role in ("busy", "in_use", "count")]
    first = [cell for n in read for cell in samples[n][:2]]
    # A monitor's log that lacks utilisation is still no bill or price list.
    is_monitor = sum(bool(NOT_BUSY.search(words_of(cell))) for cell in header) > 1
    if not (read or is_monitor) or not {"time", "start"} & set(roles):
        return 0
    if any(_MONEY.search(words_of(cell)) for cell in (*header, *first)):
        return 5
    stamps = samples[roles.index("start" if "start" in roles else "time")]
    has_clock = any(":" in cell or re.match(r"\d{10}|\d{5}[.,]", cell) for cell in stamps)
    says_so = any(
        roles[n] != "busy" or BUSY.search(words_of(header[n])) or ONE_CHIP.search(folded(header[n]))
        for n in read
    )
    if has_clock:
        return 65 if says_so else 60 if is_plain or roles[0] == "time" else 20
    is_named = "in_use" in roles or any(re.search("util|busy", words_of(header[n])) for n in read)
    return 50 if is_named else 20 * says_so


def are_chosen(findings: Findings) -> bool:
    return any(question.startswith("column.") for question in findings.request.answers)


def columns_of(table: Table, at: int, findings: Findings) -> LogColumns:
    header, samples = table.lines[at], _samples(table, at)
    guesses, is_plain = _guesses(header.cells, samples)
    # A remembered scale holds for one measure, which only the rows may name.
    named = [samples[n][:1] for n, role in enumerate(guesses) if role == "series" and is_plain]
    layout = "|".join(["series", *map(folded, header.cells), *map(str, named)])
    if is_plain and not are_chosen(findings):
        return LogColumns(_GRAFANA, layout, header, [*guesses])
    asked: dict[int, tuple[str, str]] = {}
    for column, written in enumerate(header.cells):
        if written or samples[column]:
            heading = written[:100] or f"Column {column + 1}"
            key = f"column.{as_id(heading)}"
            is_taken = key == "column." or any(key == other for other, _ in asked.values())
            asked[column] = f"{key}_{column + 1}" if is_taken else key, heading
    answers = findings.request.answers
    given = {n: answers[key] for n, (key, _) in asked.items() if answers.get(key) in ROLES}
    taken = set(given.values())
    # A guess gives way to what the user chose for another column.
    gone = taken & set(_ONLY_ONE)
    if taken & {"start", "end", "count", "in_use"}:
        gone.add("busy")
    if taken & {"start", "end", "count", "busy"}:
        gone.add("in_use")
    usual = [given.get(n, "ignore" if role in gone else role) for n, role in enumerate(guesses)]
    figures = {
        str(n + 1): heading
        for n, (_, heading) in asked.items()
        if usual[n] == "ignore" and any(map(_is_number, samples[n]))
    }
    if figures and not {"busy", "in_use", "count"} & set(usual):
        text = "Which column shows how busy the chips were?"
        if busy := findings.ask("busy_column", text, figures, remembered=True):
            usual[int(busy) - 1] = given[int(busy) - 1] = "busy"
    roles: list[str | None] = ["ignore"] * len(usual)
    for column, (key, heading) in asked.items():
        text = f"What does “{heading}” hold?"
        roles[column] = findings.ask(key, text, ROLES, usual[column], remembered=True)
    for role in _ONLY_ONE:
        if roles.count(role) > 1:
            raise InputError(f"Several columns are “{ROLES[role]}”. Choose one.")
    if {"busy", "in_use"} <= set(roles):
        raise InputError(f"Choose “{ROLES['busy']}” or “{ROLES['in_use']}”, not both.")
    return LogColumns(_OTHER_LOG, layout, header, roles, True, frozenset(given))
