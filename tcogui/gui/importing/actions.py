"""The ways into an import: a chosen file or folder, a dropped one, or the clipboard."""

from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from tcogui.gui import dialogs
from tcogui.gui.document import Document
from tcogui.gui.files.actions import FileActions

_KINDS = (
    "Quotes, bills, budgets, logs and benchmarks (*.csv *.tsv *.txt *.xlsx *.xlsm *.xlsb *.xls "
    "*.ods *.pdf *.docx *.json *.jsonl *.zip *.gz *.parquet)"
)


def show_import(parent: QWidget, document: Document, path: Path, text: str | None = None) -> None:
    from tcogui.analysis.sourcing.rounds import ROUNDS, has_a_revised_offer
    from tcogui.gui.importing.dialog import ImportDialog

    dialog, before = ImportDialog(parent, document, path, text), document.scenario
    if dialogs.run(dialog):
        after = document.scenario
        page = "offers" if dialog.kind_read == "prices" else "workloads"
        # A quote is seen best in the option that it became.
        changed = (key for key, each in after.options.items() if each != before.options.get(key))
        if page == "offers" and (option := next(changed, None)):
            page = f"options.{option}"
        # And a revised one beside the offer before it.
        if after.sourcing != before.sourcing and has_a_revised_offer(after):
            page = ROUNDS
        if dialog.kind_read == "budget":
            changed = (
                key for key, work in after.workloads.items() if work != before.workloads.get(key)
            )
            page = next((f"workloads.{key}.path" for key in changed), page)
        document.reveal.emit("actuals" if after.actuals != before.actuals else page)
        outcome = "It changed nothing." if after == before else "Undo takes it back."
        document.notice.emit(f"Imported {path.name}. {outcome}")


def import_clipboard(parent: QWidget, document: Document) -> None:
    if text := QApplication.clipboard().text().strip("\r\n"):
        show_import(parent, document, Path("Pasted text"), text)
    else:
        dialogs.tell(parent, "There is nothing to paste.", "Copy a table first.")


class Imports:
    def __init__(self, window: QWidget, document: Document, files: FileActions) -> None:
        self._window, self._document, self._files = window, document, files

    def choose_file(self) -> None:
        if path := dialogs.choose_to_open(self._window, "Import", self._files.folder(), _KINDS):
            self.take(path)

    def choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(
            self._window, "Import a folder of bills", str(self._files.folder())
        ):
            self.take(Path(name))

    def take(self, path: Path) -> None:
        """Open it or import it, whichever suits the file."""
        if path.suffix.lower() == ".tco" or _carries_a_scenario(path):
            self._files.open(path)
        elif self._files.typing_is_settled():
            show_import(self._window, self._document, path)


def _carries_a_scenario(path: Path) -> bool:
    import zipfile

    from tcogui.export.workbook.carried import CARRIED

    try:
        with zipfile.ZipFile(path) as archive, archive.open("xl/workbook.xml") as listing:
            sheets = listing.read(1_000_000).decode(errors="replace")
    # Whatever is wrong with it, the import will say.
    except Exception:
        return False
    return all(f'name="{name}"' in sheets for name in (CARRIED, "Inputs"))
