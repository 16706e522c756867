import io
import itertools
import zipfile

import openpyxl
import pytest
from docx import Document
from pptx import Presentation
from pptx.util import Pt

import tcogui
from tcogui.cli import main
from tcogui.export.slides.template import plain_template
from tcogui.export.slides.write import as_slides
from tcogui.report.brief.slides import slides_of
from tests.export.papers import (
    EXAMPLES,
    MARKUP,
    SCRIPTS,
    awkward,
    crowded,
    faults_in,
    findings_for,
    slide_texts,
)
from tests.small import small
from tests.support import CASES, case


@pytest.fixture
def out(tmp_path):
    return tmp_path / "slides.pptx"


def write(source, out):
    out.write_bytes(as_slides(slides_of(findings_for(source)), plain_template()))


def assert_tidy(path):
    """Valid, with nothing off the slide, on top of something else, or left as a picture."""
    assert faults_in(path) == []
    deck = Presentation(path)
    assert 3 <= len(deck.slides) <= 5
    for slide in deck.slides:
        assert slide.shapes.title.text and not slide.element.xpath(".//p:pic")
        boxes = [(s.left, s.top, s.left + s.width, s.top + s.height) for s in slide.shapes]
        assert all(box[2] <= deck.slide_width and box[3] <= deck.slide_height for box in boxes)
        for a, b in itertools.combinations(boxes, 2):
            assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1])


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_examples_slides_are_valid_and_open_with_the_verdict(out, path):
    write(path, out)
    assert_tidy(out)
    risks, first = findings_for(path).risks, slide_texts(out)[0]
    assert risks.verdict in first and risks.grounds.sentence in first


def charts_of(path):
    return [s.chart for slide in Presentation(path).slides for s in slide.shapes if s.has_chart]


def test_charts_and_tables_are_native(out):
    # 80 chips for 24 months at $4; or 6 months of that, 18 of 100 chips, and $1,000 of fees.
    tcogui.export_slides(small({"offers.tpu.node_chips": 4}), out)
    costs, bridge, cash = charts_of(out)
    assert list(costs.plots[0].categories) == ["stay (baseline)", "move"]
    assert costs.series[0].values == (5_606_400, 6_658_600)
    assert bridge.series[0].values[-1] == 6_658_600 - 5_606_400
    assert cash.series[0].values == (700_800,) * 8
    table = next(s.table for s in Presentation(out).slides[2].shapes if s.has_table)
    assert [cell.text for cell in table.rows[1].cells] == ["EBITDA", "−$2.8M", "−$2.8M", "−$5.61M"]


def test_rounds_have_a_slide_only_if_there_are_any(out):
    tcogui.export_slides(small(), out)
    assert len(slide_texts(out)) == 4
    write(EXAMPLES[7], out)
    assert "Where each supplier stands" in slide_texts(out)[4]
    assert "NordCompute NordCompute $6.50 $4.20" in slide_texts(out)[4]


def test_users_text_stays_text(out):
    tcogui.export_slides(awkward(), out)
    assert_tidy(out)
    assert MARKUP in slide_texts(out)[1] and SCRIPTS in slide_texts(out)[1]
    figures = charts_of(out)[0].part.chart_workbook.xlsx_part.blob
    name = openpyxl.load_workbook(io.BytesIO(figures)).active["A3"]
    assert (name.value, name.data_type) == (MARKUP, "s")


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(crowded, id="crowded"),
        pytest.param(lambda: case("rental", {"finance.horizon_months": 1}), id="one of everything"),
        pytest.param(
            lambda: case("rental", {"options.stay.gates.a": {"status": "fail"}}), id="none eligible"
        ),
    ],
)
def test_extremes_fit(out, make):
    write(make, out)
    assert_tidy(out)


def company_template(path, *, layouts=None):
    """4:3, with a footer, a slide of its own in a section, and saved as its name says."""
    deck = Presentation()
    for layout in list(deck.slide_layouts):
        if layouts and layout.name not in layouts:
            deck.slide_layouts.remove(layout)
    deck.slide_master.placeholders[1].top = Pt(130)
    for layout in deck.slide_layouts:
        for shape in layout.placeholders:
            if shape.placeholder_format.type.name == "FOOTER":
                shape.text = "Confidential"
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Last year's merger"
    content = io.BytesIO()
    deck.save(content)
    with zipfile.ZipFile(content) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            part = source.read(name).replace(b"4F81BD", b"AA0033")
            if path.suffix == ".potx":
                part = part.replace(b"presentation.main+xml", b"template.main+xml")
            target.writestr(name, part)
    return path


@pytest.mark.parametrize(
    ("name", "layouts", "used"),
    [
        ("ours.potx", None, "Title and Content"),
        ("ours.pptx", ("Title Slide", "Two Content", "Title Only"), "Title Only"),
    ],
)
def test_a_template_gives_its_look_and_none_of_its_slides(tmp_path, out, name, layouts, used):
    template = company_template(tmp_path / name, layouts=layouts)
    assert (
        main(["export", str(CASES / "migration.tco"), str(out), "--template", str(template)]) == 0
    )
    assert_tidy(out)
    deck = Presentation(out)
    assert deck.slide_width.pt == 720 and {s.slide_layout.name for s in deck.slides} == {used}
    assert all("Confidential" in text for text in slide_texts(out))
    with zipfile.ZipFile(out) as parts:
        assert b"AA0033" in parts.read("ppt/theme/theme1.xml")
        assert not any(b"merger" in parts.read(name) for name in parts.namelist())


def with_a_damaged_master(path):
    whole = io.BytesIO(company_template(path).read_bytes())
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            target.writestr(name, b"<a/>" if name.endswith("Master1.xml") else source.read(name))


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (with_a_damaged_master, "not a PowerPoint file"),
        (lambda path: None, "cannot be opened"),
        (lambda path: path.write_bytes(b""), "not a PowerPoint file"),
        (lambda path: Document().save(path), "not a PowerPoint file"),
        (
            lambda path: path.write_bytes(company_template(path).read_bytes()[:9000]),
            "not a PowerPoint",
        ),
        (lambda path: company_template(path, layouts=["Title Slide"]), "no layout with a title"),
    ],
)
def test_a_template_that_cannot_serve_is_refused_with_the_cause(tmp_path, out, make, said):
    make(tmp_path / "ours.potx")
    with pytest.raises(tcogui.InputError, match=f"ours.potx: .*{said}"):
        tcogui.export_slides(small(), out, template=tmp_path / "ours.potx")
    assert not out.exists()


def test_slides_never_replace_their_template(out):
    before = company_template(out).read_bytes()
    with pytest.raises(tcogui.InputError, match="would replace the template"):
        tcogui.export_slides(small(), out, template=out)
    assert out.read_bytes() == before
