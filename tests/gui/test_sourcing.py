"""The Sourcing page, as procurement uses it."""

import openpyxl
import pytest
from PySide6.QtWidgets import QCheckBox

from tests.gui.importing.test_import import drop, in_preview
from tests.gui.tour import settle
from tests.importers.prices.replies.supplier import NORD, filled_in
from tests.model.test_examples import MUNICH, example

ORDER, CRITERION = "options.neocloud.contracts.order", "sourcing.criteria.criterion"


@pytest.fixture
def page(user):
    user.document.open(example(MUNICH))
    user.document.finish_working()
    return user.goes_to("Sourcing")


def rounds_of(user, page):
    page.tabs.setCurrentWidget(page.rounds)
    settle(user.window)
    return user.sees(page)


def test_the_file_has_the_cases_that_are_ticked_and_previewed(user, page, tmp_path):
    user.types("sourcing.buyer", "Isar GmbH")
    stays, leaves = (box for box in page.findChildren(QCheckBox) if box.isVisible())
    assert (stays.isChecked(), leaves.isChecked()) == (True, False)
    assert "would leave" not in user.sees(page)
    leaves.click()
    assert "show AWS that work would leave" in user.sees(page)
    user.will_choose_file(tmp_path / "request.xlsx")
    user.clicks("Export the request…")
    rows = {
        row[0]: row[1:] for row in openpyxl.load_workbook(tmp_path / "request.xlsx")["Quote"].values
    }
    previewed = [each.text for each in page.requests.fields.figures.table.columns[:-1]]
    assert list(rows["Item"][1:]) == previewed == ["Case 1a", "Case 1b", "Case 2a", "Case 2b"]
    assert rows["Buyer"][0] == "Isar GmbH"
    for box in (stays, leaves):
        box.click()
    assert "Choose at least one case" in user.sees(page)
    assert not page.requests.export.isEnabled()


def test_a_dropped_reply_asks_nothing_and_shows_what_it_changed(user, page, qtbot, tmp_path):
    cut = NORD | {"Price per chip-hour": 3.864, "Step 2: price": 3.404}
    path = filled_in(tmp_path / "reply.xlsx", user.document.scenario, "NordCompute", cut)
    asked = []
    in_preview(user, qtbot, lambda dialog: asked.append(dialog.editors))
    drop(user.window, path)
    assert asked == [{}]
    assert page.rounds.isVisible()
    said = "cut its price by 8%, from $4.20 to $3.864: “NordCompute” costs €361k less in NPV"
    assert said in rounds_of(user, page)


def test_a_cut_by_telephone_is_one_step(user, page):
    before = user.document.scenario
    assert "These are the first offers" in rounds_of(user, page)
    user.picks(page.rounds.supplier, "NordCompute")
    for typed in ("120", "8"):
        user.types_over(page.rounds.cut, typed)
        user.clicks("Record the cut")
        assert ("below 100%" in user.sees(page)) == (typed == "120")
    assert user.value(f"{ORDER}.rate") == 3.864
    assert "by €973k (before, €1.33M)" in rounds_of(user, page)
    user.document.undo_stack.undo()
    assert user.document.scenario == before


def test_typed_prices_can_be_recorded_and_the_round_removed(user):
    user.opens("munich")
    page = user.goes_to("Sourcing")
    rounds_of(user, page)
    user.clicks("Record today's prices as the first offers")
    rounds_of(user, page)
    assert len(page.rounds.standing.figures.table.rows) == 5
    user.clicks("Remove the latest round")
    assert user.value("sourcing.rounds") == {}


def test_scores_are_typed_and_set_against_cost(user, page):
    cost = user.total("renew")
    page.tabs.setCurrentWidget(page.scores)
    user.clicks("Add a criterion")
    user.types(f"{CRITERION}.scores.renew.reason", "Known to us")
    user.types(f"{CRITERION}.scores.renew.score", "7")
    assert user.value(f"{CRITERION}.scores.renew.score") is None
    user.types(f"{CRITERION}.scores.renew.score", "5")
    assert not page.scores.chart.isVisible()
    user.types(f"{CRITERION}.scores.lease.score", "2")
    assert "scores highest, 5 of 5, and costs €1.25M more" in user.sees(page)
    assert list(page.scores.chart.dots.getData()[1]) == [2, 5]
    assert user.total("renew") == cost
