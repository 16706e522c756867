"""Google Cloud's pricing table and catalog, which price a GPU apart from its host."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from tcogui.catalog.instances import chips_named
from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.currencies import currency_in
from tcogui.importers.prices.findings import (
    FLEX,
    HOURS_A_MONTH,
    ON_DEMAND,
    Plan,
    Price,
    PriceFile,
    PriceRow,
    Product,
)
from tcogui.importers.prices.lists import Item, json_list
from tcogui.importers.prices.wording import has, plan_in
from tcogui.text.folding import folded

FIELDS = {"skudescription", "unitdescription"}
NO_HOST = "host not included"
# The machine family, and the vCPUs and GiB that come with each GPU in its smallest standard size.
_HOSTS = {
    "a100_40": ("a2", 12, 85),
    "a100_80": ("a2", 12, 170),
    "h100_sxm": ("a3", 26, 234),
    "h200": ("a3ultra", 28, 369),
    "l4": ("g2", 4, 16),
    "rtx_pro_6000": ("g4", 48, 180),
}
_HOST_PART = re.compile(r"\b(a2|a3|a3plus|a3ultra|g2|g4) (?:instance )?(core|cpu|ram)\b")
_ON_TOP = r"vertex|management fee|premium|autopilot|dataflow|dataproc|cloud run|workbench|colab"
_OTHER_WAYS = {
    "calendar mode": Plan("calendar", "Calendar mode"),
    "dws|flex start": FLEX,
    "capacity optimized": Plan("capacity_optimized", "Capacity optimized"),
}


def catalog_items(found: PriceFile) -> Iterator[Item]:
    for number, sku in enumerate(json_list(found, "skus"), 1):
        try:
            pricing = sku["pricingInfo"][-1]
            expression = pricing["pricingExpression"]
            prices = [tier["unitPrice"] for tier in expression["tieredRates"]]
            amounts = [int(p.get("units", 0)) + int(p.get("nanos", 0)) / 1e9 for p in prices]
            fields = {
                "skudescription": sku["description"],
                "unitdescription": expression.get("usageUnitDescription")
                or expression["usageUnit"],
                # A first tier may be a free allowance.
                "listprice": f"{next(filter(None, amounts), 0):.9f}",
                "servicedescription": sku.get("category", {}).get("serviceDisplayName", ""),
                "currency": prices[0]["currencyCode"] if prices else "",
                "date": pricing.get("effectiveTime", ""),
            }
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            found.entry(f"SKU {number}", "").doubts.append(
                "Its price cannot be read. Download it again."
            )
            continue
        with suppress(Doubt):
            if fields["currency"]:
                cells.currency(found, str(fields["currency"]))
        yield Item(f"SKU {number}", {name: str(value) for name, value in fields.items()})


def read_google(found: PriceFile, items: Iterable[Item]) -> None:
    found.format = found.layout = "Google Cloud price list"
    chips: list[tuple[PriceRow, str]] = []
    hosts: dict[tuple[str, str, Plan, str, str, str], tuple[float, PriceRow]] = {}
    for item in items:
        description = item.text("skudescription")
        plain = folded(description)
        part = _HOST_PART.search(plain)
        is_chip = has(r"gpu|tpu\w*|rtx|v5[ep]|v6e", plain) and not has(
            "licens\\w+|workstation", plain
        )
        if not (part or is_chip) or has("custom|sole tenancy", plain):
            found.pass_over(item.place, "Not an accelerator or its host.")
            continue
        service = folded(item.text("servicedescription"))
        if has(_ON_TOP, plain) or (service and not has("compute engine|tpu", service)):
            found.pass_over(
                item.place, "The price of another service, or a fee on top of a machine."
            )
            continue
        entry = found.entry(item.place, description)
        with entry.trying():
            column = "contractprice" if item.text("contractprice") else "listprice"
            amount, (plan, variant) = _hourly(found, item, column), _terms(item, plain)
            headed = currency_in(item.headings.get(column, "")) or currency_in(
                item.headings.get("listprice", "")
            )
            code = cells.currency(found, item.text("currency", "currencycode") or headed)
            where = re.search(r" in (.+?)(?: for \d| in Calendar|$)", description)
            region = where[1] if where else ""
            if part:
                entry.skipped = "The host of a GPU that is not priced with it."
                resource = "ram" if part[2] == "ram" else "core"
                key = part[1], resource, plan, variant, region, code
                if hosts.setdefault(key, (amount, entry))[0] != amount:
                    first = hosts[key][1].place.lower()
                    raise Doubt(f"It is a second price for the host in {first}, which is used.")
                continue
            chip, label = _chip(found, description)
            if chip in ("tpu_v2", "tpu_v3"):
                question = (
                    f"How many chips is the price of “{description}” for? 8 cores are 4 chips."
                )
                amount /= cells.chip_count(cells.typed_number(found, f"chips.{chip}", question))
            product = Product(chip, "Google Cloud", code, region, label=label)
            date, flexible = item.date("date"), bool(variant)
            entry.prices.append(
                Price(product, plan, amount, variant, date=date, exchangeable=flexible)
            )
            if not chip.startswith("tpu") and "slice" not in plain:
                chips.append((entry, "a3plus" if label else ""))
    for entry, family in chips:
        price = entry.prices[0]
        usual, cores, memory = _HOSTS.get(price.product.accelerator or "", ("", 0, 0))
        sold_as = (price.plan, price.variant, price.product.region, price.product.currency)
        parts = [hosts.get((family or usual, part, *sold_as)) for part in ("core", "ram")]
        core, ram = parts
        host = core[0] * cores + ram[0] * memory if core and ram else None
        with entry.trying():
            entry.prices = [with_host(found, price, host, [part[1] for part in parts if part])]


def with_host(found: PriceFile, price: Price, host: float | None, rows: list[PriceRow]) -> Price:
    """A GPU's price with `host` for each chip added, or else labelled as lacking it."""
    choices = {"included": "With its host, as other clouds price it", "excluded": "The GPU alone"}
    text = "How should a GPU be priced?"
    if host is None or found.ask("host", text, choices, "included", remembered=True) == "excluded":
        found.warn(f"Offers marked “{NO_HOST}” lack the machine that other clouds' prices include.")
        label = ", ".join(filter(None, (price.product.label, NO_HOST)))
        return replace(price, product=replace(price.product, label=label), note="Host not included")
    for row in rows:
        row.used = "The host of a GPU, added to its price."
    note = f"With its host ({', '.join(row.place for row in rows)})"
    return replace(price, amount=price.amount + host, without_host=price.amount, note=note)


def _hourly(found: PriceFile, item: Item, column: str) -> float:
    unit = folded(item.text("unitdescription"))
    hours = 1 if has("h|hours?", unit) else HOURS_A_MONTH if has("mo|months?", unit) else 0
    block = item.number(found, "perunitquantity") if item.text("perunitquantity") else 1
    if not hours or block <= 0:
        raise Doubt(f"The unit “{unit}” is not a number of hours or months.")
    if re.search("[1-9]", item.text("tieredusagestart")):
        raise Doubt("It holds only above a level of use. Enter it by hand if you reach that.")
    return item.number(found, column) / block / hours


def _terms(item: Item, plain: str) -> tuple[Plan, str]:
    """A SKU's price under a commitment to spend is another row, with the same description."""
    model = item.text("consumptionmodeldescription")
    if model.lower() in ("", "default"):
        return _plan(plain), ""
    term = plan_in(model)
    if term is None or not term.months:
        raise Doubt(f"The term of “{model}” is not stated. Enter it by hand.")
    return term, "spend commitment"


def _plan(plain: str) -> Plan:
    other = next((plan for pattern, plan in _OTHER_WAYS.items() if has(pattern, plain)), None)
    plan = other or plan_in(plain)
    if plan is None and has("commitment|reserved", plain):
        raise Doubt("Its term is not stated. Enter it by hand.")
    return plan or ON_DEMAND


def _chip(found: PriceFile, description: str) -> tuple[str, str]:
    name = re.split(r" (?:running|attached|in) ", description)[0]
    named = chips_named(name)
    # Google's plain A100 is the 40 GB one, and its H100 is always SXM.
    chip = "a100_40" if named[1:] == ["a100_40"] else named[0] if named else None
    larger = re.search(r"Mega|Plus", name)
    return chip or cells.accelerator(found, name), larger[0] if larger else ""
