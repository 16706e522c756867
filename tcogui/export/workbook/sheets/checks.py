"""The Checks sheet, and the one verdict that Summary shows."""

from tcogui.analysis.warnings.gather import things_to_check
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import HEADER_ROW, Book
from tcogui.export.workbook.checks import (
    Balance,
    Condition,
    as_exported,
    balances,
    bands_fill_the_month,
    input_rules,
)
from tcogui.export.workbook.live import Live, choose, digits, equals, joined
from tcogui.export.workbook.sheets.inputs import (
    CHANGED,
    INPUTS,
    NOT_ALLOWED,
    RESTORE,
    STATUS_COLUMN,
)
from tcogui.formula import Constant, Style, Unit, Variable
from tcogui.formula.nodes import named_parts

CHECKS = "Checks"
ALL_PASS = "All checks pass."
OK, FAILS, SKIPPED = "OK", "FAILS", "Inputs changed"
_COLUMNS = {"Check": 76, "Result": 15, "Found": 21, "Should be": 21}
_RESULT, _FOUND, _EXPECTED = 1, 2, 3
_COUNT = styles.figure(Unit(Style.WHOLE))
# Two programs may add the same large amounts in a different order.
_RELATIVE_TOLERANCE = 1e-11


class ChecksSheet:
    def __init__(self, book: Book) -> None:
        self._book, self._page = book, book.pages[CHECKS]
        self._row = HEADER_ROW
        self._outcomes: list[str] = []

    def write(self) -> Live:
        """Returns the overall verdict, for any sheet to show."""
        book, page = self._book, self._page
        by_option = [
            (o.name, list(balances(o, book.model.books[o.id]))) for o in book.results.options
        ]
        bands, exported = bands_fill_the_month(book.scenario), list(as_exported(book.results))
        rules = [rule for rule in input_rules(book.scenario) if self._is_on_inputs(rule)]
        for column, header in enumerate(_COLUMNS):
            side = styles.RIGHT if column >= _FOUND else styles.INDENTED
            page.write(HEADER_ROW, column, header, styles.HEADER | side)

        self._section("The inputs make sense")
        self._none_are("Inputs that are empty, text or out of bounds", NOT_ALLOWED)
        self._none_are("Grey inputs that were changed, to no effect", RESTORE)
        self._balance(bands)
        for rule in rules:
            self._next(rule.label)
            self._outcome(choose(equals(page.live(rule.holds), 1), OK, FAILS))
        for name, group in by_option:
            self._section(f"The parts add up: {name}")
            for pair in group:
                self._balance(pair)
        self._section("With the inputs as exported, the formulas still give tcogui's results")
        self._next("Inputs changed since the export")
        changed = page.write(self._row, _FOUND, self._count(CHANGED), _COUNT)
        for pair in exported:
            self._balance(pair, unless=changed)
        verdict = self._write_verdict(changed)
        self._write_warnings()
        page.widths(list(_COLUMNS.values()))
        page.sheet.freeze_panes(HEADER_ROW + 1, 0)
        page.sheet.repeat_rows(HEADER_ROW)
        page.sheet.set_portrait()
        return verdict

    def _is_on_inputs(self, rule: Condition) -> bool:
        parts = (part for part, _ in named_parts(rule.holds))
        return all(part.key in self._book.inputs for part in parts if isinstance(part, Variable))

    def _section(self, title: str) -> None:
        self._row += 1
        self._page.band(self._row, title, len(_COLUMNS))

    def _next(self, label: str) -> None:
        self._row += 1
        self._page.write(self._row, 0, label, styles.INDENTED | styles.WRAPPED)
        self._page.fit_height(self._row, (label, _COLUMNS["Check"]))

    def _outcome(self, outcome: Live) -> None:
        guarded = Live(f'IFERROR({outcome.formula},"{FAILS}")', outcome.value)
        self._page.write(self._row, _RESULT, guarded, styles.INDENTED)
        self._outcomes.append(outcome.value)

    def _count(self, status: str) -> Live:
        """How many inputs have a status that none has at the moment of export."""
        page, last = self._page, max(spot.row for spot in self._book.inputs.values())
        first = page.address(self._book.pages[INPUTS], HEADER_ROW + 1, STATUS_COLUMN)
        return Live(f'COUNTIF({first}:{page.address(page, last, STATUS_COLUMN)},"{status}")', 0)

    def _none_are(self, label: str, status: str) -> None:
        self._next(label)
        count = self._page.write(self._row, _FOUND, self._count(status), _COUNT)
        self._page.write(self._row, _EXPECTED, 0, _COUNT)
        self._outcome(choose(equals(count, 0), OK, FAILS))

    def _balance(self, pair: Balance, unless: Live | None = None) -> None:
        page = self._page
        self._next(pair.label)
        look = styles.figure(pair.unit if pair.unit.style is Style.PERCENT else Unit(text="any"))
        found = page.write(self._row, _FOUND, page.live(pair.found), look)
        target = pair.expected
        content = target.value if isinstance(target, Constant) else page.live(target)
        expected = page.write(self._row, _EXPECTED, content, look)
        agree = Live(
            f"ABS({found.formula}-{expected.formula})"
            f"<=MAX({pair.tolerance:G},ABS({expected.formula})*{_RELATIVE_TOLERANCE:G})",
            abs(found.value - expected.value)
            <= max(pair.tolerance, abs(expected.value) * _RELATIVE_TOLERANCE),
        )
        outcome = choose(agree, OK, FAILS)
        self._outcome(outcome if unless is None else choose(equals(unless, 0), outcome, SKIPPED))

    def _write_verdict(self, changed: Live) -> Live:
        page, cells = self._page, (HEADER_ROW + 1, _RESULT, self._row, _RESULT)
        span = f"{page.address(page, *cells[:2])}:{page.address(page, *cells[2:])}"
        failed = Live(f'COUNTIF({span},"{FAILS}")', self._outcomes.count(FAILS))
        edits = joined(" Inputs changed since the export: ", digits(changed), ".")
        verdict = choose(
            equals(failed, 0),
            joined(ALL_PASS, choose(equals(changed, 0), "", edits)),
            joined("Do not rely on these figures. Checks that fail: ", digits(failed), "."),
        )
        page.heading(CHECKS, "")
        for word, look in ((OK, styles.GOOD), (FAILS, styles.BAD)):
            page.colour_when(cells, f'$B{HEADER_ROW + 2}="{word}"', look)
        shown = page.write(1, 0, verdict, styles.BOLD)
        return Live(page.quoted_name + shown.formula, shown.value)

    def _write_warnings(self) -> None:
        warnings = things_to_check(self._book.results)
        if warnings:
            self._section("Warnings, as of the export")
        for warning in warnings:
            self._next(warning.in_words())
