"""The main window: menus, tool bar and status bar around the workspace."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QSizePolicy, QStatusBar, QWidget

from tcogui.gui import dialogs
from tcogui.gui.document import Document
from tcogui.gui.files.actions import FileActions
from tcogui.gui.files.examples import listed_examples
from tcogui.gui.files.exports import Exports
from tcogui.gui.findings import FindingsButton
from tcogui.gui.guide.find_out import FindOutButton
from tcogui.gui.importing.actions import Imports, import_clipboard
from tcogui.gui.search import InputSearch
from tcogui.gui.start import StartPage, open_example
from tcogui.gui.theme import apply_theme, icon
from tcogui.gui.widgets import ElidedLabel, caption, label, one_of, size_to_fit
from tcogui.gui.workspace import PAGES, Workspace

Keys = QKeySequence.StandardKey


class MainWindow(QMainWindow):
    def __init__(self, *, to_open_a_file: bool = False) -> None:
        """With a file to open, the start page waits for `show_start_unless_working`."""
        super().__init__()
        self._first_size: QSize | None = None
        self.setWindowIcon(icon("app"))
        self.document = Document(parent=self)
        self._workspace: Workspace | None = None
        self.files = FileActions(self, self.document, self._finish_typing)
        self.exports = Exports(self, self.document, self.files)
        self.imports = Imports(self, self.document, self.files)
        self.setAcceptDrops(True)
        self._start: StartPage | None = None
        self._views = one_of() if to_open_a_file else one_of(self.start)
        self.setCentralWidget(self._views)
        self.search = InputSearch(self.document)
        self.commands: dict[str, QAction] = {}
        self._need_a_scenario: list[QAction] = []
        self._symbols: dict[QAction, str] = {}
        self._add_menus()
        self._draw_icons()
        self._add_tool_bar()
        self._add_status_bar()
        self.document.ready.connect(self._show_workspace)
        self.document.reveal.connect(self._reveal)
        self.document.changed.connect(self._show_notice)
        self.document.notice.connect(self._show_notice)
        self.document.flat_table_wanted.connect(self.exports.flat_table)
        self.document.request_wanted.connect(self.exports.request)
        self.document.undo_stack.cleanChanged.connect(self._show_state)
        self.document.unentered.changed.connect(self._show_state)
        QApplication.styleHints().colorSchemeChanged.connect(self.retheme)
        self._show_state()
        size_to_fit(self, 1366, 768)
        self._first_size = self.size()
        geometry = QSettings().value("geometry")
        if isinstance(geometry, QByteArray):
            self.restoreGeometry(geometry)

    @property
    def start(self) -> StartPage:
        self._start = self._start or StartPage(self.files)
        return self._start

    def show_start_unless_working(self) -> None:
        if not self._working:
            self._views.setCurrentIndex(self._views.addWidget(self.start))

    @property
    def workspace(self) -> Workspace:
        """Made when first needed, so that the start page comes up quickly."""
        if self._workspace is None:
            self._workspace = Workspace(self.document)
            # The model was built meanwhile, so the first that is drawn can be the answer.
            self.document.finish_working(within_s=0)
            self._views.addWidget(self._workspace)
        return self._workspace

    @property
    def _working(self) -> bool:
        return isinstance(self._views.currentWidget(), Workspace)

    def retheme(self) -> None:
        """Follow the system's light or dark. Widgets take their colours when they are made."""
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        if application.activeModalWidget() or application.activePopupWidget():
            # It may belong to a page, and would go with it.
            QTimer.singleShot(200, self, self.retheme)
            return
        self._finish_typing()
        place = self.workspace.place() if self._working else None
        notice, outdated = self.notice.text(), (self._start, self._workspace)
        apply_theme(application)
        self._start, self._workspace = None, None
        self._views.setCurrentIndex(self._views.addWidget(self.start))
        for view in filter(None, outdated):
            self._views.removeWidget(view)
            view.deleteLater()
        if place:
            self.workspace.go_to(*place)
            self._show_workspace()
        self._add_status_bar()
        self._draw_icons()
        self.search.retheme()
        self._show_notice(notice)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # The frame's true size is known only once the window is on the screen.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            if self.size() == self._first_size:
                self._fit_frame()
            self._first_size = None

    def _fit_frame(self) -> None:
        room, outer = self.screen().availableGeometry(), self.frameGeometry()
        if not room.contains(outer):
            frame = outer.size() - self.size()
            self.resize(self.size().boundedTo(room.size() - frame))
            outer.setSize(self.size() + frame)
            outer.moveCenter(room.center())
            self.move(max(outer.left(), room.left()), max(outer.top(), room.top()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.files.may_drop():
            QSettings().setValue("geometry", self.saveGeometry())
            event.accept()
        else:
            event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if urls and all(url.isLocalFile() for url in urls):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls()]
        # Later, or the program that it was dragged from would wait for the dialogs to close.
        QTimer.singleShot(0, self, partial(self._take, paths))

    def _take(self, paths: list[Path]) -> None:
        are_inputs = all(path.suffix.lower() != ".tco" for path in paths)
        if len(paths) > 1 and are_inputs and not self._working:
            self.files.start_with(paths)
            return
        for path in paths:
            self.imports.take(path)

    def _command(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[], object],
        keys: QKeySequence.StandardKey | str = "",
        symbol: str = "",
        *,
        always: bool = False,
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        if symbol:
            self._symbols[action] = symbol
        action.triggered.connect(lambda: run())
        self.commands[text.replace("&", "").removesuffix("…")] = action
        if not always:
            self._need_a_scenario.append(action)
        return action

    def _add_menus(self) -> None:
        files, menu = self.files, self.menuBar().addMenu("&File")
        always = partial(self._command, always=True)
        always(menu, "&Guided start…", files.guided_start, "Ctrl+G", "wand-sparkles")
        always(menu, "&New", files.new, Keys.New, "file-plus")
        always(menu, "&Open…", files.open, Keys.Open, "folder-open")
        samples = menu.addMenu("Open an e&xample")
        for example in listed_examples():
            samples.addAction(caption(example.title), partial(open_example, files, example))
        menu.addSeparator()
        self._command(menu, "&Save", files.save, Keys.Save, "save")
        self._command(menu, "Save &as…", files.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        always(menu, "&Import…", self.imports.choose_file, "Ctrl+I", "import")
        always(menu, "Import a &folder of bills…", self.imports.choose_folder)
        paste = partial(import_clipboard, self, self.document)
        always(menu, "Import from the &clipboard…", paste, "Ctrl+Shift+V")
        menu.addSeparator()
        self._command(
            menu, "&Export to Excel…", self.exports.workbook, "Ctrl+E", "file-spreadsheet"
        )
        self._command(menu, "Export the &memo…", self.exports.memo, "Ctrl+M", "file-text")
        self._command(menu, "Export the memo to &Word…", self.exports.word_memo)
        self._command(menu, "Export s&lides…", self.exports.slides)
        self._command(menu, "Export slides on &your template…", self.exports.slides_on_a_template)
        self._command(menu, "Export the &budget as CSV…", self.exports.flat_table)
        self._command(menu, "Request a q&uotation…", partial(self._reveal, "sourcing.buyer"))
        copies = menu.addMenu("Export a su&pplier's copy")
        copies.aboutToShow.connect(partial(self.exports.list_suppliers, copies))
        self._need_a_scenario.append(copies.menuAction())
        table = menu.addMenu("Export the pricing &table")
        for suffix, kind in ((".xlsx", "Excel workbook"), (".csv", "CSV file")):
            self._command(table, f"As {kind}…", partial(self.exports.price_table, suffix, kind))
        always(menu, "&Read back a workbook…", files.read_back)
        menu.addSeparator()
        always(menu, "&Quit", self.close, "Ctrl+Q")

        menu, stack = self.menuBar().addMenu("&Edit"), self.document.undo_stack
        undo, redo = stack.createUndoAction(self, "&Undo"), stack.createRedoAction(self, "&Redo")
        for name, action, keys in (
            ("Undo", undo, ["Ctrl+Z"]),
            ("Redo", redo, ["Ctrl+Y", "Ctrl+Shift+Z"]),
        ):
            action.setShortcuts([QKeySequence(key) for key in keys])
            self._symbols[action] = f"{name.lower()}-2"
            action.setIconText(name)
            # The action's own text names the edit, which may hold the user's words.
            action.setToolTip(f"{name} ({keys[0]})")
            menu.addAction(action)
            self.commands[name] = action

        menu.addSeparator()
        self._command(menu, "&Find an input", self.search.setFocus, Keys.Find, "search")

        menu = self.menuBar().addMenu("&View")
        for number, (name, entry) in enumerate(PAGES.items(), start=1):
            self._command(
                menu, name, partial(self._show_page, name), f"Ctrl+{number}", entry.symbol
            )

        menu = self.menuBar().addMenu("&Help")
        always(menu, "&Manual", self._show_help, Keys.HelpContents)
        always(menu, "&Tutorial", partial(self._show_manual, "tutorial"))
        always(menu, "&Glossary", partial(self._show_manual, "glossary"))
        always(menu, "Common &claims, checked", partial(self._show_manual, "claims"))
        always(menu, "&About", self._show_about)

    def _draw_icons(self) -> None:
        for action, symbol in self._symbols.items():
            action.setIcon(icon(symbol))

    def _add_tool_bar(self) -> None:
        bar = self.addToolBar("Tools")
        bar.setMovable(False)
        bar.setIconSize(QSize(16, 16))
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.toggleViewAction().setVisible(False)
        for group in (
            ("Guided start", "New", "Open", "Save"),
            ("Undo", "Redo"),
            ("Import", "Export to Excel", "Export the memo"),
        ):
            if bar.actions():
                bar.addSeparator()
            for name in group:
                self.commands[name].setIconText(name)
                bar.addAction(self.commands[name])
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        self._need_a_scenario.append(bar.addWidget(self.search))

    def _add_status_bar(self) -> None:
        self.findings = FindingsButton(self.document)
        self._unconfirmed = FindOutButton(self.document)
        self.notice = ElidedLabel(role="muted")
        self.saved_state = label(role="muted")
        self.saved_state.setContentsMargins(0, 0, 8, 0)
        bar = QStatusBar()
        # This deletes the one before it.
        self.setStatusBar(bar)
        bar.setSizeGripEnabled(False)
        bar.addPermanentWidget(self.findings)
        bar.addPermanentWidget(self._unconfirmed)
        bar.addPermanentWidget(self.notice, 1)
        bar.addPermanentWidget(self.saved_state)

    def _show_help(self) -> None:
        self._show_manual(*(self.workspace.manual_place() if self._working else ("contents",)))

    def _show_manual(self, page: str, heading: str = "") -> None:
        from tcogui.gui.manual import show_manual

        show_manual(self, page, heading)

    def _show_about(self) -> None:
        from tcogui.gui.about import AboutDialog

        dialogs.run(AboutDialog(self))

    def _finish_typing(self) -> None:
        if self._workspace is not None:
            self._workspace.finish_typing()

    def _show_page(self, name: str) -> None:
        self.workspace.show_page(name)

    def _reveal(self, key: str) -> None:
        self._show_workspace()
        self.workspace.reveal(key)

    def _show_workspace(self) -> None:
        self._views.setCurrentWidget(self.workspace)
        self._show_state()

    def _show_notice(self, text: str = "") -> None:
        self.notice.setText(text)
        self._show_state()

    def _show_state(self) -> None:
        document, working = self.document, self._working
        for action in self._need_a_scenario:
            action.setEnabled(working)
        self.statusBar().setVisible(working)
        self.findings.setVisible(not document.working)
        self._unconfirmed.setVisible(not document.working)
        self.setWindowTitle(
            f"{self.files.name().replace('[*]', '')}[*] – tcogui" if working else "tcogui[*]"
        )
        self.setWindowModified(document.has_unsaved_work)
        saved = "Saved" if document.path else "Not saved yet"
        self.saved_state.setText("Unsaved changes" if document.has_unsaved_work else saved)
