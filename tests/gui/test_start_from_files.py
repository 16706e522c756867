"""A budget and four quotes, from an empty window through the guided start to the CFO's answers."""

from datetime import date

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QCheckBox

import tcogui
from tcogui.gui.guide.confirm import ConfirmDialog
from tcogui.gui.guide.wizard import GuidedStart
from tcogui.gui.widgets import ComboBox
from tests.support import ROOT

FILES = sorted((ROOT / "data" / "tutorial").iterdir())
PAGES = [
    {"fiscal_year_start": "April", "currency": "EUR", "usd_rate": "0.86", "billed_in_dollars": ""},
    {
        "supplier": "AWS",
        "chips": "96",
        "price": "3.90",
        "utilisation": "64%",
        "other_accelerator": "L40S",
        "other_monthly_bill": "67,890",
        "token_bill": "67,500",
        "prompt_ratio": "10",
    },
    {
        "holding": "A contract for these chips",
        "months_left": "9",
        "promised_spend": "9M",
        "promise_months": "24",
        "other_spend": "400k",
    },
    {"discount_rate": "10%"},
    {},
]


@pytest.fixture(autouse=True)
def december_2026(monkeypatch):
    class Then(date):
        @classmethod
        def today(cls):
            return cls(2026, 12, 15)

    monkeypatch.setattr("tcogui.scenario.editing.date", Then)


def drop_all(window, paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(9, 9), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(9, 9), *how))
    QApplication.processEvents()


def test_the_files_become_a_comparison_and_only_what_they_leave_open_is_asked(user):
    def answer(wizard):
        wizard.files.add(FILES)
        for page in PAGES:
            for name, text in page.items():
                editor = wizard.questions[name].editor
                assert editor.isVisible(), name
                if isinstance(editor, QCheckBox):
                    editor.click()
                else:
                    (user.picks if isinstance(editor, ComboBox) else user.types_over)(editor, text)
            assert not any(wizard.questions[n].isVisible() for n in ("growth", "renewal_price"))
            user.clicks("Next", wizard)
        assert list(wizard.quotes.speed_fields) == ["b200", "tpu_v6e"]
        for chip, speed in (("b200", "2.2"), ("tpu_v6e", "0.55")):
            user.types_over(wizard.quotes.speed_fields[chip][0].editor, speed)
        (supplier,) = wizard.quotes.editors.values()
        user.types_over(supplier, "Dell")
        user.clicks("Next", wizard)
        user.in_next_dialog(lambda dialog: user.clicks("Done", dialog), ConfirmDialog)
        user.clicks("Compare", wizard)

    user.in_next_dialog(answer, GuidedStart)
    user.clicks("Start with a few questions")

    scenario = user.document.scenario
    firsts = {
        option.name: next(iter((option.contracts | option.purchases).values()))
        for option in scenario.options.values()
    }
    assert {name: (row.chips, row.first) for name, row in firsts.items()} == {
        "Stay and renew": (96, 10),
        "NordCompute B200": (128, 10),
        "Google Cloud TPU v6e": (192, 10),
        "Buy Dell B200": (64, 10),
        "Lease Dell B200": (64, 10),
    }
    assert (firsts["Stay and renew"].rate, firsts["Stay and renew"].prepaid) == (3.25, 0.5)
    assert scenario.workloads["serving"].speed == {"h100_sxm": 1, "b200": 2.2, "tpu_v6e": 0.55}
    assert scenario.finance.fiscal_year_start == 4

    # The neocloud cuts its price by 8%, in every phase of its order.
    before = tcogui.report(scenario)["options"]["nordcompute_b200"]["first_payment"]["amount"]
    user.goes_to("Prices")
    user.types_in_cell("nordcompute_b200_hgx", "rates.commit_24m.price", "4.20-8%")
    after = tcogui.report(user.document.scenario)["options"]["nordcompute_b200"]["first_payment"]
    assert after["amount"] == pytest.approx(0.92 * before)
    assert user.value("offers.nordcompute_b200_hgx.rates.commit_24m.price") == 3.864


def test_several_files_dropped_on_an_empty_window_open_the_guided_start(user, qtbot, tmp_path):
    (tmp_path / "photo.csv").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    seen = []

    def look(wizard):
        qtbot.waitUntil(wizard.files.message.isVisible, timeout=30_000)
        seen.extend([[file.kind for file in wizard.files.seen], wizard.files.message.text()])

    user.in_next_dialog(look, GuidedStart)
    drop_all(user.window, [*FILES[:2], tmp_path / "photo.csv"])
    assert seen[0] == ["budget", "prices"]
    assert seen[1].startswith("photo.csv: ")
