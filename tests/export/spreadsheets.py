"""Reading workbooks, and having other spreadsheet programs work them out afresh."""

import csv
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import time
from functools import partial

import ironcalc
import openpyxl


def cells(path, *, formulas=False):
    """Every sheet as a list of rows: the stored values, or the formulas."""
    workbook = openpyxl.load_workbook(path, read_only=True, data_only=not formulas)
    try:
        return {sheet.title: list(sheet.iter_rows(values_only=True)) for sheet in workbook}
    finally:
        workbook.close()


def table(rows, header):
    """The rows below the one that starts with `header`, as dictionaries."""
    top = next(at for at, row in enumerate(rows) if row and row[0] == header)
    return [dict(zip(rows[top], row, strict=False)) for row in rows[top + 1 :]]


def copy_without_values(source, target, inputs=None, edit=None):
    """openpyxl keeps formulas and drops their values, so an engine cannot just repeat ours."""
    workbook = openpyxl.load_workbook(source)
    waiting = dict(inputs or {})
    for _, value, _, _, key in workbook["Inputs"].iter_rows(max_col=5):
        if key.value in waiting:
            value.value = waiting.pop(key.value)
    assert not waiting, "not on the Inputs sheet"
    # Drawing them would take LibreOffice longer than the formulas do.
    workbook["Summary"]._charts.clear()
    if edit:
        edit(workbook)
    workbook.save(target)
    return target


def recalculate(paths, folder, engine="LibreOffice"):
    """The recalculated copy of each, by its stem."""
    out = folder / engine
    out.mkdir(parents=True)
    ENGINES[engine](paths, out)
    return {path.stem: out / path.name for path in paths}


def to_pdf(paths, folder):
    _convert("pdf", folder, paths, folder / "profile")
    return [folder / f"{path.stem}.pdf" for path in paths]


def _convert(kind, out, files, profile):
    soffice = shutil.which("soffice")
    assert soffice, "These tests need LibreOffice: see packaging/debian-tests.txt"
    command = [soffice, f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    subprocess.run(
        [*command, "--convert-to", kind, "--outdir", out, *files],
        check=True,
        capture_output=True,
        timeout=600,
    )


def _in_libreoffice(paths, out):
    """Starting it takes time, so all files go through two runs, side by side."""
    convert = partial(_convert, "xlsx", out)
    # Alternate files, so that the large ones are shared out.
    by_size = sorted(paths, key=lambda path: path.stat().st_size)
    halves = filter(None, (by_size[::2], by_size[1::2]))
    with ThreadPoolExecutor() as pool:
        list(pool.map(convert, halves, (out / "first profile", out / "second profile")))


def _in_ironcalc(paths, out):
    for path in paths:
        model = ironcalc.load_from_xlsx(str(path), "en", "UTC")
        model.evaluate()
        model.save_to_xlsx(str(out / path.name))


ENGINES = {"LibreOffice": _in_libreoffice, "IronCalc": _in_ironcalc}


def differences(actual, expected, skip=()):
    """The cells that are errors, or that differ by more than rounding in the last digits."""
    found = []
    for name, rows in expected.items():
        if name in skip:
            continue
        for at, row in enumerate(rows):
            theirs = actual[name][at] if at < len(actual[name]) else ()
            size = max((abs(v) for v in row if isinstance(v, int | float)), default=0)
            for column, value in enumerate(row):
                other = theirs[column] if column < len(theirs) else None
                if not _agree(other, value, size):
                    found.append((name, at + 1, column + 1, row[0], other, value))
    return found


def _agree(actual, expected, size):
    if isinstance(actual, int | float) and isinstance(expected, int | float):
        return abs(actual - expected) <= 1e-5 + 1e-12 * size
    is_error = isinstance(actual, str) and actual.startswith("#") and actual.endswith(("!", "?"))
    # IronCalc saves an empty cell as 0, which in a date's format reads as midnight.
    actual = None if actual == time() else actual
    return (actual or None) == (expected or None) and not is_error


def as_shown(path):
    """The first sheet's texts, as LibreOffice formats them."""
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    kind = "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", path.parent]
    subprocess.run([*command, path], check=True, capture_output=True, timeout=120)
    return list(csv.reader(path.with_suffix(".csv").read_text("utf-8").splitlines()))
