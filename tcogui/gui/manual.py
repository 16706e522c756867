"""The manual, read offline from the pages that ship in tcogui.docs."""

import re
from importlib.resources import files
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from tcogui.gui.theme import theme
from tcogui.gui.widgets import Dialog, Growing, button, column, label, row

_DOCS = files("tcogui.docs")
# In the order of a user's work. Any others follow.
_FIRST_PAGES = (
    *("guide", "guided-start", "glossary", "claims", "catalog", "estimates"),
    *("import", "import-prices", "import-bills", "import-budget", "import-measurements"),
    *("sensitivity", "what-ifs", "simulation", "optimiser"),
    *(
        "sourcing",
        "decision",
        "workbook",
        "review",
        "versions",
        "model",
        "deal-terms",
        "books",
        "install",
    ),
)
_MARGIN = 18


def show_manual(parent: QWidget, page: str, heading: str = "") -> None:
    """One manual for each window, which stays open beside it."""
    window = parent.window()
    manual = window.findChild(Manual) or Manual(window)
    manual.show()
    manual.go_to(page, heading)
    manual.raise_()
    manual.activateWindow()


def manual_pages() -> dict[str, str]:
    """The Markdown of each page, by its file's name without .md."""
    names = sorted(file.name[:-3] for file in _DOCS.iterdir() if file.name.endswith(".md"))
    ordered = dict.fromkeys([*(name for name in _FIRST_PAGES if name in names), *names])
    return {name: (_DOCS / f"{name}.md").read_text(encoding="utf-8") for name in ordered}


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
        self.pages = manual_pages()
        self.setOpenLinks(False)
        self.setAccessibleName("Page of the manual")
        self.sourceChanged.connect(self._arrive)

    def _arrive(self, source: QUrl) -> None:
        self.present(self.pages[source.path()])
        self._scroll_to(source.fragment())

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
        self.view = PageView()
        self._pages, self.page = self.view.pages, ""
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
        self.setLayout(column(row(self.contents, self.view), footer, margin=10))
        self.contents.currentRowChanged.connect(self._chosen)
        self.view.anchorClicked.connect(self._follow)
        self.view.sourceChanged.connect(self._arrived)
        self.view.backwardAvailable.connect(self.back_button.setEnabled)

    def go_to(self, page: str, heading: str = "") -> None:
        source = QUrl(f"manual:{page}#{anchor(heading)}")
        self.view.setSource(source, QTextDocument.ResourceType.MarkdownResource)

    def _arrived(self, source: QUrl) -> None:
        self.page = source.path()
        self.contents.setCurrentRow(list(self._pages).index(self.page))
        self.address.clear()

    def _chosen(self, place: int) -> None:
        if (page := list(self._pages)[place]) != self.page:
            self.go_to(page)

    def _follow(self, link: QUrl) -> None:
        page = link.path().removesuffix(".md") or self.page
        if link.scheme() != "manual":
            self.address.setText(f"tcogui stays offline. Copy this address: {link.toString()}")
        elif page in self._pages:
            self.go_to(page, link.fragment())
        else:
            self.address.setText(f"This is in tcogui's source code: {link.path().lstrip('./')}")
