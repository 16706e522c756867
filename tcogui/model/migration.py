"""The effort of moving, and the releases that it puts off."""

from tcogui.formula import MONTH, ONE, both, equal, greatest, least, when
from tcogui.model.shared import Shared
from tcogui.model.sheet import DATE, MONTHS, Inputs, Ledger, Sheet


def post_migration(shared: Shared, option: Inputs, sheet: Sheet, ledger: Ledger) -> None:
    sheet, given = sheet.workings("Migration"), option.at("migration")
    moves, tasks = option.rows("moves"), given.rows("tasks")
    start, slip = given["start"], given["slip_months"]
    go_live, length = ONE, ONE
    if moves:
        latest = greatest(*(move["go_live"] for move in moves))
        go_live = sheet.line("Last go-live, as planned", DATE, latest)
        length = sheet.line("Months of migration, as planned", MONTHS, greatest(1, go_live - start))

    money = sheet.money_unit()
    efforts = [
        sheet.money(f"{task.name}: people", task["person_months"] * task["yearly_cost"] / 12)
        for task in tasks
    ]
    people = sheet.sum("Migration: people", money, efforts)
    fees = sheet.sum("Migration: fees", money, (task["fees"] for task in tasks))
    uplift, end = 1 + given["contingency"], start + length
    planned = when(both(MONTH >= start, MONTH < end), (people + fees) * uplift / length)
    ledger.post("migration", sheet.money("Migration as planned", planned))
    ledger.post(
        "migration",
        sheet.money(
            "Migration during the slip",
            when(both(MONTH >= end, MONTH < end + slip), people * uplift / length),
            "The team stays on at the same monthly cost. Fees are not paid again.",
        ),
    )
    falls = equal(MONTH, least(shared.horizon, go_live + slip))
    ledger.post("delay", when(falls, given["delay_months"] * given["value_per_month"]))
