"""From a new process to the painted main window, against an empty PySide6 and pyqtgraph window.

    xvfb-run -a -s "-screen 0 1366x768x24" python benchmarks/start_up.py [--rounds N]

The sides take turns. The ratio is the median of the rounds' own, since a shared machine's speed
drifts, and the shortest side is the likeliest to have a best time in a quick spell.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.resources import files
from pathlib import Path
from statistics import median

TARGET, TARGET_WITH_A_FILE = 1.5, 1.7
EXAMPLE = min(Path(str(files("tcogui.data") / "examples")).glob("*.tco"))
# Both sides stop at the same point: the event loop runs, and the window has been painted.
STOP_WHEN_PAINTED = """
import os, sys, time
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

def until_painted(_):
    [window] = [w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow)]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    window.repaint()
    shown = {type(w).__name__ for w in window.findChildren(QWidget) if w.isVisible()}
    print(time.time(), *shown, flush=True)
    os._exit(0)

QApplication.exec = until_painted
"""
EMPTY = f"""{STOP_WHEN_PAINTED}
import pyqtgraph
application, window = QApplication([]), QMainWindow()
window.setCentralWidget(pyqtgraph.PlotWidget())
window.resize(1366, 768)
window.show()
application.exec()
"""
# As in a real start, the command line is loaded before PySide, which slows every later import.
OURS = f"import tcogui.cli{STOP_WHEN_PAINTED}tcogui.cli.main()"
# The code, its arguments, and a widget that must be on show.
SIDES = {
    "empty window": (EMPTY, [], "PlotWidget"),
    "tcogui": (OURS, [], "StartPage"),
    f"tcogui {EXAMPLE.name}": (OURS, [EXAMPLE], "CumulativeChart"),
}


def measure(code: str, arguments: list[Path], widget: str) -> float:
    """Seconds by the clock."""
    with tempfile.TemporaryDirectory() as home:
        private = {**os.environ, "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        # An installed copy has its byte code.
        private.pop("PYTHONDONTWRITEBYTECODE", None)
        # The process ends abruptly, and leaves its marker beside the file.
        copies = [shutil.copy(path, home) for path in arguments]
        command, start = [sys.executable, "-c", code, *copies], time.time()
        end, *shown = subprocess.check_output(command, env=private, text=True).split()
    assert widget in shown, f"{widget} was not on show"
    return float(end) - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=30)
    rounds = [
        {side: measure(*how) for side, how in SIDES.items()}
        for _ in range(parser.parse_args().rounds)
    ]
    empty = [run.pop("empty window") for run in rounds]
    print(f"empty window: {median(empty):.2f} s")
    for side in rounds[0]:
        times, target = (
            [run[side] for run in rounds],
            TARGET_WITH_A_FILE if SIDES[side][1] else TARGET,
        )
        ratio = median(ours / theirs for ours, theirs in zip(times, empty, strict=True))
        print(
            f"{side}: {median(times):.2f} s, {ratio:.2f} times as long "
            f"({min(times) / min(empty):.2f} by the best times). "
            f"Target, {target} times: {'met' if ratio <= target else 'missed'}"
        )


if __name__ == "__main__":
    main()
