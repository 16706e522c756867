"""Whatever the damage, only InputError escapes. TCOGUI_SEEDS=3000 tries more."""

import contextlib
import json
import os
import random

import pytest

import tcogui
from tcogui.model.results import evaluate
from tcogui.report.terminal import report_text
from tcogui.scenario.files import from_bytes, to_text
from tcogui.scenario.keys import inputs_under, join_key
from tcogui.scenario.overrides import with_overrides
from tcogui.scenario.validation import from_data
from tests.model.scenarios import generated

SEEDS = range(int(os.environ.get("TCOGUI_SEEDS", 20)))
EXTREMES = [0, 1, 5e-324, 1e-300, 1e-12, 1e9, 1e13, 600, -600, 100, -0.999999999, None]
JUNK = [*EXTREMES, True, "", "api", "o0", "a.b", '"', "\ud800", "²", "9" * 5000, 10**400, [], [[]]]
JUNK += [{}, {"": None}, {"a.b": {}}, {"low": 0, "high": 1}, float("inf"), float("nan"), -1, 0.5]


def places(data, path=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, (*path, key)
        if isinstance(value, dict | list):
            yield from places(value, (*path, key))


def use(scenario):
    assert from_bytes(to_text(scenario).encode()) == scenario
    with contextlib.suppress(tcogui.InputError):
        json.dumps(tcogui.report(scenario), allow_nan=False)
        report_text(evaluate(scenario))


def attempt(make, *arguments):
    try:
        scenario = make(*arguments)
    except tcogui.InputError as refusal:
        assert str(refusal)
    else:
        use(scenario)


@pytest.mark.parametrize("seed", SEEDS)
def test_damaged_files(seed):
    chance = random.Random(seed)
    for _ in range(4):
        content = bytearray(json.dumps(generated(seed)).encode())
        at = chance.randrange(len(content))
        content[at : at + chance.randint(0, 3)] = chance.randbytes(chance.randint(0, 2))
        attempt(from_bytes, bytes(content))

        data = generated(seed)
        holder, path = chance.choice(list(places(data)))
        holder[path[-1]] = chance.choice(JUNK)
        attempt(from_bytes, json.dumps(data).encode())


@pytest.mark.parametrize("seed", SEEDS)
def test_damaged_edits(seed):
    chance, data = random.Random(seed), generated(seed)
    scenario, paths = from_data(data), [path for _, path in places(data)]
    for _ in range(4):
        key, value = join_key(chance.choice(paths)), chance.choice(JUNK)
        odd = f"{key}.{chance.choice(JUNK)}"
        for spelling in (key, odd, f'ranges."{key}"', f'ranges."{odd}"', f'sources."{odd}"'):
            attempt(tcogui.with_values, scenario, {spelling: value})
        attempt(lambda text: with_overrides(scenario, [text])[0], f"{odd}={json.dumps(value)}")


@pytest.mark.parametrize("seed", SEEDS)
def test_extreme_numbers_within_bounds(seed):
    chance, scenario = random.Random(seed), from_data(generated(seed))
    keys = [key for key, _, value in inputs_under("", scenario) if type(value) in (int, float)]
    for key in chance.choices(keys, k=25):
        with contextlib.suppress(tcogui.InputError):
            scenario = tcogui.with_values(scenario, {key: chance.choice(EXTREMES[:-1])})
    use(scenario)
