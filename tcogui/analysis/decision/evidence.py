"""Whether the speeds that options are compared on rest on equal evidence."""

from dataclasses import dataclass
from itertools import combinations

from tcogui.scenario.declare import Input, layout
from tcogui.scenario.keys import chip_name, name_of
from tcogui.scenario.records.evidence import SHOULD_BE_EQUAL, SpeedTest
from tcogui.scenario.schema import Scenario
from tcogui.text.display import input_text

_UNTESTED = ("quoted", "estimated", "assumed")


@dataclass(frozen=True)
class SpeedEvidence:
    """A speed that some option relies on."""

    workload: str
    accelerator: str
    key: str
    # measured, quoted, published, estimated or assumed; empty if nothing is recorded.
    basis: str
    test_id: str | None


@dataclass(frozen=True)
class Difference:
    field: str  # of a test, or "basis"
    label: str
    first: str
    second: str


@dataclass(frozen=True)
class UnequalSpeeds:
    first: SpeedEvidence
    second: SpeedEvidence
    differences: list[Difference]

    def in_words(self, scenario: Scenario) -> str:
        listed = "; ".join(
            f"{d.label.lower()} (“{d.first}” against “{d.second}”)" for d in self.differences
        )
        return (
            f"The speeds of {name_of(scenario, 'workloads', self.first.workload)} on "
            f"{chip_name(self.first.accelerator)} and {chip_name(self.second.accelerator)} are not "
            f"like for like. They differ in {listed}."
        )


def speeds_relied_on(scenario: Scenario) -> list[SpeedEvidence]:
    found = []
    for workload_id, workload in scenario.workloads.items():
        moves = [option.moves.get(workload_id) for option in scenario.options.values()]
        offers = [workload.runs_on, *(move.to for move in moves if move)]
        chips = (scenario.offers[offer].accelerator for offer in offers if offer in scenario.offers)
        for chip in dict.fromkeys(chip for chip in chips if chip and chip in workload.speed):
            key = f"workloads.{workload_id}.speed.{chip}"
            tests = [
                i
                for i, t in scenario.tests.items()
                if (t.workload, t.accelerator) == (workload_id, chip)
            ]
            source = scenario.sources.get(key)
            basis = (source and source.basis) or ("measured" if tests else "")
            found.append(SpeedEvidence(workload_id, chip, key, basis, tests[-1] if tests else None))
    return found


def unequal_speeds(scenario: Scenario) -> list[UnequalSpeeds]:
    found = []
    for first, second in combinations(speeds_relied_on(scenario), 2):
        if first.workload == second.workload and (
            differences := _differences(scenario, first, second)
        ):
            found.append(UnequalSpeeds(first, second, differences))
    return found


def _differences(
    scenario: Scenario, first: SpeedEvidence, second: SpeedEvidence
) -> list[Difference]:
    found = []
    for one, other in ((first, second), (second, first)):
        if one.basis == "measured" and other.basis in _UNTESTED:
            found.append(Difference("basis", "Basis", first.basis, second.basis))
    if first.test_id and second.test_id:
        for field in SHOULD_BE_EQUAL:
            texts = [
                _stated(scenario, f"tests.{speed.test_id}.{field}") for speed in (first, second)
            ]
            if len({" ".join(text.casefold().split()) for text in texts}) > 1:
                declaration = layout(SpeedTest)[field].item
                assert isinstance(declaration, Input)
                found.append(Difference(field, declaration.label, *texts))
    return found


def _stated(scenario: Scenario, key: str) -> str:
    text = input_text(scenario, key).strip()
    return "not stated" if text in ("", "empty") else text
