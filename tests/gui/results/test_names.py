import pytest

from tcogui.gui.results.names import short_path, shortened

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
