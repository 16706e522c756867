"""What the prices in one row of a quote are for: the unit, the size, the currency and the term."""

import math
import re
from functools import lru_cache

from tcogui.catalog.instances import chips_named
from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.columns import QuoteColumn, is_number, months_in
from tcogui.importers.prices.currencies import SHARED_SIGNS, currency_in
from tcogui.importers.prices.findings import ON_DEMAND, PURCHASE, Plan, commitment
from tcogui.importers.prices.quotes.cells import RowCells
from tcogui.importers.prices.quotes.lengths import TermSaid, term_in_note, term_in_title
from tcogui.importers.prices.wording import (
    CHIP,
    COMMITTED,
    NODE,
    PER,
    PriceUnit,
    billed_as_plan,
    has,
    includes_tax,
    plan_in,
    unit_in,
    words,
)
from tcogui.importers.tables.numbers import split_number
from tcogui.importers.tables.table import DOCUMENT
from tcogui.scenario.editing import as_id
from tcogui.scenario.records.offer import HOURLY_PRICES

PERS = {"chip": "One chip", "node": "A whole node"}
_PERIODS = {
    **{
        name: f"One {name}" for name in ("second", "minute", "hour", "day", "week", "month", "year")
    },
    "purchase": "It is a purchase price",
    "tokens": "A million tokens",
}
# In dollars, euros or pounds, an hourly price above this is hardly one chip's.
_DEAREST_CHIP_HOUR = 20
_SIZE = re.compile(
    r"\b([1-9]\d?) ?x(?! (?:\d+ ?[gt]|(?:amd |intel )?(?:cpu|xeon|epyc)|nvme|ssd|infiniband))"
    r"(?: |[abhlmt]|$)|(?<!pcie )(?<!gen\d )\bx ?(?!86|64)([1-9]\d?)\b(?! ?[gt]b)"
    rf"|\b([1-9]\d?) {CHIP}\b(?! (?:hours|hrs|stunden|heures))|\bnvl ?(72|36)\b"
    r"|(?<=\d x )([1-9]\d?)(?= [abhlmt]\d)"
)


@lru_cache(maxsize=4096)
def _sizes_in(text: str) -> set[float]:
    """The counts of chips in a description, which may count processors and disks too."""
    parts = (words(part) for part in re.split(r"[,;+]| with | and ", text.replace("×", " x ")))
    return {
        float("".join(found))
        for part in parts
        if chips_named(part) or has(rf"{CHIP}|{NODE}|^(\d+ ?x|x ?\d+)$", part)
        for found in _SIZE.findall(part)
    }


class RowTerms(RowCells):
    def _stated_units(self, column: QuoteColumn) -> list[PriceUnit]:
        cell, note = self.line.cell(column.index), self.text("note")
        keyed = any("_" in c.heading and c.heading in HOURLY_PRICES for c in self.setting.columns)
        return [
            # A scenario's own keys are prices of a chip-hour.
            unit_in("per chip-hour") if keyed and column.heading in HOURLY_PRICES else PriceUnit(),
            unit_in(split_number(cell)[1], alone=True),
            unit_in(getattr(cell, "number_format", "").rpartition("0")[2]),
            *(unit_in(self.line.cell(c.index), alone=True) for c in self.filled("unit")),
            unit_in(column.heading),
            unit_in(note) if re.match(rf"(?:price )?{PER}\b", words(note)) else PriceUnit(),
        ]

    def _settle(self, part: str, column: QuoteColumn, stated: list[str], around: list[str]) -> str:
        """A part of the unit: as stated, or else as the titles or the usual reading have it."""
        choices = PERS if part == "per" else _PERIODS
        what = "one chip or a whole node" if part == "per" else "an hour, a month or something else"
        text = f"Is a price in “{column.heading}” for {what}?"
        plain_key = f"{part}.{column.key}"
        if (
            len(stated) == 1
            and plain_key in self.found.request.answers
            and self._is_all_stated(part, column)
        ):
            # Release 1727d44 asked this of units that it could not read.
            return self.found.require(plain_key, text, choices)
        if len(stated) > 1:
            text = f"The unit is given as both {' and '.join(stated)}. {text}"
            key = f"{part}.{column.key}.{'_or_'.join(stated)}"
            return self.found.require(key, text, choices)
        if stated:
            text = f"“{column.heading}” has prices by the {stated[0]}. What are they for?"
            return self.found.require(
                f"{part}.{column.key}.{stated[0]}", text, choices, stated[0], remembered=True
            )
        usual = around[0] if len(around) == 1 else None
        key = plain_key
        if usual is None and part == "period" and key not in self.found.request.answers:
            # One question serves all the columns that do not say.
            silent = (c for c in self.setting.columns if c.role == column.role)
            first = next((c for c in silent if not unit_in(c.heading).periods), column)
            key, text = f"{part}.{first.key}", text.replace(column.heading, first.heading)
        earlier = self.found.questions.get(key)
        if earlier and earlier.answer != usual and key not in self.found.request.answers:
            # Another row's usual reading says nothing of this one.
            key, text = f"{key}.{as_id(self.name)}", f"{self.name[:60]}: {text}"
        answer = self.found.require(key, text, choices, usual, remembered=True)
        if self.found.request.answers.get(key) != answer:
            self.found.silent_headings.setdefault(answer, {})[column.heading] = None
        return answer

    def _is_all_stated(self, part: str, column: QuoteColumn) -> bool:
        """Whether the column's unit stands in its heading or a column, and not in some cells only."""
        heading = unit_in(column.heading)
        units = [c for c in self.setting.columns if c.role == "unit"]
        return bool(heading.pers if part == "per" else heading.periods) or any(
            len(unit.cells) >= len(column.cells) for unit in units
        )

    def _period(self, column: QuoteColumn, plan: Plan | None) -> tuple[str, float]:
        stated = {period for unit in self._stated_units(column) for period in unit.periods}
        if (plan == PURCHASE and not stated) or plan == PURCHASE != plan_in(column.heading):
            return "purchase", 1
        if len({size for _, size in stated}) > 1 and len(dict(stated)) == 1:
            stated -= {(name, 1) for name, _ in stated}
        if not stated and self.entry.names_a_lease:
            stated = set(unit_in(f"{self.described} {self.text('term')}").periods)
        siblings = (unit_in(c.heading) for c in self.filled("price", "list", "input"))
        around = self.setting.periods or {period for unit in siblings for period in unit.periods}
        name = self._settle("period", column, sorted(n for n, _ in stated), [n for n, _ in around])
        size = dict(stated or around).get(name, 1e6 if name == "tokens" else 1)
        if not size:
            question = f"How many tokens is a price in “{column.heading}” for?"
            size = cells.typed_number(self.found, f"tokens.{column.key}", question)
        if size <= 0:
            raise Doubt("The number of tokens must be above 0.")
        return name, size

    def _per(self, column: QuoteColumn, hourly: float, currency: str) -> str:
        stated = sorted({per for unit in self._stated_units(column) for per in unit.pers})
        size = self._stated_size()
        if not stated and size == 1:
            return "chip"
        siblings = (unit_in(c.heading) for c in self.filled("price", "list"))
        around = (
            ["node"]
            if self.implied_size
            else sorted(self.setting.pers or {per for unit in siblings for per in unit.pers})
        )
        if not around and (self.machine or (size and not self.filled("node_chips", "count"))):
            around = ["node"]
        elif not around and not size and not has(NODE, words(self.described)):
            dear = currency in ("USD", "EUR", "GBP") and hourly > _DEAREST_CHIP_HOUR
            around = [] if dear else ["chip"]
        return self._settle("per", column, stated, around)

    def _stated_size(self, *, or_count: bool = True) -> float | None:
        named = self._named_size()
        if self.filled("node_chips"):
            return self._column_or_name(self.filled("node_chips")[0], named)
        counts = self.filled("count")
        if named and counts and self._is_no_order(self.number(counts[0]), named):
            return self._column_or_name(counts[0], named)
        if named or self.implied_size:
            return named or self.implied_size
        return cells.chip_count(self.number(counts[0])) if or_count and counts else None

    def _is_no_order(self, count: float, size: float) -> bool:
        """Whether a count of chips is rather a node's than a number of such nodes."""
        by_the_chip = all("chip" in unit_in(c.heading).pers for c in self.filled("price", "list"))
        return not by_the_chip and count <= 16 and (count <= 8 or bool(count % size))

    def _column_or_name(self, column: QuoteColumn, named: float | None) -> float:
        count = cells.chip_count(self.number(column))
        if named in (None, count) or "nvl" in self.described.lower():
            return count
        answer = self.found.require(
            f"size.{column.key}",
            f"“{column.heading}” and the product's name give different numbers of chips. Which holds?",
            {"column": "The column", "name": "The name"},
        )
        return named if named and answer == "name" else count

    def _named_size(self) -> float | None:
        if self.machine:
            return self.machine.chips
        headings = [column.heading for column in self.filled("price", "list")]
        units, described = [self.text("unit"), *headings], self.described
        if has(r"nodes?|instances?|servers?|vms?|knoten", words(" ".join(units))):
            # NVL72 counts a rack's chips, and clouds rent racks out by the node.
            described = re.sub(r"(?i)nvl ?\d\d", "", described)
        # A line about one chip says nothing of another's node.
        around = [text for text in self.setting.units if not chips_named(text)]
        for texts in ([described], units, [] if self.filled("node_chips", "count") else around):
            if sizes := {size for text in texts for size in _sizes_in(text)}:
                return min(sizes) if len(sizes) == 1 else None
        return None

    def _node_chips(self, per: str) -> float:
        size = self._stated_size(or_count=False)
        if size or per == "chip":
            return size or 1
        count = self._stated_size()
        if count and count <= 16:
            heading = self.filled("count")[0].heading
            self.found.warn(f"“{heading}” is read as the number of chips in a node.")
            return count
        question = f"How many chips are in a node of “{self.name[:60]}”?"
        return cells.chip_count(
            cells.typed_number(self.found, f"chips.{as_id(self.name)}", question)
        )

    def _chips_ordered(self, per: str) -> int | None:
        if not self.filled("quantity"):
            apart = per == "chip" or self._stated_size() != self._node_chips(per)
            counts = self.filled("count") if apart else []
            return math.ceil(cells.chip_count(self.number(counts[0]))) if counts else None
        column = self.filled("quantity")[0]
        said = words(f"{column.heading} {self.line.cell(column.index)}")
        size = self._node_chips(per)
        counted = "node" if has(NODE, said) else "chip" if has(CHIP, said) else None
        if counted is None and size != 1:
            counted = self.found.require(
                f"quantity.{per}",
                f"What does “{column.heading}” count, where the price is by the {per}?",
                {"chip": "Chips", "node": "Nodes"},
                per,
                warning=f"“{column.heading}” is read as a number of {per}s, like the price.",
                remembered=True,
            )
        count = self.number(column) * (self._node_chips("node") if counted == "node" else 1)
        return math.ceil(cells.chip_count(count)) if count else None

    def _currency(self, column: QuoteColumn) -> str:
        cell = self.line.cell(column.index)
        shown = re.sub(r"\[\$(?=[^\]])", "[", getattr(cell, "number_format", ""))
        texts = (cell, shown, self.text("currency").upper(), self.text("unit"), column.heading)
        stated = {code for code in map(currency_in, texts) if code}
        if self.filled("currency") and not currency_in(texts[2]):
            return cells.currency(self.found, self.text("currency"))
        if stated <= SHARED_SIGNS.keys():
            fits = [SHARED_SIGNS[sign] for sign in stated]
            stated |= {c for c in self.setting.currencies if all(c in codes for codes in fits)}
        for sign, codes in SHARED_SIGNS.items():
            stated -= {sign} if stated & set(codes) else set()
        if len(stated) < 2:
            return cells.currency(self.found, next(iter(stated), None))
        both = sorted({SHARED_SIGNS.get(code, (code,))[0] for code in stated})
        answer = self.found.require(
            f"currency.{'_or_'.join(both)}",
            f"Prices are marked as both {' and '.join(both)}. Which are they in?",
            {code: code for code in both},
        )
        return cells.currency(self.found, answer)

    def _tax(self, column: QuoteColumn) -> float:
        """What the price was multiplied by, if the quote says that tax is in it."""
        said = (column.heading, self.line.cell(column.index), self.text("unit"), self.text("note"))
        if not self.setting.includes_tax and not any(map(includes_tax, said)):
            return 1
        question = "The price includes tax. What percentage is to come out? Type 0 to keep it in."
        percent = cells.typed_number(self.found, "tax", question, remembered=False)
        if percent and not 1 <= percent <= 100:
            raise Doubt("The tax must be 0, or from 1 to 100. Type 20 for 20%.")
        return 1 + percent / 100

    def _stated_plan(self, column: QuoteColumn) -> Plan | None:
        if plan := plan_in(column.heading):
            return plan
        terms = self.filled("term")
        said = self.text("term")
        if counted := [self._counted_plan(c) for c in terms if is_number(self.line.cell(c.index))]:
            if len({plan.months for plan in (*counted, plan_in(said)) if plan and plan.months}) > 1:
                raise Doubt("Its columns give different terms. Say which of them is not used.")
            return counted[0]
        described = "" if months_in(self.described) else self.described
        if plan := plan_in(said) or billed_as_plan(said) or plan_in(described):
            return plan
        if terms and not has(r"up ?front|prepa\w+", words(said)):
            return None
        if plan := self._plan_from_words():
            return plan
        hourly = unit_in(column.heading).periods == {("hour", 1)}
        return billed_as_plan(column.heading, heading=True) if hourly else None

    def _plan_from_words(self) -> Plan | None:
        """From the nearest words that give a term: a note, a subheading, a line, the sheet's name."""
        setting, marks = self.setting, "".join(self.line.cells)
        chips = set(chips_named(self.described))
        lines = {
            said.plan: said
            for mark, said in setting.terms
            if mark in marks and (not said.chips or chips & set(said.chips))
        }
        # A line about one chip outranks one about all.
        nearest = [said for said in lines.values() if said.chips] or list(lines.values())
        line = TermSaid(nearest[0].text, None) if len(nearest) > 1 else next(iter(nearest), None)
        note = term_in_note(self.text("note"))
        said = note or term_in_title(setting.section) or line or term_in_title(setting.sheet)
        if said is None:
            return None
        if said.plan is None:
            where = "a note" if said is note else f"“{said.text[:60]}”"
            answer = self.found.require(
                f"plan.{'note' if said is note else as_id(said.text)}",
                f"What {where} says of the term was not understood. Which term are those prices for? "
                "Type “on demand”, “spot” or a length, as “24 months”.",
            )
            return _typed_plan(answer)
        if said is not line:
            self.found.warn(f"The term “{said.plan.name}” is taken from “{said.text}”.")
        return said.plan

    def _counted_plan(self, column: QuoteColumn) -> Plan:
        if not (count := self.number(column)):
            return ON_DEMAND
        unit = plan_in(f"1 {' 1 '.join(words(column.heading).split())}")
        months = (unit and unit.months) or int(
            self.found.require(
                f"term.{column.key}",
                f"What does “{column.heading}” count?",
                {"1": "Months", "12": "Years"},
                remembered=True,
            )
        )
        return commitment(count * months)

    def _unstated_plan(self, column: QuoteColumn, period: str) -> Plan:
        said = self.text("term") or column.heading
        committed = self.text("term") or has(COMMITTED, words(f"{said} {self.described}"))
        committed = committed or self._may_share_a_term()
        answer = self.found.require(
            f"plan.{as_id(said)}" + (".committed" if committed else ""),
            f"Which term is “{said[:60]}” for? Type “on demand”, “spot” or a length, as “24 months”.",
            usual=None if committed else ON_DEMAND.name,
            warning=""
            if period == "hour" and not self.filled("quantity")
            else f"“{said[:60]}” has no term, and is read as on demand.",
            remembered=True,
        )
        return _typed_plan(answer)

    def _may_share_a_term(self) -> bool:
        """As a row does whose cells were merged with those above, before it was saved as text."""
        empty = {c.role for c in self.setting.columns if not self.line.cell(c.index)}
        return "term" in empty and ("provider" in empty or self.setting.sheet == DOCUMENT)


def _typed_plan(answer: str) -> Plan:
    if (plan := plan_in(answer)) is None or plan == PURCHASE:
        raise Doubt(f"“{answer[:40]}” is not a term. Type one such as “24 months”.")
    return plan
