"""A figure that follows phases: each may set it afresh, and each has its own growth."""

from tcogui.formula import ONE, Expr, Style, Unit, choose, when
from tcogui.model.sheet import DATE, Inputs, Sheet, grow

_COUNT, _YEARLY = Unit(Style.WHOLE), Unit(Style.PERCENT, "a year")


class Path:
    def __init__(
        self,
        sheet: Sheet,
        given: Inputs,
        unit: Unit,
        first: Expr,
        opening: Expr,
        fields: tuple[str, str],
    ) -> None:
        """`fields` name a phase's new figure and its growth. Afterwards the owner's growth goes on."""
        self._sheet, self._unit, self._name = sheet, unit, given.name
        figure, growth = fields
        self._firsts, self._openings, self._growths = [first], [], []
        for number, phase in enumerate(given.rows("path"), start=1):
            opening = phase[figure] if phase.has(figure) else opening
            self._openings.append(opening)
            self._growths.append(phase.rare(growth))
            called = f"{self._name}: after period {number}"
            self._firsts.append(
                sheet.line(f"{called}, the month", DATE, self._firsts[-1] + phase["months"])
            )
            opening = sheet.line(called, unit, opening * grow(self._growths[-1], phase["months"]))
        self._openings.append(opening)
        self._growths.append(given[growth])
        self.opening = self._openings[0]

    def at(self, month: Expr, what: str) -> Expr:
        """Its value in a month. `what` names that value."""
        sheet, label = self._sheet, f"{self._name}: {what}"
        begun = (when(month >= first, 1) for first in self._firsts[1:])
        period = sheet.sum(f"{label}, period number", _COUNT, [ONE, *begun])
        opening, growth, first = (
            sheet.line(f"{label}, its period's {part}", unit, choose(period, choices))
            for part, unit, choices in (
                ("opening figure", self._unit, self._openings),
                ("growth", _YEARLY, self._growths),
                ("first month", DATE, self._firsts),
            )
        )
        return sheet.line(label, self._unit, opening * grow(growth, month - first))
