import pytest
from PySide6.QtCore import QSettings, QStandardPaths

from tcogui.gui import document, waiting
from tcogui.gui.files.autosave import Autosave
from tcogui.gui.theme import apply_theme
from tcogui.gui.window import MainWindow
from tests.gui.user import User


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    QStandardPaths.setTestModeEnabled(True)
    qapp.setOrganizationName("tcogui-tests")
    apply_theme(qapp)


@pytest.fixture(autouse=True)
def private_settings(tmp_path):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "set"))


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Where recovery copies and the log go. Qt's test mode alone stays in the user's home."""
    folder, usual = tmp_path_factory.mktemp("data"), QStandardPaths.writableLocation
    own = QStandardPaths.StandardLocation.AppLocalDataLocation
    monkeypatch.setattr(
        QStandardPaths, "writableLocation", lambda kind: str(folder) if kind == own else usual(kind)
    )
    return folder


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """Work is waited for however busy the machine is, so that tests take one path."""
    monkeypatch.setattr(document, "_PATIENCE_S", 600)
    monkeypatch.setattr(waiting, "_QUIET_S", 600)


@pytest.fixture
def impatient(patient, monkeypatch):
    """All work counts as slow."""
    monkeypatch.setattr(document, "_PATIENCE_S", 0)
    monkeypatch.setattr(waiting, "_QUIET_S", 0)


@pytest.fixture
def autosave(user):
    started = Autosave(user.window, user.document, user.window.files)
    yield started
    started.stop(discard=True)


def _let_the_work_go(window):
    window.document.unentered.discard()
    window.document.undo_stack.setClean()


@pytest.fixture
def user(qtbot, monkeypatch):
    """Someone in front of a freshly started window."""
    window = MainWindow()
    qtbot.addWidget(window, before_close_func=_let_the_work_go)
    window.resize(1366, 700)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    person = User(qtbot, monkeypatch, window)
    yield person
    window.workspace.finish_typing()
    assert not person.answers, "a question that was expected never came"
