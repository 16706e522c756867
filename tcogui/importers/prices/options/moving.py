"""The work that goes to a quote's chips, and what its option needs besides the deal."""

from tcogui.catalog.accelerators import accelerators
from tcogui.common.errors import InputError
from tcogui.guide.draft import assumption, id_of
from tcogui.guide.migration import add_migration, route_between
from tcogui.guide.peaks import ensure_overflow_price
from tcogui.guide.speeds import fill_speed
from tcogui.importers.prices.deals.deal import Deal
from tcogui.importers.prices.options.asking import Asking
from tcogui.scenario.editing import about
from tcogui.scenario.keys import chip_name, name_of
from tcogui.text import display

_ESTIMATE = "estimate"


class Moving(Asking):
    def _main_offer(self) -> str | None:
        """Where most chips are signed for or planned; or else where the first work runs."""
        scenario = self.scenario
        homes = [
            work.runs_on
            for work in scenario.workloads.values()
            if work.runs_on in scenario.offers and scenario.offers[work.runs_on].accelerator
        ]
        rows = scenario.holdings().values()
        return max(
            homes, key=lambda home: sum(r.chips or 0 for r in rows if r.offer == home), default=None
        )

    def _free_from(self) -> int:
        """The month after the contracts for the main offer end, if that is within the horizon."""
        home, rows = self._main_offer(), self.scenario.contracts.values()
        month = max([1, *(row.start + (row.months or 0) for row in rows if row.offer == home)])
        return month if month <= self.calendar.horizon else 1

    def _movers(self, offer: str) -> list[str]:
        """The workloads that the user sends to an offer, with their speeds there."""
        scenario, main, moving = self.scenario, self._main_offer(), []
        chip = scenario.offers[offer].accelerator or ""
        in_use = any(work.runs_on == offer for work in scenario.workloads.values())
        for key, work in scenario.workloads.items():
            home = scenario.offers.get(work.runs_on or "")
            if home is None or work.runs_on == offer or (home.per_token and chip not in work.speed):
                continue
            answer = self.found.require(
                f"move.{key}" + f".{chip}" * self._has_several_chips,
                f"Does “{name_of(scenario, 'workloads', key)}” move to {chip_name(chip)}?",
                {"yes": "It moves", "no": "It stays where it is"},
                "yes" if not in_use and (work.runs_on == main or chip in work.speed) else "no",
            )
            if answer == "yes":
                moving.append(key)
                self._speed(key, chip, home.accelerator or "")
        return moving

    @property
    def _has_several_chips(self) -> bool:
        prices = (price for entry in self.found.entries for price in entry.prices if price.chips)
        return len({price.product.accelerator for price in prices}) > 1

    def _speed(self, workload: str, chip: str, today: str) -> None:
        if chip in self.scenario.workloads[workload].speed:
            return
        question = f"speed.{workload}.{chip}"
        text = (
            f"How fast is one {chip_name(chip)} at “{name_of(self.scenario, 'workloads', workload)}”, "
            f"if one {chip_name(today)} is 1? Type a number, or “{_ESTIMATE}”."
        )
        estimated = (self.found.ask(question, text) or "").casefold() == _ESTIMATE
        ratio = None if estimated else self.number(question, text)
        try:
            if estimated or ratio:
                fill_speed(self, workload, chip, ratio, None)
        except InputError as error:
            self.leave_open(question, error.problems[0].message)

    def _fills_in(self) -> bool:
        answer = self.found.require(
            "assume",
            "What about the costs that no quote gives, such as the work of moving?",
            {"typical": "Assume typical figures, marked so", "none": "I will enter them"},
            "typical",
        )
        if answer == "typical":
            # The catalog's figures are in dollars.
            self.exchange_rate("USD")
        return answer == "typical"

    def _move(self, option: str, deal: Deal, offer: str, moving: list[str], start: int) -> str:
        """Returns what was done, in words."""
        scenario = self.scenario
        for workload in moving:
            self.change({f"{option}.moves.{workload}": {"to": offer, "go_live": start}})
        names = ", ".join(f"“{name_of(scenario, 'workloads', key)}”" for key in moving)
        said = f"{names} in {self.calendar.label(start)}."
        if scenario.options[id_of(option)].migration.tasks:
            return said
        if not self._fills_in():
            return f"{said} The move costs nothing until you enter its tasks."
        home = scenario.offers[scenario.workloads[moving[0]].runs_on or ""]
        routes = [route_between(home.accelerator, deal.price.product.accelerator or "")]
        stays = any(
            work.runs_on == scenario.workloads[moving[0]].runs_on and key not in moving
            for key, work in scenario.workloads.items()
        )
        add_migration(
            self, option, routes + ["owned"] * deal.is_purchase, start, stays_on_both=stays
        )
        return f"{said} The cost of moving is assumed: check it."

    def _size_nodes(self, deal: Deal, offer: str) -> list[tuple[str, str]]:
        """A price by the chip says nothing of the node, yet peaks are rented in whole ones."""
        product, own = deal.price.product, self.scenario.offers[offer]
        known = accelerators().get(product.accelerator or "")
        usual = int(known.chips_per_host or 1) if known else 1
        in_a_column = any(each.answer == "node_chips" for each in self.found.questions.values())
        settled = own.node_chips > 1 or own.on_demand is not None or product.label or in_a_column
        if settled or usual == 1 or deal.chips % usual:
            return []
        question, key = f"node_chips.{own.accelerator}", f"offers.{offer}.node_chips"
        text = f"How many {chip_name(own.accelerator or '')} chips are in a node?"
        sizes = {str(size): str(size) for size in range(1, usual + 1) if usual % size == 0}
        size = int(self.found.require(question, text, sizes, str(usual)))
        self.change({key: size})
        if question in self.found.request.answers:
            return []
        self.change({about("sources", key): assumption("The usual node for this chip.")})
        return [("Nodes", f"{size} chips each is assumed. Peaks are rented in whole nodes.")]

    def _price_peaks(self, deal: Deal, offer: str) -> list[tuple[str, str]]:
        """Without an on-demand price, work beyond the deal's chips could not be done."""
        if self.scenario.offers[offer].on_demand is not None:
            return []
        key, chip = f"offers.{offer}.on_demand", self.scenario.offers[offer].accelerator or ""
        typed = self.number(
            f"on_demand.{chip}",
            f"What does an hour of one {chip_name(chip)} cost on demand, in {deal.currency}? Peaks "
            "pay that. Leave it empty to have it assumed.",
            needed=False,
        )
        if typed:
            self.change({key: typed, about("sources", key): None})
            return []
        origin = "is assumed, since the quote gives none"
        if deal.price.list_price and not deal.is_purchase:
            origin = "is assumed: it is the quote's list price"
            why = "The quote's list price stands in. Ask for the price on demand."
            self.assume_around(key, deal.price.list_price, (1, 1.5), why)
        else:
            self.exchange_rate("USD")
            try:
                ensure_overflow_price(self, offer, None if deal.is_purchase else deal.price.amount)
            except InputError:
                return [("Peaks", "They have no on-demand price. Enter one on the Prices page.")]
        price = display.price(self.scenario.offers[offer].on_demand or 0, deal.currency)
        return [("Peaks", f"{price} a chip-hour on demand {origin}.")]
