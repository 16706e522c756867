"""The memo's files. tests/report/test_brief.py checks what it says."""

import io
import os
import subprocess
import sys
import zipfile
from functools import cache

import openpyxl
import pytest
from docx import Document
from pypdf import PdfReader

import tcogui
from tcogui.cli import main
from tcogui.export.memo.pdf import as_pdf
from tcogui.export.memo.word import as_word
from tcogui.report.brief.memo import memo_of
from tests.export.papers import (
    EXAMPLES,
    MARKUP,
    SCRIPTS,
    awkward,
    crowded,
    faults_in,
    findings_for,
    pdf_pages,
    said_in,
    word_text,
)
from tests.export.spreadsheets import to_pdf
from tests.support import CASES, case

each_example = pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)


@cache
def memo_for(path):
    return memo_of(findings_for(path))


def missing(blocks, text):
    """Spaces aside, as a PDF wraps lines where it can."""
    solid = "".join(text.split())
    return [said for said in said_in(blocks) if "".join(said.split()) not in solid]


@each_example
def test_the_pdf_decides_on_one_page_and_loses_nothing(qapp, path):
    memo = memo_for(path)
    content = io.BytesIO(as_pdf(memo))
    first, *appendix = pdf_pages(content)
    assert missing(memo.page_one, first) == []
    assert appendix[0].startswith("Appendix")
    # Only a row or a paragraph that runs over the end of a page is not found in one piece.
    assert len(missing(memo.appendix, " ".join(appendix))) < len(appendix) / 2
    for page in PdfReader(content).pages:
        assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842)
        assert not page.images


@each_example
def test_the_word_memo_is_valid_and_says_the_same(tmp_path, path):
    memo, written = memo_for(path), tmp_path / "memo.docx"
    written.write_bytes(as_word(memo))
    assert faults_in(written) == []
    assert missing([memo.page_one, memo.appendix], word_text(written)) == []


def test_in_a_word_processor_page_one_is_one_page(tmp_path):
    written = [tmp_path / f"{path.stem}.docx" for path in EXAMPLES]
    for path, out in zip(EXAMPLES, written, strict=True):
        out.write_bytes(as_word(memo_for(path)))
    for out in to_pdf(written, tmp_path):
        first, second, *_ = pdf_pages(out)
        assert "Signature" in first and "Appendix" in second, out.name


def test_words_charts_are_native_and_carry_their_figures(tmp_path):
    # 8 chips for 8,760 hours at $4.
    changes = {"finance.discount_rate": 0, "workloads.work.chip_hours": 5840}
    tcogui.export_memo(case("rental", changes), tmp_path / "memo.DOCX")
    with zipfile.ZipFile(tmp_path / "memo.DOCX") as parts:
        assert not [name for name in parts.namelist() if "/media/" in name]
        assert b"<c:v>280320.0</c:v>" in parts.read("word/charts/chart1.xml")
        sheet = openpyxl.load_workbook(io.BytesIO(parts.read("word/embeddings/chart1.xlsx")))
    assert sheet.active["B2"].value == 280_320
    headings = [
        p.text for p in Document(tmp_path / "memo.DOCX").paragraphs if p.style.name == "Heading 1"
    ]
    assert headings[0] == "What to sign"


def test_users_text_stays_text(qapp, tmp_path):
    tcogui.export_memo(awkward(), tmp_path / "memo.pdf")
    tcogui.export_memo(awkward(), tmp_path / "memo.docx")
    assert faults_in(tmp_path / "memo.docx") == []
    pdf, word = " ".join(pdf_pages(tmp_path / "memo.pdf")), word_text(tmp_path / "memo.docx")
    for text in (pdf, word):
        assert f"{MARKUP} Signed on 31 March 2027" in text and "Reasons: One two" in text
    # Whether a PDF can show Chinese depends on the fonts installed.
    assert SCRIPTS in word and "Привет" in pdf


def test_the_most_crowded_scenario_decides_on_one_page_and_cuts_nothing(qapp):
    first, *later = pdf_pages(io.BytesIO(as_pdf(memo_for(crowded))))
    said = ("against the recommendation", "What to sign", "reverse it", "17 more sign")
    assert [words for words in said if words not in first] == []
    appendix = " ".join(later)
    assert appendix.startswith("Appendix")
    assert [n for n in range(20) if f"no. {n} " not in appendix] == []


def test_the_command_needs_no_display(tmp_path):
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in screens}
    command = [sys.executable, "-m", "tcogui", "export", CASES / "rental.tco", tmp_path / "m.PDF"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    assert "Plain rental" in pdf_pages(tmp_path / "m.PDF")[0]
    assert main(["export", str(CASES / "rental.tco"), str(tmp_path / "m.docx")]) == 0
    assert "Plain rental" in word_text(tmp_path / "m.docx")


@pytest.mark.parametrize(
    ("name", "more", "said"),
    [
        ("m.pdf", ["--supplier", "AWS"], "is a workbook"),
        ("m.docx", ["--template", "ours.potx"], "A template is for slides"),
        ("no/m.pdf", [], "folder does not exist"),
    ],
)
def test_a_refusal_leaves_nothing_behind(qapp, tmp_path, capsys, name, more, said):
    assert main(["export", str(CASES / "rental.tco"), str(tmp_path / name), *more]) == 2
    assert said in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
