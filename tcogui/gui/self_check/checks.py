"""Uses every part of the product once, so that a library or file missing from a bundle shows."""

import os
import sys
import tempfile
import traceback
from collections.abc import Callable
from importlib import import_module
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from PySide6.QtCore import QEventLoop, QSettings, QStandardPaths, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QTabWidget

from tcogui.analysis.optimiser.sizing import optimise
from tcogui.analysis.simulation.simulate import simulate
from tcogui.analysis.standing import standing_of
from tcogui.analysis.worker import Worker
from tcogui.api import tables
from tcogui.catalog.prices import listings
from tcogui.catalog.speed.estimate import estimate_speed
from tcogui.export.memo.write import memo_bytes, word_memo_bytes
from tcogui.export.slides.write import slides_bytes
from tcogui.export.workbook.request import request_bytes
from tcogui.export.workbook.write import workbook_bytes
from tcogui.gui.about import licence_names
from tcogui.gui.application import has_display, make_application
from tcogui.gui.files.examples import examples
from tcogui.gui.jobs import stop_all_jobs
from tcogui.gui.manual import show_manual
from tcogui.gui.self_check import samples
from tcogui.gui.theme import icon
from tcogui.gui.window import MainWindow
from tcogui.gui.workspace import PAGES
from tcogui.importers.preview import Request
from tcogui.importers.readback.changes import read_workbook
from tcogui.importers.reading import read_file
from tcogui.model.results import Results, evaluate
from tcogui.report.request.contents import request_for
from tcogui.scenario import files
from tcogui.scenario.records.estimate import Estimate
from tcogui.text import display


def _require(holds: object, what: str) -> None:
    if not holds:
        raise AssertionError(what)


def _parts(office_file: bytes) -> list[str]:
    return ZipFile(BytesIO(office_file)).namelist()


def _pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class _Checks:
    def __init__(self, folder: Path, path: Path | None, screenshot: Path | None) -> None:
        self._folder, self._path, self._screenshot = folder, path, screenshot

    @property
    def _results(self) -> Results:
        return evaluate(examples()[0])

    def data(self) -> None:
        _require(
            all(evaluate(example).recommended for example in examples()), "an example has no answer"
        )
        _require("Qt (LGPL)" in licence_names(), "the licences are missing")
        _require(listings(), "the catalog has no prices")
        _require(estimate_speed("h100_sxm", Estimate(model="Llama 3 70B")).speed > 0, "no estimate")
        display.use_locale("de_DE")
        german = display.number(1234.5, 1)
        display.use_locale("en_US")
        _require(german == "1.234,5", "number formats are missing")

    def saving(self) -> None:
        path = self._folder / "check.tco"
        for example in examples()[:2]:
            files.save(example, path)
            _require(files.load(path) == example, "it does not open as it was saved")

    def pages(self) -> None:
        _require(QFontDatabase.families(), "no font is installed")
        _require(not icon("app").pixmap(32).isNull(), "icons cannot be drawn")
        window = MainWindow()
        window.show()
        window.document.open(files.load(self._path) if self._path else examples()[0], self._path)
        window.document.finish_working()
        for name in PAGES:
            page = window.workspace.show_page(name)
            for tabs in page.findChildren(QTabWidget):
                for place in range(tabs.count()):
                    tabs.setCurrentIndex(place)
                    _pause(20)
            _require(not window.grab().isNull(), f"{name} was not drawn")
        window.workspace.show_page("Options")
        _pause(300)
        if self._screenshot:
            _require(window.grab().save(str(self._screenshot)), "the screenshot was not saved")
        show_manual(window, "guide")
        window.close()

    def simulation(self) -> None:
        chances = [
            each.chance_cheapest for each in simulate(self._results, 500, 1).options.values()
        ]
        _require(abs(sum(chances) - 1) < 1e-9, "the chances do not add up")

    def worker(self) -> None:
        worker, results = Worker(), self._results
        try:
            worker.send_work(standing_of)
            _require(worker.run_task(results) == standing_of(results), "it came to other figures")
        finally:
            worker.stop()

    def optimiser(self) -> None:
        results = self._results
        baseline = results.model.baseline
        best = optimise(results, baseline.id)[1]
        cost = best.number(best.model.baseline.totals.present_cost)
        _require(
            cost <= results.number(baseline.totals.present_cost) + 0.01, "it found a worse plan"
        )

    def bill(self) -> None:
        path = self._folder / "bill.csv"
        path.write_text(samples.BILL, encoding="utf-8")
        usage = read_file(Request(path))[1].data["usage"]
        _require([item["chip_hours"] for item in usage] == [80], "10 hours of 8 chips is not 80")

    def quotes(self) -> None:
        for path in samples.quotes_in(self._folder):
            offers = read_file(Request(path))[1].data["offers"]
            _require([o["on_demand"] for o in offers] == [samples.PRICE], f"{path.name} is misread")
        # Nothing in the bundle can write an .xls file to try.
        import_module("tcogui.importers.tables.workbooks.xls")

    def log(self) -> None:
        path = self._folder / "log.csv"
        path.write_text(samples.LOG, encoding="utf-8")
        _require(abs(read_file(Request(path))[1].data["utilisation"] - 0.4) < 1e-9, "it is not 40%")

    def request(self) -> None:
        results = self._results
        supplier = results.scenario.offers[results.scenario.used_offers()[0]].provider
        made = request_bytes(results, request_for(results, supplier, None))
        _require("xl/worksheets/sheet2.xml" in _parts(made), "it has no volumes")

    def workbook(self) -> None:
        path = self._folder / "check.xlsx"
        path.write_bytes(workbook_bytes(self._results))
        _require(not read_workbook(path).changes, "it does not read back unchanged")

    def tables(self) -> None:
        example = examples()[0]
        _require(len(tables(example)["comparison"]) == len(example.options), "an option is missing")

    def memo(self) -> None:
        _require(memo_bytes(self._results).startswith(b"%PDF"), "it is not a PDF")

    def word_memo(self) -> None:
        _require("word/charts/chart1.xml" in _parts(word_memo_bytes(self._results)), "no chart")

    def slides(self) -> None:
        _require("ppt/slides/slide3.xml" in _parts(slides_bytes(self._results)), "too few slides")


def self_check(path: Path | None = None, screenshot: Path | None = None) -> int:
    """Prints a line for each check, and returns the exit code. The user's files are left alone."""
    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QStandardPaths.setTestModeEnabled(True)
    application = make_application()
    # Qt prints an error raised in a slot, and carries on.
    raised: list[BaseException] = []
    sys.excepthook = lambda _, error, __: raised.append(error)
    failed = 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        checks = _Checks(Path(folder), path, screenshot)
        named: dict[str, Callable[[], None]] = {
            "Examples, catalog and number formats": checks.data,
            "Saving over a file": checks.saving,
            "Every page of the window": checks.pages,
            "Simulation": checks.simulation,
            "A worker on another core": checks.worker,
            "Optimiser": checks.optimiser,
            "Importing a bill": checks.bill,
            "Quotes in Word, PDF, OpenDocument and zip files": checks.quotes,
            "Importing a log": checks.log,
            "Request for quotation": checks.request,
            "Workbook": checks.workbook,
            "Tables for Python": checks.tables,
            "Memo": checks.memo,
            "Memo for Word": checks.word_memo,
            "Slides": checks.slides,
        }
        for name, check in named.items():
            try:
                check()
                application.processEvents()
            except Exception as error:
                raised.append(error)
            print(f"{'FAILED' if raised else 'ok    '}  {name}", flush=True)
            failed += bool(raised)
            while raised:
                traceback.print_exception(raised.pop(), file=sys.stderr)
        stop_all_jobs()
    print(f"{len(named) - failed} passed, {failed} failed")
    return 1 if failed else 0
