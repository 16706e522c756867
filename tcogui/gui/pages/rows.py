"""The forms of rows: contracts, hardware, staff, costs, credits and tasks."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tcogui.gui.forms.fields import field_for
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import counted
from tcogui.gui.widgets import icon_button, row
from tcogui.scenario.declare import Group, Slot
from tcogui.scenario.editing import Changes, adding, duplicating, removing
from tcogui.scenario.keys import declared, split_key, value_at


def _group_at(key: str) -> Group:
    slot = declared(split_key(key))
    assert isinstance(slot, Slot) and slot.group is not None
    return slot.group


def rows_section(
    page: Block, key: str, purpose: str, *, opened: bool = False, **defaults: Any
) -> None:
    """A section for a whole collection. `defaults` are what a new row starts with."""
    group, count = _group_at(key), len(value_at(page.form.document.scenario, key))
    section = page.section(key, group.label, counted(count, group.noun), opened=opened)
    if not count:
        section.note(purpose)
    add_rows(section, key, **defaults)


def add_rows(block: Block, key: str, **defaults: Any) -> None:
    document, noun = block.form.document, _group_at(key).noun
    block.notice(key)
    for item_id in value_at(document.scenario, key):
        item = block.item()
        _header(item, f"{key}.{item_id}", noun)
        _BODIES.get(noun, Block.the_rest)(item, f"{key}.{item_id}")
    block.action(
        f"Add a {noun}", lambda: adding(document.scenario, key, noun.capitalize(), **defaults)[1]
    )


def _header(block: Block, key: str, noun: str) -> None:
    form = block.form
    name = form.register(field_for(form.document, f"{key}.name", ""))
    name.editor.setProperty("role", "name")
    header = row(spacing=0)
    header.addWidget(name, 1)

    def duplicate() -> None:
        form.apply(duplicating(form.document.scenario, key)[1], f"Duplicate {noun}")

    def remove() -> None:
        form.apply(removing(form.document.scenario, key), f"Remove {noun}")

    header.addWidget(icon_button("copy", f"Duplicate this {noun}", duplicate))
    header.addWidget(icon_button("trash-2", f"Remove this {noun}", remove))
    block.add(header)


def _contract(block: Block, key: str) -> None:
    contract = value_at(block.form.document.scenario, key)
    block.fields(key, "offer", "chips", "start", "months")
    block.field(
        f"{key}.plan",
        setter=lambda plan: {f"{key}.plan": plan, **({f"{key}.rate": None} if plan else {})},
    )
    if contract.plan is None or contract.rate is not None:
        block.field(f"{key}.rate")
    block.field(f"{key}.prepaid")
    terms = block.more(key, "notice date, exit fee, minimum spend")
    terms.the_rest(key, "rate")
    terms.note("These are recorded, not priced. You are warned where one would change the cost.")


def _purchase(block: Block, key: str) -> None:
    block.fields(key, "offer", "chips", "price", "in_service", "life_months", "resale")
    block.fields(key, "kw_per_chip", "power_price", "colo_price", "pue", "idle_draw", "maintenance")
    block.the_rest(key)


def _team(block: Block, key: str) -> None:
    block.fields(key, "fte", "yearly_cost")
    block.new_row()
    block.the_rest(key)


def _cost(block: Block, key: str) -> None:
    document = block.form.document
    cost = value_at(document.scenario, key)
    block.fields(key, "category", "quantity")
    if not cost.tiers or cost.unit_price:
        block.field(f"{key}.unit_price")
    block.new_row()
    block.fields(key, "share_of_bill", "once", "month")
    more = block.more(
        key,
        "growth, dates"
        + (f", {counted(len(cost.tiers), 'price tier')}" if cost.tiers else ", price tiers"),
    )
    more.fields(key, "growth", "first_month", "last_month")
    more.notice(f"{key}.tiers")
    for place in range(len(cost.tiers)):
        more.new_row()
        more.field(f"{key}.tiers.{place}.from", f"Tier {place + 1}: from")
        more.field(f"{key}.tiers.{place}.price", f"Tier {place + 1}: price")

    def tiers_changed(by: int) -> Changes:
        now = value_at(document.scenario, key)
        if by < 0:
            price = {f"{key}.unit_price": now.tiers[0].price} if len(now.tiers) == 1 else {}
            return {f"{key}.tiers": now.tiers[:-1] or None, **price}
        first = () if now.tiers else ({"from": 0, "price": now.unit_price},)
        return {f"{key}.tiers": (*first, *now.tiers, {}), f"{key}.unit_price": None}

    more.action("Add a price tier", partial(tiers_changed, 1))
    if cost.tiers:
        more.action("Remove the last tier", partial(tiers_changed, -1), "trash-2")


_BODIES: dict[str, Callable[[Block, str], None]] = {
    "contract": _contract,
    "purchase": _purchase,
    "team": _team,
    "cost": _cost,
}
