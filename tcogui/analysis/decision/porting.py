"""How risky each option's port is, from the answers about the software and the team.

The rules are data/catalog/porting_rules.csv. They are judgements, and they change no cost.
"""

from dataclasses import dataclass
from functools import cache

from tcogui.analysis.decision.platforms import TOKENS, platform_name, ports_of
from tcogui.catalog.accelerators import PLATFORMS
from tcogui.catalog.compatibility import support_for_moves
from tcogui.catalog.tables import read_table
from tcogui.scenario.records.profile import Profile
from tcogui.scenario.schema import Scenario

_LEVELS = ((5, "High"), (2, "Medium"), (-99, "Low"))
# One side wins only with this many times the other's reasons.
_CLEAR_MAJORITY = 2


@dataclass(frozen=True)
class PortingRisk:
    level: str  # None, Not assessed, Low, Medium or High
    reasons: list[str]

    @property
    def has_porting(self) -> bool:
        return self is not _NO_PORTING


_NO_PORTING = PortingRisk("None", ["The software stays on the platform that it runs on today."])


@dataclass(frozen=True)
class Leaning:
    favours: str  # GPU, TPU, A hybrid or Neither
    reasons: list[str]


@cache
def _rules() -> list[dict[str, str]]:
    return read_table("porting_rules")


def _applying(profile: Profile) -> list[dict[str, str]]:
    def holds(rule: dict[str, str]) -> bool:
        answer = getattr(profile, rule["answer"])
        return bool(rule["value"] == ("yes" if answer is True else answer))

    return list(filter(holds, _rules()))


def porting_risk(scenario: Scenario, option_id: str) -> PortingRisk:
    facts = support_for_moves(scenario, option_id)
    if ruled_out := [fact.cited for fact in facts if fact.supported == "no"]:
        return PortingRisk("High", ruled_out)
    platforms = list(dict.fromkeys(ports_of(scenario, option_id).values()))
    if not platforms:
        return _NO_PORTING
    if strangers := [each for each in platforms if each not in (*PLATFORMS, TOKENS)]:
        return PortingRisk(
            "Not assessed", [f"{platform_name(strangers[0])} is not a chip of the catalog."]
        )
    rules = _applying(scenario.profile)
    if not rules:
        return PortingRisk(
            "Not assessed", ["The questions about the software are not answered yet."]
        )
    by_platform = [
        [r for r in rules if platform in r["platforms"].split()] for platform in platforms
    ]
    points = max(sum(int(rule["points"]) for rule in found) for found in by_platform)
    weightiest = sorted(
        (r for found in by_platform for r in found), key=lambda r: -int(r["points"])
    )
    reasons = list(dict.fromkeys(rule["reason"] for rule in weightiest))
    reasons += [fact.cited for fact in facts if fact.supported == "preview"]
    level = next(name for least, name in _LEVELS if points >= least)
    return PortingRisk(level, reasons or ["None of your answers stands in its way."])


def leaning(profile: Profile) -> Leaning:
    """Whether the software and the team, apart from any price, suit GPU, TPU or both."""
    rules = [rule for rule in _applying(profile) if rule["favours"]]
    gpu, tpu = (
        sum(max(1, abs(int(rule["points"]))) for rule in rules if rule["favours"] == side)
        for side in ("gpu", "tpu")
    )
    if not rules:
        return Leaning("Neither", [])
    if gpu > _CLEAR_MAJORITY * tpu:
        favours = "GPU"
    else:
        favours = "TPU" if tpu > _CLEAR_MAJORITY * gpu else "A hybrid"
    sides = {"gpu": "Against TPU", "tpu": "For TPU"}
    return Leaning(favours, [f"{sides[rule['favours']]}: {rule['reason']}" for rule in rules])
