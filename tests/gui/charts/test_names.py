import pytest

from tcogui.gui.charts.names import short_path, shortened

LONG = "Move all inference to the second region, variant 12"


@pytest.mark.parametrize(
    ("name", "most", "expected"),
    [
        ("Renew  year\nby year", 18, "Renew year by year"),
        (LONG, 24, "Move all…variant 12"),
        (LONG, 12, "Move all…12"),
        ("abcdefghijklmnopqrstuvwxyz", 11, "abcde…vwxyz"),
    ],
)
def test_names_are_cut_between_words_and_keep_their_end(name, most, expected):
    assert shortened(name, most) == expected


def test_a_path_keeps_what_tells_its_option_and_its_input_apart():
    assert short_path(f"{LONG} › Migration › Slip", 40) == "Move all…variant 12 › Migration › Slip"


@pytest.mark.parametrize(
    ("name", "among", "expected"),
    [
        ("Move to Hyperstack H100 SXM", [], "…Hyperstack H100 SXM"),
        ("Move to Hyperstack H100 SXM", ["Move to Hyperstack B200"], "…Hyperstack H100 SXM"),
        ("Rent more from CoreWeave B200", ["Rent more from AWS"], "…from CoreWeave B200"),
        ("Move to Lambda on a three year term", [], "…Lambda on a…year term"),
        # Here the first word is all that tells two of them apart.
        ("Reserve Hyperstack B200", ["Reserve AWS", "Buy Hyperstack B200"], "Reserve…B200"),
    ],
)
def test_shared_opening_words_go_before_the_supplier_or_the_chip(name, among, expected):
    assert shortened(name, 22, [name, *among]) == expected


@pytest.mark.parametrize("pattern", [f"{LONG[:-2]}{{}}", "Move to supplier{} for three long years"])
def test_twenty_long_names_stay_apart(pattern):
    names = [pattern.format(number) for number in range(20)]
    short = {shortened(name, 24, names) for name in names}
    assert len(short) == 20 and max(map(len, short)) <= 24
