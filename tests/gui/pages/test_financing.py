import pytest
from PySide6.QtWidgets import QApplication

from tcogui.gui.tables.view import FigureTable
from tests.gui.pages.test_deals import RowGrid, adds_deal, fields_of, fills_in, lines, on_show
from tests.support import case, expected_report, to_the_cent

RACKS, ORDER = "options.buy.purchases.racks", "options.sign.contracts.order"
RATE = f"{RACKS}.financing.rate"


def rental_field(user):
    return next(field for field in user.form.all_fields if field.title.startswith("Monthly "))


def types_rental(user, text):
    user.types_over(rental_field(user).editor, text)
    user.presses("Return")


def rental_paid(user):
    user.document.finish_working()
    results = user.document.results
    return results.number(results.model.options["buy"].deals[0].monthly_payment)


@pytest.fixture
def leasing(user):
    user.opens("munich")
    user.chooses(f"{RACKS}.financing.kind", "Lease")
    return user


def test_the_munich_lease_goes_in_through_the_forms(user):
    user.opens("munich", {"options.lease.purchases": None})
    key = adds_deal(user, "lease", "purchase")
    fills_in(user, key, chips="64", life_months="60", resale="10", kw_per_chip="1.8", pue="1.3")
    fills_in(user, key, idle_draw="35", power_price="0.20", colo_price="210", maintenance="5")
    user.chooses(f"{key}.financing.kind", "Lease")
    fills_in(user, f"{key}.financing", rate="9.13", months="36", buyout="10")
    user.document.finish_working()
    results, expected = user.document.results, expected_report("munich")["options"]
    found = results.number(results.model.options["lease"].totals.present_cost)
    assert found == to_the_cent(expected["lease"]["present_cost"])
    gain = expected["buy"]["present_cost"] - expected["lease"]["present_cost"]
    assert f"Gain from borrowing: €{gain:,.0f}." in user.sees()
    month = 0.0913 / 12
    rental = (3_112_000 - 311_200 / (1 + month) ** 36) * month / (1 - (1 + month) ** -36)
    assert rental_field(user).editor.text() == f"{rental:,.2f}"


def test_a_cash_purchase_meets_one_choice_and_no_terms(user):
    user.opens("munich")
    user.field(f"{RACKS}.name")
    assert fields_of(user, RACKS) == [
        *("name", "offer", "chips", "price", "in_service", "life_months", "resale"),
        *("financing.kind", "kw_per_chip", "power_price", "colo_price", "pue", "idle_draw"),
        *("maintenance", "carbon_intensity"),
    ]
    for way in ("Loan", "Lease", "Cash"):
        user.chooses(f"{RACKS}.financing.kind", way)
    assert user.document.scenario == case("munich")


def test_a_typed_rental_stays_to_the_cent_and_the_rate_follows(leasing):
    types_rental(leasing, "91,600")
    for name, text in (
        ("months", "48"),
        ("down", "5"),
        ("buyout", "10"),
        ("down", "0"),
        ("months", "36"),
    ):
        leasing.types(f"{RACKS}.financing.{name}", text)
        assert rental_paid(leasing) == to_the_cent(91_600)
    assert leasing.value(RATE) == pytest.approx(0.0913, abs=0.00005)
    assert lines(on_show(leasing, RowGrid))[0][1:4] == ["Lease", "64 chips", "€91,600 a month"]
    bar = next(bar for bar in leasing.page.timeline.shown.bars if bar.key == RACKS)
    assert bar.written_on == "Lease, €91,600 a month"
    assert "Lease: €91,600 a month for 36 months, at 9.13%, then a buyout of 10%" in bar.said
    leasing.clicks("Paid in advance")
    assert leasing.value(f"{RACKS}.financing.in_advance")
    leasing.document.open(leasing.document.scenario)
    leasing.types(f"{RACKS}.financing.buyout", "15")
    assert rental_paid(leasing) == to_the_cent(91_600)


def test_a_rental_without_interest_stays_and_so_does_a_rate_of_nothing(leasing):
    leasing.types(f"{RACKS}.financing.months", "40")
    types_rental(leasing, "77,800")
    assert leasing.value(RATE) == 0
    leasing.types(f"{RACKS}.financing.buyout", "10")
    assert rental_paid(leasing) == to_the_cent(77_800)
    leasing.types(RATE, "0")
    leasing.types(f"{RACKS}.financing.months", "20")
    assert rental_paid(leasing) == to_the_cent(3_112_000 * 0.9 / 20)


@pytest.mark.parametrize(
    ("text", "said"), [("11,450", "even at 0% that takes €86,444 a month"), ("1.1m", "over 100%")]
)
def test_a_rental_that_implies_no_rate_is_refused(leasing, text, said):
    leasing.types(RATE, "8")
    types_rental(leasing, text)
    assert said in rental_field(leasing).message.text()
    assert leasing.value(RATE) == 0.08
    leasing.presses("Escape")


def test_a_rental_waits_for_the_terms_that_make_sense_of_it(leasing):
    types_rental(leasing, "80,000")
    leasing.types(f"{RACKS}.financing.buyout", "25")
    assert rental_paid(leasing) == to_the_cent(80_000)
    leasing.types(f"{RACKS}.financing.months", "24")
    assert leasing.document.results is None and "does not repay" in leasing.sees()
    assert rental_field(leasing).editor.text() == "80,000"
    leasing.types(f"{RACKS}.financing.buyout", "50")
    assert rental_paid(leasing) == to_the_cent(80_000) and "does not repay" not in leasing.sees()


def test_undo_takes_a_rental_back(leasing):
    types_rental(leasing, "91,600")
    leasing.document.undo_stack.undo()
    assert rental_field(leasing).editor.text() == ""
    leasing.types(f"{RACKS}.financing.buyout", "10")
    assert leasing.value(RATE) is None


def test_what_is_handed_back_asks_for_no_life_or_end_value(user):
    user.opens("munich", {f"{RACKS}.life_months": None})
    user.chooses(f"{RACKS}.financing.kind", "Lease")
    types_rental(user, "91,600")
    user.chooses(f"{RACKS}.handed_back", "Handed back")
    assert not {"life_months", "resale"} & set(fields_of(user, RACKS))
    assert rental_paid(user) == to_the_cent(91_600)
    user.chooses(f"{RACKS}.financing.kind", "Cash")
    assert {"life_months", "resale"} <= set(fields_of(user, RACKS)) and not user.document.problems


def test_a_later_deal_is_asked_whether_it_is_sized_later(user):
    user.opens("munich")
    user.types(f"{RACKS}.in_service", "Jan 2028")
    assert "sized_later" in fields_of(user, RACKS)
    user.field(f"{RACKS}.sized_later")
    user.presses("Space")
    assert user.value(f"{RACKS}.sized_later")


def answers(user, *said, then):
    def act(dialog):
        for answer in said:
            last = [group for group in dialog.answers.values() if group.buttons()[0].isVisible()][
                -1
            ]
            next(each for each in last.buttons() if each.text() == answer).click()
        user.clicks(then, dialog)

    user.in_next_dialog(act)
    user.clicks("Answer a few questions")


@pytest.mark.parametrize("key", [ORDER, "contracts.signed"])
def test_the_questions_suggest_a_treatment_and_each_ones_effect_is_shown(user, qtbot, key):
    user.opens("order_form", {key: {"offer": "gpu", "chips": 256, "months": 36, "rate": 2.5}})
    user.field(f"{key}.name")
    user.clicks("Is this a lease?")
    qtbot.waitUntil(lambda: "stands in for a borrowing rate" in user.sees())
    answers(user, "Yes", "No", "Yes", "IFRS", then="Use the suggestion")
    assert user.value(f"{key}.lease.kind") == "finance"
    user.types(f"{key}.lease.rate", "8")
    qtbot.waitUntil(lambda: "This contract alone" in user.sees() and "stands in" not in user.sees())
    # 467,200 a month, of which 36 are worth 14,909,196 at 8%, and 35 are worth 14,541,390.
    assert lines(on_show(user, FigureTable)) == [
        ["$5,606,400", "$0", "$0", "$0"],
        ["$0", "$4,969,732", "$1,027,250", "$14,541,390"],
        ["$5,606,400", "$0", "$0", "$14,541,390"],
    ]
    user.chooses(f"{key}.lease.kind", "Service")
    assert user.value(f"{key}.lease") is None
    assert "report under? IFRS. Suggested: IFRS 16" in user.sees()


def test_the_answers_alone_change_no_treatment(user):
    user.opens("order_form")
    user.field(f"{ORDER}.lease.kind")
    answers(user, "Yes", "No", "Yes", "IFRS", then="Only keep the answers")
    assert user.value(f"{ORDER}.lease") is None
    assert "for you alone? Yes." in user.document.scenario.sources[f"{ORDER}.lease.kind"].note


def test_phases_are_pasted_as_one_step(user):
    user.opens("order_form")
    user.field(f"{ORDER}.phases.0.months")
    QApplication.clipboard().setText("3\t16\tfree\r\n9\tmany\t4\r\n")
    user.clicks("Paste from Excel")
    assert "Row 2, chips:" in user.sees() and user.document.scenario == case("order_form")
    QApplication.clipboard().setText("3\t16\tfree\r\n9\t64\t$4.00\r\n")
    user.field(f"{ORDER}.phases.0.months")
    user.presses("Ctrl+V")
    order = user.value(ORDER)
    assert (order.months, order.chips, order.rate) == (12, 64, 4)
    assert [(p.months, p.share, p.level) for p in order.phases] == [(3, 0.25, 0), (9, 1, 1)]
    user.document.undo_stack.undo()
    assert user.document.scenario == case("order_form")
