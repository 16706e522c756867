from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tcogui.catalog.books import save_book
from tcogui.catalog.prices import listings
from tests.support import ROOT, case, to_the_cent

LEFT = Qt.MouseButton.LeftButton
BOOK = ROOT / "tests" / "catalog" / "format_1.tcobook"


def browse(user, act):
    page = user.goes_to("Prices")
    QTest.qWait(1)
    user.in_next_dialog(act)
    QTest.mouseClick(page.catalog_button, LEFT)


def select(browser, line, modifier=Qt.KeyboardModifier.NoModifier):
    at = browser.table.visualRect(browser.model.index(line, 0)).center()
    QTest.mouseClick(browser.table.viewport(), LEFT, modifier, at)
    model = browser.model
    return [model.index(line, place).data() for place in range(model.columnCount())]


def test_filtered_rows_are_added_with_their_sources_in_one_step(user):
    user.opens("migration")
    before = user.document.scenario

    def act(browser):
        assert "compute.world" in user.sees(browser)
        user.picks(browser.filters["suppliers"], "Google Cloud")
        user.picks(browser.filters["regions"], "us-central1")
        user.picks(browser.filters["plans"], "Flex-start")
        user.picks(browser.filters["chips"], "B200 (HGX)")
        assert browser.model.rowCount() == 1
        select(browser, 0)
        assert "https://" in browser.details.toPlainText()
        user.clicks("Add to my prices", browser)

    browse(user, act)
    listed = listings()["google_cloud/a4-highgpu-8g/us-central1"].prices["flex"]
    key = "offers.google_cloud_b200_hgx"
    assert user.value(f"{key}.rates.flex.price") == listed.usd_per_chip_hour
    assert user.value(f"{key}.on_demand") is None
    assert user.value("sources")[f"{key}.rates.flex.price"].date == listed.provenance.as_of
    user.clicks("Undo")
    assert user.document.scenario == before


def test_old_and_unknown_prices_say_so(user):
    user.opens("migration")

    def act(browser):
        user.picks(browser.filters["chips"], "Trainium1")
        assert "27 Feb 2023 (old)" in select(browser, 0)
        assert "years old" in browser.details.toPlainText()
        user.picks(browser.filters["chips"], "TPU 8t")
        user.picks(browser.view, "Show specifications")
        assert select(browser, 0)[3:8] == ["unknown", "unknown", "unknown", "12,600", "216"]
        user.clicks("Add to my prices", browser)

    browse(user, act)
    assert user.clicks_cell("tpu_8t", "on_demand").data() == "get a quote"
    assert user.value("offers.tpu_8t.on_demand") is None
    assert "Ask the supplier for a quote" in user.sees()


def test_a_saved_book_opens_beside_the_catalog(user, tmp_path):
    user.opens("migration")
    user.goes_to("Prices")
    (tmp_path / "bad.tcobook").write_text("{")
    user.will_choose_file(
        tmp_path / "ours", tmp_path / "bad.tcobook", BOOK, tmp_path / "ours.tcobook"
    )
    user.clicks("Save price book…")

    def act(browser):
        user.answers.append("OK")
        user.clicks("Open a price book…", browser)
        assert "ends too early" in user.messages[-1]
        user.clicks("Open a price book…", browser)
        select(browser, 0)
        assert "Acme <b>H100</b> & co" in browser.details.toPlainText()
        user.clicks("Open a price book…", browser)
        select(browser, 0)
        select(browser, 1, Qt.KeyboardModifier.ControlModifier)
        user.clicks("Add to my prices", browser)

    browse(user, act)
    assert [offer.on_demand for offer in user.value("offers").values()] == [4, 2, 4, 2]
    assert user.document.undo_stack.count() == 1


def test_an_update_shows_its_effect_and_spares_what_is_not_ticked(user, tmp_path):
    path = tmp_path / "new.tcobook"
    save_book(case("migration", {"offers.gpu.on_demand": 5, "offers.tpu.on_demand": 3.5}), path)
    user.opens("migration")
    user.will_choose_file(path)

    def choose(dialog):
        assert not dialog.apply_button.isEnabled()
        item = dialog.items[1]
        assert [item.text(1), item.text(2)] == ["$2.00 a chip-hour", "$3.50 a chip-hour"]
        box = dialog.list.visualItemRect(item)
        QTest.mouseClick(dialog.list.viewport(), LEFT, pos=QPoint(9, box.center().y()))
        assert "After: “stay” is cheapest" in user.sees(dialog)
        assert user.document.undo_stack.count() == 0
        user.clicks("Update the ticked prices", dialog)

    def act(browser):
        user.clicks("Open a price book…", browser)
        QTest.qWait(1)
        user.in_next_dialog(choose)
        QTest.mouseClick(browser.update_button, LEFT)

    browse(user, act)
    assert user.value("offers.gpu.on_demand") == 4
    # 30 months on 100 TPUs and two on 20, at $1.50 more.
    assert user.total("move") == to_the_cent(8_580_000 + (100 * 30 + 20 * 2) * 730 * 1.5)
    assert user.document.undo_stack.count() == 1
