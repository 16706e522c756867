"""The details of a contract."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLabel

from tcogui.common.errors import InputError
from tcogui.formula import Unit
from tcogui.gui.document import Document
from tcogui.gui.forms.fields.base import Field
from tcogui.gui.forms.fields.kinds import field_for
from tcogui.gui.forms.fields.typed import NumberField, TextField
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.deals.details import (
    SIZED_LATER,
    Chosen,
    Details,
    Section,
    list_adder,
    list_heading,
    list_line,
)
from tcogui.gui.pages.deals.lease import TITLE, lease_section
from tcogui.gui.widgets import button, label, restyle, row, say
from tcogui.guide import order_form
from tcogui.guide.lease_questions import treatment_source
from tcogui.guide.minimum_spend import as_spend_commitment
from tcogui.importers.phases import pasting_phases
from tcogui.scenario.keys import unit_of, value_at
from tcogui.scenario.records.holdings import Contract
from tcogui.scenario.timeline import Calendar
from tcogui.text import display, typed


class _PhaseField(NumberField):
    """A phase's share or level, shown and typed as chips or a price."""

    def __init__(self, document: Document, contract: str, place: int, part: str, title: str):
        self._at = contract, place, part
        super().__init__(
            document,
            f"{contract}.phases.{place}.{part}",
            title,
            lambda figure: order_form.setting_phase(document.scenario, *self._at, figure),
        )
        self._headline = f"{contract}.{order_form.HEADLINES[part]}"
        help = {"share": "How many are billed in these months.", "level": "0 makes them free."}
        self.declaration = replace(self.declaration, help=help[part])
        self.explain()

    def unit(self) -> Unit:
        return unit_of(self.document.scenario, self._headline)

    def as_text(self) -> str:
        scenario = self.document.scenario
        figure = order_form.phase_figure(scenario, *self._at) if self.value else self.value
        calendar = Calendar.of(scenario.finance)
        return "" if figure is None else typed.editor_text(figure, self.unit(), calendar)

    def parsed(self, text: str) -> float:
        contract, _, part = self._at
        return order_form.read_phase_figure(self.document.scenario, contract, part, text)


class _HourlyField(TextField):
    """The chips times the rate. It is no input, and goes by the rate's key."""

    def __init__(self, document: Document, contract: str) -> None:
        self._contract = contract
        super().__init__(
            document,
            f"{contract}.rate",
            "Commitment",
            lambda amount: order_form.committing_hourly(document.scenario, contract, amount),
        )
        self.declaration = replace(
            self.declaration,
            help="A savings plan's money an hour, with any prepaid part. With the agreed rate it "
            "gives the chips; without one, the chips give the rate.",
        )
        self.explain()

    def _unit(self) -> Unit:
        return replace(unit_of(self.document.scenario, self.key), text="an hour")

    def as_text(self) -> str:
        scenario = self.document.scenario
        amount = order_form.hourly_commitment(scenario, self._contract)
        calendar = Calendar.of(scenario.finance)
        return "" if amount is None else typed.editor_text(amount, self._unit(), calendar)

    def parsed(self, text: str) -> float:
        return typed.read_number(text, self._unit())

    def refresh(self) -> None:
        super().refresh()
        self.line.set_unit(str(self._unit()))

    def show_finding(self, role: str, text: str) -> None:
        """The rate's own field does that."""

    def enter(self, value: float | None) -> bool:
        rate, entered = self.value, super().enter(value)
        if rate and abs(self.value - rate) > 1e-9:
            now = display.input_text(self.document.scenario, self.key)
            self.document.notice.emit(
                f"That is no whole number of chips, so the rate is now {now}, and the bill exact."
            )
        return entered


class _PhasePaster(QObject):
    """Takes a block of cells, from its link or from Ctrl+V in a phase's field."""

    def __init__(self, block: Block, chosen: Chosen) -> None:
        super().__init__(block)
        self._chosen, self.message = chosen, label(role="error", wrap=True)
        chosen.updates.append(self.message.hide)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pasting = (
            event.type() == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Paste)
        )
        if pasting and {"\t", "\n"} & set(QApplication.clipboard().text().strip()):
            self.paste()
            return True
        return False

    def paste(self) -> None:
        document, key = self._chosen.document, self._chosen.key
        try:
            changes = pasting_phases(document.scenario, key, QApplication.clipboard().text())
            document.edit(changes, "Paste phases")
        except InputError as error:
            say(self.message, error.problems[0].message)
        else:
            term = display.input_text(document.scenario, f"{key}.months")
            document.notice.emit(f"Pasted the phases, which make a term of {term}.")


def _left_out(contract: Contract) -> tuple[str, ...]:
    return ("rate",) if contract.plan and contract.rate is None else ()


def _main(block: Block, chosen: Chosen) -> None:
    key = chosen.key
    block.fields(key, "offer", "chips", "start", "months")
    block.field(
        f"{key}.plan",
        setter=lambda plan: {f"{key}.plan": plan, **({f"{key}.rate": None} if plan else {})},
    )
    if not _left_out(chosen.row):
        block.field(f"{key}.rate")
    block.field(f"{key}.prepaid")


def _more(block: Block, chosen: Chosen) -> None:
    block.fields(chosen.key, "notice_date", "minimum_spend")
    document = chosen.document

    def convert() -> None:
        block.form.finish_typing()
        document.finish_working()
        if document.results is None:
            document.notice.emit("Fill in what is missing first, so that its bills are known.")
        elif chosen.row.minimum_spend is not None:
            changes = as_spend_commitment(document.results, chosen.key)
            added = next(key for key, value in changes.items() if isinstance(value, dict))
            chosen.add((added, changes), "Make it a spend commitment")

    link = button("Make it a spend commitment", convert, "link", "signature")
    link.setToolTip(
        "A minimum spend is only recorded. As a spend commitment, a shortfall is priced."
    )
    block.add(row(None, link))
    chosen.updates.append(lambda: link.setVisible(chosen.row.minimum_spend is not None))


def _phases(block: Block, chosen: Chosen) -> None:
    document, key, contract = chosen.document, f"{chosen.key}.phases", chosen.row
    block.notice(key)
    block.note("A line for each step of a ramp or of the price. Free months have a price of 0.")
    list_heading(block, "Months", "Chips", "Price")
    labels: list[QLabel] = []
    paster = _PhasePaster(block, chosen)
    for place in range(len(contract.phases)):
        name = f"Phase {place + 1}"
        months = field_for(document, f"{key}.{place}.months", f"{name}: months")
        chips = _PhaseField(document, chosen.key, place, "share", f"{name}: chips")
        price: Field
        if contract.plan is None:
            price = _PhaseField(document, chosen.key, place, "level", f"{name}: price")
        else:
            # A listed price moves until the contract starts, so only a share of it can be given.
            price = field_for(document, f"{key}.{place}.level", f"{name}: price")
        labels.append(list_line(block, key, place, "phase", months, chips, price))
        for field in (months, chips, price):
            field.editor.installEventFilter(paster)
    link = button("Paste from Excel", paster.paste, "link", "clipboard-paste")
    link.setToolTip("Three columns: months, chips and price. They replace the phases and the term.")
    list_adder(
        block, key, "phase", lambda: order_form.adding_phase(document.scenario, chosen.key), link
    )
    block.add(paster.message)
    paster.message.hide()
    chosen.updates.append(partial(_show_dates, chosen, labels))


def _show_dates(chosen: Chosen, labels: list[QLabel]) -> None:
    scenario = chosen.document.scenario
    calendar, spans = Calendar.of(scenario.finance), order_form.phase_months(scenario, chosen.key)
    for dates, months in zip(labels, spans, strict=True):
        dates.setText(calendar.span(months[0], months[-1]) if months else "After the term's end")
        restyle(dates, "role", "muted" if months else "warning")


_EXIT_RIGHT = ("exit_after", "exit_share", "exit_fee")


def _exit(block: Block, chosen: Chosen) -> None:
    block.new_row()
    block.fields(chosen.key, *_EXIT_RIGHT)
    if hasattr(chosen.row, "exit_month"):
        block.field(f"{chosen.key}.exit_month")
    else:
        block.note("Each option chooses whether to use it: click this contract on its timeline.")


def _hourly(block: Block, chosen: Chosen) -> None:
    block.add(block.form.register(_HourlyField(chosen.document, chosen.key)), 1)


CONTRACT = Details(
    _main,
    (
        Section("Prepayment credited", ("prepaid_against",)),
        Section("Money an hour", (), _hourly, lambda contract: contract.plan is None),
        Section("Phases", ("phases",), _phases, begin=order_form.adding_phase),
        Section("Exit right", (*_EXIT_RIGHT, "exit_month"), _exit),
        SIZED_LATER,
        Section(
            TITLE,
            ("lease",),
            lease_section,
            calls_for=lambda scenario, key: bool(treatment_source(scenario, key)),
        ),
    ),
    "notice date, minimum spend",
    _more,
    _left_out,
)


def leaving_contract(block: Block, chosen: Chosen) -> None:
    """What an option can do about a contract that is in place."""
    key = f"options.{chosen.option}.exits.{chosen.key.rpartition('.')[2]}"
    if chosen.row.has_exit_right or value_at(chosen.document.scenario, key):
        block.field(key)
    else:
        reveal = partial(chosen.document.reveal.emit, f"{chosen.key}.exit_fee")
        block.add(row(button("Enter an exit right, to end it early", reveal, "link", "plus"), None))
