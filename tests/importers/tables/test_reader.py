import pytest

from tcogui.common.errors import InputError
from tcogui.importers.tables.numbers import Ambiguous, decimal_mark, read_number
from tcogui.importers.tables.reader import read_tables
from tcogui.importers.tables.sheets import cell_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("separator", ";\t|")
def test_encodings_and_separators(tmp_path, encoding, separator):
    text = "Angebot\r\n\r\nGerät;Preis\r\nL4;1,5 €\r\n".replace(";", separator)
    (tmp_path / "t").write_bytes(text.encode(encoding))
    (table,) = read_tables(tmp_path / "t")
    assert [(line.number, line.cells) for line in table.lines[1:]] == [
        (3, ["Gerät", "Preis"]),
        (4, ["L4", "1,5 €"]),
    ]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"%PDF-1", "damaged"), (b"PK\x03\x04x", "damaged")]
)
def test_what_is_not_a_table(tmp_path, content, cause):
    (tmp_path / "t").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_tables(tmp_path / "t")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$1,234.50", 1234.5),
        ("1 234,5 €", 1234.5),
        ("1'234.5", 1234.5),
        ("(12)", -12),
        ("0,125", 0.125),
        ("2e3", 2000),
    ],
)
def test_numbers(text, value):
    assert read_number(text, None) == value


@pytest.mark.parametrize(
    ("shown_as", "text"), [("0%", "50%"), ('0.0"%"', "0.5%"), ("0\\%", "0.5%")]
)
def test_a_percent_sign_that_is_only_a_label_does_not_scale(shown_as, text):
    assert cell_text(0.5, shown_as) == text


def test_a_column_settles_what_a_cell_cannot():
    with pytest.raises(Ambiguous):
        read_number("248.000", None)
    assert read_number("248.000", decimal_mark(["248.000", "980,5"])) == 248_000
