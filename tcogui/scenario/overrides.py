"""Changes typed as KEY=VALUE."""

import json
from collections.abc import Iterable
from typing import Any

from tcogui.common.errors import InputError, Problem
from tcogui.scenario.declare import Day, Reference, Slot, Text
from tcogui.scenario.editing import dropped_ranges, with_values
from tcogui.scenario.keys import declared, split_key, suggestion, value_at
from tcogui.scenario.schema import Scenario


def with_overrides(scenario: Scenario, settings: Iterable[str]) -> tuple[Scenario, list[str]]:
    """The changed scenario, and what the user should know about the change."""
    try:
        changes = dict(map(_parsed, settings))
        if not changes:
            return scenario, []
        after = with_values(scenario, changes)
        for key in changes:
            _refuse_stray_chip(scenario, after, key)
    except InputError as error:
        raise InputError(error.problems, "--set") from None
    dropped = dropped_ranges(scenario, after, changes)
    return after, [f"{key} now lies outside its range, which was dropped." for key in dropped]


def _parsed(setting: str) -> tuple[str, Any]:
    key, equals, text = (part.strip() for part in setting.partition("="))
    if not equals:
        raise InputError(f"“{setting}” has no value. Write KEY=VALUE.")
    if text in ("", "null"):
        return key, None
    if isinstance(declared(split_key(key)), Text | Reference | Day) and text[0] != '"':
        return key, text
    try:
        return key, json.loads(text)
    except (ValueError, RecursionError):
        return key, text


def _refuse_stray_chip(before: Scenario, after: Scenario, key: str) -> None:
    """A speed under a mistyped chip would otherwise be accepted, and change nothing."""
    *path, chip = split_key(key)
    owner = declared(path)
    if not (isinstance(owner, Slot) and owner.group and owner.group.keyed_by == "accelerators"):
        return
    chips = {offer.accelerator for offer in after.offers.values() if offer.accelerator}
    if chip not in chips and value_at(before, key) is None:
        hint = suggestion(chip, chips) or " Check its id."
        raise InputError([Problem(key, f"No offer has the chip {chip}.{hint}")])
