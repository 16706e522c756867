"""Reading back memos and slides, and scenarios that are hard on them."""

import dataclasses
from functools import cache

from docx import Document
from openxml_audit import OpenXmlValidator
from pptx import Presentation
from pypdf import PdfReader

import tcogui
from tcogui.model.results import evaluate
from tcogui.report.brief.blocks import Grid, Text, Tile
from tcogui.report.brief.findings import Findings
from tests.small import small
from tests.support import ROOT

EXAMPLES = sorted((ROOT / "data/examples").glob("*.tco"))
MARKUP, SCRIPTS = '=2+2 <b>R&D</b> &amp; "x"', "Ωμέγα Привет 東京"


@cache
def findings_for(source):
    """Of an example's path, or of what a function makes. They take seconds, so tests share them."""
    return Findings(evaluate(source() if callable(source) else tcogui.load(source)))


def faults_in(path):
    return [each.description for each in OpenXmlValidator().validate(path).errors]


def spaced(texts):
    return " ".join(" ".join(texts).split())


def pdf_pages(path):
    return [spaced([page.extract_text()]) for page in PdfReader(path).pages]


def word_text(path):
    return spaced(line.text for line in Document(path).element.body.xpath(".//w:p"))


def slide_texts(path):
    slides = Presentation(path).slides
    return [spaced(run.text or "" for run in each.element.xpath(".//a:t")) for each in slides]


def said_in(part):
    """Every text of some blocks, but for those of charts. A table's row is one text."""
    if isinstance(part, Text):
        return [spaced([part.lead, part.text])]
    if isinstance(part, Tile):
        return [spaced([part.label, part.value, part.note])]
    if isinstance(part, Grid):
        return [spaced(part.header), *(spaced(cell.text for cell in row) for row in part.rows)]
    if dataclasses.is_dataclass(part):
        part = list(vars(part).values())
    return [text for each in part for text in said_in(each)] if isinstance(part, list) else []


def awkward():
    """Names that a careless writer would take for markup, a formula or a control character."""
    changes = {"title": MARKUP, "options.move.name": MARKUP, "options.stay.name": SCRIPTS}
    changes |= {"record.reasons": "One\x0b\x1b\ntwo", "record.author": MARKUP}
    return small(changes | {"record.approvers.cfo": {"name": MARKUP, "signed": "2027-03-31"}})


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
