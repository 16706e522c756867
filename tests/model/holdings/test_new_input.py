"""The recipe in docs/developers/architecture.md, followed on a copy of the source: a price step in a contract."""

import json
import shutil
import subprocess
import sys

import openpyxl
import pypdf
import pytest

import tcogui
from tests.small import contract, small
from tests.support import ROOT, to_the_cent

DEAL = "options.move.contracts.deal"
EDITS = {
    "scenario/records/holdings.py": (
        "    notice_date: Annotated[",
        """    step: Annotated[
        float,
        Number("Price after a year", "As a multiple.", known_by=Party.SUPPLIER, role=Role.PRICE, since=9),
    ] = 1
    notice_date: Annotated[""",
    ),
    "model/holdings/contract.py": (
        "    def _steps(self) -> list[Step]:\n",
        """    def _steps(self) -> list[Step]:
        year = least(12, self.months)
        return [Step(year), Step(self.months - year, level=self.given["step"])]
""",
    ),
}
USE = f"""
import json, tcogui
from PySide6.QtWidgets import QApplication
from tcogui.analysis.sensitivity.switching import switching_values
from tcogui.cli import main
from tcogui.gui.document import Document
from tcogui.gui.pages.options import OptionsPage
from tcogui.model.results import evaluate

application = QApplication([])
plan = tcogui.with_values(tcogui.load("plan.tco"), {{"{DEAL}.step": 0.5}})
tcogui.export_workbook(plan, "plan.xlsx")
tcogui.export_memo(plan, "plan.pdf")
for arguments in (["report", "plan.tco"], ["export", "plan.tco", "copy.xlsx", "--supplier", "tpu"]):
    main([*arguments, "--set", "{DEAL}.step=0.5"])
document = Document()
document.open(plan)
page = OptionsPage(document)
page.reveal("{DEAL}")
json.dump(
    {{
        "fields": [field.key for field in page.form.all_fields],
        "format": plan.to_file_data()["format"],
        "report": tcogui.report(plan),
        "switching": [value.key for value in switching_values(evaluate(plan))],
        "tie": tcogui.breakeven(plan, "{DEAL}.step", "move")["value"],
    }},
    open("found.json", "w"),
)
"""
# 104 chips at $2 from month 7 for 36 months, the last 24 of them at half of that.
MONTH = 104 * 730 * 2
VALUE, OWED = MONTH * (12 + 24 / 2), MONTH * 18 / 2


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "tcogui", folder / "tcogui")
    for name, (old, new) in EDITS.items():
        source = (folder / "tcogui" / name).read_text(encoding="utf-8")
        assert source.count(old) == 1
        (folder / "tcogui" / name).write_text(source.replace(old, new), encoding="utf-8")
    deal = contract(offer="tpu", chips=104, start=7, months=36, rate=2)
    tcogui.save(small({DEAL: deal}), folder / "plan.tco")
    done = subprocess.run([sys.executable, "-c", USE], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    (folder / "terminal.txt").write_text(done.stdout, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def found(folder):
    return json.loads((folder / "found.json").read_bytes())


def rows(path):
    book = openpyxl.load_workbook(path, data_only=True)
    return [row for sheet in book for row in sheet.iter_rows(values_only=True)]


def test_it_has_a_field_and_raises_the_format(found):
    assert f"{DEAL}.step" in found["fields"]
    assert found["format"] == 9


def test_it_reaches_the_totals(found):
    move = found["report"]["options"]["move"]
    # The 18 months within the horizon count at the term's average price.
    assert move["total"] == to_the_cent(80 * 730 * 4 * 6 + 1000 + VALUE * 18 / 36)
    assert move["owed_after_horizon"] == to_the_cent(OWED)


def test_it_reaches_the_workbook(folder):
    cells = rows(folder / "plan.xlsx")
    assert any(f"{DEAL}.step" in row and 0.5 in row for row in cells)
    assert ("Total committed", VALUE) in [row[:2] for row in cells]


def test_it_reaches_the_memo_the_terminal_and_the_suppliers_copy(folder):
    memo = " ".join(
        " ".join(p.extract_text() for p in pypdf.PdfReader(folder / "plan.pdf").pages).split()
    )
    terminal = (folder / "terminal.txt").read_text(encoding="utf-8")
    assert "Price after a year: 0.5" in memo
    assert "$1.3333 a chip-hour" in memo
    assert "$3.64M" in memo
    assert "commits $3.64M" in terminal
    assert f"${OWED:,.0f}" in terminal
    assert "Price after a year: 0.5" in str(rows(folder / "copy.xlsx"))


def test_it_reaches_the_analyses(found):
    assert f"{DEAL}.step" in found["switching"]
    # Staying costs 80 chips at $4, for the 18 months in which moving pays half the contract's value.
    value = 2 * (80 * 730 * 4 * 18 - 1000)
    assert found["tie"] == pytest.approx((value / MONTH - 12) / 24)
