import numpy as np
import pytest

from tcogui import formula as f
from tcogui.formula import MONTH, ZERO, Line, Program, Unit, Variable
from tcogui.formula.printing import excel_formula, in_words

a, b, c = (Variable(name, name, Unit()) for name in "abc")
row = Line("row", Unit(), a * MONTH)
INPUTS = {"a": 8, "b": 4, "c": 2}


class Names:
    def cell(self, node):
        return node.label

    def row(self, line, first=0, last=None):
        return f"{line.label}{first}:{'end' if last is None else last}"

    def row_so_far(self, line):
        return f"{line.label}0:here"


# Values are for a = 8, b = 4 and c = 2, in the last of the months 0 to 3.
READINGS = [
    (a + b * c, 16, "a+b*c", "a + b × c"),
    ((a + b) * c, 24, "(a+b)*c", "(a + b) × c"),
    (a - b - c, 2, "a-b-c", "a − b − c"),
    (a - (b - c), 6, "a-(b-c)", "a − (b − c)"),
    (a - (b + c), 2, "a-(b+c)", "a − (b + c)"),
    (a / b * c, 4, "a/b*c", "a ÷ b × c"),
    (a / (b * c), 1, "a/(b*c)", "a ÷ (b × c)"),
    (a / (b / c), 4, "a/(b/c)", "a ÷ (b ÷ c)"),
    (-(a**c), -64, "-(a^c)", "−(a to the power c)"),
    (-(a**c * b), -256, "-(a^c*b)", "−(a to the power c × b)"),
    ((-a) ** c, 64, "(-a)^c", "(−a) to the power c"),
    (c ** (b**c), 65_536, "c^(b^c)", "c to the power (b to the power c)"),
    ((c**b) ** c, 256, "(c^b)^c", "(c to the power b) to the power c"),
    (-(a - b), -4, "-(a-b)", "−(a − b)"),
    (a * -2, -16, "a*(-2)", "a × (-2)"),
    (f.least(a, b, c), 2, "MIN(a,b,c)", "the least of (a; b; c)"),
    (f.greatest(0, b - a), 0, "MAX(0,b-a)", "the greatest of (0; b − a)"),
    (f.modulo(c - a, b), 2, "MOD(c-a,b)", "the remainder of (c − a) ÷ b"),
    (f.ceiling(a + 1, b), 12, "CEILING(ROUND(a+1,9),b)", "a + 1 rounded up to a multiple of b"),
    (f.ratio(a, b - 4), 0, "IF((b-4)=0,0,a/(b-4))", "a ÷ (b − 4)"),
    (f.when(a > b, c), 2, "IF(a>b,c,0)", "if a is above b: c; otherwise 0"),
    (f.both(a >= b, b < c), 0, "AND(a>=b,b<c)", "a is at least b and b is below c"),
    (f.either(a <= b, f.equal(c, 2)), 1, "OR(a<=b,c=2)", "a is at most b or c is 2"),
    (f.annuity(c, c), 1 / 3 + 1 / 9, "PV(c,c,-1)", "the present value of 1 a month for c at c"),
    (f.row_sum(row), 48, "SUM(row0:end)", "row, added up over all months"),
    (f.row_max(row), 24, "MAX(row0:end)", "the highest row of any month"),
    (f.row_span(row, 1, 2), 24, "SUM(row1:2)", "row, added up over months 1 to 2"),
    (f.running_sum(row), 48, "SUM(row0:here)", "row, added up to this month"),
    (
        f.sum_product(row, row),
        64 * 14,
        "SUMPRODUCT(row0:end,row0:end)",
        "row × row, added up over all months",
    ),
]


@pytest.mark.parametrize(
    ("formula", "value", "excel", "words"), READINGS, ids=[each[2] for each in READINGS]
)
def test_the_three_readings(formula, value, excel, words):
    assert Program([formula], 4).run(INPUTS).number(formula, 3) == pytest.approx(value)
    assert excel_formula(formula, Names()) == excel
    assert in_words(formula, lambda node, _: node.label) == words


def test_a_python_branch_is_refused():
    with pytest.raises(TypeError, match="hide this branch"):
        bool(a > b)


def test_absent_parts_vanish():
    assert a * ZERO is ZERO
    assert f.sum_of([ZERO, a * 1, f.row_sum(ZERO)]) is a


def test_binary_dust_buys_no_extra_node():
    nodes = f.ceiling(a / b, c)
    assert Program([nodes], 1).run({"a": 2.1, "b": 0.7, "c": 1}).number(nodes) == 3


def test_draws_are_rows_and_months_are_columns():
    values = Program([row], 3).run({"a": np.array([1, 10])})
    assert values.draws(row).tolist() == [[0, 1, 2], [0, 10, 20]]
