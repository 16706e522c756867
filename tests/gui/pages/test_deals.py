import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from tcogui.gui.pages.deals.grid import RowGrid
from tcogui.gui.tables.view import FigureTable
from tests.gui.user import LEFT
from tests.support import case, expected_report, to_the_cent

ORDER = "options.sign.contracts.order"
FLAT = {"offer": "gpu", "chips": 32, "months": 24, "rate": 3, "prepaid": 0.5}


def on_show(user, kind):
    return next(view for view in user.page.findChildren(kind) if view.isVisible())


def lines(view):
    table = view.model().table
    return [[cell.text for cell in table.cells(row)] for row in range(len(table.rows))]


def fields_of(user, key):
    keys = (field.key for field in user.form.all_fields if field.isVisible())
    return [each.removeprefix(f"{key}.") for each in keys if each.startswith(f"{key}.")]


def fills_in(user, key, **texts):
    """Only fields that the clicks so far have put on show."""
    for name, text in texts.items():
        assert name in fields_of(user, key), name
        user.types(f"{key}.{name}", text)


def clicks_bar(user, key, month):
    chart = user.page.timeline
    QTest.mouseClick(chart.canvas.viewport(), LEFT, pos=chart.pixel_of_bar(key, month))


def adds_deal(user, option, noun):
    user.field(f"options.{option}.name")
    user.clicks(f"Add a {noun}")
    return user.page.panes["Deals"].chosen


def test_the_munich_deals_go_in_as_their_suppliers_wrote_them(user):
    options = ("renew", "neocloud", "tpu", "buy")
    kinds = ("contracts", "credits", "spend_commitments")
    emptied = [*(f"options.{o}.{kind}" for o in options for kind in kinds), *kinds[::2]]
    user.opens("munich", dict.fromkeys(emptied))

    user.goes_to("In place")
    user.clicks("Add a contract")
    fills_in(user, "contracts.contract", start="Oct 2024", months="36", rate="3.90")
    user.clicks("Money an hour")
    user.types_over(user.window.focusWidget(), "$374.40")
    user.presses("Return")
    assert user.value("contracts.contract.chips") == 96
    user.clicks("Add a spend commitment")
    aws = "spend_commitments.spend_commitment"
    fills_in(user, aws, other_spend="400k", **{"periods.0.amount": "$9m"})
    user.clicks("Add a period")

    plan = adds_deal(user, "renew", "contract")
    fills_in(user, plan, chips="160", start="Oct 2027", months="36", rate="26/8", prepaid="50")

    order = adds_deal(user, "neocloud", "contract")
    fills_in(user, order, months="24", prepaid="20%")
    user.clicks("Phases")
    phases = (("1", "32", "free"), ("2", "32", "4.20"), ("9", "64", "4.20"), ("12", "128", "3.70"))
    for place, (months, chips, price) in enumerate(phases):
        if place:
            user.clicks("Add a phase")
        assert user.window.focusWidget() is user.form.field(f"{order}.phases.{place}.months").editor
        fills_in(user, f"{order}.phases.{place}", months=months, share=chips, level=price)
    assert "Oct 2028 to Sep 2029" in user.sees()
    user.clicks("Prepayment credited")
    user.chooses(f"{order}.prepaid_against", "Against the last bills")
    user.clicks("Exit right")
    fills_in(user, order, exit_after="12", exit_share="50%")
    after = adds_deal(user, "neocloud", "contract")
    fills_in(user, after, chips="64", start="Oct 2029", months="12", rate="4.20")

    fills_in(user, adds_deal(user, "tpu", "contract"), chips="192", months="36", rate="1.35")
    credit = adds_deal(user, "tpu", "credit")
    user.clicks("Tranches")
    fills_in(user, credit, amount="$500k/2", first_month="Oct 2027", expires="Sep 2028")
    user.clicks("Add the next tranche")
    fills_in(user, adds_deal(user, "tpu", "spend commitment"), **{"periods.0.amount": "2m"})
    user.clicks("Add a period")
    user.clicks("Add a period")

    results = user.document.results
    for option, expected in expected_report("munich")["options"].items():
        found = results.number(results.model.options[option].totals.present_cost)
        assert found == to_the_cent(expected["present_cost"]), option


@pytest.mark.parametrize("key", [ORDER, "contracts.signed"])
def test_a_flat_contract_meets_no_rare_field(user, key):
    user.opens("order_form", {key: FLAT})
    user.field(f"{key}.name")
    usual = ["name", "offer", "chips", "start", "months", "plan", "rate", "prepaid"]
    assert fields_of(user, key) == usual
    user.clicks("More")
    assert fields_of(user, key) == [*usual, "notice_date", "minimum_spend"]


def test_a_rare_term_that_is_set_is_on_show(user):
    user.opens("order_form")
    user.field(f"{ORDER}.name")
    assert {"prepaid_against", "phases.3.level"} <= set(fields_of(user, ORDER))
    assert "exit_share" not in fields_of(user, ORDER)
    # 90% of $3, and half of 128 chips.
    assert user.field(f"{ORDER}.phases.3.level").editor.text() == "2.70"
    assert user.field(f"{ORDER}.phases.2.share").editor.text() == "64"


def test_a_bad_phase_is_refused_at_its_field(user):
    user.opens("order_form")
    user.types(f"{ORDER}.phases.1.share", "12.5")
    assert "whole number of chips" in user.form.field(f"{ORDER}.phases.1.share").message.text()
    assert user.document.scenario == case("order_form")
    user.presses("Escape")


def test_a_phase_is_removed_and_one_beyond_the_term_says_so(user):
    user.opens("order_form")
    user.field(f"{ORDER}.name")
    user.clicks("Remove phase 1")
    assert [phase.months for phase in user.value(f"{ORDER}.phases")] == [2, 9, 12]
    user.types(f"{ORDER}.months", "11")
    assert "After the term's end" in user.sees()


def test_clicking_a_bar_chooses_its_row(user):
    user.opens("munich")
    user.field("options.tpu.moves.serving.go_live")
    clicks_bar(user, "options.tpu.credits.second", 25)
    grid = on_show(user, RowGrid)
    assert lines(grid)[grid.currentIndex().row()] == [
        *("second", "Credit", "€215,000", "", "Oct 2028", "Sep 2029")
    ]
    assert "amount" in fields_of(user, "options.tpu.credits.second")
    clicks_bar(user, "options.tpu.migration", 5)
    assert "slip_months" in fields_of(user, "options.tpu.migration")


def test_an_option_ends_a_contract_that_is_in_place(user):
    user.opens("order_form", {"contracts.signed": {**FLAT, "prepaid": 0}, "options.sign": {}})
    user.field("options.sign.name")
    user.clicks("Enter an exit right, to end it early")
    fills_in(user, "contracts.signed", exit_fee="1,000")
    user.field("options.sign.name")
    clicks_bar(user, "contracts.signed", 3)
    fills_in(user, "options.sign", **{"exits.signed": "Jun 2027"})
    # 32 chips: six months at $3, the fee, and a year on demand at $4.
    assert user.total("sign") == to_the_cent(32 * 730 * (6 * 3 + 12 * 4) + 1000)
    assert lines(on_show(user, RowGrid))[0][-1] == "Jun 2027"


def test_the_grid_is_walked_with_keys_and_keeps_what_was_typed(user):
    user.opens("munich")
    user.types_over(user.field("options.neocloud.contracts.order.chips").editor, "136")
    grid = on_show(user, RowGrid)
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(grid.model().index(1, 0)).center())
    assert user.value("options.neocloud.contracts.order.chips") == 136
    assert "chips" in fields_of(user, "options.neocloud.contracts.next")
    assert user.window.focusWidget() is grid
    user.presses("Up")
    assert "chips" in fields_of(user, "options.neocloud.contracts.order")
    user.presses("Delete")
    assert list(user.value("options.neocloud.contracts")) == ["next"]
    user.presses("Down")
    user.presses("Delete")
    assert list(user.value("contracts")) == ["plan"]


def test_a_thousand_rows_have_no_more_editors_than_ten(user):
    counts = []
    for rows in (10, 1000):
        user.opens("rental", {"costs": {f"c{n}": {"once": n} for n in range(rows)}})
        user.field(f"costs.c{rows - 1}.once")
        counts.append(len(user.form.widget().findChildren(QLineEdit)))
        assert on_show(user, RowGrid).model().rowCount() == rows
    assert counts[0] == counts[1]


def test_a_row_that_is_not_chosen_shows_its_problem(user):
    user.opens("munich", {"options.neocloud.contracts.next.months": None})
    user.field("options.neocloud.contracts.order.name")
    table = on_show(user, RowGrid).model().table
    assert [table.cell(row, 0).tone for row in range(2)] == ["", "error"]
    assert "Term" in table.cell(1, 0).help


def test_a_minimum_spend_becomes_a_commitment_with_its_balance(user):
    user.opens("order_form", {"contracts.signed": {**FLAT, "months": 12}, "options.sign": {}})
    user.types("contracts.signed.minimum_spend", "1m")
    user.clicks("Make it a spend commitment")
    assert user.value("contracts.signed.minimum_spend") is None
    # A year of 32 chips at $3 is $840,960.
    short = ["Dec 2027", "$1,000,000", "$840,960", "$159,040", "$159,040", "Dec 2027"]
    assert lines(on_show(user, FigureTable)) == [short, short]


def test_a_name_made_from_a_date_follows_it_in_one_step(user):
    user.opens("order_form", {f"{ORDER}.name": "H100s, from Jan 2027"})
    user.types(f"{ORDER}.start", "Mar 2027")
    assert user.value(f"{ORDER}.name") == "H100s, from Mar 2027"
    user.types("finance.start", "Feb 2027")
    assert user.value(f"{ORDER}.name") == "H100s, from Apr 2027"
    assert user.document.undo_stack.count() == 2


def test_an_option_opens_on_its_timeline_and_deals(user):
    user.opens("munich")
    user.field("options.tpu.name")
    assert user.page.timeline.isVisible()
    assert lines(on_show(user, RowGrid))[0][1] == "Contract"
    user.page.tabs.setFocus()
    QTest.keyClick(user.page.tabs, Qt.Key.Key_Left)
    assert "go_live" in fields_of(user, "options.tpu.moves.serving")


@pytest.mark.parametrize(
    "key", ["moves.serving.go_live", "credits.second.amount", "migration.start"]
)
def test_a_field_that_is_found_on_another_tab_is_ready_to_be_typed_over(user, key):
    user.opens("munich")
    editor = user.field(f"options.tpu.{key}").editor
    assert user.window.focusWidget() is editor
    assert editor.selectedText() == editor.text()
