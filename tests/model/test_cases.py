import pytest

import tcogui
from tests.support import CASE_NAMES, assert_contains, case, expected_report


@pytest.mark.parametrize("name", CASE_NAMES)
def test_worked_case_agrees_to_the_cent(name):
    assert_contains(tcogui.report(case(name)), expected_report(name))
