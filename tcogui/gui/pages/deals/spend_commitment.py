"""The details of a spend commitment, with what is expected to be left of it."""

from functools import partial

from tcogui.gui.forms.fields.kinds import field_for
from tcogui.gui.forms.fields.typed import TextField
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.deals.details import Chosen, Details, list_adder, list_heading, list_line
from tcogui.gui.results.explanation import show_explanation
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import suggest
from tcogui.guide.order_form import adding_period
from tcogui.report.tables.schedules import promise_balances
from tcogui.scenario.timeline import Calendar


def _main(block: Block, chosen: Chosen) -> None:
    document, key = chosen.document, chosen.key
    provider = block.field(f"{key}.provider")
    assert isinstance(provider, TextField)
    suppliers = {offer.provider for offer in document.scenario.offers.values()}
    suggest(provider.line, sorted(filter(None, suppliers)))
    block.fields(key, "start", "currency", "other_spend")
    if chosen.option is None:
        block.field(f"{key}.spent")
    _periods(block, chosen)
    balances(block, chosen)


def _periods(block: Block, chosen: Chosen) -> None:
    document, key = chosen.document, f"{chosen.key}.periods"
    block.notice(key)
    list_heading(block, "Months", "Promised")
    labels = []
    for place in range(len(chosen.row.periods)):
        months, amount = (
            field_for(document, f"{key}.{place}.{name}", f"Period {place + 1}: {name}")
            for name in ("months", "amount")
        )
        labels.append(list_line(block, key, place, "period", months, amount))
    list_adder(block, key, "period", lambda: adding_period(document.scenario, chosen.key))

    def show_dates() -> None:
        calendar, first = Calendar.of(document.scenario.finance), chosen.row.start
        for dates, period in zip(labels, chosen.row.periods, strict=True):
            dates.setText(calendar.span(first, first + period.months - 1) if period.months else "")
            first += period.months or 0

    chosen.updates.append(show_dates)


def balances(block: Block, chosen: Chosen) -> None:
    """In the option whose page this is, or else in each."""
    document, view = chosen.document, FigureTable("Balance of each period", most_rows=12)
    view.rows_kept = 12
    view.verticalHeader().setVisible(chosen.option is None)
    view.figure_chosen.connect(partial(show_explanation, view, document))
    block.add(view)

    def show() -> None:
        if results := document.results:
            view.show_table(promise_balances(results, chosen.key, chosen.option))
        view.setEnabled(results is not None)
        view.setVisible(bool(view.figures.table.rows) and not document.problems)

    chosen.updates.append(show)


SPEND_COMMITMENT = Details(_main, more="growth of other spend, share payable")
