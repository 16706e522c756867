"""Looking inputs up by the words that people see."""

from tcogui.scenario.declare import Input, layout
from tcogui.scenario.editing import as_id
from tcogui.scenario.keys import inputs_in_use, inputs_under, name_of, place_of
from tcogui.scenario.records.offer import Offer
from tcogui.scenario.records.workload import KIND_INPUTS
from tcogui.scenario.schema import Scenario
from tcogui.text.display import input_text

_OFFER_LABELS = {
    field: as_id(slot.item.label)
    for field, slot in layout(Offer).items()
    if isinstance(slot.item, Input) and field not in ("name", "listing")
}


def _plain(text: str) -> str:
    return text.casefold().replace("-", " ").replace("_", " ")


class InputIndex:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        inputs = [
            *inputs_in_use(scenario, rare_too=True),
            *inputs_under("record", scenario.record),
            *inputs_under("profile", scenario.profile),
        ]
        self._entries = [
            (
                key,
                _plain(declaration.label),
                _plain(str(place_of(scenario, key))),
                _plain(declaration.help),
            )
            for key, declaration, _ in inputs
            if self._has_a_field(key)
        ]
        used = set(scenario.used_offers())
        # Thousands of these may lie unused, so each is one entry until it is asked for.
        self._unused = [
            (key, _plain(name_of(scenario, "offers", key)))
            for key in scenario.offers
            if key not in used
        ]

    def find(self, text: str, most: int) -> list[tuple[str, str]]:
        """Keys, each with its place and value in words. Matches in the label come first."""
        words = _plain(text).split()
        if not words:
            return []
        ranked = sorted(
            (
                (not all(w in place for w in words), -sum(w in label for w in words), order, key)
                for order, (key, label, place, help) in enumerate(self._entries)
                if all(word in place or word in help for word in words)
            ),
        )
        keys = [key for *_, key in ranked[:most]]
        for offer, name in self._unused:
            if len(keys) >= most:
                break
            if rest := [word for word in words if word not in name]:
                fields = [
                    f for f, label in _OFFER_LABELS.items() if all(word in label for word in rest)
                ]
                keys += [f"offers.{offer}.{field}" for field in fields if len(rest) < len(words)]
            else:
                keys.append(f"offers.{offer}.on_demand")
        return [
            (key, f"{place_of(self.scenario, key)}: {input_text(self.scenario, key)[:40]}")
            for key in keys[:most]
        ]

    def _has_a_field(self, key: str) -> bool:
        parts = key.split(".")
        if parts[-1] in ("name", "listing"):
            return False
        if parts[0] == "workloads" and any(parts[2] in fields for fields in KIND_INPUTS.values()):
            return parts[2] in KIND_INPUTS.get(self.scenario.workloads[parts[1]].kind or "", ())
        return True
