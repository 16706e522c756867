import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tcogui.common.encoding import decoded, encoding_of, whole_lines

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
WORDS = ["Zürich", "€", "£", "Société Générale", "–", "“H100”", "Größe", "2,50", "°C", "GPU"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("padding", ["", "\x1a", "\0" * 512])
@pytest.mark.parametrize(
    "text", ["GPU;Preis €\r\nH100;2,50\r\n", "Chip\tPrice\nH100\t£2.50\n", "a;b\n1;€\n"]
)
def test_a_small_file_reads_as_it_was_written(text, padding, encoding):
    assert decoded((text + padding).encode(encoding)) == text


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=30), st.sampled_from(ENCODINGS))
def test_any_western_table_reads_as_it_was_written(words, encoding):
    text = "Chip;Note\n" + "".join(f"H100;{word}\n" for word in words)
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_stream_may_be_cut_within_a_character(encoding):
    text = "Gerät;Preis\nH100;2,50 €\n" * 20
    content = text.encode(encoding)
    for size in range(300, 360):
        assert content.decode(encoding_of(whole_lines(content[:size]))).lstrip("\ufeff") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_terminals_colour_codes_are_still_text(encoding):
    text = "Item,Region,Cost\n\x1b[32mp5.48xlarge\x1b[0m,Zürich,983.2\n"
    assert decoded(text.encode(encoding)) == text


def test_another_code_page_keeps_its_figures():
    assert decoded("GPU,Region,Price\nH100,Genève,2.5\n".encode("mac_roman")).endswith("ve,2.5\n")
