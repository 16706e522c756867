import os
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

import tcogui
from tcogui.cli import main
from tests.support import CASES, case

EXAMPLES = sorted((Path(__file__).parents[2] / "data/examples").glob("*.tco"))
HEADINGS = (
    "Decision",
    "options compared",
    "Cumulative cost",
    "Bridge",
    "fiscal year",
    "Open gates",
)
LAST_HEADINGS = ("Evidence", "Unconfirmed figures", "Options rejected", "Approvers")


def text_of(path):
    pages = PdfReader(path).pages
    assert 1 <= len(pages) <= 4
    for page in pages:
        assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842)
        assert not page.images
    return " ".join(" ".join(page.extract_text() for page in pages).split())


@pytest.fixture
def memo(qapp, tmp_path):
    def written(scenario):
        tcogui.export_memo(scenario, tmp_path / "memo.pdf")
        return text_of(tmp_path / "memo.pdf")

    return written


def crowded():
    """As many options, and texts as long, as a scenario may have."""
    long = "Wide words, many more of them " * 400
    changes = {"title": long[:300], "record.reasons": long[:10_000], "record.author": long[:300]}
    changes |= {"finance.horizon_months": 120, "record.status": "approved"}
    scenario = tcogui.load(EXAMPLES[0])
    models = [option.to_data() for option in scenario.options.values()]
    gates = {f"g{n}": {"name": long[:300], "owner": long[:300]} for n in range(30)}
    for n, key in enumerate([*scenario.options, *(f"o{n}" for n in range(20))][:20]):
        name = f"{long[:290]} no. {n}"
        changes[f"options.{key}"] = {**models[n % len(models)], "name": name, "gates": gates}
        changes[f"record.rejections.{key}"] = long[:2000]
        changes[f"record.approvers.a{n}"] = {"name": long[:300], "role": long[:300]}
    return tcogui.with_values(scenario, {**changes, "record.decision": "o3"})


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_has_every_section(memo, path):
    text = memo(tcogui.load(path))
    assert [heading for heading in (*HEADINGS, *LAST_HEADINGS) if heading not in text] == []
    if "gemma" in path.stem:
        assert "loss calculation" in text


def test_figures_and_users_text(memo):
    # 8 chips for 8,760 hours at $4.
    changes = {"finance.discount_rate": 0, "workloads.work.chip_hours": 5840}
    changes |= {"title": "<b>R&D</b> =2+2", "options.stay.gates.legal": {"name": "Legal review"}}
    changes["record.approvers.cfo"] = {"name": "<i>A</i> &amp; B", "signed": "2027-03-31"}
    text = memo(case("rental", changes))
    assert "FY2027 Jan 2027 to Dec 2027 $280,320 $280,320" in text
    assert "<b>R&D</b> =2+2" in text and "<i>A</i> &amp; B 31 March 2027" in text
    assert "Conditional on 1 open gate: Legal review" in text
    assert "cut for space" not in text


def test_the_most_crowded_scenario_fits_and_says_what_is_cut(memo):
    text = memo(crowded())
    assert [heading for heading in (*HEADINGS, *LAST_HEADINGS) if heading not in text] == []
    assert "against the recommendation: it costs" in text
    assert "more, cut for space" in text and "The scenario has it in full" in text


def test_an_unconfirmed_figure_is_listed(memo):
    text = memo(case("rental", {'sources."finance.discount_rate"': {"confirmed": False}}))
    assert "Discount rate 10% a year" in text.split("Unconfirmed figures")[1]


def test_with_no_eligible_option(memo):
    failed = case("rental", {"options.stay.gates.legal": {"status": "fail"}})
    assert "No option is eligible" in memo(failed)


def test_the_command_needs_no_display(tmp_path):
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in screens}
    command = [sys.executable, "-m", "tcogui", "export", CASES / "rental.tco", tmp_path / "m.PDF"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    assert "Plain rental" in text_of(tmp_path / "m.PDF")


@pytest.mark.parametrize(
    ("name", "more", "said"),
    [("m.pdf", ["--supplier", "AWS"], "is a workbook"), ("no/m.pdf", [], "folder does not exist")],
)
def test_a_refusal_leaves_nothing_behind(qapp, tmp_path, capsys, name, more, said):
    assert main(["export", str(CASES / "rental.tco"), str(tmp_path / name), *more]) == 2
    assert said in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
