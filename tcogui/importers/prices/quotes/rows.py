"""One row of a quote as prices for a chip-hour, and fees."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from tcogui.catalog.instances import chips_named
from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.columns import QuoteColumn
from tcogui.importers.prices.currencies import currency_in
from tcogui.importers.prices.deals.sentences import Topic, topic_of
from tcogui.importers.prices.findings import (
    ON_DEMAND,
    PURCHASE,
    TOKENS,
    Fee,
    Plan,
    Price,
    Product,
    Skip,
)
from tcogui.importers.prices.quotes.checks import RowChecks
from tcogui.importers.prices.quotes.terms import PERS
from tcogui.importers.prices.wording import (
    LEASE,
    ONE_OFF,
    has,
    is_no_price,
    plan_in,
    prepaid_in,
    unit_in,
    without_terms,
    words,
)
from tcogui.importers.tables.numbers import split_number
from tcogui.scenario.declare import LARGEST
from tcogui.scenario.editing import as_id

_HOURS = {"second": 1 / 3600, "minute": 1 / 60, "hour": 1, "day": 24, "week": 168}
_EFFECTIVE = r"effective|effektiv\w*|amorti[sz]ed|all in"
# How far a quote's rounded price may lie from the exact one.
_ROUNDING = 0.005
_NOT_A_LABEL = rf"cloud|[gt]bps|xeon|epyc|tb|ram|trillium|ironwood|phase|stage|tranche|{LEASE}|monthly|monatlich"
_CHIP_NAME = r"nvidia|amd|google|aws|tesla|instinct|tensor|core|[dh]gx|sxm\d?|pcie|hbm\w+|\w*\d\w*"


@lru_cache(maxsize=4096)
def _label(name: str) -> str:
    label = re.sub(rf"\b(?:{_CHIP_NAME}|{_NOT_A_LABEL})\b", "", without_terms(name))
    return re.sub(r"\b(with|mit|avec)$", "", " ".join(label.split())).strip()[:80]


def _plan_id(heading: str) -> str | None:
    plan = plan_in(heading)
    return plan.id if plan else None


class QuoteRow(RowChecks):
    def read(self) -> None:
        priced = self.filled("price") or self.filled("list")
        if self._has_no_chips():
            raise Skip("Not an accelerator.")
        if self.filled("price"):
            # A list price beside a net one is only what the discount is off.
            priced = [*priced, *(c for c in self.filled("list") if self._stands_alone(c))]
        if not self.machine and not chips_named(self.name) and self._is_service(priced):
            return
        if not priced and not self.filled("fee", "upfront"):
            if not any(c.role in ("price", "list") for c in self.setting.columns):
                raise Doubt("No column is known to hold prices. Say which does.")
            if chips_named(self.name):
                raise Doubt("It names a chip, but has no price.")
            raise Skip("It has no price.")
        if not self.name:
            self._name_from_above()
        self.setting.last_name = self.name
        self.entry.names_a_lease = has(LEASE, words(f"{self.described} {self.text('term')}"))
        self._note_clauses()
        if self._effective(priced):
            priced = [column for column in priced if column is not self._effective(priced)]
        priced = [c for c in priced if not is_no_price(self.line.cell(c.index))] or priced
        for column in self._without_checks(priced):
            with self.entry.trying():
                self.entry.prices.append(self._price(column))
        self._keep_one_of_each()
        if not priced and self.filled("upfront"):
            raise Doubt("It has an upfront payment but no price. Enter 0 if that is all there is.")
        if not priced:
            self.entry.doubts.append("It has a fee, but no price.")
        for column in self.filled("fee"):
            self._fee(column, f"{column.heading}: {self.name}")

    def _has_no_chips(self) -> bool:
        counts = [self.line.cell(column.index) for column in self.filled("count", "node_chips")]
        return counts == ["0"] and not self.machine and not chips_named(self.name)

    def _stands_alone(self, listed: QuoteColumn) -> bool:
        plans = [plan_in(column.heading) for column in self.filled("price")]
        return None not in plans and plan_in(listed.heading) not in plans

    def _name_from_above(self) -> None:
        setting = self.setting
        above = (setting.section, setting.last_name, setting.sheet)
        self.name = next((name for name in above if chips_named(name)), "")
        if not self.name:
            raise Doubt("It names no chip. Fill that in, or say which column holds the chips.")
        self.found.warn(f"{self.entry.place} names no chip, and is read as “{self.name[:60]}”.")

    def _is_service(self, priced: list[QuoteColumn]) -> bool:
        plain = words(f"{self.name} {self.text('unit')} {self.text('term')}")
        if has(ONE_OFF, plain) or (priced and self._is_bought_too(priced[0])):
            for column in [*priced[:1], *self.filled("fee", "upfront")]:
                self._fee(column, self.name or column.heading)
            return True
        return bool(priced) and self._read_extra(priced[0])

    def _is_bought_too(self, column: QuoteColumn) -> bool:
        """As switches and shipping are, which a hardware quote lists beside its servers."""
        answers, own = self.found.request.answers, " ; ".join(self.line.cells)
        if (
            not self.setting.names_chips
            or unit_in(column.heading).pers
            or self.filled("term", "unit")
            or unit_in(own).periods
            or topic_of(self.name) not in (None, Topic.SERVICE)
            or "purchase" not in (answers.get(f"period.{column.key}"), _plan_id(column.heading))
            or {cells.chip_question(self.name), f"service.{as_id(self.name)}"} & answers.keys()
            or self.number(column) < 0
        ):
            return False
        question = "Some lines name no chip in the catalog. Are they bought with the hardware?"
        choices = {"fees": "Yes: they are one-off costs", "each": "Ask of each"}
        return self.found.require("other_lines", question, choices) == "fees"

    def _effective(self, priced: list[QuoteColumn]) -> QuoteColumn | None:
        """A price with the upfront payment in it, beside the one price that is billed."""
        effective = [column for column in priced if has(_EFFECTIVE, words(column.heading))]
        has_upfront = any(column.role == "upfront" for column in self.setting.columns)
        pair = len(priced) == 2 and len(effective) == 1
        return (
            effective[0]
            if pair and (has_upfront or has("up ?front", words(self.text("term"))))
            else None
        )

    def _effective_rate(self, plan: Plan, per: str, node: float) -> float | None:
        """For a chip-hour."""
        if (column := self._effective(self.filled("price"))) is None:
            return None
        period, size = self._period(column, plan)
        if not (hours := size * self._hours(period)):
            raise Doubt(f"“{column.heading}” is not a price for a length of time. Correct it.")
        rate = self._net(column) / self._tax(column) / hours
        return rate / (node if self._per(column, rate, self._currency(column)) == "node" else 1)

    def _hours(self, period: str) -> float:
        return {**_HOURS, "month": self.month, "year": 12 * self.month}.get(period, 0)

    def _only_per(self, column: QuoteColumn) -> str | None:
        """What a fee or an upfront payment is for, by its cell or else its heading."""
        cell = split_number(self.line.cell(column.index))[1]
        pers = unit_in(cell).pers or unit_in(column.heading).pers
        if len(pers) > 1:
            raise Doubt(f"“{column.heading}” is both for a chip and for a node. Correct it.")
        return min(pers, default=None)

    def _fee(self, column: QuoteColumn, name: str) -> None:
        amount = self.number(column)
        per = self._only_per(column)
        if column.role == "fee" and per and amount:
            ordered = self._chips_ordered("node" if self.filled("node_chips") else "chip")
            if ordered is None:
                raise Doubt(f"“{column.heading}” is for each {per}, but no quantity is given.")
            amount *= ordered / (self._node_chips("node") if per == "node" else 1)
        elif column.role != "fee" and self.filled("quantity"):
            amount *= self.number(self.filled("quantity")[0])
        if not 0 <= amount <= LARGEST:
            raise Doubt("Its fee is negative or too large. Correct it.")
        if amount:
            self.entry.fees.append(Fee(name[:120], amount, self._currency(column)))

    def _net(self, column: QuoteColumn) -> float:
        amount = self.number(column)
        if not self.filled("discount"):
            return amount
        if column.role == "price" and self.filled("list"):
            self._check_discount(column, amount)
            return amount
        net = has("net|netto|discounted|after|final|remise", words(column.heading))
        answer = self.found.require(
            f"discount.{column.key}",
            f"Is “{column.heading}” before or after the discount?",
            {"before": "Before it", "after": "After it"},
            "after" if net else "before",
            warning="" if net else f"The discount is taken off “{column.heading}”.",
            remembered=True,
        )
        return amount * (1 - self.share(self.filled("discount")[0]) if answer == "before" else 1)

    def _price(self, column: QuoteColumn) -> Price:
        plan = self._stated_plan(column)
        starts, span = self._starts(), self._span(plan)
        is_free = bool(span) and self._is_free(column)
        amount = 0 if is_free else self._net(column) / self._tax(column)
        currency = self._currency(column)
        # A phase's term is known once all the phases are.
        plan = plan or (ON_DEMAND if span else None)
        period, size = self._period(column, plan)
        provider = self.text("provider") or self.setting.provider[:200]
        product = Product(None, provider, currency, self.text("region"), label=self.name[:80])
        if period == "tokens":
            price = Price(product, TOKENS, (amount + self._input_tokens()) * 1e6 / size)
            return replace(price, expires=self._expires())
        if period == "purchase":
            plan, hours = PURCHASE, 1.0
        else:
            plan = plan if plan and plan != PURCHASE else self._unstated_plan(column, period)
            hours = size * self._hours(period)
        chip = self._chip()
        per = self._per(column, 0 if plan == PURCHASE else amount / hours, currency)
        node = self._node_chips(per)
        label = self.described[:80] if self.machine else _label(self.name)
        product = replace(product, accelerator=chip, node_chips=math.ceil(node), label=label)
        rate = amount / hours / (node if per == "node" else 1)
        chips = self._chips_ordered(per)
        prepaid = prepaid_in(f"{column.heading} {self.text('term')} {self.text('note')}") or 0
        upfront, effective = 0.0, self._effective_rate(plan, per, node)
        if self.filled("upfront") and self._upfront_is_a_clause(span, plan):
            self._note_clause(self.filled("upfront")[0])
        elif plan.months and self.filled("upfront"):
            rate, prepaid, upfront = self._with_upfront(
                column, rate, plan.months, per, chips, effective
            )
        elif plan.months and effective and effective > rate:
            rate, prepaid = effective, 1 - rate / effective
            upfront = rate * prepaid * plan.months * self.month
        elif len(self.filled("price")) == 1 and any(map(self._is_paid, self.filled("upfront"))):
            raise Doubt("It has an upfront payment, but no term to spread it over. Add the term.")
        if effective and not math.isclose(rate, effective, rel_tol=_ROUNDING):
            raise Doubt(
                "Its effective price is not its price plus the upfront payment. Correct it."
            )
        if (
            chips
            and plan.months
            and not prepaid
            and has("partial up ?front", words(self.text("term")))
        ):
            self.entry.clauses.append((Topic.PREPAYMENT, "Partial upfront"))
        return Price(
            product,
            plan,
            rate,
            f"{prepaid:.0%} prepaid" if prepaid else "",
            prepaid,
            upfront * node,
            chips=chips,
            expires=self._expires(),
            note=self.text("note"),
            starts=starts,
            span=span,
            is_free=is_free and not rate,
            heading=column.heading,
            list_price=self._list_price(column, rate / amount if amount and not effective else 0),
        )

    def _list_price(self, column: QuoteColumn, scale: float) -> float | None:
        listed = self.filled("list")
        if (
            column.role == "price"
            and listed
            and unit_in(listed[0].heading) == unit_in(column.heading)
        ):
            with suppress(Doubt):
                return self.number(listed[0]) * scale or None
        return None

    def _is_paid(self, column: QuoteColumn) -> bool:
        return bool(re.search("[1-9]", self.line.cell(column.index)))

    def _with_upfront(
        self,
        priced: QuoteColumn,
        rate: float,
        months: int,
        per: str,
        chips: int | None,
        effective: float | None,
    ) -> tuple[float, float, float]:
        """The rate with the payment in it, the share that is prepaid, and the payment for a chip."""
        column, hours = self.filled("upfront")[0], months * self.month
        cell = self.line.cell(column.index)
        if has("none|no|nein|keine|non|aucun", words(cell)):
            return rate, 0, 0
        if "%" in column.heading + cell:
            return rate, self.share(column), rate * hours * self.share(column)
        if plan_in(cell):
            raise Doubt(
                f"“{column.heading}” holds a length of time. Write an amount or a percentage."
            )
        if not (amount := self.number(column)):
            return rate, 0, 0
        if amount < 0 or rate < 0:
            raise Doubt("Its price or upfront payment is negative. Correct it.")
        if amount <= 100 and not currency_in(f"{column.heading} {cell}"):
            raise Doubt(f"“{column.heading}” may be a share or an amount. Add a % or a currency.")
        node, stated = self._node_chips(per), self._only_per(column)
        # The effective price shows what the payment is for, and that it is on top.
        sharing = {"chip": 1, "node": node, "order": chips or 1}
        fits = (
            basis
            for basis, count in sharing.items()
            if effective
            and math.isclose(rate + amount / count / hours, effective, rel_tol=_ROUNDING)
        )
        stated = stated or next(fits, None)
        basis = self.found.require(
            f"per.{column.key}",
            f"What is the payment in “{column.heading}” for?",
            {**PERS, "order": "The whole quantity"},
            stated or (None if chips else per),
            warning="" if stated else f"“{column.heading}” is read as by the {per}.",
            remembered=True,
        )
        if basis == "order" and not chips:
            raise Doubt("Its upfront payment is for the whole quantity, but none is given.")
        node = self._node_chips("node") if basis == "node" else node
        amount /= {"chip": 1, "node": node, "order": chips or 1}[basis]
        # An effective price has the payment in it, and a deposit may be set off or paid back.
        unclear = has(
            rf"{_EFFECTIVE}|deposit|down payment|anzahlung|acompte",
            words(f"{priced.heading} {column.heading}"),
        )
        on_top = f"“{column.heading}” is read as on top of the price, and spread over the term."
        counted = self.found.require(
            f"upfront.{column.key}",
            f"Is “{column.heading}” paid on top of the price, or is it a part of it paid early?",
            {"extra": "On top of it", "part": "A part of it"},
            None if unclear and not effective else "extra",
            warning="" if effective else on_top,
            remembered=True,
        )
        rate += amount / hours if counted == "extra" else 0
        if amount > rate * hours * (1 + 1e-9):
            raise Doubt("Its upfront payment is more than the whole term costs. Correct it.")
        return rate, min(1, amount / (rate * hours)), amount

    def _input_tokens(self) -> float:
        """The cost of the input that goes with each unit of output."""
        if not self.filled("input"):
            return 0
        question = "How many input tokens go with each output token?"
        ratio = cells.typed_number(self.found, "input_tokens", question, remembered=False)
        if ratio < 0:
            raise Doubt("The number of input tokens cannot be negative.")
        column = self.filled("input")[0]
        return self._net(column) / self._tax(column) * ratio

    def _expires(self) -> str | None:
        # The day changes no cost, so the price still comes in without it.
        if not (columns := self.filled("expires")):
            return self.setting.expires
        with self.entry.trying():
            return cells.day(self.found, self.line.cell(columns[0].index), columns[0].cells[:200])
        return None
