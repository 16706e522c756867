"""Make the manual's pictures: xvfb-run -s "-screen 0 1366x768x24" python packaging/take_pictures.py"""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tcogui.gui.examples import examples
from tcogui.gui.theme import apply_theme
from tcogui.gui.window import MainWindow

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def take(widget: QWidget, name: str) -> None:
    QTest.qWait(200)
    widget.grab().save(str(PICTURES / f"{name}.png"))


def main() -> None:
    QStandardPaths.setTestModeEnabled(True)
    application = QApplication([])
    apply_theme(application)
    window = MainWindow()
    window.setGeometry(0, 0, 1366, 738)
    window.show()
    window.files.start_from(examples()[0])
    window.workspace.reveal("options.tpu.moves.serving.go_live")
    take(window, "options")
    window.workspace.show_page("Results")
    take(window, "results")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    main()
