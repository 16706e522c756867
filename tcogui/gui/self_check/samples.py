"""Small files of each kind that has a library of its own to read it."""

from pathlib import Path
from zipfile import ZipFile

from docx import Document
from PySide6.QtGui import QPdfWriter, QTextDocument

BILL = (
    "BilledCost,EffectiveCost,ChargeCategory,BillingCurrency,ChargePeriodStart,ConsumedQuantity,"
    "ConsumedUnit,ChargeDescription\n"
    "500,500,Usage,USD,2026-01-05T00:00:00Z,10,Hours,On Demand Linux p5.48xlarge Instance Hour\n"
)
LOG = "timestamp, uuid, utilization.gpu [%]\n" + "".join(
    f"2026/01/05 10:0{minute}:00.000, GPU-1, 40 %\n" for minute in range(5)
)
PRICE = 2.49
_QUOTE = (("Provider", "Chip", "On demand (USD per GPU-hour)"), ("Acme", "H100", str(PRICE)))
_OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def quotes_in(folder: Path) -> list[Path]:
    """One quote in each format."""
    writers = {"docx": _word, "pdf": _pdf, "ods": _open_document, "zip": _zipped}
    paths = [folder / f"quote.{ending}" for ending in writers]
    for path, write in zip(paths, writers.values(), strict=True):
        write(path)
    return paths


def _marked_up(row: str, cell: str) -> str:
    return "".join(row.format("".join(map(cell.format, cells))) for cells in _QUOTE)


def _word(path: Path) -> None:
    document = Document()
    table = document.add_table(0, len(_QUOTE[0]))
    for texts in _QUOTE:
        for cell, text in zip(table.add_row().cells, texts, strict=True):
            cell.text = text
    document.save(str(path))


def _pdf(path: Path) -> None:
    document = QTextDocument()
    rows = _marked_up("<tr>{}</tr>", "<td>{}</td>")
    document.setHtml(f'<table width="100%">{rows}</table>')
    document.print_(QPdfWriter(str(path)))


def _open_document(path: Path) -> None:
    rows = _marked_up(
        "<table:table-row>{}</table:table-row>",
        '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>',
    )
    names = " ".join(f'xmlns:{n}="{_OPEN_DOCUMENT}:{n}:1.0"' for n in ("office", "table", "text"))
    with ZipFile(path, "w") as parts:
        parts.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        parts.writestr("META-INF/manifest.xml", "<manifest/>")
        parts.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="Quote">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def _zipped(path: Path) -> None:
    with ZipFile(path, "w") as files:
        files.writestr("quote.csv", "\n".join(map(",".join, _QUOTE)))
