"""What to ask engineering and each supplier, from open gates and unconfirmed inputs."""

from collections.abc import Iterator
from dataclasses import dataclass

from tcogui.analysis.decision.evidence import unequal_speeds
from tcogui.analysis.decision.gates import open_gates
from tcogui.analysis.decision.platforms import platform_name, ports_of
from tcogui.analysis.decision.sellers import party_to, supplier_of
from tcogui.analysis.decision.unconfirmed import prices_paid_today, unconfirmed_inputs
from tcogui.analysis.sensitivity.words import period_of, subject
from tcogui.model.quotes import only_sold
from tcogui.model.results import Results
from tcogui.scenario.declare import Party, Role
from tcogui.scenario.keys import chip_name, name_of, offer_of, place_of, split_key
from tcogui.scenario.roles import is_negotiable, option_of, role_of, who_knows
from tcogui.scenario.schema import Scenario
from tcogui.text.display import input_text

ENGINEERING, FINANCE = Party.ENGINEERING.value, Party.FINANCE.value
# Nobody's time is worth a figure that moves the answer less than this share of what the weightiest does.
_SLIGHT = 0.03
# From this share up, it is among the first to be asked about.
_WEIGHTY = 0.1
# So few are not worth folding.
_FEW = 6
# In place of the standard gates' questions, which are for those who rent chips out.
ASKED_OF_SELLERS = {
    "reliability": "What are the failure rates of your servers, and what does the warranty cover?",
    "capacity": "Is delivery by these dates guaranteed?",
}


@dataclass(frozen=True)
class OpenQuestion:
    whom: str
    text: str
    key: str
    leads: bool = False  # it can move the answer most


def is_the_suppliers(scenario: Scenario, key: str) -> bool:
    """False of a rental price on the row of one who only sells servers."""
    offer = offer_of(scenario, key)
    rental = offer and not option_of(key) and key != f"offers.{offer}.purchase"
    return not (rental and only_sold(scenario, offer or ""))


def questions(results: Results) -> dict[str, list[OpenQuestion]]:
    """By whom to ask: ENGINEERING, FINANCE, then suppliers by name. The weightiest come first."""
    asked: dict[str, dict[str, OpenQuestion]] = {ENGINEERING: {}, FINANCE: {}}
    for source in (_from_gates, _from_evidence, _from_inputs):
        for question in source(results):
            asked.setdefault(question.whom, {}).setdefault(question.text, question)
    return {
        whom: sorted(each.values(), key=lambda question: not question.leads)
        for whom, each in asked.items()
        if each
    }


def first_to_ask(asked: list[OpenQuestion]) -> list[OpenQuestion]:
    """Of one party's questions, those to start with."""
    if len(asked) <= _FEW:
        return asked
    return [question for question in asked if question.leads] or asked[:_FEW]


def plain_question(scenario: Scenario, key: str) -> str:
    """How a colleague would ask for a figure."""
    parts, role = split_key(key), role_of(key)
    if parts[0] == "workloads":
        work = f"“{name_of(scenario, 'workloads', parts[1])}”"
        if role is Role.SPEED:
            return f"How fast does {work} really run on {chip_name(parts[3])}?"
        if parts[2] == "deviation":
            return f"How far above or below its plan will {work} run?"
        if role is Role.GROWTH:
            return f"How fast will {work} grow {period_of(scenario, key)}".rstrip() + "?"
    if option := option_of(key):
        plan = f"“{name_of(scenario, 'options', option)}”"
        if role is Role.DELAY:
            return f"How late could the migration in {plan} run?"
        if role is Role.GO_LIVE:
            return f"When can “{name_of(scenario, 'workloads', parts[3])}” go live in {plan}?"
    if key in prices_paid_today(scenario):
        return f"What do we really pay for “{name_of(scenario, 'offers', parts[1])}” on demand?"
    if is_negotiable(key):
        return f"What would a written quote give as {subject(scenario, key)}?"
    return f"What should we expect for {subject(scenario, key)}?"


def _from_gates(results: Results) -> Iterator[OpenQuestion]:
    scenario = results.scenario
    for option in results.ranked():
        # Only the leader's gates can overturn it.
        leads = option is results.recommended
        # Where the work goes, by the name that its questions use.
        ports = ports_of(scenario, option.id)
        targets = {offer: platform_name(platform) for offer, platform in ports.items()}
        for move in scenario.options[option.id].moves.values():
            targets.setdefault(move.to or "", name_of(scenario, "offers", move.to))
        for state in open_gates(scenario, option.id):
            if state.standard is None or not targets:
                text = f"Does “{option.name}” meet the condition “{state.name}”?"
                yield OpenQuestion(ENGINEERING, text, state.key, leads)
                continue
            for offer, platform in targets.items():
                text = state.standard.question.format(
                    platform=platform,
                    offer=name_of(scenario, "offers", offer),
                )
                if only_sold(scenario, offer):
                    text = ASKED_OF_SELLERS.get(state.id, text)
                to_supplier = state.standard.asked_of == "supplier"
                whom = supplier_of(scenario, offer) if to_supplier else ENGINEERING
                yield OpenQuestion(whom, text, state.key, leads)


def _from_evidence(results: Results) -> Iterator[OpenQuestion]:
    for unequal in unequal_speeds(results.scenario):
        text = f"{unequal.in_words(results.scenario)} Can both be measured alike?"
        yield OpenQuestion(ENGINEERING, text, unequal.second.key, leads=True)


def _from_inputs(results: Results) -> Iterator[OpenQuestion]:
    scenario = results.scenario
    ranked = unconfirmed_inputs(results)
    most, groups = max((doubt.swing for doubt in ranked), default=0), set()
    for doubt in ranked:
        uncertain = scenario.is_uncertain(doubt.key)
        if uncertain and doubt.swing < _SLIGHT * most and not doubt.could_reverse:
            continue
        # A size or a date that was proposed is for the user to choose; nobody can look it up.
        if doubt.key not in results.model.variables or (
            not uncertain and _is_choice(scenario, doubt.key)
        ):
            continue
        place, value = place_of(scenario, doubt.key), input_text(scenario, doubt.key)
        whom, offer = whom_to_ask(scenario, doubt.key)
        # Figures that move together have one swing, so one of them stands for the rest.
        group = (whom, (uncertain and scenario.ranges[doubt.key].group) or doubt.key)
        leads = group not in groups and (doubt.could_reverse or doubt.swing > _WEIGHTY * most)
        groups.add(group)
        if offer is None:
            text = f"{plain_question(scenario, doubt.key)} We use {value}."
            yield OpenQuestion(whom, text, doubt.key, leads)
        else:
            # Without our own figure, which a supplier should not be led by.
            text = f"{name_of(scenario, 'offers', offer)}: what do you quote for “{place.label}”?"
            yield OpenQuestion(whom, text, doubt.key, leads)


def _is_choice(scenario: Scenario, key: str) -> bool:
    """For an input that is not uncertain, so that any range it has is held."""
    proposed = option_of(key) is not None and who_knows(key) is not Party.SUPPLIER
    return proposed or key in scenario.ranges


def whom_to_ask(scenario: Scenario, key: str) -> tuple[str, str | None]:
    """With the offer, if it is a supplier."""
    party, offer = who_knows(key), offer_of(scenario, key)
    if party is not Party.SUPPLIER:
        return party.value, None
    if offer in scenario.offers and is_the_suppliers(scenario, key):
        return party_to(scenario, key), offer
    return FINANCE, None
