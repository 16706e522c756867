import numpy as np

from tcogui.analysis.sensitivity.contenders import Contenders

VALUES = np.arange(6.0)
LEADER, NEXT, FAR, CLOSING, SHORT = range(5)
COSTS = np.array(
    [
        [100, 100, 100, 100, 100, 100],
        [110, 110, 110, 110, 110, 110],
        [500, 501, 502, 503, 504, 505],
        [900, 900, 900, 900, 300, 50],
        [np.inf, 700, 700, 700, 700, 700],
    ]
)


def at(*values):
    return Contenders(VALUES, COSTS, LEADER).at(np.array(values))


def test_an_option_that_stays_far_behind_is_not_costed():
    assert at(1.5) == [LEADER, NEXT]


def test_an_option_is_costed_where_it_closes_in_and_just_before():
    assert at(2.5) == at(4.5) == [LEADER, NEXT, CLOSING]


def test_an_option_is_costed_where_it_may_stop_running_short():
    assert at(0.5, 1.5) == [LEADER, NEXT, SHORT]
