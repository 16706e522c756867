"""What each speed rests on, and the records of the tests behind them."""

from functools import partial

from tcogui.analysis.decision.evidence import SpeedEvidence, speeds_relied_on, unequal_speeds
from tcogui.gui.charts.names import shortened
from tcogui.gui.document import Document
from tcogui.gui.forms.details import edit_details
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import FormPage
from tcogui.gui.widgets import button, column, label, row, say
from tcogui.scenario.declare import layout
from tcogui.scenario.editing import Changes, adding
from tcogui.scenario.keys import chip_name, name_of
from tcogui.scenario.records.evidence import SHOULD_BE_EQUAL, SpeedTest
from tcogui.scenario.records.knowledge import Source
from tcogui.text.display import input_text

_LINKS = ("name", "workload", "accelerator")
_HOW = (
    "Back each speed with the record of its test. "
    "Tests that differ in what should be equal are flagged."
)
_NO_SPEEDS = "The speeds that options rely on will be listed here, each with its test record."


class EvidenceTab(FormPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.flags = label(role="warning", wrap=True)
        top = column(self.flags, margin=(12, 10, 12, 0))
        self.setLayout(column(top, self.form, spacing=0))

    def refresh(self) -> None:
        flags = [each.in_words(self.scenario) for each in unequal_speeds(self.scenario)]
        more = [f"…and {len(flags) - 2} more, under the things to check."] if len(flags) > 2 else []
        say(self.flags, "\n".join([*(shortened(flag, 450) for flag in flags[:2]), *more]))
        super().refresh()
        # Not by rebuilding, since a summary follows what is typed beneath it.
        for speed in speeds_relied_on(self.scenario):
            if fold := self.form.folds.get(speed.key):
                fold.summary.setText(self._summary(speed))

    def outline(self) -> object:
        speeds = speeds_relied_on(self.scenario)
        described = [(speed, self._title(speed), self._source(speed)) for speed in speeds]
        return described, list(self.scenario.tests)

    def build(self, page: Block) -> None:
        speeds = speeds_relied_on(self.scenario)
        page.note(_HOW if speeds else _NO_SPEEDS)
        keyed = [(f"tests.{each.test_id}" if each.test_id else each.key, each) for each in speeds]
        for speed in page.some_of("speeds", keyed):
            section = page.section(speed.key, self._title(speed), self._summary(speed))
            if stated := self._source(speed).in_words():
                section.note(f"{stated}.")
            edit = partial(edit_details, self.document, speed.key, self)
            section.add(row(button("Source and owner…", edit, "link", "bookmark"), None))
            if speed.test_id is None:
                section.action("Add a test record", partial(self._adding, speed))
            else:
                self._test(section, speed.test_id)
        used = {speed.test_id for speed in speeds}
        spare = [(f"tests.{each}", each) for each in self.scenario.tests if each not in used]
        for test_id in page.some_of("tests", spare):
            name = shortened(name_of(self.scenario, "tests", test_id), 60)
            section = page.section(test_id, name, "backs no speed that an option relies on")
            self._test(section, test_id)

    def _title(self, speed: SpeedEvidence) -> str:
        workload = shortened(name_of(self.scenario, "workloads", speed.workload), 40)
        return f"{workload} on {chip_name(speed.accelerator)}"

    def _source(self, speed: SpeedEvidence) -> Source:
        return self.scenario.sources.get(speed.key, Source())

    def _summary(self, speed: SpeedEvidence) -> str:
        source, tested = self._source(speed), "no test record"
        if speed.test_id:
            who = self.scenario.tests[speed.test_id].run_by.strip()
            tested = f"tested by {shortened(who, 30)}" if who else "with a test record"
        parts = (
            input_text(self.scenario, speed.key),
            speed.basis or "basis not stated",
            tested,
            f"owner: {shortened(source.owner, 30)}" if source.owner else "no owner",
            # Last, since a long one is cut off.
            source.source and f"from {source.source}",
        )
        return "; ".join(filter(None, parts))

    def _adding(self, speed: SpeedEvidence) -> Changes:
        values = {"workload": speed.workload, "accelerator": speed.accelerator}
        return adding(self.scenario, "tests", self._title(speed), **values)[1]

    def _test(self, block: Block, test_id: str) -> None:
        key = f"tests.{test_id}"
        block.fields(key, *_LINKS)
        block.add(label("These should be equal on every chip", "heading"))
        block.fields(key, *SHOULD_BE_EQUAL)
        block.add(label("The set-up and what came out", "heading"))
        block.fields(key, *(f for f in layout(SpeedTest) if f not in (*_LINKS, *SHOULD_BE_EQUAL)))
        block.action("Remove this test record", lambda: {key: None}, "trash-2")
