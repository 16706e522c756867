"""Staff, storage, transfer, support and credits."""

from tcogui.formula import (
    MONTH,
    ONE,
    ZERO,
    Expr,
    Unit,
    equal,
    greatest,
    least,
    running_sum,
    sum_of,
    when,
)
from tcogui.model.bills import Supply
from tcogui.model.shared import Shared
from tcogui.model.sheet import Inputs, Ledger, Sheet, during, grow


def post_staff(shared: Shared, option: Inputs, sheet: Sheet, ledger: Ledger) -> None:
    sheet = sheet.workings("Staff")
    for team in (*shared.inputs.rows("staff"), *option.rows("staff")):
        employed = during(team["first_month"], team.get("last_month"))
        pay = team["fte"] * team["yearly_cost"] / 12 * shared.wages
        ledger.post("staffing", sheet.money(f"{team.name}: staff cost", when(employed, pay)))


def post_costs(shared: Shared, option: Inputs, sheet: Sheet, ledger: Ledger, bills: Expr) -> Expr:
    """Post the rows of other costs, and return their one-time part."""
    sheet, one_offs = sheet.workings("Other costs"), []
    for cost in (*shared.inputs.rows("costs"), *option.rows("costs")):
        quantity = sheet.line(
            f"{cost.name}: quantity",
            Unit(text="units"),
            cost["quantity"] * grow(cost["growth"], MONTH - cost["first_month"]),
        )
        charge = _priced(cost, quantity) + cost["share_of_bill"] * bills
        running = when(during(cost["first_month"], cost.get("last_month")), charge)
        once = sheet.money(
            f"{cost.name}: one-time amount", when(equal(MONTH, cost["month"]), cost["once"])
        )
        one_offs.append(once)
        ledger.post(cost.choice("category"), sheet.money(f"{cost.name}: monthly cost", running))
        ledger.post(cost.choice("category"), once)
    return sheet.sum("One-time amounts among other costs", sheet.money_unit(), one_offs)


def _priced(cost: Inputs, quantity: Expr) -> Expr:
    tiers = cost.rows("tiers")
    if not tiers:
        return quantity * cost["unit_price"]
    reached = [*(least(quantity, tier["from"]) for tier in tiers[1:]), quantity]
    return sum_of(
        tier["price"] * greatest(0, top - tier["from"])
        for tier, top in zip(tiers, reached, strict=True)
    )


def post_credits(
    shared: Shared, option: Inputs, sheet: Sheet, ledger: Ledger, supplies: dict[str, Supply]
) -> dict[str, Expr]:
    """Post them in the file's order, and return what they pay of each offer's bill."""
    sheet = sheet.workings("Credits")
    paid: dict[str, Expr] = {}
    for credit in option.rows("credits"):
        supply = supplies.get(credit.choice("offer"))
        if supply is None or supply.bill is ZERO:
            continue
        due, earlier = supply.bill - supply.prepaid_part, paid.get(supply.market.id, ZERO)
        most = credit.rare("share_of_bill") * due
        if earlier is not ZERO:
            most = least(most, due - earlier)
        if (first := credit.rare("first_month")) is not ONE or credit.has("expires"):
            most = when(during(first, credit.get("expires")), most)
        payable = sheet.money(f"{credit.name}: bills it may pay", most)
        so_far = sheet.line(
            f"{credit.name}: bills it may pay, so far", sheet.balance_unit(), running_sum(payable)
        )
        used = sheet.money(
            f"{credit.name}: used",
            greatest(0, least(payable, credit_amount(shared, credit) - (so_far - payable))),
            "A credit pays each month's bill until it is used up or expires.",
        )
        ledger.post("credits", -used)
        paid[supply.market.id] = earlier + used
    return paid


def credit_amount(shared: Shared, credit: Inputs) -> Expr:
    return credit["amount"] * shared.exchange_rate(credit.choice("currency"))
