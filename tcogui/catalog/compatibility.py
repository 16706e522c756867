"""What each chip runs, by its vendor's own documentation. A missing row is unknown, never no."""

from dataclasses import dataclass
from functools import cache

from tcogui.catalog.accelerators import full_name
from tcogui.catalog.speed.chips import catalog_id
from tcogui.catalog.tables import Provenance, read_records
from tcogui.scenario.records.option import Gate
from tcogui.scenario.records.profile import FRAMEWORKS
from tcogui.scenario.schema import Scenario

_GATE = "compatibility"
_NAMES = {**FRAMEWORKS, "vllm": "vLLM"}


@dataclass(frozen=True)
class Support:
    accelerator: str
    what: str  # a framework, vllm or a precision
    supported: str  # yes, preview or no
    provenance: Provenance

    @property
    def sentence(self) -> str:
        if self.what in _NAMES:
            verbs = {"yes": "runs {}", "preview": "runs {} as a preview", "no": "does not run {}"}
            claim = verbs[self.supported].format(_NAMES[self.what])
        else:
            claim = f"has {'no ' if self.supported == 'no' else ''}{self.what.upper()} arithmetic"
        return f"{full_name(self.accelerator)} {claim}."

    @property
    def cited(self) -> str:
        origin = self.provenance
        note = f" {origin.note}." if origin.note else ""
        return f"{self.sentence}{note} Source, as of {origin.as_of}: {origin.urls}"


@cache
def _facts() -> list[Support]:
    return read_records("compatibility", Support)


def support_of(accelerator_id: str) -> dict[str, Support]:
    chip = catalog_id(accelerator_id)
    return {fact.what: fact for fact in _facts() if fact.accelerator == chip}


def rules_out(accelerator_id: str, framework: str | None) -> Support | None:
    """The vendor's word that the chip does not run the framework, if there is one."""
    fact = support_of(accelerator_id).get(framework or "")
    return fact if fact and fact.supported == "no" else None


def support_for_moves(scenario: Scenario, option_id: str) -> list[Support]:
    """What the vendors say of the company's framework, on the chips that an option moves to."""
    framework, found = scenario.profile.framework, []
    for workload_id, move in scenario.options[option_id].moves.items() if framework else ():
        workload = scenario.workloads.get(workload_id)
        before, after = (
            catalog_id((offer and offer.accelerator) or "")
            for offer in map(
                scenario.offers.get, ((workload and workload.runs_on) or "", move.to or "")
            )
        )
        fact = support_of(after).get(framework or "")
        if fact and move.share and before != after and fact not in found:
            found.append(fact)
    return found


def gates_in_force(scenario: Scenario, option_id: str) -> dict[str, Gate]:
    """Those on record. The vendor's no fails Compatibility, until somebody passes it."""
    gates = scenario.options[option_id].gates
    fact = next((f for f in support_for_moves(scenario, option_id) if f.supported == "no"), None)
    recorded = gates.get(_GATE, Gate())
    if fact is None or recorded.status != "open":
        return gates
    own = recorded.evidence.replace(fact.cited, "").strip()
    failed = {
        "name": recorded.name or "Compatibility",
        "status": "fail",
        "evidence": f"{fact.cited} {own}".strip(),
    }
    return {**gates, _GATE: recorded.model_copy(update=failed)}


def failed_gates(scenario: Scenario, option_id: str) -> dict[str, Gate]:
    gates = gates_in_force(scenario, option_id)
    return {gate_id: gate for gate_id, gate in gates.items() if gate.status == "fail"}
