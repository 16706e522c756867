"""SkyPilot-style catalogs: the hourly price of a whole row, once for each zone."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tcogui.catalog.instances import Machine, chips_named, machine_of
from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.findings import (
    ON_DEMAND,
    SPOT,
    Price,
    PriceFile,
    PriceRow,
    Product,
    product_of,
)
from tcogui.importers.prices.google import with_host
from tcogui.importers.prices.lists import Item

FIELDS = {"instancetype", "acceleratorname", "acceleratorcount", "price"}
_GOOGLE_HOSTS = {
    "a2-highgpu": "a100_40",
    "a2-ultragpu": "a100_80",
    "a3-highgpu": "h100_sxm",
    "a3-megagpu": "h100_sxm",
    "a3-ultragpu": "h200",
    "a4-highgpu": "b200",
}
_SIZED_HOSTS = {
    **{
        f"g2-standard-{cores}": Machine("l4", n) for cores, n in ((4, 1), (24, 2), (48, 4), (96, 8))
    },
    **{f"g4-standard-{48 * n}": Machine("rtx_pro_6000", n) for n in (1, 2, 4, 8)},
}
_Hosts = dict[tuple[Machine, bool, str], tuple[Item, PriceRow]]


def read_skypilot(found: PriceFile, items: Iterable[Item]) -> None:
    found.format = found.layout = "SkyPilot catalog"
    hosts: _Hosts = {}
    rows = []
    for item in items:
        kind = item.text("instancetype")
        if item.text("acceleratorname"):
            rows.append((item, found.entry(item.place, f"{kind} {item.text('acceleratorname')}")))
        elif hosted := _hosted(kind):
            entry = found.entry(item.place, kind)
            entry.skipped = "The host of a GPU that is not priced with it."
            hosts[hosted, "mega" in kind, item.text("availabilityzone", "region")] = item, entry
        else:
            found.pass_over(item.place, "Not an accelerator.")
    google = any(not item.text("instancetype") for item, _ in rows)
    provider = found.require(
        "provider", "Who is the supplier?", usual="Google Cloud" if google else ""
    )
    for item, entry in rows:
        entry.skipped = "It has no price."
        with entry.trying():
            _read_row(found, item, entry, provider[:200], hosts)
    _name_zones_only_where_they_differ(rows)


def _hosted(kind: str) -> Machine | None:
    sized = re.fullmatch(r"(.+)-(\d\d?)g", kind)
    if sized and (chip := _GOOGLE_HOSTS.get(sized[1].replace("a2-mega", "a2-high"))):
        return Machine(chip, int(sized[2]))
    return _SIZED_HOSTS.get(kind)


def _read_row(found: PriceFile, item: Item, entry: PriceRow, provider: str, hosts: _Hosts) -> None:
    kind, name = item.text("instancetype"), item.text("acceleratorname")
    count = cells.chip_count(item.number(found, "acceleratorcount"))
    if slice_ := machine_of(name):
        machine = Machine(slice_.accelerator, cells.chip_count(slice_.chips * count))
    elif re.fullmatch(r"(?i)tpu-?v?\d[a-z]*", name) and chips_named(name):
        # Without a slice's size, the count is of chips.
        slice_ = machine = Machine(chips_named(name)[0], count)
    elif "tpu" in name.lower():
        raise Doubt(f"The size of the slice “{name}” cannot be read. Write it as tpu-v5p-16.")
    else:
        # These catalogs call the 80 GB one A100-80GB.
        chip = "A100 40GB" if name.upper() == "A100" else name
        if name == "H100" and not kind:
            chip = "H100 SXM"
        # The instance type may say which of the name's chips it is.
        form = " ".join(re.findall(r"(?i)pcie|sxm\d?|nvl(?!ink)", kind))
        if name.upper() == "A100" and re.search(r"(?i)a100[-_]?(sxm4?[-_]?)?80g", kind):
            chip = "A100 80GB"
        machine = machine_of(kind) or Machine(cells.accelerator(found, chip, form), count)
    mega = "mega" in name.lower()
    zone = item.text("availabilityzone", "region")
    host = hosts.get((machine, mega and machine.accelerator == "h100_sxm", zone)) or (
        hosts.get((machine, True, zone)) if machine.accelerator == "a100_40" else None
    )
    label = kind or (name if slice_ or mega else f"{count:g} GPU")
    currency = cells.currency(found, item.text("currency") or "USD")
    product = product_of(machine, provider, currency, item.text("region"), label)
    for plan, column in ((ON_DEMAND, "price"), (SPOT, "spotprice")):
        with entry.trying():
            if item.text(column) and (amount := item.number(found, column)):
                price = Price(product, plan, amount / machine.chips)
                if not kind and not slice_:
                    share = (
                        host[0].number(found, column) / machine.chips
                        if host and host[0].text(column)
                        else None
                    )
                    price = with_host(found, price, share, [host[1]] if host else [])
                entry.prices.append(price)


def _name_zones_only_where_they_differ(rows: list[tuple[Item, PriceRow]]) -> None:
    amounts: dict[tuple[Product, str], set[float]] = {}
    for _, entry in rows:
        for price in entry.prices:
            amounts.setdefault((price.product, price.plan.id), set()).add(price.amount)
    uneven = {product for (product, _), seen in amounts.items() if len(seen) > 1}
    for item, entry in rows:
        zone = item.text("availabilityzone", "region")
        entry.prices = [
            replace(price, product=replace(price.product, region=zone))
            if price.product in uneven
            else price
            for price in entry.prices
        ]
