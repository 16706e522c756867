"""Azure's retail prices (JSON) and price sheets, which price whole virtual machines."""

import re
from collections.abc import Iterable, Iterator

from tcogui.catalog.instances import machine_of_meter
from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.findings import (
    HOURS_A_MONTH,
    ON_DEMAND,
    SPOT,
    Plan,
    Price,
    PriceFile,
    product_of,
)
from tcogui.importers.prices.lists import Item, field_name, json_list
from tcogui.importers.prices.wording import plan_in, unit_in

FIELDS = {"metername", "unitofmeasure", "unitprice"}
_LOW_PRIORITY = Plan("low_priority", "Low priority")
# These name a machine's size too, and Cloud Services does so under "Virtual Machines".
_OTHER_SERVICES = re.compile(r"cloud ?services|surcharge|licen[cs]|databricks|hdinsight", re.I)


def retail_items(found: PriceFile) -> Iterator[Item]:
    for number, record in enumerate(json_list(found, "Items"), 1):
        if not isinstance(record, dict):
            found.entry(f"Item {number}", "").doubts.append("It is not a price. Download it again.")
            continue
        fields = _fields(record)
        yield Item(f"Item {number}", fields)
        plans = record.get("savingsPlan")
        for plan in plans if isinstance(plans, list) else []:
            if isinstance(plan, dict):
                saving = {**fields, **_fields(plan), "type": "SavingsPlan"}
                yield Item(f"Item {number}, savings plan {saving.get('term', '')[:20]}", saving)


def _fields(record: dict[str, object]) -> dict[str, str]:
    return {field_name(key): str(value) for key, value in record.items() if value is not None}


def read_azure(found: PriceFile, items: Iterable[Item]) -> None:
    found.format = found.layout = "Azure price list"
    for item in items:
        meter = re.sub(r"(?i) (spot|low priority)$", "", item.text("metername", "skuname"))
        names = [item.text("armskuname"), item.text("product"), meter, meter.partition("/")[0]]
        size = next((name for name in names if machine_of_meter(name)), None) or next(
            (name for name in names if re.match(r"(?i)(standard_)?N[CDVG]\d", name)), None
        )
        kind = item.text("type", "pricetype").lower().replace(" ", "")
        product = item.text("productname", "product").lower()
        if size is None:
            found.pass_over(item.place, "Not an accelerator.")
        elif "devtest" in kind + product.replace("/", "") or "windows" in product:
            found.pass_over(item.place, "A Windows or dev/test price.")
        elif _OTHER_SERVICES.search(
            f"{item.text('servicename', 'metercategory')} {product} {meter}"
        ):
            entry = found.entry(item.place, item.text("metername", "armskuname"))
            entry.skipped = "The price of another service, or a fee on top of a machine."
        else:
            entry = found.entry(item.place, item.text("metername", "armskuname"))
            with entry.trying():
                entry.prices.append(_price(found, item, size, kind))


def _price(found: PriceFile, item: Item, size: str, kind: str) -> Price:
    machine = machine_of_meter(size) or cells.machine(found, size)
    amount = item.number(found, "retailprice", "unitprice")
    meter, variant = item.text("metername", "skuname").lower(), ""
    plan = SPOT if "spot" in meter else _LOW_PRIORITY if "low priority" in meter else ON_DEMAND
    if kind.startswith(("reserv", "savings")):
        term = plan_in(re.sub(r"^P(?=\d)", "", item.text("reservationterm", "term")))
        if term is None or not term.months:
            raise Doubt("Its term is missing. Download the file again.")
        plan = term
    if kind.startswith("reserv"):
        # The price is the whole term's, although the unit says "1 Hour".
        hours = float((plan.months or 1) * HOURS_A_MONTH)
    else:
        periods = unit_in(item.text("unitofmeasure"), alone=True).periods
        period, block = min(periods) if len(periods) == 1 else ("", 0)
        if period not in ("hour", "month"):
            raise Doubt(f"The unit “{item.text('unitofmeasure')}” is not hours or months.")
        hours = block * (HOURS_A_MONTH if period == "month" else 1)
        variant = "savings plan" if plan.months else ""
    currency = cells.currency(found, item.text("currencycode", "currency", "billingcurrency"))
    if currency != "USD" and item.text("retailprice"):
        found.warn("Azure's retail prices in currencies other than USD are for reference only.")
    region = item.text("armregionname", "meterregion", "location")
    label = re.sub("(?i)^standard_", "", size).replace("_", " ")
    return Price(
        product_of(machine, "Azure", currency, region, label),
        plan,
        amount / hours / machine.chips,
        variant,
        date=item.date("effectivestartdate"),
        exchangeable=bool(variant),
    )
