"""The Ranking sheet: the workings behind Summary's sentence and its chart of categories."""

from collections.abc import Sequence
from dataclasses import dataclass

from tcogui.analysis.decision.choice import conditions, rests_on_the_horizon
from tcogui.analysis.decision.evidence import unequal_speeds
from tcogui.analysis.decision.gates import gates_of
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import HEADER_ROW, VALUE_COLUMN, Book, RowAddress, SheetWriter
from tcogui.export.workbook.live import NONE, Live, choose, digits, equals, joined, pick
from tcogui.formula import ZERO, Expr, Style, Unit, both, equal, only_if, when
from tcogui.model.build import OptionLines
from tcogui.model.categories import GROUPS
from tcogui.model.sheet import HALF_CENT, SUMMARY_SHEET
from tcogui.report.charts import cost_groups
from tcogui.report.risk.findings import RiskFindings
from tcogui.report.risk.middle_case import likely_saving, outliers
from tcogui.report.terms import NO_GATES
from tcogui.scenario.records.finance import MONTH_NAMES
from tcogui.text.display import currency_sign

_LABEL_WIDTH, _OPTION_WIDTH, _LEAST_COLUMNS = 48, 22, 5
NO_CAVEATS = "No condition is open for it."


@dataclass(frozen=True)
class Ranking:
    # The window's, as of the export, and the recommendation that follows the inputs.
    verdict: Live
    sentence: Live
    # What must be said beside it, and the longest that this can come to.
    caveats: Live
    longest_caveats: str
    # How sure the recommendation was at the export, and whether that is a warning.
    doubts: Live
    doubts_warn: bool
    # The verdict is a close call, or names another option than the sentence.
    in_doubt: bool
    # Each option has a column, from the second on.
    names_row: int
    group_rows: dict[str, int]


class RankingSheet:
    def __init__(self, book: Book) -> None:
        self._book, self._page = book, book.pages[SUMMARY_SHEET]
        self._options = book.results.options
        self._money = styles.money(book.model.currency)
        self._row = HEADER_ROW - 1

    def write(self, risks: RiskFindings) -> Ranking:
        page = self._page
        page.heading("Ranking", "The workings behind the sentence and the charts on Summary.")
        page.link_home(2, 0, styles.LEFT)
        page.widths([_LABEL_WIDTH, *[_OPTION_WIDTH] * max(_LEAST_COLUMNS, len(self._options))])
        page.sheet.fit_to_pages(1, 1)
        page.sheet.freeze_panes(HEADER_ROW + 1, 1)
        names = self._by_option(
            "Compared",
            [option.name for option in self._options],
            styles.HEADER | styles.RIGHT | styles.WRAPPED,
            styles.HEADER,
        )
        page.fit_height(HEADER_ROW, *((name.value, _OPTION_WIDTH) for name in names))
        groups = self._write_groups()
        self._write_commitments()
        self._section("The choice")
        for line in self._book.model.lines:
            if line.sheet == SUMMARY_SHEET:
                lowest = styles.money_or_none(self._book.model.currency)
                look = lowest if line.unit.style is Style.MONEY else styles.figure(line.unit)
                self._single(line.label, page.live(line.formula), look)
                self._book.lines[line] = RowAddress(page, self._row)
                page.write(self._row, VALUE_COLUMN + 1, line.reason, styles.NOTE | styles.INDENTED)
        sentence = self._words("In a sentence", self._sentence(names))
        texts = [self._caveats(option) for option in self._options]
        said = self._by_option(
            "If it is recommended", texts, styles.WRAPPED | styles.NOTE | styles.INDENTED
        )
        page.fit_height(self._row, *((text, _OPTION_WIDTH) for text in texts))
        place = page.live(self._book.model.recommended)
        caveats = self._words(
            "Beside the sentence",
            choose(equals(place, 0), "Decision says what rules each one out.", pick(place, said)),
        )
        horizon = rests_on_the_horizon(self._book.results, briefly=True)
        results, leader = self._book.results, self._book.results.recommended
        spread = likely_saving(results, risks.simulation, leader)
        untested = "" if risks.simulation else risks.how_sure
        how_sure = " ".join(filter(None, (untested, risks.grounds.sentence, spread, horizon)))
        verdict = self._words("The verdict, as of the export", risks.verdict)
        doubts = self._words("How sure, as of the export", how_sure)
        verdict, sentence, caveats, doubts = (
            Live(page.quoted_name + c.formula, c.value)
            for c in (verdict, sentence, caveats, doubts)
        )
        warns = risks.standing.in_doubt or bool(
            horizon or outliers(results, risks.simulation, leader)
        )
        in_doubt, longest = risks.standing.in_doubt, max(texts, key=len)
        return Ranking(
            verdict, sentence, caveats, longest, doubts, warns, in_doubt, HEADER_ROW, groups
        )

    def _caveats(self, option: OptionLines) -> str:
        """Only what no number in the workbook can change."""
        scenario = self._book.scenario
        none_open = NO_CAVEATS if gates_of(scenario, option.id) else NO_GATES
        said = [conditions(self._book.results, option, briefly=True) or none_open]
        if unequal_speeds(scenario):
            said.append("The speeds compared are not like for like: see Evidence.")
        gates = (state.gate for other in self._options for state in gates_of(scenario, other.id))
        if any(gate.status == "fail" for gate in gates):
            said.append(
                "A failed condition rules out another option: see Decision for any saving given up."
            )
        return " ".join(said)

    def _section(self, title: str) -> None:
        self._row += 1
        self._page.band(self._row, title, len(self._options) + 1)

    def _by_option(
        self,
        label: str,
        cells: Sequence[Live | str],
        look: styles.Look,
        label_look: styles.Look = styles.INDENTED,
    ) -> list[Live]:
        self._row += 1
        self._page.write(self._row, 0, label, label_look)
        return [self._page.write(self._row, 1 + at, cell, look) for at, cell in enumerate(cells)]

    def _single(self, label: str, cell: Live | str, look: styles.Look = styles.RIGHT) -> Live:
        return self._by_option(label, [cell], look)[0]

    def _words(self, label: str, text: Live | str) -> Live:
        page, look, row = self._page, styles.INDENTED | styles.WRAPPED, self._row + 1
        page.sheet.merge_range(row, 1, row, _LEAST_COLUMNS, "", self._book.format(look))
        written = self._single(label, text, look)
        page.fit_height(row, (written.value, _LEAST_COLUMNS * _OPTION_WIDTH), least=30)
        return written

    def _write_groups(self) -> dict[str, int]:
        self._section("Total cost by group of categories")
        groups, rows = [cost_groups(option) for option in self._options], {}
        for group in GROUPS:
            if any(group in own for own in groups):
                cells = [
                    self._page.live(own[group].formula if group in own else ZERO) for own in groups
                ]
                self._by_option(group, cells, self._money)
                rows[group] = self._row
        return rows

    def _write_commitments(self) -> None:
        self._section("New contracts and purchases")
        lock_ins = [option.lock_in for option in self._options]
        for lines in ([x.committed_first for x in lock_ins], [x.committed for x in lock_ins]):
            self._by_option(lines[0].label, [self._page.live(line) for line in lines], self._money)

    def _sentence(self, names: list[Live]) -> Live:
        page, model = self._page, self._book.model
        place = page.live(model.recommended)

        def of_best(label: str, cells: list[Live], look: styles.Look) -> Live:
            return self._single(label, choose(equals(place, 0), NONE, pick(place, cells)), look)

        def savings(field: str) -> list[Live]:
            return [
                page.live(getattr(option.saving, field)) if option.saving else Live("0", 0)
                for option in self._options
            ]

        costs = [page.live(option.totals.present_cost) for option in self._options]
        cost = of_best("Its NPV of cost", costs, self._money)
        saving = of_best("The NPV of its saving", savings("present"), self._money)
        share = of_best("That as a share", savings("share"), styles.figure(Unit(Style.PERCENT)))
        payback = of_best("Its payback, as a month number", savings("payback"), styles.RIGHT)
        best, baseline_at = _quoted(pick(place, names)), self._options.index(model.baseline)
        saves = joined(
            best,
            " saves ",
            self._amount(saving),
            " (",
            digits(_times(share, 100), 1),
            "%) in NPV against ",
            _quoted(names[baseline_at]),
            _payback_clause(page, payback),
            ".",
        )
        cheapest = joined(best, self._lead_clause(names, cost))
        baseline_stands = equals(page.live(model.baseline.eligibility.eligible), 1)
        return choose(
            equals(place, 0),
            "No option is eligible: each fails a condition or runs short of chips.",
            choose(
                equals(place, baseline_at + 1), cheapest, choose(baseline_stands, saves, cheapest)
            ),
        )

    def _lead_clause(self, names: list[Live], cost: Live) -> Live:
        """How the recommended option stands against the next best."""
        rivals = self._by_option(
            "NPV of cost of the other eligible options",
            [self._page.live(self._as_rival(option)) for option in self._options],
            self._money,
        )
        span = f"{rivals[0].formula}:{rivals[-1].formula}"
        values = [rival.value for rival in rivals]
        second = min((value for value in values if value != NONE), default=None)
        alone = Live(f"COUNT({span})=0", second is None)
        margin = Live(f"MIN({span})-{cost.formula}", 0 if second is None else second - cost.value)
        lead = self._single("Its lead over the next best", choose(alone, NONE, margin), self._money)
        place = Live(
            f"MATCH(MIN({span}),{span},0)", 0 if second is None else values.index(second) + 1
        )
        rival = _quoted(pick(place, names))
        tied = Live(f"{lead.formula}<={HALF_CENT}", margin.value <= HALF_CENT)
        return choose(
            alone,
            joined(" is the only eligible option, at a cost of ", self._amount(cost), " in NPV."),
            choose(
                tied,
                joined(" and ", rival, " cost the same, ", self._amount(cost), " in NPV."),
                joined(
                    " is the cheapest eligible option, at a cost of ",
                    self._amount(cost),
                    " in NPV: ",
                    self._amount(lead),
                    " less than ",
                    rival,
                    ".",
                ),
            ),
        )

    def _as_rival(self, option: OptionLines) -> Expr:
        chosen = equal(self._book.model.recommended, self._options.index(option) + 1)
        stands = both(equal(option.eligibility.eligible, 1), equal(when(chosen, 1), 0))
        return only_if(stands, option.totals.present_cost)

    def _amount(self, amount: Live) -> Live:
        known = amount.value != NONE
        size = Live(f"ABS({amount.formula})", abs(amount.value) if known else NONE)
        sign = choose(Live(f"{amount.formula}<=-0.5", known and amount.value <= -0.5), "−", "")
        return joined(sign, currency_sign(self._book.model.currency), digits(size))


def _quoted(name: Live) -> Live:
    return joined("“", name, "”")


def _times(number: Live, factor: float) -> Live:
    return Live(
        f"{number.formula}*{factor}", NONE if number.value == NONE else number.value * factor
    )


def _payback_clause(page: SheetWriter, payback: Live) -> Live:
    day = page.book.model.calendar.first_day(0 if payback.value == NONE else round(payback.value))
    date = page.date_of(payback).formula
    month = pick(Live(f"MONTH({date})", day.month), MONTH_NAMES)
    return choose(
        equals(payback, NONE),
        ", but does not pay back within the horizon",
        choose(
            equals(payback, 0),
            " and is never behind it",
            joined(" and pays back in ", month, " ", Live(f"YEAR({date})", str(day.year))),
        ),
    )
