"""Later bills against the plan, month by month."""

from tcogui.analysis.decision.choice import chosen_option
from tcogui.formula import Style, Unit
from tcogui.gui.analysis_view import placeholder
from tcogui.gui.document import Document
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import DocumentView, Growing, button, column, label, row
from tcogui.model.results import Results
from tcogui.model.variance import Variance, chips_not_billed, variances
from tcogui.report.tables.table import Heading, Table, money_unit, number
from tcogui.scenario.keys import chip_name

_COLUMNS = {
    "Planned chip-hours": "Rented hours, and the busy hours of commitments. Owned chips are on no bill.",
    "Actual chip-hours": "As billed.",
    "Planned cost": "The plan's bill for this chip, before prepayments and credits.",
    "Actual cost": "The bill's effective cost, with unused commitment.",
    "Over (+) or under (−) plan": "Price, volume and idle add up to this.",
    "Due to price": "The difference in rate, on the actual hours.",
    "Due to volume": "The difference in hours, at the planned rate.",
    "Due to idle": "The difference in unused commitment.",
}
_NO_BILL = "No bill has been set against the plan yet."
_OUTSIDE = "No imported month lies within the horizon."
_HOW = "Once the plan is under way, import a later bill and choose “Set it against the plan”."


class ActualsView(DocumentView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sentence, self.table = label(wrap=True), FigureTable("Actual against plan")
        self.nothing = placeholder("")
        self.clear_button = button(
            "Remove the actuals",
            lambda: document.edit({"actuals": None}, "Remove the actuals"),
            "link",
            "trash-2",
        )
        top = row(Growing(self.sentence), self.clear_button)
        self.setLayout(column(top, Growing(self.table), Growing(self.nothing), margin=(0, 8, 0, 0)))

    def refresh(self) -> None:
        results = self.document.results
        option = results and chosen_option(results)
        found = variances(results, option) if results and option else []
        imported = bool(self.document.scenario.actuals)
        self.clear_button.setVisible(imported)
        self.table.setVisible(bool(found))
        self.nothing.setVisible(not found)
        if not (results and option and found):
            self.sentence.clear()
            self.nothing.setText(f"{_OUTSIDE if imported else _NO_BILL}\n{_HOW}")
            return
        over = sum(each.total for each in found)
        amount = results.money(abs(over))
        text = (
            f"The bills are {amount} {'over' if over > 0 else 'under'} the plan of “{option.name}”."
        )
        if missing := chips_not_billed(option, found):
            text += f" No bill covers {', '.join(map(chip_name, missing))}, which is left out."
        self.sentence.setText(text)
        self.table.show_table(_table(results, found))


def _table(results: Results, found: list[Variance]) -> Table:
    amounts = [
        (
            v.planned.hours,
            v.actual.hours,
            v.planned.total,
            v.actual.total,
            v.total,
            v.price,
            v.volume,
            v.idle,
        )
        for v in found
    ]
    totals = [sum(part) for part in zip(*amounts, strict=True)]
    names = [f"{results.model.calendar.label(v.month)}, {chip_name(v.accelerator)}" for v in found]

    units = [Unit(Style.WHOLE)] * 2 + [money_unit(results)] * 6
    return Table(
        [*map(Heading, names), Heading("In all", bold=True)],
        [Heading(*pair) for pair in _COLUMNS.items()],
        lambda r, c: number(results, [*amounts, totals][r][c], units[c], bold=r == len(amounts)),
    )
