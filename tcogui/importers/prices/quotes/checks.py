"""A row that says one thing twice, such as a node's price and a chip's, checked against itself."""

import math
import re

from tcogui.catalog.instances import chips_named
from tcogui.importers.prices import cells
from tcogui.importers.prices.columns import QuoteColumn, is_number
from tcogui.importers.prices.findings import ON_DEMAND, Price
from tcogui.importers.prices.quotes.extras import RowExtras
from tcogui.importers.prices.wording import PriceUnit, has, plan_in, unit_in, words

# A month may be counted as 720 to 744 hours.
_MONTH_LENGTHS = 0.025


class RowChecks(RowExtras):
    def _chip(self) -> str:
        named = [chips for name in self.names if (chips := chips_named(name))]
        if self.machine:
            # V100 and V100 32GB are one family, which a name need not tell apart.
            family = self.machine.accelerator.partition("_")[0].removesuffix("g")
            if all(any(chip.startswith(family) for chip in chips) for chips in named):
                return self.machine.accelerator
        elif len({chips[0].partition("_")[0] for chips in named}) < 2:
            return cells.accelerator(self.found, self.name, self.text("detail"), self._memory())
        return cells.accelerator(self.found, " / ".join(self.names), is_disputed=True)

    def _memory(self) -> str:
        """Of the chip, and not of its host."""
        for column in self.filled("detail"):
            if has(r"vram|hbm|[gt]pu (ram|mem\w*)", words(column.heading)):
                cell = self.line.cell(column.index)
                return f"{cell} GB" if is_number(cell) else cell
        return ""

    def _without_checks(self, priced: list[QuoteColumn]) -> list[QuoteColumn]:
        """A chip's price beside a node's is rounded, so it only proves the size of the node."""
        by_chip = [column for column in priced if unit_in(column.heading).pers == {"chip"}]
        checks: list[QuoteColumn] = []
        for check in by_chip if len(by_chip) < len(priced) else ():
            twins = [c for c in priced if c not in by_chip and _are_alike(c.heading, check.heading)]
            checks += self._redundant(twins[0], check) if len(twins) == 1 else []
        return [column for column in priced if column not in checks]

    def _redundant(self, node: QuoteColumn, check: QuoteColumn) -> list[QuoteColumn]:
        """The one of the two that is not needed, unless they are separate prices."""
        cells_read = (self.line.cell(column.index) for column in (node, check))
        if not all(map(is_number, cells_read)) or self._currency(node) != self._currency(check):
            return []
        whole, each = self.number(node), self.number(check)
        if whole <= 0 or each <= 0:
            return []
        counts, fitting = self.filled("count"), max(round(whole / each), 1)
        size = self._stated_size(or_count=False)
        if size is None and counts and self.number(counts[0]) <= 16:
            size = self.number(counts[0])
        if size is None and not (unit_in(node.heading).pers or fitting in (1, 2, 4, 8, 16)):
            return []
        if math.isclose(whole / (size or fitting), each, rel_tol=0.005, abs_tol=0.0101):
            self.implied_size = size or fitting
            return [check]
        if size in (None, 1) and not unit_in(node.heading).pers:
            return []
        answer = self.found.require(
            f"check.{check.key}",
            f"“{node.heading}” is not “{check.heading}” times the chips in a node. Which holds?",
            {"node": node.heading, "chip": check.heading},
        )
        self.implied_size = size or fitting
        return [check if answer == "node" else node]

    def _check_discount(self, net: QuoteColumn, amount: float) -> None:
        listed, discount = self.filled("list")[0], self.filled("discount")[0]
        cell = self.line.cell(discount.index)
        units = {unit_in(column.heading) for column in (listed, net)} - {PriceUnit()}
        if (
            len(self.filled("price", "list", "discount")) > 3
            or len(units) > 1
            or not re.fullmatch(r"\d[\d.,]* ?%", cell)
            or not is_number(self.line.cell(listed.index))
        ):
            return
        # A discount is often rounded to a whole percentage.
        whole = self.number(listed)
        if abs(whole * (1 - self.share(discount)) - amount) > 0.005 * whole + 0.01:
            self.found.require(
                "net_price",
                f"“{net.heading}” is not “{listed.heading}” less the discount. Is it right?",
                {"right": "Yes: use it"},
            )

    def _keep_one_of_each(self) -> None:
        """A monthly price beside the hourly one is that price again."""
        prices = self.entry.prices
        if len(prices) > 1:
            hourly = [price for price in prices if ("hour", 1) in unit_in(price.heading).periods]
            self.entry.prices = [
                price
                for price in prices
                if price in hourly or not any(_is_again(price, other) for other in hourly)
            ]


def _is_again(price: Price, other: Price) -> bool:
    same = (price.product, price.plan, price.variant) == (other.product, other.plan, other.variant)
    return same and math.isclose(price.amount, other.amount, rel_tol=_MONTH_LENGTHS)


def _are_alike(one: str, other: str) -> bool:
    """Whether two headings are for the same term and period."""
    periods = unit_in(one).periods | unit_in(other).periods
    return len(periods) < 2 and (plan_in(one) or ON_DEMAND) == (plan_in(other) or ON_DEMAND)
