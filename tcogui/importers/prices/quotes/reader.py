"""A supplier's quote or price sheet: its titles, tables, totals and footnotes."""

import re
from dataclasses import replace

from tcogui.catalog.instances import chips_named, machine_of
from tcogui.common.errors import InputError
from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.columns import (
    TOTAL,
    VALID,
    HeadedRows,
    QuoteColumn,
    blocks_of,
    columns_of,
    is_header,
    is_number,
    role_of,
    warn_of_unused,
)
from tcogui.importers.prices.currencies import currency_in, scale_in
from tcogui.importers.prices.deals.sentences import (
    Topic,
    clauses_in,
    labelled,
    may_be_a_term,
    topic_of,
)
from tcogui.importers.prices.deals.suppliers import supplier_in
from tcogui.importers.prices.findings import PriceFile, PriceRow
from tcogui.importers.prices.likely import LIKE_DOLLARS
from tcogui.importers.prices.quotes import totals
from tcogui.importers.prices.quotes.cells import MONEY_ROLES, Setting
from tcogui.importers.prices.quotes.chip_columns import with_a_row_a_chip
from tcogui.importers.prices.quotes.history import older_rows
from tcogui.importers.prices.quotes.lengths import TermSaid, terms_in_line
from tcogui.importers.prices.quotes.rows import QuoteRow
from tcogui.importers.prices.quotes.seen import as_seen
from tcogui.importers.prices.wording import (
    SERVICES,
    has,
    includes_tax,
    unit_in,
    words,
)
from tcogui.importers.tables.numbers import decimal_mark, split_number
from tcogui.importers.tables.reader import Table, TableRow
from tcogui.importers.tables.sheets import UnsavedFormula
from tcogui.scenario.editing import as_id
from tcogui.text.folding import folded

_FOOTNOTE = r"[*†‡¹²³]+"
_WHICH_TOTAL = r"monthly|annual|yearly|hourly|contract|order|net|sales"
_MOST_ROWS = 100_000


def read_quote(found: PriceFile, tables: list[Table]) -> None:
    found.format, found.basis = "Quote or price sheet", "quoted"
    total = sum(len(table.lines) for table in tables)
    if total > _MOST_ROWS:
        raise InputError(f"It has more than {_MOST_ROWS:,} rows, the limit for a quote. Split it.")
    stored, tables = tables, [with_a_row_a_chip(as_seen(found, table)) for table in tables]
    found.is_rearranged = any(a.lines != b.lines for a, b in zip(stored, tables, strict=True))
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
            if not _note_clauses(found, entry, table, line) and looks_priced(line):
                entry.doubts.append(
                    "It seems to hold a price, but stands under no header. Add one."
                )
        notes = [
            line
            for block in blocks
            for line in block.lines
            if _is_note(line) or _is_remark(line, block)
        ]
        before, around = titles.lines[-1:], [*titles.lines, *notes, *covers]
        if not blocks:
            continue
        said = _said_around(found, table, around)
        said.terms = _terms_said(table, around, _subheadings(titles, blocks, notes))
        for block in blocks:
            setting = _setting(found, table, block, said, around[:6])
            _read_block(found, table, block, setting, before)
            before = block.lines[-1:]
    for unit, headings in found.silent_headings.items():
        verbs = "does not say so, but is" if len(headings) == 1 else "do not say so, but are"
        found.warn(f"{', '.join(f'“{h}”' for h in headings)} {verbs} read as by the {unit}.")


def _subheadings(titles: HeadedRows, blocks: list[HeadedRows], notes: list[TableRow]) -> set[int]:
    """The ids of the short notes that stand over some of the rows, and hold for those alone."""
    noted = set(map(id, notes))
    found = {id(line) for line in titles.lines[-1:] if len(blocks) > 1}
    for block in blocks:
        pairs = zip(block.lines, [*block.lines[1:], None], strict=False)
        found |= {
            id(line)
            for line, below in pairs
            if id(line) in noted and (id(below) not in noted if below else block is not blocks[-1])
        }
    short = (line for line in (*titles.lines, *notes) if len(_text(line)) < 60)
    return found & {
        id(line) for line in short if not re.match(rf"(?i)all|{_FOOTNOTE}", _text(line))
    }


def _terms_said(
    table: Table, around: list[TableRow], subheadings: set[int]
) -> list[tuple[str, TermSaid]]:
    rows = [_text(line) for line in table.lines[:500] if sum(map(bool, line.cells)) > 1]
    terms = []
    for line in (line for line in around if id(line) not in subheadings):
        sentence = _sentence(table, line)
        marked = re.match(_FOOTNOTE, sentence)
        # A footnote that no row points to holds for all.
        mark = marked[0] if marked and any(marked[0] in row[1:] for row in rows) else ""
        for topic, text in clauses_in(sentence):
            terms += [(mark, said) for said in _terms_in(topic, text)]
    return list(dict.fromkeys(terms))


def _terms_in(topic: Topic | None, text: str) -> tuple[TermSaid, ...]:
    if topic is Topic.SERVICE and re.match(
        r"(?i)\W*(all |the |these )?(prices|rates|pricing)", text
    ):
        return terms_in_line(text)
    if topic is Topic.START:
        # "The term is 24 months, starting on…", but not "Delivery in 3 months".
        binds = has(r"term|commitment|contract|\w*laufzeit", words(text))
        return terms_in_line(text) if binds else ()
    return () if topic else terms_in_line(text)


def _text(line: TableRow) -> str:
    return " ".join(filter(None, line.cells))


def _is_note(line: TableRow) -> bool:
    filled = [cell for cell in line.cells if cell]
    labelled = len(filled) == 2 and role_of(filled[0]) in ("expires", "currency", "provider")
    footnote = re.match(r"[*†¹²³#]|notes?\b|hinweis|all prices|alle preise", filled[0].lower())
    return len(filled) == 1 or labelled or bool(footnote and not looks_priced(line))


def _is_remark(line: TableRow, block: HeadedRows) -> bool:
    """A line of terms that was cut into cells: a label and its value, or a sentence with commas."""
    filled, text = [cell for cell in line.cells if cell], _text(line)
    if any(map(chips_named, filled[:3])) and not topic_of(filled[0]) and is_number(filled[-1]):
        return False
    names_a_chip = any(map(chips_named, filled))
    roles = enumerate(map(role_of, block.headings))
    is_priced = any(split_number(line.cell(at))[0] for at, role in roles if role in MONEY_ROLES)
    if len(filled) == 2 and role_of(filled[0]) == "term" and terms_in_line(labelled(*filled)):
        return True
    if names_a_chip and (not topic_of(filled[0]) or any(map(is_number, filled[2:]))):
        return False
    if not (topic := topic_of(text)):
        return not is_priced and (may_be_a_term(text) or bool(terms_in_line(text)))
    is_labelled = len(filled) == 2 and topic is not Topic.SERVICE and not names_a_chip
    runs_on = all(line.cells[: len(filled)]) and len(filled) < len(block.headings) - 1
    return not is_priced or is_labelled or (runs_on and len(filled[0].split()) > 3)


def _sentence(table: Table, line: TableRow) -> str:
    label, *rest = [cell for cell in line.cells if cell]
    if len(rest) == 1 and len(label.split()) < 7 and not label[-1].isdigit():
        return labelled(label.rstrip(":"), rest[0])
    # The commas of a sentence, and of its sums, were taken for separators.
    for cell in rest:
        in_a_sum = re.search(r"(?:[$€£]|[A-Z]{3} )\d{1,3}(?:,\d{3})*$", label) or cell[0] == "0"
        label += "," if table.separator == "," and in_a_sum and re.match(r"\d{3}\b", cell) else ", "
        label += cell
    return label


def _note_clauses(found: PriceFile, entry: PriceRow, table: Table, line: TableRow) -> bool:
    for topic, text in clauses_in(_sentence(table, line)):
        for said in _terms_in(topic, text):
            if said.plan:
                entry.used, entry.term = "The term.", None if said.chips else said.plan
            elif f"plan.{as_id(said.text)}" not in found.request.answers:
                entry.doubt("It may give the term, but was not understood. Check the prices' term.")
        if topic:
            entry.clauses.append((topic, text))
        elif may_be_a_term(text):
            entry.clauses.append((Topic.OTHER, text))
        else:
            totals.note_stated_total(entry, text, found.mark)
    entry.is_remark = bool(entry.clauses)
    return any(topic is not Topic.OTHER for topic, _ in entry.clauses)


def looks_priced(line: TableRow) -> bool:
    text = _text(line)
    return bool(chips_named(text) and re.search(r"\d[.,]\d\d\b(?![.,])|[$€£] ?\d", text))


def _said_around(found: PriceFile, table: Table, around: list[TableRow]) -> Setting:
    """What a sheet's titles and notes say of all its tables."""
    # What a deal's terms say of periods and expiry is not said of the prices.
    clauses = [clauses_in(_sentence(table, line)) for line in around[:1000]]
    texts = [
        ". ".join(text for topic, text in each if topic in (None, Topic.SERVICE))
        if any(topic for topic, _ in each)
        else _text(line)
        for line, each in zip(around, clauses, strict=False)
    ]
    on_chips = [text for text in texts if not has(f"{SERVICES}|speicher", words(text))]
    units, scales = list(map(unit_in, on_chips)), set(map(_scale_of_all, on_chips)) - {None}
    said = Setting(
        [],
        table.name,
        None,
        pers={per for unit in units for per in unit.pers},
        periods={period for unit in units for period in unit.periods},
        currencies=set(filter(None, map(currency_in, texts))),
        units=[text for text, unit in zip(on_chips, units, strict=True) if unit.pers][:5],
        scale=scales.pop() if len(scales) == 1 else None,
        includes_tax=any(map(includes_tax, on_chips)),
    )
    for line, text in zip(around, texts, strict=False):
        label, *value = re.split(r"\s*:\s*", ":".join(filter(None, line.cells)), maxsplit=1)
        if value and len(label.split()) < 3 and role_of(label) == "provider":
            said.provider = value[0].lstrip(": ")
        if has(VALID, words(text)) and re.search(r"\d", text):
            try:
                said.expires = _last_day(found, text)
            except Doubt as doubt:
                found.warn(f"The quote's last day is left empty. {doubt}")
    return said


def _setting(
    found: PriceFile, table: Table, block: HeadedRows, said: Setting, letterhead: list[TableRow]
) -> Setting:
    columns = columns_of(found, block)
    money = [column for column in columns if column.role in MONEY_ROLES]
    summed = [c for c in columns if c.role == "ignore" and has(TOTAL, words(c.heading))]
    mark = decimal_mark(cell for column in (*money, *summed) for cell in column.cells)
    currencies = said.currencies | set(filter(None, (currency_in(c.heading) for c in money)))
    in_dollars = currencies <= {"$", *LIKE_DOLLARS} and all(c.role != "currency" for c in columns)
    if table.separator == "," and mark is None and in_dollars:
        columns = [replace(c, mark=".") if _is_in_units(c) else c for c in columns]
    found.mark = found.mark or mark
    setting = replace(said, columns=columns, mark=mark, currencies=currencies)
    setting.totals = [column for column in columns if totals.is_total_column(column)]
    for column in columns:
        if column.role == "ignore" and column not in setting.totals:
            warn_of_unused(found, column)
    names = [cell for column in columns if column.role == "chip" for cell in column.cells[:500]]
    setting.names_chips = any(map(chips_named, names))
    is_silent = not setting.periods and not any(unit_in(c.heading).periods for c in money)
    if (
        is_silent
        and not any(c.role in ("unit", "quantity") for c in columns)
        and any(map(machine_of, names))
    ):
        # Clouds price their instance types by the hour.
        setting.periods = {("hour", 1)}
    above = block.header.number if block.header else 0
    setting.provider = said.provider or supplier_in(
        [_text(line) for line in letterhead if line.number < above]
    )
    if not any(column.role == "provider" for column in columns):
        setting.provider = found.require("provider", "Who is the supplier?", usual=setting.provider)
    return setting


def _is_in_units(column: QuoteColumn) -> bool:
    """An hour costs 2.519 dollars, and not thousands."""
    return (
        column.role in ("price", "list")
        and unit_in(column.heading).periods == {("hour", 1)}
        and all(re.fullmatch(r"\$?\d+(\.\d{3})?", cell) for cell in column.cells)
    )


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
    older, sums = older_rows(found, setting.columns, block.lines), totals.ColumnSums(setting)
    for done, line in enumerate(block.lines):
        found.request.progress(done / len(block.lines))
        if done in older:
            found.pass_over(table.place(line), "A later row has a newer price for it.")
            continue
        entry = found.entry(table.place(line), _text(line))
        first = next(cell for cell in line.cells if cell)
        is_total = re.match(
            rf"(?:(?:{_WHICH_TOTAL}) )?(?:{TOTAL}|sous total|(?P<tax>{totals.TAXES}))\b",
            words(first),
        )
        if (
            is_total
            and topic_of(first) in (None, Topic.SERVICE)
            and not (_is_note(line) and terms_in_line(first))
        ):
            entry.skipped = "A total or a tax."
            if is_total["tax"]:
                sums.add_tax(line)
            elif _is_note(line) or re.search(r"(?:[$€£]|[A-Z]{3} )\d{1,3}$", first):
                totals.note_stated_total(entry, _sentence(table, line), setting.mark)
            else:
                sums.check(line, entry)
        elif (_is_note(line) or _is_remark(line, block)) and not isinstance(first, UnsavedFormula):
            entry.skipped = "A title or a note."
            has_terms = _note_clauses(found, entry, table, line)
            if not first.startswith("*") and topic_of(first) in (None, Topic.PREPAYMENT):
                setting.section = first
            if sum(map(bool, line.cells)) > 1:
                sums.add(line, entry)
            if not has_terms and looks_priced(line):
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
                totals.check_row(found, setting, line, entry)
            sums.add(line, entry)
