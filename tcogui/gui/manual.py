"""The manual, read offline from the pages that ship in tcogui.docs."""

import posixpath
import re
from importlib.resources import files
from typing import Any

from PySide6.QtCore import QRegularExpression, QSignalBlocker, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeySequence,
    QResizeEvent,
    QShortcut,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QTextEdit, QWidget

from tcogui.gui.theme import theme
from tcogui.gui.widgets import Dialog, Growing, button, column, label, one_of, row
from tcogui.text.matching import plain
from tcogui.text.passages import Passage, PassageIndex

_DOCS = files("tcogui.docs")
_CONTENTS, _DEVELOPERS = "contents", "developers"
_MARGIN, _MOST_FOUND = 18, 40


def show_manual(parent: QWidget, page: str, heading: str = "") -> None:
    """One manual for each window, which stays open beside it."""
    window = parent.window()
    manual = window.findChild(Manual) or Manual(window)
    manual.show()
    manual.go_to(page, heading)
    manual.raise_()
    manual.activateWindow()


def manual_pages() -> dict[str, str]:
    """The Markdown of each listed page, by its path without .md, in the order of the contents."""
    linked = re.findall(r"\]\(([\w/-]+)\.md\)", _read(_CONTENTS))
    return {name: _read(name) for name in (_CONTENTS, *linked)}


def developers_pages() -> dict[str, str]:
    """Links lead to these, but they are neither listed nor searched."""
    names = (f"{_DEVELOPERS}/{file.name}" for file in (_DOCS / _DEVELOPERS).iterdir())
    return {name[:-3]: _read(name[:-3]) for name in names if name.endswith(".md")}


def _read(page: str) -> str:
    return _DOCS.joinpath(f"{page}.md").read_text(encoding="utf-8")


def anchor(heading: str) -> str:
    """As GitHub makes them, so that one link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def _stripe(table: QTextTable) -> None:
    for line in range(0, table.rows(), 2):
        for place in range(table.columns()):
            cell = table.cellAt(line, place)
            shade = cell.format()
            shade.setBackground(QColor(theme().window if line else theme().selection))
            cell.setFormat(shade)


class PageView(QTextBrowser):
    """Its sources are manual:PAGE#HEADING."""

    def __init__(self) -> None:
        super().__init__()
        self.pages = manual_pages() | developers_pages()
        self._marked: list[str] = []
        self.setOpenLinks(False)
        self.setAccessibleName("Page of the manual")
        self.sourceChanged.connect(self._arrive)

    def _arrive(self, source: QUrl) -> None:
        self.present(self.pages[source.path()])
        self._scroll_to(source.fragment())
        self.mark(self._marked)

    def mark(self, words: list[str]) -> None:
        """Highlight them wherever they begin a word, on this page and the next."""
        self._marked, marks = words, []
        if long_enough := [QRegularExpression.escape(word) for word in words if len(word) > 1]:
            pattern = QRegularExpression(f"(*UCP)\\b({'|'.join(long_enough)})")
            cursor = QTextCursor(self.document())
            while not (cursor := self.document().find(pattern, cursor)).isNull():
                marks.append(mark := QTextEdit.ExtraSelection())
                mark.cursor = cursor
                mark.format.setBackground(QColor(theme().accent))
                mark.format.setForeground(QColor(theme().on_accent))
        self.setExtraSelections(marks)

    def show_first_mark(self) -> None:
        """In a long section, it may lie below what is on show."""
        places = (self.cursorRect(mark.cursor) for mark in self.extraSelections())
        first = next((place for place in places if place.top() >= 0), None)
        if first and first.bottom() > (height := self.viewport().height()):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + first.top() - height // 3)

    def present(self, markdown: str) -> None:
        features = QTextDocument.MarkdownFeature
        self.document().setMarkdown(
            markdown, features.MarkdownDialectGitHub | features.MarkdownNoHTML
        )
        self.document().setDocumentMargin(_MARGIN)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for block in self._blocks():
            shape = block.blockFormat()
            if shape.headingLevel():
                shape.setTopMargin(16 if block.position() else 0)
                shape.setBottomMargin(6)
            shape.setNonBreakableLines(False)
            QTextCursor(block).setBlockFormat(shape)
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                grid = table.format()
                grid.setCellPadding(5)
                grid.setBorder(0)
                grid.setTopMargin(8)
                grid.setBottomMargin(8)
                grid.setRightMargin(4)
                table.setFormat(grid)
                _stripe(table)
        cursor.endEditBlock()
        self._fit_pictures()

    def _scroll_to(self, heading: str) -> None:
        layout, top = self.document().documentLayout(), 0.0
        # Asking for the size finishes the layout, and so the scroll bar's range.
        self.document().size()
        for block in self._blocks():
            if block.blockFormat().headingLevel() and anchor(block.text()) == anchor(heading):
                top = layout.blockBoundingRect(block).top()
                break
        self.verticalScrollBar().setValue(round(top))

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Only the manual's own pictures."""
        if kind == QTextDocument.ResourceType.MarkdownResource.value:
            # Qt would read <words> as HTML, so `present` fills the page.
            return " "
        address = QUrl(name)
        picture = _DOCS / "pictures" / address.fileName()
        if address.isRelative() and picture.is_file():
            return QImage.fromData(picture.read_bytes())
        return QImage()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def _blocks(self) -> list[QTextBlock]:
        document = self.document()
        return [document.findBlockByNumber(number) for number in range(document.blockCount())]

    def _fit_pictures(self) -> None:
        # From the frame's width, which the scroll bar's coming and going does not change.
        room = max(100, self.width() - 2 * _MARGIN - 24)
        cursor = QTextCursor(self.document())
        while not (cursor := self.document().find("\ufffc", cursor)).isNull():
            if cursor.charFormat().isImageFormat():
                shape = cursor.charFormat().toImageFormat()
                picture = self.loadResource(0, shape.name())
                if not picture.isNull():
                    width = min(room, picture.width())
                    # Qt's own scaling leaves small print ragged.
                    smooth = picture.scaledToWidth(
                        round(width * self.devicePixelRatio()),
                        Qt.TransformationMode.SmoothTransformation,
                    )
                    kind = QTextDocument.ResourceType.ImageResource
                    self.document().addResource(kind, QUrl(shape.name()), smooth)
                    shape.setProperty(QTextFormat.Property.ImageWidth, float(width))
                    cursor.setCharFormat(shape)


class Manual(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "tcogui manual", 1160, 660)
        # A window of its own: it can go behind the main one, and be read during the guided start.
        self.setWindowFlags(Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, on=False)
        self.winId()
        self.windowHandle().setProperty("transientParent", None)
        self.view = PageView()
        self._pages, self.page = manual_pages(), ""
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages of the manual")
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems(
            [text.partition("\n")[0].lstrip("# ") for text in self._pages.values()]
        )
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 20)
        self.address = label(role="muted", wrap=True)
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.back_button = button("Back", self.view.backward, symbol="arrow-left")
        close = button("Close", self.close)
        footer = row(self.back_button, Growing(self.address), close, spacing=10)
        self._add_search()
        side = column(self.search, self._lists)
        self.setLayout(column(row(side, Growing(self.view)), footer, margin=10))
        self.contents.currentRowChanged.connect(self._chosen)
        self.view.anchorClicked.connect(self._follow)
        self.view.sourceChanged.connect(self._arrived)
        self.view.backwardAvailable.connect(self.back_button.setEnabled)

    def _add_search(self) -> None:
        self._index, self._passages = PassageIndex(self._pages), list[Passage]()
        self.search = QLineEdit(placeholderText="Search the manual (Ctrl+F)")
        self.search.setAccessibleName("Search the manual")
        self.search.setClearButtonEnabled(True)
        self.found = QListWidget()
        self.found.setAccessibleName("Sections found")
        self.found.setWordWrap(True)
        self.found.setAlternatingRowColors(True)
        self.found.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._nothing = label("No section has all of those words.", "muted", wrap=True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._lists = one_of(self.contents, self.found, self._nothing)
        for part in (self.search, self._lists):
            part.setFixedWidth(self.contents.width())
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._next_found)
        self.found.currentRowChanged.connect(self._show_found)
        QShortcut(QKeySequence.StandardKey.Find, self, self._start_search)

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _find(self, text: str) -> None:
        self._passages = []
        self.found.clear()
        self._passages = self._index.find(text, _MOST_FOUND)
        self.found.addItems(
            [" › ".join(dict.fromkeys((each.title, each.heading))) for each in self._passages]
        )
        listed = self.found if self._passages else self._nothing
        self._lists.setCurrentWidget(listed if text.strip() else self.contents)
        self.view.mark(plain(text).split())

    def _next_found(self) -> None:
        if self._passages:
            self.found.setCurrentRow((self.found.currentRow() + 1) % len(self._passages))

    def _show_found(self, place: int) -> None:
        if 0 <= place < len(self._passages):
            self.go_to(self._passages[place].page, self._passages[place].heading)
            self.view.show_first_mark()

    def go_to(self, page: str, heading: str = "") -> None:
        source = QUrl(f"manual:{page}#{anchor(heading)}")
        self.view.setSource(source, QTextDocument.ResourceType.MarkdownResource)

    def _arrived(self, source: QUrl) -> None:
        self.page = source.path()
        listed = self.page if self.page in self._pages else f"{_DEVELOPERS}/{_CONTENTS}"
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(list(self._pages).index(listed))
        self.address.clear()

    def _chosen(self, place: int) -> None:
        if (page := list(self._pages)[place]) != self.page:
            self.go_to(page)

    def _follow(self, link: QUrl) -> None:
        page = posixpath.normpath(link.path() or self.page).lstrip("/").removesuffix(".md")
        if link.scheme() != "manual":
            self.address.setText(f"tcogui stays offline. Copy this address: {link.toString()}")
        elif page in self.view.pages:
            self.go_to(page, link.fragment())
        else:
            self.address.setText(f"This is in tcogui's source code: {link.path().lstrip('./')}")
