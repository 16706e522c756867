"""The date to decide by, and what signing commits to."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from tcogui.formula import Line
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.keys import name_of
from tcogui.scenario.twin_quotes import is_quoted
from tcogui.text import display


@dataclass(frozen=True)
class Deadline:
    day: date
    reason: str  # follows the date and a comma
    key: str  # the input that sets it

    def __str__(self) -> str:
        return f"{display.day(self.day)}, {self.reason}"


def decide_by(results: Results, option: OptionLines) -> Deadline | None:
    """The last day on which the option can be chosen as it is costed; None if nothing presses."""
    found = [*notices(results), *quotes(results, option), *_starts(results, option)]
    return min(found, key=lambda deadline: deadline.day, default=None)


def signing_text(results: Results) -> str:
    return f"{what_it_commits(results)} {dates_text(results)}".strip()


def what_it_commits(results: Results) -> str:
    """For the recommended option. Empty if there is none."""
    best = results.recommended
    return commitment_text(results, best) if best else ""


def dates_text(results: Results) -> str:
    """For the recommended option, and for the first rival to lapse before it. Empty if none."""
    best = results.recommended
    return " ".join(date_sentences(results, best)) if best else ""


def first_to_lapse(results: Results, option: OptionLines) -> tuple[OptionLines, Deadline] | None:
    """The eligible rival whose date comes first, if that is before the option's own."""
    own = decide_by(results, option)
    sooner = [
        (rival, theirs)
        for rival in results.ranked()
        if (theirs := decide_by(results, rival)) and (not own or theirs.day < own.day)
    ]
    return min(sooner, key=lambda pair: pair[1].day, default=None)


def date_sentences(results: Results, option: OptionLines, *, in_full: bool = False) -> list[str]:
    """`in_full` adds why the rival lapses, and the notice dates that come later."""
    own = decide_by(results, option)
    said = [f"Decide by {own}." if own else "It has no date to decide by."]
    if first := first_to_lapse(results, option):
        rival, theirs = first
        when = theirs if in_full else display.day(theirs.day)
        said.append(f"To keep “{rival.name}” open, decide by {when}.")
    if in_full:
        later = sorted((each for each in notices(results) if each != own), key=lambda d: d.day)
        said += (f"Give any notice by {each}." for each in later)
    return said


def commitment_text(results: Results, option: OptionLines) -> str:
    """What choosing it commits to, and what is owed whatever is chosen."""
    lock_in = option.lock_in
    committed, owed = map(results.number, (lock_in.committed, lock_in.owed_on_signed))
    cash = results.money(results.number(option.totals.cash_at_signing))
    said = [f"Cash at signing for “{option.name}”: {cash}."]
    if committed >= HALF_CENT:
        amount = committed_words(results, results.number(lock_in.committed_first), committed)
        promises = ", promises" if any(not each.in_place for each in option.promises) else ""
        said = [
            f"“{option.name}” commits {amount} to new contracts"
            f"{promises} and purchases{_payment_words(results, option)}.",
            f"Cash at signing: {cash}.",
        ]
    if owed >= HALF_CENT:
        alike = not any(each.exits for each in results.scenario.options.values())
        when = "Whatever is chosen" if alike else "With this option"
        said.append(f"{when}, {results.short_money(owed)} is owed on signed contracts.")
    return " ".join([*said, *shortfall_sentences(results, option)])


def _payment_words(results: Results, option: OptionLines) -> str:
    def dated(amount: Line, column: Line) -> str:
        month = results.month(column)
        when = f"in {results.model.calendar.label(month)}" if month else "at signing"
        return f"{results.short_money(results.number(amount))}, {when}"

    lock_in = option.lock_in
    if results.number(lock_in.largest_payment) < HALF_CENT:
        return ""
    first = dated(lock_in.first_payment, lock_in.first_payment_month)
    largest = dated(lock_in.largest_payment, lock_in.largest_payment_month)
    # A buyout after the horizon may be larger still.
    borrows = any(deal.owned and results.number(deal.owed_after_horizon) for deal in option.deals)
    within = " within the horizon" * borrows
    if first == largest:
        return f"; the first and largest payment{within} is {first}"
    return f"; the first payment is {first}, and the largest{within} {largest}"


def shortfall_sentences(results: Results, option: OptionLines) -> Iterator[str]:
    for promise in option.promises:
        gaps = [(results.number(period.gap), period) for period in promise.periods]
        if short := [period for gap, period in gaps if gap >= HALF_CENT]:
            month = results.model.calendar.label(round(results.number(short[0].last)))
            yield (
                f"This option pays {results.short_money(sum(gap for gap, _ in gaps))} for falling short of "
                f"“{promise.name}”, {'first ' * (len(short) > 1)}in {month}."
            )


def committed_words(results: Results, first: float, total: float) -> str:
    """Such as: $8.32M at first and $12.6M in all."""
    short = results.short_money
    return f"{short(first)} at first and {short(total)} in all" if first < total else short(total)


def notices(results: Results) -> Iterator[Deadline]:
    """Of signed contracts that are still running, up to the horizon. They bind every option."""
    scenario, calendar = results.scenario, results.model.calendar
    for row_id, row in scenario.contracts.items():
        if row.notice_date and row.start + (row.months or 0) >= 1:
            day = date.fromisoformat(row.notice_date)
            if day < calendar.first_day(calendar.horizon + 1):
                reason = f"the notice date of “{name_of(scenario, 'contracts', row_id)}”"
                yield Deadline(day, reason, f"contracts.{row_id}.notice_date")


def quotes(results: Results, option: OptionLines) -> Iterator[Deadline]:
    """Of the offers on which the option signs, buys or rents anything.

    Renting at a list price until the work has moved away does not wait on a quote.
    """
    scenario, taken = results.scenario, {deal.market.id for deal in results.deals(option)}
    left = {scenario.workloads[moved].runs_on for moved in scenario.options[option.id].moves}
    for offer_id, supply in option.supplies.items():
        expires = scenario.offers[offer_id].expires
        binds = offer_id not in left or is_quoted(scenario, f"offers.{offer_id}.on_demand")
        if expires and (
            offer_id in taken or (binds and results.series(supply.pay_as_you_go).any())
        ):
            reason = f"when the quote for “{supply.market.name}” expires"
            yield Deadline(date.fromisoformat(expires), reason, f"offers.{offer_id}.expires")


def _starts(results: Results, option: OptionLines) -> Iterator[Deadline]:
    scenario, calendar = results.scenario, results.model.calendar
    own, key = scenario.options[option.id], f"options.{option.id}"
    starts: list[tuple[int, str, str]] = []
    if any(t.person_months or t.fees for t in own.migration.tasks.values()):
        starts.append((own.migration.start, "the migration starts", f"{key}.migration.start"))
    for deal in results.deals(option):
        starts.append(
            (round(results.number(deal.first)), f"“{deal.name}” {deal.begins}", deal.first.key)
        )
    for promise in (each for each in option.promises if not each.in_place):
        starts.append(
            (round(results.number(promise.first)), f"“{promise.name}” starts", promise.first.key)
        )
    for row_id, month in own.exits.items():
        what = f"“{name_of(scenario, 'contracts', row_id)}” is over"
        starts.append((month + 1, what, f"{key}.exits.{row_id}"))
    for row_id, move in own.moves.items():
        if move.share:
            month = max(1, move.go_live - (move.parallel_months if move.parallel_share else 0))
            what = f"“{name_of(scenario, 'workloads', row_id)}” starts to move"
            starts.append((month, what, f"{key}.moves.{row_id}.go_live"))
    for row_id, month in own.sell.items():
        what = f"“{name_of(scenario, 'purchases', row_id)}” is gone"
        starts.append((month + 1, what, f"{key}.sell.{row_id}"))
    for month, what, input_key in starts:
        if month <= calendar.horizon:
            eve = calendar.first_day(month) - timedelta(days=1)
            yield Deadline(eve, f"the day before {what}", input_key)
