"""Times LibreOffice Calc recalculating a workbook, without the time it takes to load it.

    with Calc(path) as calc:
        seconds = calc.recalculate()

Needs Debian's libreoffice-calc and python3-uno. The bridge to LibreOffice is built for the system's
Python, so this file runs itself there as a worker. Set UNO_PYTHON if that is not /usr/bin/python3.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


class Calc:
    """A workbook held open in a LibreOffice of its own."""

    def __init__(self, workbook: Path) -> None:
        python = os.environ.get("UNO_PYTHON", "/usr/bin/python3")
        self._worker = subprocess.Popen(
            [python, __file__, workbook.resolve()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.version = self._answer()

    def __enter__(self) -> "Calc":
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.communicate()

    def recalculate(self) -> float:
        """The seconds that one hard recalculation (Ctrl+Shift+F9) takes."""
        print(file=self._worker.stdin, flush=True)
        return float(self._answer())

    def _answer(self) -> str:
        line = self._worker.stdout.readline().strip()
        if not line:
            raise SystemExit(
                "LibreOffice did not answer. Install libreoffice-calc and python3-uno."
            )
        return line


def _serve(workbook: Path) -> None:
    """Recalculate for each line on standard input, and print how long it took."""
    import uno

    version = subprocess.run(["soffice", "--version"], capture_output=True, text=True, check=True)
    with tempfile.TemporaryDirectory() as profile:
        pipe = f"pipe,name=tcogui{os.getpid()};urp;"
        private = f"-env:UserInstallation={Path(profile).as_uri()}"
        office = subprocess.Popen(
            ["soffice", private, "--headless", "--norestore", f"--accept={pipe}"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        desktop = _connect(pipe)
        try:
            hidden = uno.createUnoStruct("com.sun.star.beans.PropertyValue")
            hidden.Name, hidden.Value = "Hidden", True
            document = desktop.loadComponentFromURL(workbook.as_uri(), "_blank", 0, (hidden,))
            # The first pass also compiles the formulas, which is a part of loading.
            document.calculateAll()
            print(" ".join(version.stdout.split()[:2]), flush=True)
            for _ in sys.stdin:
                start = time.perf_counter()
                document.calculateAll()
                print(time.perf_counter() - start, flush=True)
            document.close(True)
        finally:
            desktop.terminate()
            office.wait()


def _connect(pipe: str):
    import uno
    from com.sun.star.connection import NoConnectException

    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(600):
        try:
            context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.1)
        else:
            return context.ServiceManager.createInstance("com.sun.star.frame.Desktop")
    raise SystemExit("LibreOffice did not start within a minute.")


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
