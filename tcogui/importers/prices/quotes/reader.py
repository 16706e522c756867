"""A supplier's quote or price sheet: its titles, tables, totals and footnotes."""

import re

from tcogui.catalog.instances import chips_named
from tcogui.common.errors import InputError
from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.columns import (
    TOTAL,
    VALID,
    HeadedRows,
    blocks_of,
    columns_of,
    is_header,
    role_of,
)
from tcogui.importers.prices.currencies import currency_in, scale_in
from tcogui.importers.prices.findings import PriceFile
from tcogui.importers.prices.quotes.cells import MONEY_ROLES, Setting
from tcogui.importers.prices.quotes.rows import QuoteRow
from tcogui.importers.prices.wording import (
    SERVICES,
    has,
    includes_tax,
    mentions_reduction,
    unit_in,
    words,
)
from tcogui.importers.tables.numbers import decimal_mark, split_number
from tcogui.importers.tables.reader import Table, TableRow
from tcogui.importers.tables.sheets import UnsavedFormula
from tcogui.text.folding import folded

_MOST_ROWS = 50_000


def read_quote(found: PriceFile, tables: list[Table]) -> None:
    found.format, found.basis = "Quote or price sheet", "quoted"
    total = sum(len(table.lines) for table in tables)
    if total > _MOST_ROWS:
        raise InputError(f"It has more than {_MOST_ROWS:,} rows, the limit for a quote. Split it.")
    headed = [any(map(is_header, table.lines)) for table in tables]
    sheets = [list(blocks_of(table, insist=not any(headed))) for table in tables]
    covers = [line for blocks in sheets if len(blocks) == 1 for line in blocks[0].lines]
    found.layout = "quote " + "|".join(
        dict.fromkeys(folded(h) for blocks in sheets for block in blocks for h in block.headings)
    )
    for table, (titles, *blocks) in zip(tables, sheets, strict=True):
        for line in titles.lines:
            entry = found.entry(table.place(line), _text(line))
            entry.skipped = "A title or a note."
            if _looks_priced(line):
                entry.doubts.append(
                    "It seems to hold a price, but stands under no header. Add one."
                )
        notes = [line for block in blocks for line in block.lines if _is_note(line)]
        before = titles.lines[-1:]
        for block in blocks:
            setting = _setting(found, table, block, [*titles.lines, *notes, *covers])
            _read_block(found, table, block, setting, before)
            before = block.lines[-1:]


def _text(line: TableRow) -> str:
    return " ".join(filter(None, line.cells))


def _is_note(line: TableRow) -> bool:
    filled = [cell for cell in line.cells if cell]
    labelled = len(filled) == 2 and role_of(filled[0]) in ("expires", "currency", "provider")
    footnote = re.match(r"[*†¹²³#]|notes?\b|hinweis|all prices|alle preise", filled[0].lower())
    return len(filled) == 1 or labelled or bool(footnote and not _looks_priced(line))


def _looks_priced(line: TableRow) -> bool:
    text = _text(line)
    return bool(chips_named(text) and re.search(r"\d[.,]\d\d\b(?![.,])|[$€£] ?\d", text))


def _setting(found: PriceFile, table: Table, block: HeadedRows, around: list[TableRow]) -> Setting:
    columns = columns_of(found, block)
    texts = [_text(line) for line in around[:200]]
    on_chips = [text for text in texts if not has(f"{SERVICES}|speicher", words(text))]
    units, scales = list(map(unit_in, on_chips)), set(map(_scale_of_all, on_chips)) - {None}
    money = [column for column in columns if column.role in MONEY_ROLES]
    currencies = {currency_in(text) for text in [*texts, *(c.heading for c in money)]} - {None}
    setting = Setting(
        columns,
        table.name,
        decimal_mark(cell for column in money for cell in column.cells),
        pers={per for unit in units for per in unit.pers},
        periods={period for unit in units for period in unit.periods},
        currencies={code for code in currencies if code},
        scale=scales.pop() if len(scales) == 1 else None,
        includes_tax=any(map(includes_tax, on_chips)),
    )
    remarks = [cell for column in columns if column.role == "note" for cell in column.cells[:200]]
    for text in filter(mentions_reduction, [*texts, *remarks]):
        found.warn(f"“{text[:80]}” is not applied. Check that the prices are after it.")
    for line, text in zip(around, texts, strict=False):
        label, *value = re.split(r"\s*:\s*", ":".join(filter(None, line.cells)), maxsplit=1)
        if value and len(label.split()) < 3 and role_of(label) == "provider":
            setting.provider = value[0].lstrip(": ")
        if has(VALID, words(text)) and re.search(r"\d", text):
            try:
                setting.expires = _last_day(found, text)
            except Doubt as doubt:
                found.warn(f"The quote's last day is left empty. {doubt}")
    if not any(column.role == "provider" for column in columns):
        setting.provider = found.require("provider", "Who is the supplier?", usual=setting.provider)
    return setting


def _scale_of_all(text: str) -> str | None:
    """From "All prices in k€" or "EUR thousands", but not from "A deposit of 2 million EUR"."""
    plain = words(text)
    subject = r"prices?|amounts?|figures|preise?|betrage|angaben|prix|montants"
    if said := re.search(rf"\b(?:{subject})\b[^1-9]*? ((?:in|en) [^1-9]+)", plain):
        return scale_in(said[1])
    is_bare = len(plain.split()) < 4 and not re.search("[1-9]", plain)
    return scale_in(text) if is_bare and currency_in(text) else None


def _last_day(found: PriceFile, text: str) -> str:
    ending = re.split(r"(?i)\b(?:until|through|to|bis|jusqu|expir\w*)\b", text)[-1]
    if has(r"from|ab|a partir|days|tage|jours|weeks|wochen|semaines|months?", words(ending)):
        raise Doubt(f"“{text[:60]}” does not name it. Enter it in the pricing table.")
    return cells.day(found, ending)


def _read_block(
    found: PriceFile, table: Table, block: HeadedRows, setting: Setting, before: list[TableRow]
) -> None:
    if block.header:
        found.entry(table.place(block.header), _text(block.header)).used = "The header."
    setting.section = next((_text(line) for line in before if _is_note(line)), "")
    for done, line in enumerate(block.lines):
        found.request.progress(done / len(block.lines))
        entry = found.entry(table.place(line), _text(line))
        first = next(cell for cell in line.cells if cell)
        if re.match(rf"(?:{TOTAL}|sous total|vat|tax|mwst|ust|tva)\b", words(first)):
            entry.skipped = "A total or a tax."
        elif _is_note(line) and not isinstance(first, UnsavedFormula):
            entry.skipped = "A title or a note."
            setting.section = setting.section if first.startswith("*") else first
            if _looks_priced(line):
                entry.doubts.append("It seems to hold a price, but is not in columns. Correct it.")
        elif is_header(line):
            entry.skipped = "A header."
        elif any(split_number(cell)[0] for cell in line.cells[len(block.headings) :]):
            entry.doubts.append(
                "It has more cells than the header. Put quotation marks round numbers with commas."
            )
        else:
            with entry.trying():
                QuoteRow(found, setting, line, entry).read()
