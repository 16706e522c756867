"""A later bill merged into the actuals: what it replaces, and what it adds to."""

import calendar
import math
from dataclasses import dataclass, field

from tcogui.common.errors import InputError
from tcogui.importers.bills.cells import in_words
from tcogui.importers.bills.charges import Charge, Kind, grouped
from tcogui.importers.bills.checks import money
from tcogui.importers.findings import Findings, printable
from tcogui.scenario.editing import Changes, as_id
from tcogui.scenario.keys import chip_name
from tcogui.scenario.records.actual import Actual
from tcogui.scenario.schema import Scenario

_CHOICES = {
    "replace": "Replace what is there",
    "add": "Add to what is there",
    "keep": "Keep what is there",
}
_QUESTION = "The bill covers days that were imported before. What should it do to them?"
# An assumption: rows that arrive late come to less than this share of an ordinary day.
_STRAGGLERS = 0.5


def billed_id(provider: str | None, what: str) -> str:
    return "_".join(filter(None, ("billed", as_id(provider or ""), what)))


def is_late(piece: Actual) -> bool:
    return (piece.billed_in or "") > piece.month


def _next(month: str) -> str:
    year, before = divmod(int(month[:4]) * 12 + int(month[5:]), 12)
    return f"{year}-{before + 1:02}"


def pieces_of(charges: list[Charge]) -> list[Actual]:
    """A piece for each chip, month and invoice, with the days that the whole bill covers."""
    dated = [charge for charge in charges if charge.month]
    latest = max((charge.month for charge in dated), default="")

    def invoice(charge: Charge) -> tuple[str, str]:
        if charge.amends and charge.billed_in <= charge.month:
            return charge.provider, max(latest, _next(charge.month))
        return charge.provider, charge.billed_in

    pieces = []
    for (provider, billed_in), bill in grouped(dated, invoice).items():
        months = grouped(bill, lambda charge: charge.month)
        for month, rows in months.items():
            days = [day for charge in rows for day in (charge.first_day, charge.day) if day]
            length = calendar.monthrange(int(month[:4]), int(month[5:]))[1]
            first = 1 if min(months) < month else min(days, default=1)
            last = length if max(months) > month else max(days, default=length)
            chips = [charge for charge in rows if charge.machine and not charge.doubt]
            pieces += [
                Actual(
                    accelerator=chip,
                    month=month,
                    chip_hours=math.fsum(c.chip_hours for c in own),
                    cost=math.fsum(c.effective for c in own if c.kind is not Kind.UNUSED),
                    unused_cost=math.fsum(c.effective for c in own if c.kind is Kind.UNUSED),
                    provider=printable(provider),
                    billed_in=billed_in or None,
                    first_day=min(first, length),
                    last_day=min(last, length),
                )
                for chip, own in grouped(chips, lambda charge: charge.chip).items()
            ]
    return sorted(pieces, key=lambda piece: (piece.month, piece.billed_in or ""))


@dataclass
class Merge:
    scenario: Scenario
    edits: Changes = field(default_factory=dict)
    sentences: list[str] = field(default_factory=list)
    # For each piece that meets an earlier one: what is done, or None if that is open.
    decisions: list[str | None] = field(default_factory=list)

    def changes(self) -> Changes:
        if None in self.decisions:
            raise InputError(f"{_QUESTION} Choose, or export whole months.")
        return self.edits

    def tell(self, findings: Findings) -> None:
        if self.decisions:
            usual = None if None in self.decisions else self.decisions[-1]
            findings.ask("merge", _QUESTION, _CHOICES, usual)
        if self.sentences:
            more = f" And {len(self.sentences) - 4:,} more." if len(self.sentences) > 4 else ""
            findings.warnings.insert(0, " ".join(self.sentences[:4]) + more)


def merged(scenario: Scenario, pieces: list[Actual], rate: float, answer: str | None) -> Merge:
    merge, taken = Merge(scenario), set(scenario.actuals)
    latest = max((piece.month for piece in pieces), default="")
    pieces = [
        piece.model_copy(
            update={"cost": piece.cost * rate, "unused_cost": piece.unused_cost * rate}
        )
        for piece in pieces
    ]
    # What this very bill brought before is neither brought again nor replaced.
    stored = {k: held for k, held in scenario.actuals.items() if not _is_among(held, pieces)}
    for piece in pieces:
        if _is_among(piece, list(scenario.actuals.values())):
            continue
        key = f"{piece.month}_{billed_id(piece.provider, piece.accelerator)}"
        same = {k: held for k, held in stored.items() if _is_of(held, piece, k, key)}
        met = {k: held for k, held in same.items() if _meet(held, piece)}
        decision = "add"
        if met:
            usual = _usual(piece, list(met.values()), goes_on=piece.month < latest)
            merge.decisions.append(answer if answer in _CHOICES else usual)
            decision = merge.decisions[-1] or ""
        if decision == "replace" or (decision == "add" and not answer):
            # A late piece that comes again, changed, replaces itself.
            gone = [k for k in met if decision == "replace" or _days(met[k]) == _days(piece)]
            merge.edits |= {f"actuals.{k}": None for k in gone}
            taken -= set(gone)
            stored = {k: held for k, held in stored.items() if k not in gone}
        if decision in ("replace", "add"):
            key = next(
                k
                for n in range(len(taken) + 1)
                if (k := f"{key}_{n + 1}" if n else key) not in taken
            )
            taken.add(key)
            merge.edits[f"actuals.{key}"] = piece.model_dump(exclude_none=True)
        if same and decision:
            before = list((met or same).values())
            merge.sentences.append(_sentence(decision, piece, before, scenario.finance.currency))
    if not merge.edits and not merge.decisions:
        merge.sentences.append("This bill is in the actuals already, so it changes nothing.")
    return merge


def _is_among(piece: Actual, others: list[Actual]) -> bool:
    figures = {"chip_hours", "cost", "unused_cost"}
    return any(
        (other.month, other.accelerator) == (piece.month, piece.accelerator)
        and other.model_dump(exclude=figures) == piece.model_dump(exclude=figures)
        and all(abs(getattr(other, name) - getattr(piece, name)) < 1e-5 for name in figures)
        for other in others
    )


def _is_of(held: Actual, piece: Actual, held_id: str, piece_id: str) -> bool:
    if (held.month, held.accelerator) != (piece.month, piece.accelerator):
        return False
    # What was stored without a supplier is known by its id, which a bill of several left bare.
    bare = f"{piece.month}_{billed_id(None, piece.accelerator)}"
    return held_id in (piece_id, bare) if held.provider is None else held.provider == piece.provider


def _days(piece: Actual) -> set[int]:
    return set(range(piece.first_day or 1, (piece.last_day or 31) + 1))


def _meet(held: Actual, piece: Actual) -> bool:
    """Whether they may hold the same usage."""
    if held.billed_in and piece.billed_in and held.billed_in != piece.billed_in:
        return False
    if is_late(piece) and not held.billed_in:
        return False
    # A row for a whole month is dated the 1st.
    return bool(_days(held) & _days(piece)) or {1} in (_days(held), _days(piece))


def _usual(piece: Actual, met: list[Actual], *, goes_on: bool) -> str | None:
    days, before = _days(piece), {day for held in met for day in _days(held)}
    cost, spent = piece.cost + piece.unused_cost, sum(h.cost + h.unused_cost for h in met)
    if days >= before:
        return "replace"
    if goes_on and not piece.billed_in and cost / len(days) < _STRAGGLERS * spent / len(before):
        return "add"
    if any(held.first_day is None for held in met) or (days <= before and cost >= spent):
        return "replace"
    if before == {1}:
        return "replace" if cost >= spent else "keep"
    return "keep" if days <= before else None


def _sentence(decision: str, piece: Actual, before: list[Actual], currency: str) -> str:
    def amounts(pieces: list[Actual]) -> str:
        hours, cost = sum(p.chip_hours for p in pieces), sum(p.cost + p.unused_cost for p in pieces)
        return f"{hours:,.0f} chip-hours for {money(cost, currency)}"

    new, old = amounts([piece]), amounts(before)
    what = {
        "replace": f"{new} replace the {old} imported before",
        "add": f"{new} are added to the {old} imported before",
        "keep": f"the {old} imported before stay, and this bill's {new} are left out",
    }
    return f"{in_words(piece.month)}, {chip_name(piece.accelerator)}: {what[decision]}."
