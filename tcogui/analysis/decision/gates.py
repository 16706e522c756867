"""What an option must show before it may be chosen."""

from dataclasses import dataclass
from functools import cache

from tcogui.analysis.decision.platforms import ports_of
from tcogui.catalog.compatibility import gates_in_force
from tcogui.catalog.tables import read_table
from tcogui.scenario.records.option import Gate
from tcogui.scenario.schema import Scenario

# Another supplier or generation needs no port, but must not win on an untested promise either.
_ANY_MOVE = ("pilot", "reliability", "capacity")


@dataclass(frozen=True)
class StandardGate:
    id: str
    name: str
    passes_when: str
    asked_of: str
    question: str


@dataclass(frozen=True)
class GateState:
    id: str
    key: str
    name: str
    gate: Gate
    standard: StandardGate | None


@cache
def standard_gates() -> dict[str, StandardGate]:
    """In the order in which they are best tried: each is cheaper to fail than the next."""
    return {row["id"]: StandardGate(**row) for row in read_table("gates")}


def gates_of(scenario: Scenario, option_id: str) -> list[GateState]:
    """The standard gates that an option needs are open until the file says otherwise."""
    option, standard = scenario.options[option_id], standard_gates()
    recorded, needed = gates_in_force(scenario, option_id), _ANY_MOVE if option.moves else ()
    ported = bool(ports_of(scenario, option_id))
    ids = [gate for gate in standard if ported or gate in needed or gate in recorded]
    states = []
    for gate_id in dict.fromkeys([*ids, *recorded]):
        gate, known = recorded.get(gate_id, Gate()), standard.get(gate_id)
        name = gate.name.strip() or (known.name if known else gate_id)
        states.append(GateState(gate_id, f"options.{option_id}.gates.{gate_id}", name, gate, known))
    return states


def open_gates(scenario: Scenario, option_id: str) -> list[GateState]:
    return [state for state in gates_of(scenario, option_id) if state.gate.status == "open"]
