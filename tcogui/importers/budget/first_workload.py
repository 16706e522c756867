"""The workload that a budget brings with it, when the scenario has none yet."""

from tcogui.importers.findings import Findings
from tcogui.scenario.editing import Changes, adding, with_values
from tcogui.scenario.paths import EditablePath
from tcogui.scenario.placing import likely_home, running_on
from tcogui.scenario.schema import Scenario
from tcogui.text.folding import folded

_COUNTED = {"usage": "Chip-hours", "inference": "Millions of output tokens"}
_NAME = "Budgeted demand"


class FirstWorkload:
    def __init__(self, scenario: Scenario, findings: Findings, headings: str) -> None:
        usual = "inference" if "token" in folded(headings) else "usage"
        text = "It becomes your first workload. What is that counted in?"
        self._kind = findings.require("counted_in", text, _COUNTED, usual)
        self._findings = findings
        self.key, self.changes = adding(scenario, "workloads", _NAME, kind=self._kind)
        self.scenario = with_values(scenario, self.changes)
        self._change(running_on(self.scenario, self.key, likely_home(scenario, self._kind)))

    @property
    def path(self) -> EditablePath:
        return EditablePath.of(self.scenario, self.key)

    def ask_size(self) -> None:
        """An index or a growth rate has no size of its own."""
        path, counted = self.path, _COUNTED[self._kind].lower()
        text = f"How many {counted} are used in {path.calendar.label(path.first)}?"
        self._change({path.amount_key: self._findings.ask_number("size", text, whole=False)})

    def _change(self, changes: Changes) -> None:
        self.changes |= changes
        self.scenario = with_values(self.scenario, changes)
