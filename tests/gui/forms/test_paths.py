import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tcogui.gui.importing.dialog import ImportDialog
from tcogui.gui.prices.paths import OffersDialog

BUDGET, PRICES = "workloads.serving.path", "offers.gpu.path"


def editor_of(user, key=BUDGET, changes=None):
    user.opens("munich", {BUDGET: None, **(changes or {})})
    user.document.reveal.emit(key)
    return user.form.editors[key]


def pastes(editor, text, column=0):
    QApplication.clipboard().setText(text)
    editor.table.setCurrentIndex(editor.cells.index(0, column))
    QTest.keyClick(editor.table, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def periods(user):
    return [(phase.months, phase.amount, phase.growth) for phase in user.value(BUDGET)]


def test_an_index_is_typed_quarter_after_quarter_and_drawn(user):
    editor = editor_of(user)
    assert editor.grid.heading(0) == "Q4 FY27\nJan–Mar 2027"
    QTest.keyClicks(editor.measure, "I")
    editor.table.setFocus()
    editor.table.setCurrentIndex(editor.cells.index(0, 0))
    for text in ("100", "110", "220"):
        for character in text:
            QTest.keyClicks(user.window.focusWidget(), character)
        user.presses("Return")
        QApplication.processEvents()
    assert periods(user) == [(3, 45_000, 0), (3, 49_500, 0), (3, 99_000, 0)]
    assert list(user.page.chart.picture.values[2:7]) == [45_000, *[49_500] * 3, 99_000]
    assert "From 45,000 in Jan 2027 to 99,000 in Dec 2029: 2.2 times as much." in user.sees()


@pytest.mark.parametrize(
    "text",
    [
        "150,000\t180,000\r\n",
        "150,000\r\n180,000\r\n",
        "Hours\t150000\t180000",
        "Hours for H100\n150000\n180000",
        "\tQ4 FY27\tQ1 FY28\tTotal\nHours\t150000\t180000\t330000",
        "Q1 2027\t150000\nQ2 2027\t180000",
    ],
)
def test_totals_are_pasted_either_way_round_in_one_step(user, text):
    editor = editor_of(user)
    user.picks(editor.measure, "Amount in all")
    pastes(editor, text)
    assert periods(user) == [(3, 50_000, 0), (3, 60_000, 0)]
    assert user.value("workloads.serving.chip_hours") == 50_000
    assert user.document.undo_stack.count() == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [("1\tlots\t3", "Q1 FY28: “lots” is not a number"), ("1\t2\n3\t4", "several rows and columns")],
)
def test_half_a_paste_never_lands(user, text, said):
    pastes(editor_of(user), text)
    assert periods(user) == []
    assert said in user.sees()


def test_growth_by_year_and_an_empty_cell_keep_their_places(user):
    editor = editor_of(user, changes={"finance.fiscal_year_start": 1})
    user.picks(editor.length, "Years")
    user.picks(editor.measure, "Growth a year")
    pastes(editor, "80%\n\n20%\n")
    assert periods(user) == [(12, None, 0.8), (12, None, 0), (12, None, 0.2)]
    assert list(user.page.chart.picture.values[::12]) == pytest.approx([45_000, 81_000, 81_000])


def test_periods_that_are_passed_over_grow_as_before(user):
    editor = editor_of(user, changes={"workloads.serving.growth": 1})
    pastes(editor, "90000", column=2)
    values = user.page.chart.picture.values
    assert [values[5], values[6], values[8]] == pytest.approx([45_000 * 2 ** (5 / 12), 9e4, 9e4])


def test_other_periods_keep_the_work_and_the_last_can_be_deleted(user):
    editor = editor_of(user)
    pastes(editor, "10\t20\t30\t40\t70")
    user.picks(editor.length, "Years")
    assert periods(user) == [(3, 10, 0), (12, 40, 0)]
    editor.table.setCurrentIndex(editor.cells.index(0, 1))
    QTest.keyClick(editor.table, Qt.Key.Key_Delete)
    user.picks(editor.length, "Months")
    assert periods(user) == [(1, 10, 0)] * 3


def test_the_workloads_own_figure_scales_its_budget(user):
    user.opens("munich")
    user.types("workloads.serving.chip_hours", "90000")
    assert [amount for _, amount, _ in periods(user)][:4] == [90_000, 94_500, 99_000, 198_000]


def test_demand_is_drawn_with_its_range_while_the_results_are_blocked(user):
    spread = {'ranges."workloads.serving.deviation"': {"low": -0.5, "high": 1}}
    editor_of(user, changes={"workloads.serving.speed": None, **spread})
    assert user.document.results is None
    assert [end[12] for end in user.page.chart.picture.band] == pytest.approx([22_500, 90_000])


def test_a_price_path_is_pasted_as_prices_and_applied_to_a_suppliers_offers(user):
    editor = editor_of(user, PRICES, {"offers.gpu.drift": -0.1})
    user.picks(editor.measure, "Price")
    pastes(editor, "$6.88\t$3.44")

    def choose(dialog):
        user.clicks("Same supplier", dialog)
        user.clicks("Apply", dialog)

    user.in_next_dialog(choose, OffersDialog)
    user.clicks("Apply to other offers…")
    for offer in ("gpu", "small"):
        assert [phase.level for phase in user.value(f"offers.{offer}.path")] == [1, 0.5]
    assert (user.value("offers.small.drift"), user.value("offers.neo.path")) == (-0.1, ())


@pytest.mark.parametrize(
    ("measure", "row", "levels"),
    [("Index", "Index\t95\t90", [0.95, 0.9]), ("Price", "USD an hour\t3.44\t1.72", [0.5, 0.25])],
)
def test_prices_with_headings_count_against_the_listed_price(user, measure, row, levels):
    editor = editor_of(user, PRICES)
    user.picks(editor.measure, measure)
    pastes(editor, f"\tQ4 FY27\tQ1 FY28\n{row}")
    assert [phase.level for phase in user.value(PRICES)] == levels


def test_a_dropped_budget_goes_into_the_chosen_workload_by_the_scenarios_year(
    user, qtbot, tmp_path
):
    user.opens("munich")
    file = tmp_path / "demand.csv"
    file.write_text("Quarter,Q4 FY27,Q1 FY28\nDemand index,100,200\n")

    def choose(dialog):
        qtbot.waitUntil(lambda: dialog.preview is not None)
        user.picks(dialog.editors["workload"], "small")
        qtbot.waitUntil(lambda: dialog.preview is not None)
        user.clicks("Import", dialog)

    user.in_next_dialog(choose, ImportDialog)
    user.window.imports.take(file)
    assert list(user.page.chart.picture.values[2:4]) == [36_500, 73_000]
    assert user.form.editors["workloads.small.path"].isVisible()


def types_in_a_period(user, editor, text):
    editor.table.setFocus()
    editor.table.setCurrentIndex(editor.cells.index(0, 1))
    for character in text:
        QTest.keyClicks(user.window.focusWidget(), character)


@pytest.mark.parametrize("key", [BUDGET, PRICES])
def test_a_refused_period_is_unsaved_work_until_it_is_corrected(user, key):
    editor = editor_of(user, key)
    user.picks(editor.measure, "Index")
    types_in_a_period(user, editor, "12x")
    user.presses("Return")
    QApplication.processEvents()
    assert user.window.saved_state.text() == "Unsaved changes"
    user.goes_to("Basics")
    user.answers = ["Correct it"]
    assert not user.window.files.typing_is_settled()
    assert "“12x” is not a number" in user.messages[-1]
    QApplication.processEvents()
    assert user.window.focusWidget().text() == "12x"
    user.types_over(user.window.focusWidget(), "120")
    user.presses("Return")
    QApplication.processEvents()
    assert user.form.editors[key].cells.index(0, 1).data() == "120"
    assert user.window.files.typing_is_settled()


def test_a_period_that_is_half_typed_is_unsaved_work_until_escape(user):
    types_in_a_period(user, editor_of(user), "51")
    assert [each.text for each in user.document.unentered.texts] == ["51"]
    user.presses("Escape")
    assert not user.document.has_unsaved_work
