"""The questionnaire on the software and the team, and what follows for each option."""

from tcogui.analysis.decision.porting import leaning, porting_risk
from tcogui.gui.charts.names import shortened
from tcogui.gui.document import Document
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import FormPage
from tcogui.gui.widgets import column, label
from tcogui.scenario.keys import name_of

_TRAITS = (
    "custom_operations",
    "cuda_extensions",
    "dynamic_shapes",
    "branching",
    "large_embeddings",
)
_FAVOURS = {
    "Neither": "Your answers favour no platform yet.",
    "A hybrid": "Your answers favour a hybrid of GPU and TPU.",
}


class SoftwareTab(FormPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setLayout(column(self.form))

    def outline(self) -> object:
        scenario = self.scenario
        risks = [
            (name_of(scenario, "options", key), porting_risk(scenario, key))
            for key in scenario.options
        ]
        return risks, leaning(scenario.profile)

    def build(self, page: Block) -> None:
        scenario = self.scenario
        asked = page.section("profile", "The software and the team", opened=True)
        asked.fields("profile", "framework", "skills", "stage", "scale", "mandate", "models")
        for name in _TRAITS:
            # A tick box has its label beside it, and these share no row with a field.
            asked.field(f"profile.{name}").caption.hide()
        asked.more("profile", "the model that speeds are estimated for").field("profile.model")

        found = page.section(
            "porting",
            "Porting risk",
            "a judgement from your answers; it changes no cost",
            opened=True,
        )
        favours = leaning(scenario.profile).favours
        verdict = _FAVOURS.get(favours, f"Price aside, your answers favour {favours}.")
        found.add(label(verdict, "headline", wrap=True))
        risks = {option: porting_risk(scenario, option) for option in scenario.options}
        for option, risk in sorted(risks.items(), key=lambda pair: not pair[1].has_porting):
            item, name = found.item(), shortened(name_of(scenario, "options", option), 48)
            item.add(label(f"{name}: {risk.level.lower()}", "heading", wrap=True), 1)
            item.add(label("\n".join(f"• {reason}" for reason in risk.reasons), wrap=True), 2)
