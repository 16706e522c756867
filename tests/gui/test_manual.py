import re

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtTest import QTest

from tcogui.gui.manual import Manual, anchor, manual_pages, show_manual

LEFT = Qt.MouseButton.LeftButton


def opened(user, page, heading=""):
    show_manual(user.window, page, heading)
    (manual,) = user.window.findChildren(Manual)
    return manual


def click_link(manual, text):
    view = manual.view
    cursor = view.document().find(text)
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
    manual.go_to("file-format", "Workloads")
    at_the_heading = manual.view.verticalScrollBar().value()
    manual.go_to("file-format")
    manual.go_to("glossary")
    for page, scrolled in (("file-format", 0), ("file-format", at_the_heading), ("guide", 900)):
        user.clicks("Back", manual)
        assert (manual.page, manual.view.verticalScrollBar().value()) == (page, scrolled)
        title = manual.contents.currentItem().text()
        assert manual.view.toPlainText().startswith(title)
    assert at_the_heading > 0 and not manual.back_button.isEnabled()


def test_a_link_leads_to_a_heading_or_names_a_file_of_the_source(user):
    manual = opened(user, "file-format")
    manual.view.present("[That heading](#workloads)")
    click_link(manual, "That heading")
    assert manual.view.cursorForPosition(QPoint(30, 8)).block().text() == "Workloads"
    manual.view.present("[The figures](../benchmarks/README.md)")
    click_link(manual, "The figures")
    assert manual.address.text() == "This is in tcogui's source code: benchmarks/README.md"


def test_it_opens_at_a_heading(user):
    view = opened(user, "file-format", "Workloads").view
    assert view.cursorForPosition(QPoint(30, 8)).block().text() == "Workloads"


def test_every_page_opens_from_the_list_and_fits(user):
    manual = opened(user, "glossary")
    assert manual.contents.sizeHintForColumn(0) <= manual.contents.viewport().width()
    for place, page in enumerate(manual_pages()):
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


@pytest.mark.parametrize("page", manual_pages())
def test_links_between_pages_lead_somewhere(page):
    pages = manual_pages()
    for target, heading in re.findall(r"\]\((?:([\w-]+)\.md)?(?:#([\w-]+))?\)", pages[page]):
        headings = re.findall("^#+ (.*)", pages[target or page], re.MULTILINE)
        assert heading in ("", *map(anchor, headings)), (target, heading)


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
