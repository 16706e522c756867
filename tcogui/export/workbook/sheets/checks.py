"""The Checks sheet, and the one verdict that Summary shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from tcogui.analysis.decision.gates import gates_of
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import (
    FIRST_MONTH_COLUMN,
    HEADER_ROW,
    LONGEST_FORMULA,
    MONTH_NUMBER_ROW,
    Book,
)
from tcogui.export.workbook.checks import (
    Balance,
    as_exported,
    balances,
    bands_fill_the_month,
    input_rules,
)
from tcogui.export.workbook.live import Live, choose, digits, equals, joined
from tcogui.export.workbook.live_warnings import live_warnings
from tcogui.export.workbook.sheets.decision import DECISION
from tcogui.export.workbook.sheets.inputs import (
    CHANGED,
    INPUTS,
    NOT_ALLOWED,
    RESTORE,
    STATUS_COLUMN,
)
from tcogui.formula import Constant, Expr, Style, Unit, Variable, when
from tcogui.formula.nodes import named_parts
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.keys import problem_at
from tcogui.scenario.records.option import GATE_STATUSES

CHECKS = "Checks"
ALL_PASS, DO_NOT_RELY = "All checks pass.", "Do not rely on these figures."
OK, FAILS, SKIPPED = "OK", "FAILS", "Not checked"
APPLIES, DOES_NOT_APPLY = "APPLIES", "Does not apply"
_CANNOT_COUNT = "All checks pass, but this program cannot look for formulas that were typed over."
# With other inputs there are no results of tcogui's to compare with, and a count cannot tell one
# formula from another.
_PARTLY_CHECKED = (
    " Only partly checked: the sums agree, but a rewritten formula could go unnoticed, and nothing "
    "marked “as of the export” was worked out again."
)
_COLUMNS = {"Check": 66, "Result": 15, "Found": 18, "Should be": 18}
_RESULT, _FOUND, _EXPECTED = 1, 2, 3
_COUNT, _AMOUNT = styles.figure(Unit(Style.WHOLE)), styles.figure(Unit(text="any"))
# Two programs may add the same large amounts in a different order.
_RELATIVE_TOLERANCE = 1e-11


@dataclass(frozen=True)
class Repeated:
    """An option's cells on Summary, each with the line that it must equal."""

    option: str
    cells: Sequence[tuple[str, Expr]]


@dataclass(frozen=True)
class Checked:
    """For any sheet to show."""

    verdict: Live
    # No input was changed, and no check fails.
    untouched: Live


class ChecksSheet:
    def __init__(self, book: Book) -> None:
        self._book, self._page = book, book.pages[CHECKS]
        self._row = HEADER_ROW
        self._outcomes: list[str] = []

    def write(self, repeated: list[Repeated]) -> Checked:
        """Call it when the other sheets have the formulas that it is to watch."""
        book, page = self._book, self._page
        by_option = [
            (o.name, list(balances(o, book.model.books[o.id]))) for o in book.results.options
        ]
        bands, exported = bands_fill_the_month(book.scenario), list(as_exported(book.results))
        rules = [rule for rule in input_rules(book.scenario) if self._is_on_inputs(rule.holds)]
        for column, header in enumerate(_COLUMNS):
            side = styles.RIGHT if column >= _FOUND else styles.INDENTED
            page.write(HEADER_ROW, column, header, styles.HEADER | side)

        self._section("The inputs make sense")
        self._none_are("Inputs that are empty, text or out of bounds", NOT_ALLOWED)
        self._none_are("Grey inputs that were changed, to no effect", RESTORE)
        self._balance(bands)
        self._count_failed_conditions()
        for rule in rules:
            self._next(rule.label)
            self._outcome(choose(equals(page.live(rule.holds), 1), OK, FAILS))
        for name, group in by_option:
            self._section(f"The parts add up: {name}")
            for pair in group:
                self._balance(pair)
        self._section("Summary repeats each option's sheet: the differences added up")
        for each in repeated:
            self._next(f"Summary: {each.option}")
            gaps = (
                f"ABS({cell}-{page.live(page.without_names(line)).formula})"
                for cell, line in each.cells
            )
            self._agree(Live("+".join(gaps), 0), 0, _AMOUNT, HALF_CENT)
        self._section("No formula became a value (a rewritten one passes this count)")
        self._count_formulas()
        self._section("With the inputs as exported, the formulas still give tcogui's results")
        self._next("Inputs changed since the export")
        changed = page.write(self._row, _FOUND, self._count(CHANGED), _COUNT)
        for pair in exported:
            self._balance(pair, unless=changed)
        results = (HEADER_ROW + 1, _RESULT, self._row, _RESULT)
        if book.warnings:
            self._section("Warnings, as of the export")
        for warning in book.warnings:
            self._next(warning)
        # What follows does not apply, and would alarm a reader of the printed page.
        page.sheet.print_area(0, 0, self._row, _EXPECTED)
        checked = self._write_verdict(results, changed, *self._write_live_warnings())
        words, figures = (
            list(_COLUMNS.values())[:_FOUND],
            max(_COLUMNS["Found"], book.amount_width + 3),
        )
        page.widths([*words, figures, figures])
        page.sheet.freeze_panes(HEADER_ROW + 1, 0)
        page.sheet.repeat_rows(HEADER_ROW)
        page.sheet.set_portrait()
        return checked

    def _is_on_inputs(self, formula: Expr) -> bool:
        parts = (part for part, _ in named_parts(formula))
        return all(part.key in self._book.inputs for part in parts if isinstance(part, Variable))

    def _section(self, title: str) -> None:
        self._row += 1
        self._page.band(self._row, title, len(_COLUMNS))

    def _next(self, label: str, look: styles.Look = styles.PLAIN) -> None:
        self._row += 1
        self._page.write(self._row, 0, label, styles.INDENTED | styles.WRAPPED | look)
        self._page.fit_height(self._row, (label, _COLUMNS["Check"]))

    def _outcome(self, outcome: Live, on_error: str = FAILS) -> None:
        guarded = Live(f'IFERROR({outcome.formula},"{on_error}")', outcome.value)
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

    def _count_failed_conditions(self) -> None:
        """A reviewer can fail one on Decision, which the ranking does not follow."""
        book, page = self._book, self._page
        cells = [(row, at) for _, row, at, key in book.fields if key.endswith(".status")]
        if cells:
            self._next(
                "Conditions marked Failed on Decision. Only tcogui ranks the options by them"
            )
            gates = (
                each.gate
                for option in book.model.options
                for each in gates_of(book.scenario, option)
            )
            failed, span = (
                sum(gate.status == "fail" for gate in gates),
                page.span(book.pages[DECISION], *cells[0], *cells[-1]),
            )
            self._agree(
                Live(f'COUNTIF({span},"{GATE_STATUSES["fail"]}")', failed), failed, _COUNT, 0
            )

    def _count_formulas(self) -> None:
        book, page = self._book, self._page
        for other in book.pages.values():
            if other is not page and (found := other.formulas()):
                count, (top, left, bottom, right) = found
                self._next(f"Formulas on {other.name}")
                # Some programs take ISFORMULA only of one cell. Given a block they say so, but
                # of a single row or column they quietly take one cell.
                corners = (top, left, max(bottom, top + 1), max(right, left + 1))
                formula = f"SUMPRODUCT(--_xlfn.ISFORMULA({page.span(other, *corners)}))"
                counted = Live(f'IFERROR({formula},"{SKIPPED}")', count)
                now = page.write(self._row, _FOUND, counted, _COUNT)
                were = page.write(self._row, _EXPECTED, count, _COUNT)
                intact = choose(Live(f"{now.formula}={were.formula}", True), OK, FAILS)
                self._outcome(choose(equals(now, SKIPPED), SKIPPED, intact))
        last = FIRST_MONTH_COLUMN + book.model.calendar.horizon
        months = (MONTH_NUMBER_ROW, FIRST_MONTH_COLUMN, MONTH_NUMBER_ROW, last)
        for option in book.results.options:
            self._next(f"Month numbers changed on {book.pages[option.id].name}")
            own, shared = (
                page.span(book.pages[option.id], *months),
                page.row(book.model.shared.month),
            )
            self._agree(Live(f"SUMPRODUCT(--({own}<>{shared}))", 0), 0, _COUNT, 0)

    def _balance(self, pair: Balance, unless: Live | None = None) -> None:
        page, target = self._page, pair.expected
        self._next(pair.label)
        look = styles.figure(pair.unit) if pair.unit.style is Style.PERCENT else _AMOUNT
        expected = target.value if isinstance(target, Constant) else page.live(target)
        self._agree(page.live(pair.found), expected, look, pair.tolerance, unless)

    def _agree(
        self,
        figure: Live,
        target: Live | float,
        look: styles.Look,
        tolerance: float,
        unless: Live | None = None,
    ) -> None:
        found = self._page.write(self._row, _FOUND, figure, look)
        expected = self._page.write(self._row, _EXPECTED, target, look)
        agree = Live(
            f"ABS({found.formula}-{expected.formula})"
            f"<=MAX({tolerance:G},ABS({expected.formula})*{_RELATIVE_TOLERANCE:G})",
            abs(found.value - expected.value)
            <= max(tolerance, abs(expected.value) * _RELATIVE_TOLERANCE),
        )
        outcome = choose(agree, OK, FAILS)
        self._outcome(outcome if unless is None else choose(equals(unless, 0), outcome, SKIPPED))

    def _write_live_warnings(self) -> tuple[Live, Live]:
        """Returns how many apply, and the first of them. Those of the export are listed already."""
        book, page = self._book, self._page
        self._section("Warnings that a changed input could raise")
        self._next("How many apply now")
        top = self._row
        for warning in live_warnings(book.results):
            formula = page.without_names(when(warning.applies, 1))
            if not self._is_on_inputs(formula):
                continue
            applies = page.live(formula)
            if (
                not applies.value
                and applies.formula != "0"
                and len(applies.formula) < LONGEST_FORMULA - 100
            ):
                self._next(
                    problem_at(book.scenario, warning.key, warning.message).in_words(), styles.MUTED
                )
                self._outcome(choose(equals(applies, 1), APPLIES, DOES_NOT_APPLY), SKIPPED)
        texts, answers = (page.span(page, top, at, self._row, at) for at in (0, _RESULT))
        count = page.write(top, _FOUND, Live(f'COUNTIF({answers},"{APPLIES}")', 0), _COUNT)
        return count, Live(f'INDEX({texts},MATCH("{APPLIES}",{answers},0))', "")

    def _write_verdict(
        self, results: tuple[int, int, int, int], changed: Live, raised: Live, first: Live
    ) -> Checked:
        page, span = self._page, self._page.span(self._page, *results)
        failed = Live(f'COUNTIF({span},"{FAILS}")', self._outcomes.count(FAILS))
        skipped = Live(f'COUNTIF({span},"{SKIPPED}")', 0)
        which = choose(
            equals(raised, 1), "a warning. ", joined(digits(raised), " warnings, all on Checks. ")
        )
        after_edits = choose(
            equals(raised, 0),
            joined("Inputs changed since the export: ", digits(changed), ".", _PARTLY_CHECKED),
            joined("Take care: the changed inputs raise ", which, first, _PARTLY_CHECKED),
        )
        verdict = choose(
            equals(failed, 0),
            choose(
                equals(changed, 0), choose(equals(skipped, 0), ALL_PASS, _CANNOT_COUNT), after_edits
            ),
            joined(DO_NOT_RELY, " Checks that fail: ", digits(failed), "."),
        )
        page.heading(CHECKS, "")
        page.link_home(0, _EXPECTED)
        looks = {
            OK: styles.GOOD,
            FAILS: styles.BAD,
            SKIPPED: styles.CAUTION,
            APPLIES: styles.CAUTION,
        }
        for word, look in looks.items():
            cells = (HEADER_ROW + 1, _RESULT, self._row, _RESULT)
            page.colour_when(cells, f'$B{HEADER_ROW + 2}="{word}"', look)
        look = styles.BOLD | styles.WRAPPED
        page.sheet.merge_range(1, 0, 1, _EXPECTED, "", self._book.format(look))
        page.sheet.set_row(1, 60)
        shown = page.write(1, 0, verdict, look)
        untouched = Live(
            f'{page.quoted_name}{changed.formula}+COUNTIF({page.quoted_name}{span},"{FAILS}")=0',
            not failed.value,
        )
        return Checked(Live(page.quoted_name + shown.formula, shown.value), untouched)
