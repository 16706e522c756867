"""Looking inputs up by the words that people see."""

from tcogui.scenario.declare import Input, layout
from tcogui.scenario.editing import as_id
from tcogui.scenario.keys import input_at, inputs_in_use, inputs_under, name_of, place_of
from tcogui.scenario.records.offer import Offer
from tcogui.scenario.records.workload import KIND_INPUTS
from tcogui.scenario.schema import Scenario
from tcogui.text.display import input_text
from tcogui.text.matching import Fit, fit, plain

_OFFER_LABELS = {
    field: as_id(slot.item.label)
    for field, slot in layout(Offer).items()
    if isinstance(slot.item, Input) and field not in ("name", "listing")
}


def _has(word: str, label: str, place: str, help: str) -> bool:
    """Within a word only for the user's names: NordCompute has "compute", but Releases no "lease"."""
    return f" {word}" in place or f" {word}" in help or word in place.removesuffix(label[1:])


def _rank(words: list[str], label: str, place: str, help: str) -> tuple[int, ...]:
    """A word that is only begun counts nearly as whole, since the rest may still be coming."""
    in_place, anywhere = fit(words, place), fit(words, place + help)
    in_label = sum(fit([word], label) <= Fit.START for word in words)
    return anywhere is Fit.INSIDE, in_place > Fit.START, in_place, anywhere, -in_label


class InputIndex:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        inputs = [
            *inputs_in_use(scenario, rare_too=True),
            *inputs_under("record", scenario.record),
            *inputs_under("profile", scenario.profile),
        ]
        # These have a field even while nothing is said of them.
        ways = (
            *(
                f"{key}.lease.kind"
                for key, row in scenario.rows("contracts").items()
                if not row.lease
            ),
            *(
                f"{key}.financing.kind"
                for key, row in scenario.rows("purchases").items()
                if not row.financing
            ),
        )
        inputs += [(key, input_at(key), None) for key in ways]
        self._entries = [
            (
                key,
                plain(declaration.label),
                plain(str(place_of(scenario, key))),
                plain(declaration.help),
            )
            for key, declaration, _ in inputs
            if self._has_a_field(key)
        ]
        used = set(scenario.used_offers())
        # Thousands of these may lie unused, so each is one entry until it is asked for.
        self._unused = [
            (key, plain(name_of(scenario, "offers", key)))
            for key in scenario.offers
            if key not in used
        ]

    def find(self, text: str, most: int) -> list[tuple[str, str]]:
        """Keys, each with its place and value in words.

        Whole words come first, and among those, matches in the label.
        """
        words = plain(text).split()
        if not words:
            return []
        ranked = sorted(
            (
                (_rank(words, label, place, help), order, key)
                for order, (key, label, place, help) in enumerate(self._entries)
                if all(_has(word, label, place, help) for word in words)
            ),
        )
        keys = [key for *_, key in ranked[:most]]
        for offer, name in sorted(self._unused, key=lambda each: fit(words, each[1])):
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
