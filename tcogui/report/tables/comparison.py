"""The options side by side: their main figures, their categories, unit costs and months."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from tcogui.analysis.decision.choice import chosen_option
from tcogui.analysis.decision.deadline import decide_by
from tcogui.formula import Line, Unit, equal, only_if, when
from tcogui.model.budget import cost_without_borrowing
from tcogui.model.build import OptionLines
from tcogui.model.categories import CATEGORIES
from tcogui.model.explain import Figure
from tcogui.model.results import Results
from tcogui.model.sheet import DATE, HALF_CENT
from tcogui.model.verdict import why_not_eligible
from tcogui.report.tables.table import (
    NOTHING,
    Cell,
    Heading,
    Named,
    Table,
    figures,
    listed,
    live,
    money_unit,
    option_heading,
    words,
)
from tcogui.text import display

Options = Sequence[OptionLines]
Pick = Callable[[OptionLines], Line | None]

RECOMMENDED = "Recommended"
LOSES_MONEY, NOT_IN_HORIZON, AT_ONCE = "loses money", "not in horizon", "at once"
_STANDINGS: Named = {0: "Not eligible", 1: "Eligible", 2: RECOMMENDED}
# A higher one says only that next to nothing is invested.
HIGHEST_IRR = 10
BORROWING = "Gain from borrowing"
BORROWING_NOTE = (
    "Borrowing below your discount rate lowers NPV of cost by itself, and says nothing about the "
    "hardware. A negative gain is the cost of borrowing above that rate."
)
DATED = ("first_dated", "largest_dated", "only_dated")
PAYMENTS = ("first_payment", "first_payment_month", "largest_payment", "largest_payment_month")


def _saved(name: str) -> Pick:
    return lambda option: getattr(option.saving, name) if option.saving else None


def _month_of(payment: str) -> Pick:
    def pick(option: OptionLines) -> Line:
        amount, month = (getattr(option.lock_in, name) for name in (payment, f"{payment}_month"))
        return Line(month.label, DATE, only_if(amount >= HALF_CENT, month), sheet=option.id)

    return pick


# By id: the heading, a briefer one, and the line.
_FIGURES: dict[str, tuple[str, str, Pick]] = {
    "total": ("Total cost", "", lambda o: o.totals.total),
    # The workbook's Summary has promised this heading.
    "present_cost": ("Present cost", "NPV of cost", lambda o: o.totals.present_cost),
    "saving": ("NPV of the saving", "Saving (+) or loss (−)", _saved("present")),
    "recurring_saving": (
        "Saving in recurring cost{hardware}, undiscounted",
        "",
        _saved("recurring"),
    ),
    "extra_one_time": ("Extra one-time cost", "", _saved("extra_one_time")),
    "payback_month": ("Payback", "", _saved("payback")),
    "irr": ("IRR of the saving", "IRR", _saved("irr")),
    "one_time": ("Of which one-time", "One-time cost", lambda o: o.totals.one_time),
    "recurring": ("{recurring}", "", lambda o: o.totals.recurring),
    "cash_at_signing": ("Cash at signing", "", lambda o: o.totals.cash_at_signing),
    "first_payment": ("First payment", "", lambda o: o.lock_in.first_payment),
    "first_payment_month": ("First payment due", "", _month_of("first_payment")),
    "largest_payment": ("Largest payment", "", lambda o: o.lock_in.largest_payment),
    "largest_payment_month": ("Largest payment due", "", _month_of("largest_payment")),
    "financing_gain": (BORROWING, "", lambda o: o.financing_gain),
    "committed_first": ("Committed at first signing", "", lambda o: o.lock_in.committed_first),
    "committed": ("Total committed", "", lambda o: o.lock_in.committed),
    "owed_after_horizon": (
        "Owed after the horizon",
        "Owed after horizon",
        lambda o: o.owed_after_horizon,
    ),
    "utilisation": ("Utilisation", "", lambda o: o.usage.utilisation),
}
# In place of the line's own reason.
_HELP = {
    "total": "Not discounted.",
    "saving": "The baseline's NPV of cost less this option's.",
    "irr": "The yearly return on switching, where there is just one. “n/a” where next to nothing is invested.",
    "one_time": "The part of the total that comes once: moving, less credits, and one-off amounts.",
    "owed_after_horizon": "Contracts' bills that fall after the last month. Not a part of the total.",
    "first_dated": "Under its new contracts and purchases.",
    "only_dated": "Under its new contracts and purchases, within the horizon.",
    "largest_dated": "The most that its new contracts and purchases take in one month of the horizon.",
    "utilisation": "The share of paid chip-hours that do work.",
    "eligible": "A failed condition, or too few chips, rules an option out.",
}
_MONTHLY: dict[str, tuple[str, Pick]] = {
    "total": ("Total cost", lambda o: o.totals.monthly),
    "cash": ("Cash", lambda o: o.totals.cash),
    "expense": ("Expense", lambda o: o.totals.expense),
    "cumulative": ("Cumulative cost", lambda o: o.totals.cumulative),
    "saving": ("Cumulative saving", _saved("cumulative")),
}


def in_rank_order(results: Results) -> list[OptionLines]:
    return results.ranked() + [o for o in results.options if not results.is_eligible(o)]


def recurring_name(*options: OptionLines, plain: str = "Recurring") -> str:
    """Hardware counts with the recurring costs, which a reader in finance would not expect."""
    return "Recurring and hardware" if _have_hardware(options) else plain


def _have_hardware(options: Options) -> bool:
    return any(option.owns_chips for option in options)


def _headings(results: Results, options: Options) -> list[Heading]:
    def note(option: OptionLines) -> str:
        if reason := why_not_eligible(results, option):
            return f"Ruled out: it {reason}."
        return "" if option.saving else "The baseline."

    return [option_heading(results, option, note(option)) for option in options]


def comparison(results: Results, options: Options) -> Table:
    """A row an option, with every column that any output has room for."""
    hardware = " and hardware" * _have_hardware(options)
    columns = []
    for key, (text, brief, pick) in _FIGURES.items():
        help = next((line.reason for o in options if (line := pick(o)) is not None), "")
        text = text.format(
            hardware=hardware, recurring=recurring_name(*options, plain="Recurring cost")
        )
        columns.append(Heading(text, _HELP.get(key, help), id=key, brief=brief))
    columns += [Heading(text, _HELP.get(key, ""), id=key) for key, (text, _) in _REMARKS.items()]

    def cell(row: int, column: int) -> Cell:
        option, key = options[row], columns[column].id
        return (
            _REMARKS[key][1](results, option) if key in _REMARKS else _figure(results, option, key)
        )

    return Table(_headings(results, options), columns, cell, "Option")


def _figure(results: Results, option: OptionLines, key: str) -> Cell:
    named: Named = {0: AT_ONCE} if key == "payback_month" else {}
    if key in PAYMENTS[1::2]:
        named = {0: "at signing", None: NOTHING}
    bold = option is results.recommended and key in ("present_cost", "saving")
    ceiling = HIGHEST_IRR if key == "irr" else None
    cell = live(results, _FIGURES[key][2](option), named=named, ceiling=ceiling, bold=bold)
    if key == "saving" and cell.value is None:
        cell = replace(cell, text="baseline", unit=money_unit(results), bold=False)
    elif key == "saving" and cell.value and abs(cell.value) >= 0.5:
        cell = replace(cell, tone="good" if cell.value > 0 else "error")
    elif key == "payback_month" and option.saving and cell.value is None:
        loses = results.number(option.saving.present) < -HALF_CENT
        cell = replace(cell, text=LOSES_MONEY if loses else NOT_IN_HORIZON)
        cell = replace(cell, for_programs=results.optional(option.saving.payback_month))
    return cell if results.is_eligible(option) else replace(cell, tone="muted")


def _dated(payment: str) -> Callable[[Results, OptionLines], Cell]:
    """A payment and its month in one cell, where there is no room for two."""

    def cell(results: Results, option: OptionLines) -> Cell:
        amount, month = (_figure(results, option, key) for key in (payment, f"{payment}_month"))
        if month.value is None:
            return Cell(tone="muted")
        text = f"{results.short_money(amount.value or 0)}, {month.text}"
        return Cell(text, amount.figure, tone=amount.tone, help=amount.text)

    return cell


def _deadline(results: Results, option: OptionLines) -> Cell:
    deadline = decide_by(results, option)
    return Cell(display.day(deadline.day)) if deadline else Cell()


def _eligible(results: Results, option: OptionLines) -> Cell:
    reason = why_not_eligible(results, option)
    said = words(f"No: {reason}", "error") if reason else words("Yes")
    return replace(said, figure=Figure(option.eligibility.eligible))


def _standing(results: Results, option: OptionLines) -> Cell:
    chosen = equal(results.model.recommended, results.options.index(option) + 1)
    line = Line("Standing", Unit(), when(chosen, 2, option.eligibility.eligible))
    return replace(live(results, line, named=_STANDINGS), unit=None)


def _marks(results: Results, option: OptionLines) -> Cell:
    chosen = option is chosen_option(results)
    marks = {
        "Chosen": chosen,
        RECOMMENDED: option is results.recommended and not chosen,
        "Baseline": option is results.model.baseline,
        "Not eligible": not results.is_eligible(option),
    }
    return words(", ".join(mark for mark, holds in marks.items() if holds))


_REMARKS = {
    "first_dated": ("First payment", _dated("first_payment")),
    "largest_dated": ("Largest payment", _dated("largest_payment")),
    "only_dated": ("First and largest payment", _dated("first_payment")),
    "decide_by": ("Decide by", _deadline),
    "eligible": ("Eligible", _eligible),
    "standing": ("Standing", _standing),
    "marks": ("", _marks),
}


def borrowing(results: Results) -> Table:
    """Each option's present cost in two parts. It has no rows unless one of them borrows."""
    money, baseline = money_unit(results), cost_without_borrowing(results.model.baseline)

    def cells(option: OptionLines) -> list[Cell]:
        cell, in_cash = figures(results, option.name, option.id), cost_without_borrowing(option)
        return [
            cell("NPV of cost if paid in cash", money, in_cash),
            live(results, option.financing_gain),
            live(results, option.totals.present_cost),
            cell("saving if paid in cash", money, baseline - in_cash if option.saving else None),
        ]

    columns = [
        Heading("NPV of cost if paid in cash", id="in_cash"),
        Heading(BORROWING, id="financing_gain"),
        Heading("NPV of cost", id="present_cost"),
        Heading("Saving if paid in cash", id="saving_in_cash"),
    ]
    options = results.options if any_borrows(results) else []
    return listed(
        columns, zip(_headings(results, options), map(cells, options), strict=True), "Option"
    )


def worth_comparing(results: Results, options: Options, ids: Iterable[str]) -> list[str]:
    """Of these columns, those that say something. The two payments are one where they are the same."""
    first, largest = (
        [_dated(payment)(results, option).text for option in options] for payment in PAYMENTS[::2]
    )
    said = {
        "financing_gain": any_borrows(results),
        "eligible": not all(map(results.is_eligible, options)),
        "only_dated": first == largest and set(first) != {NOTHING},
        **dict.fromkeys(("first_dated", "largest_dated"), first != largest),
    }
    return [key for key in ids if said.get(key, True)]


def any_borrows(results: Results) -> bool:
    return any(option.financing_gain is not None for option in results.options)


def ranking(results: Results) -> Table:
    """The comparison at its smallest: a name, a note and the present cost."""
    options = in_rank_order(results)
    costs, rows = comparison(results, options).pick("present_cost").rounded(), []
    for at, (option, heading) in enumerate(zip(options, costs.rows, strict=True)):
        cost = replace(costs.cell(at, 0), help=f"{heading.text}\n{heading.help}".strip())
        name = replace(cost, text=option.name, value=None, words=True, place=heading.place)
        note = Cell("" if option.saving else "baseline", cost.figure, tone="muted", help=cost.help)
        if not results.is_eligible(option):
            why = Figure(option.eligibility.eligible)
            note = replace(note, text="ruled out", tone="error", figure=why)
        rows.append((Heading(""), [name, note, cost]))
    return listed([Heading("Option"), Heading("Note"), *costs.columns], rows)


def by_option(results: Results, options: Options, rows: Sequence[tuple[Heading, Pick]]) -> Table:
    def cell(row: int, column: int) -> Cell:
        heading, pick = rows[row]
        return live(results, pick(options[column]), bold=heading.bold)

    return Table([heading for heading, _ in rows], _headings(results, options), cell)


def _used_categories(results: Results, options: Options) -> list[Heading]:
    used = {
        key
        for option in options
        for key, line in option.totals.categories.items()
        if abs(results.series(line)).max() >= HALF_CENT
    }
    return [Heading(c.label, c.meaning, id=key) for key, c in CATEGORIES.items() if key in used]


def categories(results: Results, options: Options, *, with_totals: bool = True) -> Table:
    def category(heading: Heading) -> tuple[Heading, Pick]:
        return heading, lambda o: o.totals.category_totals.get(heading.id)

    rows = [category(heading) for heading in _used_categories(results, options)]
    if with_totals:
        rows.append((Heading("Total cost", bold=True, id="total"), lambda o: o.totals.total))
    if with_totals and _have_hardware(options):
        beside = "Shown beside the total: it is inside hardware, power and upkeep already."
        cost = Heading("Of which idle owned chips", beside, id="idle_owned_cost")
        hours = Heading("Idle owned chip-hours", id="idle_owned_hours")
        rows.append((cost, lambda o: o.usage.idle_owned_cost))
        rows.append((hours, lambda o: o.usage.idle_owned_hours))
    return by_option(results, options, rows)


def unit_costs(results: Results, options: Options, *, chips_only: bool = True) -> Table:
    def row(workload: str, kind: str, label: str) -> tuple[Heading, Pick]:
        def pick(option: OptionLines) -> Line:
            line: Line = getattr(option.unit_costs[workload], kind)
            return line

        sample, name = pick(results.model.baseline), results.model.shared.demands[workload].name
        text = f"{name}, {label}, {sample.unit.text}"
        return Heading(text, sample.reason, id=f"{workload}.{kind}"), pick

    kinds = [("all_in", "all in"), *[("chips_only", "chips only")] * chips_only]
    rows = [row(workload, *kind) for workload in results.model.shared.demands for kind in kinds]
    return by_option(results, options, rows)


def months(results: Results, options: Options) -> Iterator[Table]:
    """Each measure of every option, then each option by category."""
    headings = _headings(results, options)
    for key, (name, pick) in _MONTHLY.items():
        lines = [pick(option) for option in options]
        yield _by_month(results, f"all.{key}", f"{name} of every option", headings, lines)
    for option in options:
        used = _used_categories(results, [option])
        lines = [option.totals.monthly, *(option.totals.categories[each.id] for each in used)]
        columns = [Heading("Total cost", bold=True, id="total"), *used]
        yield _by_month(results, option.id, f"{option.name}, by category", columns, lines)


def _by_month(
    results: Results, id: str, title: str, columns: list[Heading], lines: Sequence[Line | None]
) -> Table:
    def cell(month: int, at: int) -> Cell:
        return live(results, lines[at], month, bold=columns[at].bold)

    calendar = results.model.calendar
    rows = [Heading(calendar.heading(month)) for month in range(calendar.horizon + 1)]
    largest = max((abs(results.series(x)).max() for x in lines if x is not None), default=0)
    return Table(rows, columns, cell, "Month", id, title, results.money(-largest))
