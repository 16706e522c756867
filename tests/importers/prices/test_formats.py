"""One made-up quote in the formats that it may arrive in, and files that are no quote.

The files in saved/ were written by openpyxl and python-docx, and converted by LibreOffice, or by
SheetJS for .xlsb.
"""

import zipfile
from pathlib import Path

import docx
import pypdfium2
import pytest

from tcogui.common.errors import InputError
from tcogui.importers.preview import Request
from tcogui.importers.reading import read_file
from tests.importers.prices.support import FAULTS, SAVED, asked, clear, doubts, quote, rates

SAMPLES = Path(__file__).parents[4] / "shared/formats/samples"


def terms(preview, *keys):
    return [tuple(contract[key] for key in keys) for contract in preview.data["contracts"]]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "xlsb", "ods"])
def test_every_workbook_is_read_as_it_looks(suffix):
    """It has merged cells, a hidden row and column, a struck row, and € and % as formats only."""
    path = SAVED / f"looks.{suffix}"
    expected = [(64, 36, 2.45, 0.25), (32, 36, 3.125, 0.25)]
    questions = {"hidden_columns", "hidden_rows", "struck"}
    if suffix == "xlsb":
        # SheetJS saves no fonts.
        expected, questions = [*expected, (16, 12, 4.1, 0.25)], questions - {"struck"}
    assert set(asked(quote(path))) == questions
    preview = clear(quote(path, dict.fromkeys(questions, "leave")))
    assert terms(preview, "chips", "months", "rate", "prepaid") == expected
    offers = {(o["provider"], o["currency"], o["expires"]) for o in preview.data["offers"]}
    assert offers == {("Nebula", "EUR", "2027-03-04")}


@pytest.mark.parametrize("name", ["ruled.docx", "ruled.pdf", "unruled.pdf"])
def test_a_letter_gives_its_table_and_the_terms_round_it(name):
    """In the PDFs, names and totals run over several lines."""
    preview = clear(quote(SAVED / name))
    assert terms(preview, "chips", "months", "rate", "prepaid", "starts") == [
        (64, 24, 2.5, 0.2, "2027-04"),
        (32, 24, 4, 0.2, "2027-04"),
    ]
    offers = {(o["provider"], o["expires"]) for o in preview.data["offers"]}
    assert offers == {("Nebula Cloud", "2027-02-28")}
    assert any(row.reason == "The rows add up to this total." for row in preview.rows)


def test_a_german_offer_of_servers():
    preview = clear(quote(SAVED / "servers.pdf", {"period.einzelpreis": "purchase"}))
    assert rates(preview) == [("h200", "purchase", 289_000 / 8)]
    assert [fee["amount"] for fee in preview.data["fees"]] == [8_000]


def test_a_price_struck_out_in_word_gives_way_to_the_one_beside_it(tmp_path):
    document = docx.Document()
    table = document.add_table(2, 2)
    for at, text in enumerate(["GPU", "Price per GPU-hour", "H200"]):
        table.cell(*divmod(at, 2)).text = text
    price = table.cell(1, 1).paragraphs[0]
    price.add_run("$3.90").font.strike = True
    price.add_run(" $3.10")
    price.add_run("1").font.superscript = True
    document.sections[0].footer.paragraphs[0].text = "All prices are for a 12-month term"
    document.save(tmp_path / "quote.docx")
    assert rates(quote(tmp_path / "quote.docx")) == [("h200", "commit_1y", 3.1)]


def scanned(path, *, with_the_original):
    with (
        pypdfium2.PdfDocument(SAVED / "ruled.pdf") as original,
        pypdfium2.PdfDocument.new() as scan,
    ):
        if with_the_original:
            scan.import_pages(original)
        picture = pypdfium2.PdfImage.new(scan)
        picture.set_bitmap(original[0].render(scale=0.2))
        page = scan.new_page(595, 842)
        page.insert_obj(picture)
        page.gen_content()
        scan.save(path)
    return path


def test_a_scan_is_called_one(tmp_path):
    with pytest.raises(InputError, match="a scan or a picture"):
        quote(scanned(tmp_path / "scan.pdf", with_the_original=False))


def test_a_scanned_page_among_others_is_in_doubt(tmp_path):
    (doubt,) = doubts(quote(scanned(tmp_path / "signed.pdf", with_the_original=True)))
    assert "no text to read" in doubt


def test_a_zip_of_quotes_gives_one_at_a_time(tmp_path):
    path = tmp_path / "quotes.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.write(FAULTS / "x86_as_count.csv", "a.csv")
        archive.write(SAVED / "ruled.pdf", "offers/b.pdf")
    assert rates(quote(path)) == [("h100_sxm", "on_demand", 3)]
    assert len(doubts(quote(path))) == 1
    assert terms(quote(path, {"file": "offers/b.pdf"}), "chips") == [(64,), (32,)]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (b"{\\rtf1 H200}", "Rich Text"),
        (b"<html><table><tr><td>H200", "a web page"),
        (b"MIME-Version: 1.0\nSubject: Quote", "an email"),
        (b"7z\xbc\xaf\x27\x1c\0", "7-Zip"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "a password"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "Word 97"),
    ],
)
def test_a_sound_file_of_another_format_is_named(tmp_path, content, named):
    (tmp_path / "quote.xls").write_bytes(content)
    with pytest.raises(InputError, match=named) as refusal:
        quote(tmp_path / "quote.xls")
    assert "damaged" not in str(refusal.value)


@pytest.mark.parametrize("name", ["looks.xlsx", "looks.xls", "looks.ods", "ruled.pdf"])
def test_a_file_cut_short_is_called_damaged(tmp_path, name):
    (tmp_path / name).write_bytes((SAVED / name).read_bytes()[:1500])
    with pytest.raises(InputError, match=r"damaged|cut short"):
        quote(tmp_path / name)


def test_prices_of_something_else_are_no_quote():
    with pytest.raises(InputError, match="does not look like"):
        quote("Product,Price,Quantity\nApples,1.20,4\nPears,2.10,6")


@pytest.mark.parametrize(
    "text",
    [
        "GPU,Memory GB,TFLOPS\nH100,80,989",
        "GPU,Price,Owner\nH100,see contract,Research",
        "Hello\nWe can do 64 H200s at $2.45 per GPU-hour.",
    ],
)
def test_a_guess_is_called_one_and_gives_no_price(text):
    preview = quote(text)
    assert "only a guess" in preview.warnings[0]
    assert not preview.data["offers"]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="The public samples are not here.")
def test_the_public_samples():
    (offer,) = clear(quote(SAMPLES / "gcp_catalog_skus.json")).data["offers"]
    # The GPU, and then with its 12 cores and 85 GiB.
    assert offer["without_host"]["on_demand"] == pytest.approx(2.933908)
    assert offer["on_demand"] == pytest.approx(3.673385)
    with pytest.raises(InputError, match=r"only a guess|does not look like"):
        read_file(Request(SAMPLES / "azure_pricing_units.csv"))
