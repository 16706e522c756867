"""What a quote cannot know, asked of the user on the way into a scenario."""

from tcogui.common.errors import InputError
from tcogui.guide.draft import Draft
from tcogui.importers.prices.findings import PriceFile
from tcogui.importers.tables.numbers import read_number
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.text.dates import read_year_month

_LARGEST_ANSWER, _LATEST_START = 1e7, 240


class Asking(Draft):
    """An open question gets a stand-in, so that all of them are asked at once."""

    def __init__(self, found: PriceFile, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.found, self.calendar = found, Calendar.of(scenario.finance)
        self._open: list[str] = []

    def finished(self) -> Scenario:
        if self._open:
            raise InputError(f"Answer this first, or choose no option. {self._open[0]}")
        return self.scenario

    def leave_open(self, question_id: str, fault: str = "") -> None:
        self.found.reopen(question_id)
        self._open.append(f"{self.found.questions[question_id].text} {fault}".strip())

    def number(self, question_id: str, text: str, *, needed: bool = True) -> float | None:
        answer = self.found.ask(question_id, text, usual=None if needed else "")
        try:
            if (
                answer
                and 1 / _LARGEST_ANSWER <= (value := read_number(answer, None)) <= _LARGEST_ANSWER
            ):
                return value
            fault = "It must be a number above 0."
        except ValueError as error:
            fault = str(error)
        if answer or needed:
            self.leave_open(question_id, fault if answer else "")
        return None

    def month(self, question_id: str, text: str, usual: int) -> int:
        """One that is before the comparison's first will not do."""
        answer = self.found.ask(
            question_id, text, usual=self.calendar.label(usual) if usual > 0 else None
        )
        try:
            if (
                answer
                and 1 <= (month := self.calendar.column(*read_year_month(answer))) <= _LATEST_START
            ):
                return month
        except ValueError:
            pass
        self.leave_open(question_id, f"Type a month from {self.calendar.label(1)} on.")
        return 1

    def exchange_rate(self, currency: str) -> float:
        finance = self.scenario.finance
        if currency != finance.currency and currency not in finance.fx:
            rate = self.number(f"fx.{currency}", f"How many {finance.currency} is 1 {currency}?")
            self.change({f"finance.fx.{currency}": rate or 1})
        return 1 if currency == finance.currency else self.scenario.finance.fx[currency]
