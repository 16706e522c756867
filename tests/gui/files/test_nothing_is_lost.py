"""Typing that no field has accepted, and edits that would make a scenario too large to save."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import tcogui
from tcogui.analysis.versions.snapshots import saving_version
from tcogui.gui.dialogs import try_edit
from tcogui.gui.document import Document
from tcogui.gui.files.autosave import Autosave
from tcogui.scenario import files
from tests.support import case

TOO_LONG = "x" * 10_001


@pytest.fixture
def path(user, tmp_path):
    files.save(case("migration"), saved := tmp_path / "plan.tco")
    user.window.files.open(saved)
    return saved


def write_note(user, text):
    user.field("notes").editor.insertPlainText(text)


def state(user):
    return user.window.saved_state.text()


def test_a_refused_note_is_unsaved_work_even_from_another_page(user, path):
    assert state(user) == "Saved"
    write_note(user, TOO_LONG)
    user.goes_to("Results")
    assert state(user) == "Unsaved changes" and user.window.isWindowModified()
    user.answers = ["Correct it"]
    assert not user.window.close()
    assert "Notes: It has 10,001 characters" in user.messages[0]
    note = user.form.field("notes").editor
    assert note.toPlainText() == TOO_LONG
    note.textCursor().deletePreviousChar()
    assert user.window.files.save()
    assert (state(user), tcogui.load(path).notes) == ("Saved", TOO_LONG[1:])


def test_discarding_shows_the_earlier_value_again(user, path):
    before = user.field("finance.horizon_months").editor.text()
    user.types("finance.horizon_months", "lots")
    user.answers = ["Discard it"]
    assert user.window.files.save()
    field = user.field("finance.horizon_months")
    assert (field.editor.text(), field.refused, state(user)) == (before, False, "Saved")


def test_escape_gives_typing_up(user, path):
    title = user.field("title").editor
    QTest.keyClicks(title, "Half")
    assert state(user) == "Unsaved changes"
    QTest.keyClick(title, Qt.Key.Key_Escape)
    assert state(user) == "Saved"


def test_refused_text_outlives_a_turn_to_another_option_but_not_its_own(user, path):
    key = "options.move.migration.contingency"
    user.types(key, "plenty")
    user.field("options.stay.name")
    field = user.field(key)
    assert (field.editor.text(), field.refused) == ("plenty", True)
    user.document.edit({"options.move": None}, "Remove")
    assert user.window.files.typing_is_settled()


def test_a_refused_cell_is_offered_again(user, path):
    user.types_in_cell("gpu", "on_demand", "4,5,6")
    user.answers = ["Correct it"]
    assert not user.window.close()
    assert user.window.focusWidget().text() == "4,5,6"
    QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Escape)
    user.sees()
    assert state(user) == "Saved"


@pytest.mark.parametrize("key", ["notes", "title", "offers.gpu.provider"])
def test_text_still_being_typed_comes_back_after_a_crash(user, path, autosave, qtbot, key):
    user.document.reveal.emit(key)
    if key == "title":
        user.window.focusWidget().selectAll()
    for letter in "Half a thought":
        QTest.keyClicks(user.window.focusWidget(), letter)
    qtbot.waitUntil(lambda: [each.text for each in autosave.copy.typed()] == ["Half a thought"])
    autosave.stop(discard=False)
    user.window.workspace.finish_typing()
    user.opens("rental")
    restarted = Autosave(user.window, user.document, user.window.files)
    user.answers = ["Recover"]
    assert restarted.offer_recovery()
    restarted.stop(discard=True)
    assert user.window.files.save()
    assert tcogui.load(path) == case("migration", {key: "Half a thought"})


def test_the_version_that_would_pass_the_limit_is_refused(user, path, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 10_000)
    user.answers = ["OK"]
    for _ in range(50):
        if not try_edit(user.window, user.document, saving_version(user.document.scenario, ""), ""):
            break
    assert "Remove a version" in user.messages[0]
    assert len(files.to_text(user.document.scenario)) > 10_000
    assert user.window.files.save()
    assert tcogui.load(path) == user.document.scenario


def test_an_edit_is_refused_exactly_if_it_could_not_be_saved(qapp, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 6000)
    document, chance, refused = Document(case("rental")), random.Random(18), 0
    for _ in range(150):
        changes = chance.choice(
            [
                saving_version(document.scenario, ""),
                {"notes": "ü" * chance.randrange(2000)},
                {"record.reasons": "r" * chance.randrange(2000)},
                {"versions": None},
            ]
        )
        if chance.random() < 0.3:
            document.undo_stack.undo()
        wanted = tcogui.with_values(document.scenario, changes)
        try:
            document.edit(changes, "Edit")
        except tcogui.InputError:
            refused += 1
            with pytest.raises(tcogui.InputError):
                files.to_bytes(wanted)
        assert len(files.to_bytes(document.scenario)) <= 6000
    assert 10 < refused < 140
