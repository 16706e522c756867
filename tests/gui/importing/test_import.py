from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tcogui.gui.importing.dialog import ImportDialog
from tcogui.gui.importing.rows import RowsTable
from tests.support import CASES, ROOT, to_the_cent

FAULTS = ROOT / "tests" / "importers" / "faults"


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(9, 9), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(9, 9), *how))
    QApplication.processEvents()


def in_preview(user, qtbot, act=lambda dialog: None):
    def run(dialog):
        qtbot.waitUntil(lambda: not dialog.job.running, timeout=20_000)
        act(dialog)
        qtbot.waitUntil(lambda: not dialog.job.running, timeout=20_000)
        if dialog.preview:
            user.clicks("Import", dialog)

    user.in_next_dialog(run, ImportDialog)


def test_a_dropped_bill_becomes_a_baseline_in_one_undoable_step(user, qtbot):
    before = user.document.scenario
    in_preview(user, qtbot)
    drop(user.window, FAULTS / "02_purchase_counted_twice.csv")
    assert user.window.workspace.isVisible()
    assert user.total("stay") == to_the_cent(36_000 * 36)
    user.presses("Ctrl+Z")
    assert user.document.scenario == before


def test_a_preview_without_rows_has_its_headings(qtbot):
    rows = RowsTable()
    qtbot.addWidget(rows)
    rows.show_rows([])
    # An error in any of these, while the headings are painted, brings Qt down.
    roles = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole)
    shown = [rows.table.figures.headerData(0, Qt.Orientation.Horizontal, role) for role in roles]
    assert shown == ["Where", None]


def test_a_dropped_scenario_opens(user):
    drop(user.window, CASES / "rental.tco")
    assert user.document.path == CASES / "rental.tco"


def test_a_later_bill_is_shown_against_the_plan(user, qtbot):
    month = "2026-11"
    user.opens("stranded", {"finance.start": month})
    user.will_choose_file(FAULTS / "02_purchase_counted_twice.csv")
    in_preview(user, qtbot)
    user.presses("Ctrl+I")
    assert "under the plan of" in user.sees()


def test_a_doubt_is_settled_once_and_remembered(user, qtbot):
    quote = "Supplier\tGPU\tPrice per hour (USD)\tGPUs per node\nAcme\tH200\t32.00\t8\n"

    def settle(dialog):
        (question,) = [each for each in dialog.preview.questions if each.answer is None]
        assert "1 in doubt" in user.sees(dialog)
        assert dialog.focusWidget() is dialog.editors[question.id]
        per_node = next(text for text in question.choices.values() if "node" in text.lower())
        user.picks(dialog.editors[question.id], per_node)

    for act, text, price in ((settle, quote, 4), (lambda _: None, quote.replace("32", "40"), 5)):
        user.opens("rental")
        QApplication.clipboard().setText(text)
        in_preview(user, qtbot, act)
        user.presses("Ctrl+Shift+V")
        assert list(user.value("offers").values())[-1].on_demand == price


def test_a_file_that_is_no_table_gets_a_message_and_changes_nothing(user, qtbot, tmp_path):
    user.opens("rental")
    (tmp_path / "quote.pdf").write_bytes(b"%PDF-1.7")
    seen = []
    in_preview(user, qtbot, lambda dialog: seen.append(user.sees(dialog)))
    drop(user.window, tmp_path / "quote.pdf")
    assert "It is a PDF" in seen[0]
    assert user.document.undo_stack.count() == 0


def test_a_dropped_order_form_becomes_an_option_in_one_undoable_step(user, qtbot):
    gone = ("options.neocloud", "offers.neo", "workloads.serving.speed.b200")
    user.opens("munich", dict.fromkeys(gone))
    before = user.document.scenario

    def settle(dialog):
        assert "After month 12, for 50% of the remaining bills" in user.sees(dialog)
        assert "It becomes the new option “NordCompute B200”." in user.sees(dialog)
        user.clicks("Import", dialog)
        assert "Answer this first" in dialog.message.text()
        editor = dialog.editors["speed.serving.b200"]
        qtbot.keyClicks(editor, "2.2")
        editor.editingFinished.emit()

    in_preview(user, qtbot, settle)
    drop(user.window, ROOT / "data" / "tutorial" / "q2_neocloud.xlsx")
    assert user.value("workloads.serving.speed.b200") == 2.2
    assert user.value("options.nordcompute_b200.moves.serving.go_live") == 10
    user.presses("Ctrl+Z")
    assert user.document.scenario == before


def test_the_columns_of_another_suppliers_bill_are_chosen_once(user, qtbot):
    text = "Usage date\tItem\tConsumed\tAmount (USD)\n2026-11-30\tH100\t800\t2000\n"

    def choose(dialog):
        user.picks(dialog.editors["column.consumed"], "Chip-hours")

    for act, cost in ((choose, 2000), (lambda _: None, 2400)):
        user.opens("rental", {"finance.start": "2027-01"})
        QApplication.clipboard().setText(text.replace("2000", str(cost)))
        in_preview(user, qtbot, act)
        user.presses("Ctrl+Shift+V")
        assert user.value("offers")["billed_h100_sxm"].on_demand == cost / 800


def test_a_logs_columns_are_chosen_once_and_remembered(user, qtbot):
    log = "timestamp\tgpu_id\tqueue_load\tkernels\n2027-03-01 00:00\t0\t5\t{}\n2027-03-01 01:00\t0\t5\t20\n"

    def choose(dialog):
        for heading, role in (
            ("queue_load", "Nothing that is needed"),
            ("kernels", "How busy it was"),
        ):
            user.picks(dialog.editors[f"column.{heading}"], role)
            qtbot.waitUntil(lambda: not dialog.job.running, timeout=20_000)

    # The busier hour against the mean of the two.
    for act, busy, peak in ((choose, 60, 1.5), (lambda _: None, 80, 1.6)):
        user.opens("rental")
        QApplication.clipboard().setText(log.format(busy))
        in_preview(user, qtbot, act)
        user.presses("Ctrl+Shift+V")
        (workload,) = user.value("workloads").values()
        assert workload.shape[0] == peak
