"""The details of each kind of row, under its noun."""

from functools import partial

from tcogui.gui.forms.form import Block
from tcogui.gui.pages.deals.contract import CONTRACT, leaving_contract
from tcogui.gui.pages.deals.details import Build, Chosen, Details, Section
from tcogui.gui.pages.deals.purchase import PURCHASE
from tcogui.gui.pages.deals.spend_commitment import SPEND_COMMITMENT, balances
from tcogui.gui.widgets import button, row
from tcogui.guide.order_form import next_tranche
from tcogui.scenario.editing import Changes
from tcogui.scenario.records.holdings import Cost


def _selling(block: Block, chosen: Chosen) -> None:
    block.field(f"options.{chosen.option}.sell.{chosen.key.rpartition('.')[2]}")


def _credit(block: Block, chosen: Chosen) -> None:
    key = chosen.key

    def on_offer(offer_id: str | None) -> Changes:
        offer = chosen.document.scenario.offers.get(offer_id or "")
        # An amount that is typed already keeps the currency that it was typed in.
        follows = {f"{key}.currency": offer.currency} if offer and chosen.row.amount is None else {}
        return {f"{key}.offer": offer_id, **follows}

    block.field(f"{key}.offer", setter=on_offer)
    block.fields(key, "amount", "expires")


def _tranches(block: Block, chosen: Chosen) -> None:
    def add() -> None:
        block.form.finish_typing()
        chosen.add(next_tranche(chosen.document.scenario, chosen.key), "Add the next tranche")

    block.field(f"{chosen.key}.first_month")
    block.add(row(button("Add the next tranche", add, "link", "plus"), None))


def _team(block: Block, chosen: Chosen) -> None:
    block.fields(chosen.key, "fte", "yearly_cost")
    block.new_row()


def _replaced_by_tiers(cost: Cost) -> tuple[str, ...]:
    return ("unit_price",) if cost.tiers and not cost.unit_price else ()


def _cost(block: Block, chosen: Chosen) -> None:
    block.fields(chosen.key, "category", "quantity")
    if not _replaced_by_tiers(chosen.row):
        block.field(f"{chosen.key}.unit_price")
    block.new_row()
    block.fields(chosen.key, "share_of_bill", "once", "month")


def _more_of_a_cost(block: Block, chosen: Chosen) -> None:
    key = chosen.key
    block.fields(key, "growth", "first_month", "last_month")
    block.notice(f"{key}.tiers")
    for place in range(len(chosen.row.tiers)):
        block.new_row()
        block.field(f"{key}.tiers.{place}.from", f"Tier {place + 1}: from")
        block.field(f"{key}.tiers.{place}.price", f"Tier {place + 1}: price")

    def tiers_changed(by: int) -> Changes:
        now = chosen.row
        if by < 0:
            price = {f"{key}.unit_price": now.tiers[0].price} if len(now.tiers) == 1 else {}
            return {f"{key}.tiers": now.tiers[:-1] or None, **price}
        first = () if now.tiers else ({"from": 0, "price": now.unit_price},)
        return {f"{key}.tiers": (*first, *now.tiers, {}), f"{key}.unit_price": None}

    block.action("Add a price tier", partial(tiers_changed, 1))
    if chosen.row.tiers:
        block.action("Remove the last tier", partial(tiers_changed, -1), "trash-2")


DETAILS = {
    "contract": CONTRACT,
    "purchase": PURCHASE,
    "credit": Details(
        _credit,
        (
            Section("Currency", ("currency",)),
            Section("Part of each bill", ("share_of_bill",)),
            Section("Tranches", ("first_month",), _tranches),
        ),
    ),
    "spend commitment": SPEND_COMMITMENT,
    "team": Details(_team),
    "cost": Details(_cost, (), "growth, dates, price tiers", _more_of_a_cost, _replaced_by_tiers),
    "task": Details(lambda block, chosen: None),
}
# What an option's page shows of a row that is in place.
IN_AN_OPTION: dict[str, Build] = {
    "contract": leaving_contract,
    "purchase": _selling,
    "spend commitment": balances,
}
