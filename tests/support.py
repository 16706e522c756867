"""Helpers that tests share."""

import json
from pathlib import Path

import pytest

import tcogui

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
# Its right results are the reference calculation's.
LARGE_DEALS = ROOT / "tests" / "model" / "large_deals.tco"
CASE_NAMES = sorted(path.stem for path in CASES.glob("*.tco"))


def case(name, changes=None):
    """A worked case, with some inputs changed by key."""
    return tcogui.with_values(tcogui.load(CASES / f"{name}.tco"), changes or {})


def expected_report(name):
    return json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))


def to_the_cent(amount):
    return pytest.approx(amount, abs=0.00501, rel=1e-13)


def assert_contains(actual, expected, where="report"):
    """Every expected figure is there to the cent, and no category or year beyond them."""
    if isinstance(expected, dict):
        if where.endswith(("categories", "fiscal_years", "books")):
            assert set(actual) == set(expected), where
        for key, value in expected.items():
            assert_contains(actual[key], value, f"{where}.{key}")
    elif isinstance(expected, float | list):
        assert actual == to_the_cent(expected), where
    else:
        assert actual == expected, where
