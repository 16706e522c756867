import re

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest

from tcogui.gui.manual import Manual, anchor, developers_pages, manual_pages, show_manual
from tests.support import ROOT

LEFT = Qt.MouseButton.LeftButton
FILE_FORMAT = "developers/file-format"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def opened(user, page, heading=""):
    show_manual(user.window, page, heading)
    (manual,) = user.window.findChildren(Manual)
    return manual


def click_link(manual, text):
    view = manual.view
    cursor = view.document().find(text, 0, QTextDocument.FindFlag.FindCaseSensitively)
    cursor.setPosition(cursor.selectionStart() + 2)
    view.setTextCursor(cursor)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.cursorRect(cursor).center() + QPoint(1, 0))


def test_links_lead_to_pages_and_back_but_never_to_the_web(user):
    manual = opened(user, "claims")
    click_link(manual, "the glossary")
    assert manual.page == "glossary" and manual.contents.currentItem().text() == "Glossary"
    user.clicks("Back", manual)
    click_link(manual, "SemiAnalysis on Ironwood")
    assert manual.page == "claims" and "https://github.com/SemiAnalysisAI" in manual.address.text()
    assert manual.view.loadResource(2, QUrl("https://example.invalid/results.png")).isNull()


def test_back_retraces_each_step_to_where_the_reader_was(user):
    manual = opened(user, "guide")
    assert not manual.back_button.isEnabled()
    manual.view.verticalScrollBar().setValue(900)
    manual.go_to(FILE_FORMAT, "Workloads")
    at_the_heading = manual.view.verticalScrollBar().value()
    manual.go_to(FILE_FORMAT)
    manual.go_to("glossary")
    for page, scrolled in ((FILE_FORMAT, 0), (FILE_FORMAT, at_the_heading), ("guide", 900)):
        user.clicks("Back", manual)
        assert (manual.page, manual.view.verticalScrollBar().value()) == (page, scrolled)
        assert manual.view.toPlainText().startswith(manual.view.pages[page][2:].splitlines()[0])
    assert at_the_heading > 0 and not manual.back_button.isEnabled()


def test_a_link_leads_to_a_heading_or_names_a_file_of_the_source(user):
    manual = opened(user, FILE_FORMAT)
    manual.view.present("[That heading](#workloads)")
    click_link(manual, "That heading")
    assert manual.view.cursorForPosition(QPoint(30, 8)).block().text() == "Workloads"
    manual.view.present("[The figures](../../benchmarks/README.md)")
    click_link(manual, "The figures")
    assert manual.address.text() == "This is in tcogui's source code: benchmarks/README.md"


def test_it_opens_at_a_heading(user):
    view = opened(user, FILE_FORMAT, "Workloads").view
    assert view.cursorForPosition(QPoint(30, 8)).block().text() == "Workloads"


def test_every_page_opens_from_the_list_and_fits(user):
    manual = opened(user, "glossary")
    assert manual.contents.sizeHintForColumn(0) <= manual.contents.viewport().width()
    for place, page in enumerate(manual_pages()):
        manual.contents.scrollToItem(manual.contents.item(place))
        at = manual.contents.visualItemRect(manual.contents.item(place)).center()
        QTest.mouseClick(manual.contents.viewport(), LEFT, pos=at)
        assert manual.page == page
        # Qt rounds the widths of a table's columns up.
        assert manual.view.document().size().width() <= manual.view.viewport().width() + 2, page


def test_a_wide_picture_is_shrunk_to_fit(user):
    view = opened(user, "guide").view
    view.present("![The results](pictures/results.png)")
    picture = view.loadResource(2, QUrl("pictures/results.png"))
    assert picture.width() > view.viewport().width() >= view.document().size().width()
    in_proportion = view.viewport().width() * picture.height() / picture.width()
    assert view.document().size().height() == pytest.approx(in_proportion, rel=0.15)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert heading in map(anchor, headings), (path, heading)


def test_the_contents_list_every_page():
    assert {page.stem for page in (ROOT / "docs").glob("*.md")} <= set(manual_pages())
    notes = developers_pages()
    index = notes.pop("developers/contents")
    assert all(f"]({name.removeprefix('developers/')}.md)" in index for name in notes)


def test_links_lead_into_the_developers_notes_and_out_again(user):
    manual = opened(user, "costs")
    click_link(manual, "The cost model")
    assert manual.page == "developers/model"
    assert manual.contents.currentItem().text() == "For developers"
    click_link(manual, "the file format")
    assert manual.page == FILE_FORMAT
    user.clicks("Back", manual)
    click_link(manual, "What is counted")
    assert manual.page == "costs"
    manual.go_to("developers/contents")
    click_link(manual, "Benchmarks")
    assert manual.address.text() == "This is in tcogui's source code: benchmarks/README.md"


def test_the_search_leads_to_a_section_and_marks_the_word(user):
    manual = opened(user, "guide")
    QTest.keyClicks(manual.search, "LEASE")
    assert re.search(r"\bleases?\b", manual.found.item(0).text(), re.IGNORECASE)
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert manual.isVisible() and manual.found.isVisible()
    assert manual.found.currentItem().text().startswith(manual.contents.currentItem().text())
    selections = manual.view.extraSelections()
    marks = [mark.cursor for mark in selections]
    assert {cursor.selectedText().lower() for cursor in marks} == {"lease"}
    assert any(manual.view.viewport().rect().contains(manual.view.cursorRect(c)) for c in marks)
    QTest.keyClicks(manual.search, " zebra(")
    assert "No section" in user.sees(manual)
    manual.search.clear()
    assert manual.contents.isVisible() and not manual.view.extraSelections()
