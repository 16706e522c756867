"""AWS's EC2 price list. It runs to gigabytes, so only the rows of accelerators are kept."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tcogui.catalog.instances import machine_of
from tcogui.common.disk import read_start
from tcogui.common.errors import InputError
from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.columns import is_number
from tcogui.importers.prices.findings import (
    BLOCK,
    HOURS_A_MONTH,
    ON_DEMAND,
    Price,
    PriceFile,
    PriceRow,
    Skip,
    product_of,
)
from tcogui.importers.prices.lists import Item, field_name
from tcogui.importers.prices.wording import plan_in
from tcogui.importers.tables.formats import has_no_plain_text
from tcogui.importers.tables.glimpse import glimpse_of
from tcogui.importers.tables.numbers import decimal_mark
from tcogui.importers.tables.reader import read_tables, separator_of, text_lines
from tcogui.importers.tables.sheets import ExactNumber

FIELDS = {"sku", "termtype", "priceperunit", "instancetype"}
# The rows of one price agree in these.
_TERMS = (
    "sku",
    "termtype",
    "offertermcode",
    "leasecontractlength",
    "purchaseoption",
    "offeringclass",
)
_KEPT = {*FIELDS, *_TERMS, "unit", "currency", "gpu", "regioncode", "location", "marketoption"}
_WANTED = {
    "tenancy": ({"shared"}, "Not shared tenancy."),
    "operatingsystem": ({"linux"}, "Not Linux."),
    "capacitystatus": ({"used"}, "A capacity reservation."),
    "preinstalledsw": ({"", "na"}, "With licensed software."),
    "marketoption": ({"", "ondemand", "capacityblock"}, "Another market."),
}


def read_aws(found: PriceFile) -> None:
    found.format = found.layout = "AWS price list"
    offers: dict[tuple[str, ...], list[tuple[Item, PriceRow]]] = defaultdict(list)
    try:
        for item in _accelerator_items(found):
            entry = found.entry(item.place, f"{item.text('instancetype')} {item.text('termtype')}")
            offers[tuple(map(item.text, _TERMS))].append((item, entry))
    except (OSError, csv.Error):
        raise InputError("It is damaged or cut short. Download it again.") from None
    mark = decimal_mark(item.fields["priceperunit"] for rows in offers.values() for item, _ in rows)
    for rows in offers.values():
        first = rows[0][1]
        with first.trying():
            if not any(re.search("[1-9]", item.text("priceperunit")) for item, _ in rows) and all(
                is_number(item.text("priceperunit")) for item, _ in rows
            ):
                raise Skip(
                    "AWS lists it at 0, since it is paid for elsewhere, as a Capacity Block is."
                )
            first.prices.append(
                _price(found, [replace(item, marks={"priceperunit": mark}) for item, _ in rows])
            )
        for _, entry in rows[1:]:
            entry.doubts, entry.skipped = list(first.doubts), first.skipped
            entry.used = f"Part of the price in {first.place.lower()}." if first.prices else ""


def _lines(found: PriceFile) -> Iterator[tuple[int, list[str]]]:
    path, text = found.request.path, found.request.text
    if text is not None or has_no_plain_text(read_start(path, 16)):
        yield from (
            (line.number, line.cells) for table in read_tables(path, text) for line in table.lines
        )
        return
    separator = separator_of(glimpse_of(found.request).text)
    lines = text_lines(path, found.request.progress, "Download it again.")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t")
    yield from ((number, row) for number, row in enumerate(reader, 1) if any(row))


def _accelerator_items(found: PriceFile) -> Iterator[Item]:
    lines, published = _lines(found), ""
    for number, row in islice(lines, 51):
        names = [field_name(cell) for cell in row]
        if FIELDS <= set(names):
            found.entry(f"Row {number}", "").used = "The header."
            break
        published = row[1] if names[0] == "publicationdate" and row[1:] else published
        found.pass_over(f"Row {number}", "A title or a note.")
    else:
        raise InputError("Its header, with SKU and PricePerUnit, is missing. Download it again.")
    width = max(at for at, name in enumerate(names) if name) + 1
    type_at, gpus_at = names.index("instancetype"), names.index("gpu") if "gpu" in names else None
    known: dict[str, bool] = {}
    for number, row in lines:
        if len(row) < width or any(row[len(names) :]):
            if sum(map(bool, row)) > 1:
                raise InputError(f"Row {number} does not fit the header. Download it again.")
            found.pass_over(f"Row {number}", "A title or a note.")
            continue
        kind = row[type_at]
        if kind not in known:
            known[kind] = bool(machine_of(kind) or re.match(r"(trn|inf|dl)\d\w*\.", kind))
        if not known[kind] and (gpus_at is None or row[gpus_at].strip() in ("", "0", "NA")):
            found.pass_over(f"Row {number}", "Not an accelerator.")
            continue
        fields = {
            name: cell if isinstance(cell, ExactNumber) else cell.strip()
            for name, cell in zip(names, row, strict=False)
        }
        unwanted = (
            why
            for name, (wanted, why) in _WANTED.items()
            if name in fields and fields[name].lower() not in wanted
        )
        if reason := next(unwanted, ""):
            found.pass_over(f"Row {number}", reason)
            continue
        kept = {name: fields[name] for name in _KEPT if name in fields}
        yield Item(f"Row {number}", {**kept, "date": published})


def _price(found: PriceFile, items: list[Item]) -> Price:
    first = items[0]
    kind = first.text("instancetype")
    gpus = first.number(found, "gpu") if re.match(r"\d", first.text("gpu")) else None
    machine = cells.machine(found, kind, gpus)
    amounts: dict[str, float] = {}
    for item in items:
        unit = {"hours": "hrs"}.get(item.text("unit").lower(), item.text("unit").lower())
        amount = item.number(found, "priceperunit")
        if (
            unit not in ("hrs", "quantity")
            or amounts.setdefault(unit, amount) != amount
            or amount < 0
        ):
            raise Doubt("Its rows are not one hourly price and one upfront fee. Download it again.")
    hourly, upfront, variant = amounts.get("hrs", 0), 0.0, ""
    plan = BLOCK if first.text("marketoption").lower() == "capacityblock" else ON_DEMAND
    if first.text("termtype").lower() == "reserved":
        term = plan_in(first.text("leasecontractlength"))
        payment = first.text("purchaseoption").lower()
        needed = {"no upfront": {"hrs"}, "all upfront": {"quantity"}}.get(
            payment, {"hrs", "quantity"}
        )
        if not term or not term.months or not needed <= amounts.keys():
            raise Doubt(
                "Its term, its hourly row or its upfront row is missing. Download it again."
            )
        plan, upfront = term, amounts.get("quantity", 0)
        hourly += upfront / (term.months * HOURS_A_MONTH)
        variant = f"{payment} {first.text('offeringclass').lower()}".strip()
    currency = cells.currency(found, first.text("currency"))
    product = product_of(machine, "AWS", currency, first.text("regioncode", "location"), kind)
    prepaid = upfront / (hourly * (plan.months or 1) * HOURS_A_MONTH) if upfront else 0
    return Price(
        product,
        plan,
        hourly / machine.chips,
        variant,
        min(1, prepaid),
        upfront,
        date=first.date("date"),
        exchangeable=bool(variant) and first.text("offeringclass").lower() == "convertible",
    )
