"""Types and bounds: what is checked on every edit and on load."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tcogui.common.errors import InputError, Problem
from tcogui.scenario.declare import Input, Number, layout, quoted
from tcogui.scenario.keys import (
    ABOUT_INPUTS,
    NOT_INPUTS,
    declared,
    input_at,
    join_key,
    problem_at,
    split_key,
)
from tcogui.scenario.schema import FORMAT, Scenario

# One spelling for each input, or a range could sit beside its input and never be found.
_PLAIN_KEY = re.compile(r"[\w-]{1,100}(\.[\w-]{1,100})*", re.ASCII)
# Wording each of a million problems would take a minute.
_MOST_PROBLEMS = 10_000


class FileKind(NamedTuple):
    """What messages call a file that holds a scenario."""

    noun: str
    full_noun: str
    suffix: str


SCENARIO_FILE = FileKind("scenario", "tcogui scenario", ".tco")


def from_data(data: Any, kind: FileKind = SCENARIO_FILE) -> Scenario:
    if not isinstance(data, dict) or "format" not in data:
        raise InputError(
            f'It is not a {kind.full_noun}: it has no "format": 1 at the top. '
            f"Choose a {kind.suffix} file."
        )
    version = data["format"]
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
        raise InputError([Problem("format", f"It is {quoted(version)}. Write it as {FORMAT}.")])
    if version > FORMAT:
        raise InputError(
            f"It was saved by a newer tcogui, in format {quoted(version)}; this one reads up to "
            f"format {FORMAT}. Install the newer version to open it."
        )
    return validated({key: value for key, value in data.items() if key != "format"})


def validated(data: Any) -> Scenario:
    scenario = _typed(data)
    if problems := [*_range_bounds(scenario, scenario), *_what_if_bounds(scenario)]:
        raise InputError(problems)
    return scenario


def revalidated(data: dict[str, Any], known: Scenario) -> Scenario:
    """As `validated`, without reading again the items that `data` shares with `known`."""
    unread, maps = dict(data), {}
    for field, slot in layout(Scenario).items():
        items, before = data.get(field), getattr(known, slot.attribute)
        most = slot.group and slot.group.most
        if slot.shape == "map" and isinstance(items, dict) and not (most and len(items) > most):
            maps[slot.attribute] = items
            pairs = () if items is before else items.items()
            unread[field] = {
                k: item for k, item in pairs if item is None or item is not before.get(k)
            }
    fresh = _typed(unread)
    for attribute, items in maps.items():
        if read := getattr(fresh, attribute):
            maps[attribute] = items | read
    scenario = fresh.model_copy(update=maps)
    if problems := [*_range_bounds(scenario, fresh), *_what_if_bounds(fresh)]:
        raise InputError(problems)
    return scenario


def _typed(data: Any) -> Scenario:
    try:
        return Scenario.model_validate(data, context=from_data)
    except ValidationError as error:
        if error.error_count() > _MOST_PROBLEMS:
            first = _problem(error.errors(include_url=False)[0])
            count = Problem("", f"That is the first of {error.error_count():,} problems.")
            raise InputError([first, count]) from None
        raise InputError(map(_problem, error.errors(include_url=False))) from None


def _problem(error: ErrorDetails) -> Problem:
    parts = [str(part) for part in error["loc"] if part != "[key]"]
    key = join_key(parts)
    if error["type"] == "value_error":
        return Problem(key, str(error["ctx"]["error"]))
    if error["type"] == "extra_forbidden":
        try:
            declared(parts)
        except InputError as unknown:
            return unknown.problems[0]
    if error["type"] == "tuple_type":
        return Problem(key, f"It is {quoted(error['input'])}, but must be a list in [ ].")
    if error["type"] in ("dict_type", "model_type"):
        return Problem(
            key, f"It is {quoted(error['input'])}, but must be keys and values in {{ }}."
        )
    return Problem(key, f"{error['msg']}. Correct it or remove it.")


def _range_bounds(scenario: Scenario, unread: Scenario) -> Iterator[Problem]:
    for collection in ABOUT_INPUTS:
        for key in getattr(unread, collection):
            try:
                _named_input(key, "It must be the key of an input. Remove it.")
            except InputError as error:
                yield Problem(f'{collection}."{key}"', error.problems[0].message)
                return
    for key, spread in unread.ranges.items():
        number = input_at(key)
        if not isinstance(number, Number) or number.fixed:
            yield Problem(f'ranges."{key}"', "This input cannot have a range. Remove the range.")
            continue
        for end, value in (("low", spread.low), ("high", spread.high)):
            if value is not None:
                try:
                    # Draws are rounded, so the ends of a range need not be whole.
                    number.check(round(value) if number.whole and number.allows(value) else value)
                except ValueError as error:
                    yield problem_at(scenario, f'ranges."{key}".{end}', str(error))


def _what_if_bounds(unread: Scenario) -> Iterator[Problem]:
    for what_if_id, what_if in unread.what_ifs.items():
        for key, value in what_if.values.items():
            try:
                number = _named_input(key, "It is not the key of an input. Remove it.")
                if not isinstance(number, Number):
                    raise ValueError("A what-if changes only numbers. Remove it.")
                number.check(value)
            except (InputError, ValueError) as error:
                why = error.problems[0].message if isinstance(error, InputError) else error
                yield Problem(f"what_ifs.{what_if_id}.values", f"{key[:200]}: {why}")


def _named_input(key: str, otherwise: str) -> Input:
    if not _PLAIN_KEY.fullmatch(key) or split_key(key)[0] in NOT_INPUTS:
        raise InputError(otherwise)
    return input_at(key)
