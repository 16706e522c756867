"""Photograph every page, dialog and popup into build/pictures, or renew the manual's pictures.

    python packaging/take_pictures.py [--screen 1920] [--theme dark] [--content crowded] [--only risk]
    python packaging/take_pictures.py --manual

It needs no display, and fails if a window needs more room than the screen has. The picture
of the memo needs Poppler's pdftoppm.
"""

import argparse
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from PySide6.QtCore import QSettings, QSize, QStandardPaths
from PySide6.QtWidgets import QWidget

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tcogui.gui.application import make_application  # noqa: E402
from tcogui.gui.files.examples import examples  # noqa: E402
from tcogui.gui.jobs import stop_all_jobs  # noqa: E402
from tcogui.gui.theme import DARK, LIGHT, apply_theme  # noqa: E402
from tcogui.gui.window import MainWindow  # noqa: E402
from tcogui.scenario.editing import with_values  # noqa: E402
from tcogui.scenario.schema import Scenario  # noqa: E402
from tests.gui import tour, tutorial  # noqa: E402
from tests.gui.user import User  # noqa: E402

SCREENS = {"1366": (1366, 768, 1.0), "1920": (1920, 1080, 1.5)}
THEMES = {"light": LIGHT, "dark": DARK}
CHOICES = {"screen": SCREENS, "theme": THEMES, "content": ("empty", "example", "crowded")}
# Windows 11's, before scaling.
TASK_BAR, TITLE_BAR = 48, 32
MANUAL = ROOT / "docs" / "pictures"


def crowded() -> Scenario:
    scenario = examples()[0]
    changes: dict[str, object] = {}
    originals = itertools.cycle(scenario.options.values())
    for number, option_id in enumerate([*scenario.options, *(f"o{n}" for n in range(20))][:20], 1):
        name = f"Move all inference and fine-tuning to the second region, R&D variant {number}"
        changes[f"options.{option_id}"] = next(originals)
        changes[f"options.{option_id}.name"] = name
    return with_values(scenario, changes)


def start_on(screen: str, folder: Path) -> None:
    width, height, scale = SCREENS[screen]
    free = {"name": screen, "width": width, "height": height - round(TASK_BAR * scale)}
    (folder / "screen.json").write_text(json.dumps({"screens": [free]}))
    # A drive's colon would end the option, so the path is relative.
    os.chdir(folder)
    os.environ["QT_QPA_PLATFORM"] = "offscreen:configfile=screen.json"
    os.environ["QT_SCALE_FACTOR"] = str(scale)
    os.environ["QT_LOGGING_RULES"] = "default.warning=false"
    QStandardPaths.setTestModeEnabled(True)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


def take_set(screen: str, theme: str, content: str, only: str, folder: Path) -> list[str]:
    """Returns what did not fit."""
    start_on(screen, folder)
    apply_theme(make_application(), THEMES[theme])
    window, too_large = MainWindow(), []
    room = window.screen().availableSize() - QSize(0, TITLE_BAR)
    window.resize(room)
    window.show()
    out = ROOT / "build" / "pictures" / f"{screen}-{theme}-{content}"
    if not only:
        shutil.rmtree(out, ignore_errors=True)
    out.mkdir(parents=True, exist_ok=True)

    def visits():
        yield "Start", window
        if content == "empty":
            window.files.new()
        else:
            window.files.start_from(examples()[0] if content == "example" else crowded())
            window.document.finish_working()
            window.workspace.reveal("options.tpu.moves.serving.go_live")
            yield "A move", window
        yield from tour.pages(window)
        yield from tour.dialogs(window, folder)
        yield from tour.messages(window, folder)
        yield from tour.popups(window)
        yield from tour.after_some_work(window)

    for name, widget in visits():
        stem = name.lower().replace(" ", "-")
        if not re.search(only, stem):
            continue
        tour.settle(widget)
        widget.grab().save(str(out / f"{stem}.png"))
        if widget.size().boundedTo(room) != widget.size():
            too_large.append(
                f"{out.name}: {name} needs {widget.size().toTuple()} of {room.toTuple()}"
            )
            window.resize(room)
    stop_all_jobs()
    os.chdir(ROOT)
    return too_large


def keep_small(taken: Path) -> None:
    """With a palette, it is less than half the size."""
    with Image.open(taken) as picture:
        framed = ImageOps.expand(picture.convert("RGB"), 2, "silver")
    few = framed.quantize(method=Image.Quantize.FASTOCTREE)
    few.save(MANUAL / taken.name, optimize=True)


def take_for_the_manual(folder: Path) -> None:
    start_on("1366", folder)
    apply_theme(make_application(), LIGHT)
    window = MainWindow()
    window.resize(1366, 768)
    window.show()

    def look(name: str, widget: QWidget) -> None:
        # The second wait is for analyses that start when the first ends.
        for _ in range(2):
            tour.pause(300)
            tour.settle(window)
        widget.grab().save(str(folder / f"{name}.png"))

    tutorial.follow(User(None, None, window), folder, look)
    top_of_page_one = ["-singlefile", "-r", "105", "-H", "725", "-png"]
    subprocess.run(["pdftoppm", *top_of_page_one, "memo.pdf", "tutorial-memo"], check=True)
    for taken in folder.glob("*.png"):
        keep_small(taken)
    stop_all_jobs()
    os.chdir(ROOT)


def main() -> int | str:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, choices in CHOICES.items():
        parser.add_argument(f"--{name}", nargs="+", choices=choices, default=list(choices))
    parser.add_argument("--only", default="", help="a pattern for the pictures' names")
    parser.add_argument("--manual", action="store_true", help="only renew docs/pictures")
    asked = parser.parse_args()
    if asked.manual:
        with tempfile.TemporaryDirectory() as folder:
            take_for_the_manual(Path(folder))
        return 0
    sets = list(itertools.product(asked.screen, asked.theme, asked.content))
    if len(sets) == 1:
        with tempfile.TemporaryDirectory() as folder:
            return "\n".join(take_set(*sets[0], asked.only, Path(folder))) or 0
    # Qt reads the screen and its scale once in a process.
    commands = ([f"--{n}={value}" for n, value in zip(CHOICES, each, strict=True)] for each in sets)
    again = [sys.executable, __file__, f"--only={asked.only}"]
    return max(abs(subprocess.call([*again, *flags])) for flags in commands)


if __name__ == "__main__":
    sys.exit(main())
