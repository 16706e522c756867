"""Run as a program: kills forks of itself that edit and save, and prints what each left behind."""

import itertools
import json
import os
import random
import signal
import sys
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

import tcogui
from tcogui.gui.document import Document
from tcogui.gui.files import autosave
from tcogui.gui.files.actions import FileActions
from tcogui.gui.files.recovery import abandoned_copies
from tcogui.model.results import evaluate
from tcogui.scenario import files
from tests.support import case


def version(number):
    # Each is of another length, so a mix of two would not read as either.
    return {"title": str(number), "notes": "x" * (number * 37 % 900)}


def work(folder, report, unsaved):
    application = QApplication([])
    autosave.data_folder = lambda: folder
    window, document = QWidget(), Document()
    actions = FileActions(window, document, lambda: True)
    keeper = autosave.Autosave(window, document, actions)
    if unsaved:
        document.open(tcogui.load(folder / "plan.tco"))
    else:
        actions.open(folder / "plan.tco")
    for number in itertools.count(1):
        document.edit(version(number), "Edit")
        if number % 2 == 0 and not unsaved:
            os.write(report, f"saving {number}\n".encode())
            assert actions.save()
            os.write(report, f"saved {number}\n".encode())
        else:
            assert keeper.keep_now()
            os.write(report, f"kept {number}\n".encode())
        application.processEvents()


def number_of(path):
    scenario = tcogui.load(path)
    assert scenario == case("rental", version(int(scenario.title))), path
    return int(scenario.title)


def kill_one(folder, seconds, unsaved):
    folder.mkdir()
    files.save(case("rental", version(0)), folder / "plan.tco")
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            work(folder, writing, unsaved)
        except BaseException:
            sys.excepthook(*sys.exc_info())
        os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as reports:
        first = reports.readline()
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "it ended by itself"
        last = {step: int(number) for step, number in map(str.split, [first, *reports])}
    copies = [number_of(copy.path) for copy in abandoned_copies(folder / "recovery")]
    return {
        "saving": 0,
        "saved": 0,
        **last,
        "file": number_of(folder / "plan.tco"),
        "copies": copies,
    }


if __name__ == "__main__":
    chance = random.Random(8)
    evaluate(case("rental"))
    for at in range(100):
        left = kill_one(Path(sys.argv[1]) / str(at), chance.uniform(0, 0.05), at % 5 == 0)
        print(json.dumps(left), flush=True)
