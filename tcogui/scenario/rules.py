"""The rules between numbers. Each serves edits, the workbook's checks and the simulation's draws."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

import numpy as np

from tcogui.formula import ZERO, Apply, Expr, Unit, Variable, equal, greatest, sum_of
from tcogui.formula.nodes import named_parts
from tcogui.formula.program import compute
from tcogui.scenario.declare import MOST_PHASES
from tcogui.scenario.keys import is_in_use, value_at
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar

BANDS_TOLERANCE = 1e-9
_MOST_TRIED = 8
# A hair above 1, or 10% would be more than 1 − 90%.
_ALL_OF_IT = 1 + 1e-15
Drawn = MutableMapping[str, Any]


@dataclass(frozen=True)
class Rule:
    """A comparison. If its left side is one input, that is the one which gives way in a draw."""

    key: str  # where a breach is shown
    holds: Expr
    wanted: str  # what must hold, for the workbook
    message: str

    @property
    def keys(self) -> list[str]:
        return [part.key for part, _ in named_parts(self.holds) if isinstance(part, Variable)]

    def is_broken(self, scenario: Scenario, values: Mapping[str, Any]) -> bool:
        """Not while one of its inputs is missing, which is a problem of its own.

        `values` has those inputs that are at hand already.
        """
        given = {
            key: values[key] if key in values else value_at(scenario, key) for key in self.keys
        }
        return None not in given.values() and not _value(self.holds, scenario, given)

    def mend(self, scenario: Scenario, drawn: Drawn, mended: set[str]) -> None:
        """Bring each draw that breaks it back to the nearest value that does not."""
        assert isinstance(self.holds, Apply)
        subject, limit = self.holds.operands
        if isinstance(subject, Variable) and self._can_break(scenario, drawn, mended):
            now = (_value(part, scenario, drawn) for part in (self.holds, subject, limit))
            drawn[subject.key] = np.where(*now)
            mended.add(subject.key)

    def _can_break(self, scenario: Scenario, drawn: Drawn, mended: set[str]) -> bool:
        """Judged at the ranges' ends, so that the same inputs vary in every block of draws."""
        varying = [key for key in self.keys if key in drawn]
        if len(varying) > _MOST_TRIED or mended.intersection(varying):
            return True
        spreads = (scenario.ranges[key] for key in varying)
        corners = np.array(list(product(*((each.low, each.high) for each in spreads))))
        return not np.all(_value(self.holds, scenario, dict(zip(varying, corners.T, strict=True))))


def _value(formula: Expr, scenario: Scenario, drawn: Drawn) -> Any:
    def known(node: Expr) -> Any:
        if not isinstance(node, Variable):
            return None
        return drawn[node.key] if node.key in drawn else np.float64(value_at(scenario, node.key))

    return compute(formula, known)


def _input(key: str) -> Variable:
    return Variable(key, key, Unit())


def bands_total(scenario: Scenario) -> Expr:
    """It must be 1."""
    return sum_of(_input(f"bands.{band}") for band in range(len(scenario.bands)))


def broken_rules(scenario: Scenario, values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if abs((total := _value(bands_total(scenario), scenario, {})) - 1) > BANDS_TOLERANCE:
        yield "bands", f"The bands add up to {total * 100:.10g}%. Make that 100%."
    yield from (
        (rule.key, rule.message) for rule in rules_of(scenario) if rule.is_broken(scenario, values)
    )


def rules_by_input(scenario: Scenario) -> dict[str, list[Rule]]:
    """Besides its own bounds, these are all that a number can break."""
    found = defaultdict(list)
    off = bands_total(scenario) - 1
    bands = Rule("bands", greatest(off, 0 - off) <= BANDS_TOLERANCE, "100% in all", "")
    for rule in (bands, *rules_of(scenario)):
        for key in rule.keys:
            found[key].append(rule)
    return dict(found)


def mend_draws(scenario: Scenario, drawn: Drawn) -> None:
    _balance_bands(scenario, drawn)
    mended: set[str] = set()
    for rule in rules_of(scenario):
        rule.mend(scenario, drawn, mended)


def _balance_bands(scenario: Scenario, drawn: Drawn) -> None:
    """The bands without a range share what is left. If nothing is, all are scaled alike."""
    bands = {f"bands.{band}": share for band, share in enumerate(scenario.bands)}
    if drawn.keys().isdisjoint(bands):
        return
    taken = sum(drawn[key] for key in bands if key in drawn)
    others = sum(share for key, share in bands.items() if key not in drawn)
    stretch = np.where(taken < 1, (1 - taken) / (others or 1), 1)
    for key, share in bands.items():
        drawn[key] = drawn.get(key, share * stretch) / (taken + others * stretch)


def rules_of(scenario: Scenario) -> Iterator[Rule]:
    yield from _workloads(scenario)
    yield from _options(scenario)
    yield from _contracts(scenario)
    yield from _financing(scenario)
    yield from _tiers(scenario)


def _workloads(scenario: Scenario) -> Iterator[Rule]:
    for key, workload in scenario.rows("workloads").items():
        if workload.every_months is not None:
            yield Rule(
                f"{key}.every_months",
                _input(f"{key}.every_months") >= _input(f"{key}.duration_months"),
                "a run ends before the next begins",
                f"A run lasts {workload.duration_months} months, so it cannot repeat sooner. For "
                "runs that overlap, raise the runs each time.",
            )
        if is_in_use(scenario, f"{key}.input_ratio") and _has_unpriced_input(scenario, key):
            yield Rule(
                f"{key}.input_ratio",
                equal(_input(f"{key}.input_ratio"), ZERO),
                "0, since its service has no input price",
                "Its service has no input token price. Enter that on the Prices page.",
            )
        if workload.shape:
            bands = range(len(workload.shape))
            yield Rule(
                f"{key}.shape",
                sum_of(_input(f"{key}.shape.{b}") * _input(f"bands.{b}") for b in bands) > 0,
                "some band has a load",
                "The load is 0 all month. Give at least one band a load.",
            )


def _has_unpriced_input(scenario: Scenario, key: str) -> bool:
    moves = (
        option.moves.get(key.removeprefix("workloads.")) for option in scenario.options.values()
    )
    places = [value_at(scenario, key).runs_on, *(move.to for move in moves if move)]
    offers = (scenario.offers[place] for place in places if place in scenario.offers)
    return any(offer.per_token and offer.input_token_price is None for offer in offers)


def _contracts(scenario: Scenario) -> Iterator[Rule]:
    exits = scenario.planned_exits()
    for key, row in scenario.rows("contracts").items():
        newer = (
            row.phases
            or row.prepaid_against != "all"
            or row.exit_share is not None
            or row.exit_after
            or row.lease
            or getattr(row, "sized_later", False)
        )
        if newer or key in exits.values():
            yield Rule(
                f"{key}.months",
                _input(f"{key}.months") <= MOST_PHASES,
                f"at most {MOST_PHASES} months",
                f"A contract with such terms can last at most {MOST_PHASES} months. Shorten it.",
            )
    for key, contract in exits.items():
        if row := value_at(scenario, contract):
            earliest: Expr = _input(f"{contract}.start")
            if is_in_use(scenario, f"{contract}.exit_after"):
                earliest = greatest(earliest, earliest + _input(f"{contract}.exit_after") - 1)
            month = Calendar.of(scenario.finance).label(row.earliest_exit)
            yield Rule(
                key,
                _input(key) >= earliest,
                "not before the contract allows",
                f"The contract cannot end before {month}. End it then or later.",
            )


def _financing(scenario: Scenario) -> Iterator[Rule]:
    for key, row in scenario.rows("purchases").items():
        if row.financing is None:
            continue
        down, buyout, term = (_input(f"{key}.financing.{n}") for n in ("down", "buyout", "months"))
        life, uncertain = _input(f"{key}.life_months"), scenario.is_uncertain
        # In a draw, one that is certain stays as it is.
        yields, stays = (down, buyout) if uncertain(down.key) else (buyout, down)
        yield Rule(
            buyout.key,
            yields <= _ALL_OF_IT - stays,
            "with the down payment, at most the whole price",
            "With the down payment, this is more than the whole price. Lower one of them.",
        )
        if not row.handed_back:
            yield Rule(
                term.key,
                term <= life if uncertain(term.key) else life >= term,
                "no longer than the useful life",
                f"The hardware serves for only {row.life_months} months. Shorten the term, or "
                "lengthen the useful life.",
            )


def _options(scenario: Scenario) -> Iterator[Rule]:
    for key, option in scenario.rows("options").items():
        if option.moves:
            last = greatest(*(_input(f"{key}.moves.{move}.go_live") for move in option.moves))
            yield Rule(
                f"{key}.migration.start",
                _input(f"{key}.migration.start") <= last,
                "by the last go-live",
                "The work starts after the last go-live. Start it sooner.",
            )
        for sold in option.sell:
            yield Rule(
                f"{key}.sell.{sold}",
                _input(f"{key}.sell.{sold}") >= _input(f"purchases.{sold}.in_service"),
                "not before it is in service",
                "It is sold before it is in service. Sell it later.",
            )
        for offer in option.spot:
            if offer in scenario.offers_of(option) and scenario.offers[offer].spot is None:
                yield Rule(
                    f"{key}.spot.{offer}",
                    equal(_input(f"{key}.spot.{offer}"), ZERO),
                    "0%, since the offer has no spot price",
                    "The offer has no spot price. Enter that on the Prices page.",
                )


def _tiers(scenario: Scenario) -> Iterator[Rule]:
    for key, cost in scenario.rows("costs").items():
        starts = [_input(f"{key}.tiers.{tier}.from") for tier in range(len(cost.tiers))]
        first = (equal(start, ZERO) for start in starts[:1])
        for holds in (*first, *(later > earlier for earlier, later in pairwise(starts))):
            yield Rule(
                f"{key}.tiers",
                holds,
                "they start from 0 and rise",
                "Start the first tier from 0, and each from more than the last.",
            )
