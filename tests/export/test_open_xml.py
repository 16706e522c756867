"""Every kind of exported workbook is valid by the Open XML schemas, which Excel holds files to."""

import io
import re
import zipfile

import pytest
from openxml_audit import OpenXmlValidator

from tcogui.export.price_table import price_table_bytes
from tcogui.export.workbook.request import request_bytes
from tcogui.export.workbook.supplier_copy import supplier_copy_bytes
from tcogui.export.workbook.write import workbook_bytes
from tcogui.gui.files.examples import listed_examples
from tcogui.model.results import evaluate
from tcogui.report.request.cases import cases_for
from tcogui.report.request.contents import request_for
from tcogui.report.suppliers import Business, suppliers
from tests.support import CASE_NAMES, case

EXAMPLES = {example.title: example for example in listed_examples()}
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def faults_in(tmp_path):
    def validate(content):
        (tmp_path / "file.xlsx").write_bytes(content)
        return [
            each.description for each in OpenXmlValidator().validate(tmp_path / "file.xlsx").errors
        ]

    return validate


# The large case has more of the same rows, and alone takes as long as all the others.
@pytest.mark.parametrize("name", [name for name in CASE_NAMES if name != "large"])
def test_a_worked_cases_workbook_is_valid(faults_in, name):
    assert faults_in(workbook_bytes(evaluate(case(name)))) == []


@pytest.mark.parametrize("title", EXAMPLES)
def test_all_that_an_example_exports_is_valid(faults_in, title):
    results = evaluate(EXAMPLES[title].scenario())
    assert faults_in(workbook_bytes(results)) == []
    assert faults_in(price_table_bytes(results.scenario, ".xlsx")) == []
    assert suppliers(results)
    for supplier in suppliers(results):
        assert faults_in(supplier_copy_bytes(results, supplier)) == [], supplier
        options = [each.options[0] for each in cases_for(Business(results, supplier))]
        asked = request_for(results, supplier, options)
        assert faults_in(request_bytes(results, asked)) == [], supplier


@pytest.mark.parametrize(
    ("part", "old", "new", "named"),
    [
        pytest.param(
            SHEET, "(<cols>.*</cols>)(<sheetData>.*</sheetData>)", r"\2\1", "cols", id="order"
        ),
        pytest.param(SHEET, ' t="s"', ' t="words"', "words", id="kind of cell"),
        pytest.param("xl/styles.xml", r'<sz val="\d+"', '<sz val="big"', "big", id="style"),
        pytest.param("xl/workbook.xml", '"rId1"', '"rId999"', "rId999", id="missing sheet"),
        pytest.param("xl/charts/chart1.xml", '"minMax"', '"upwards"', "upwards", id="chart"),
    ],
)
def test_a_broken_file_is_caught(faults_in, part, old, new, named):
    whole, broken = io.BytesIO(workbook_bytes(evaluate(case("rental")))), io.BytesIO()
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(broken, "w") as target:
        for name in source.namelist():
            text = source.read(name).decode()
            target.writestr(name, re.sub(old, new, text, count=1) if name == part else text)
    assert any(named in fault for fault in faults_in(broken.getvalue()))
