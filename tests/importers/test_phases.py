import pytest

from tcogui.common.errors import InputError
from tcogui.importers.phases import pasting_phases
from tests.support import case

ORDER = "options.sign.contracts.order"


@pytest.mark.parametrize(
    "text",
    [
        "1\t32\tFree\n11\t64\t4.20\n12\t1,024\t3.70",
        "Order form\r\n\r\nMONTHS\tGPUs\tPrice (USD)\r\n1\t32\t0\r\n\t\t\r\n11\t64\t$4.20\r\n12\t1024\t3.7\r\n",
        "\tChips\tRate a chip-hour\tMonths\n\t32\t0\t1\n\t64\t4.2\t11\n\t1024\t3.7\t12\n",
    ],
)
def test_a_block_reads_the_same_however_it_is_laid_out(text):
    row = case("order_form", pasting_phases(case("order_form"), ORDER, text)).options["sign"]
    order = row.contracts["order"]
    figures = [(p.months, p.share * order.chips, p.level * order.rate) for p in order.phases]
    assert figures == [pytest.approx(each) for each in [(1, 32, 0), (11, 64, 4.2), (12, 1024, 3.7)]]
    assert order.months == 24


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no figures"),
        ("1\t32", "2 columns"),
        ("1\t32\t4\n2\t\t4", "Row 2, chips: It is empty"),
        ("1-3\t32\t4", "Row 1, months"),
        ("1\t32\t4,20", "Row 1, price"),
        ("1\t32\t€4", "not in USD"),
        ("Months\tChips\tPrice (EUR)\n1\t32\t4", "Give it in USD"),
        ("Months\tChips\tPrice a month\n1\t32\t4", "one chip for one hour"),
        ("Months\tNodes\tPrice\n1\t32\t4", "headed “Chips”"),
        ("1\t32\t4\n" * 121, "limit is 120"),
    ],
)
def test_a_doubtful_block_is_refused_with_its_cause(text, said):
    with pytest.raises(InputError, match=said):
        pasting_phases(case("order_form"), ORDER, text)
