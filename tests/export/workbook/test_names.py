import pytest

from tcogui.export.workbook.names import sheet_name


@pytest.mark.parametrize(
    ("wanted", "taken", "expected"),
    [
        ("Move to TPU", [], "Move to TPU"),
        ("a/b\\c[d]:e*f?", [], "a b c d e f"),
        ("'quoted'", [], "quoted"),
        ("???", [], "Option"),
        ("History", [], "History (2)"),
        ("SUMMARY", ["Summary"], "SUMMARY (2)"),
        ("x" * 40, ["x" * 31], "x" * 27 + " (2)"),
        ("x" * 30 + "'s", [], "x" * 30),
        ("🙂" * 20, [], "🙂" * 15),
        ("two\nlines\0", [], "two lines"),
        ("SORT(x)", [], "SORT (x)"),
    ],
)
def test_a_sheet_gets_a_free_name_that_excel_allows(wanted, taken, expected):
    assert sheet_name(wanted, taken) == expected
