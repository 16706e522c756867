"""An order as a new option, or in place of the deal that an option holds."""

from typing import Any

from tcogui.guide.commitments import add_server_staff, describe_hardware
from tcogui.guide.draft import assumption, id_of
from tcogui.importers.prices.deals.deal import Deal
from tcogui.importers.prices.deals.phases import month_count
from tcogui.importers.prices.deals.suppliers import same_supplier
from tcogui.importers.prices.options.extras import Extras
from tcogui.importers.prices.options.matching import NEW_OPTION, holdings_of, is_chip
from tcogui.scenario.editing import about, adding, duplicating
from tcogui.scenario.keys import name_of, value_at
from tcogui.text import display

# What a quote settles. A revised one that leaves such a term out has withdrawn it.
_QUOTED_TERMS = (
    *("name", "offer", "chips", "months", "rate", "plan", "prepaid", "prepaid_against", "phases"),
    *("exit_fee", "exit_share", "exit_after", "minimum_spend", "price", "financing", "handed_back"),
    "sized_later",
)
_A_YEAR, _USUAL_LIFE = 12, 60
_UNNAMED = "The supplier"


class Placing(Extras):
    def place(self, order: list[Deal], chosen: str) -> None:
        lead = self._ids[order[0].offer if order else 0]
        self._supplier = self.scenario.offers[lead].provider.strip() or _UNNAMED
        if order and order[0].option:
            self._supplier = order[0].price.product.provider
        self._added: list[str] = []
        said: list[tuple[str, str]] = []
        self.effects |= dict.fromkeys(order[-1:], said)
        # Without a name, one supplier's quote would pass for a revision of another's.
        if order and self._supplier == _UNNAMED and "provider" in self.found.questions:
            self.leave_open("provider")
        for deal in order:
            self.exchange_rate(deal.currency)
        is_new = chosen == NEW_OPTION
        old = {} if is_new else self._replaced(chosen, order)
        movers = (
            self._movers(lead)
            if order and (is_new or not self._is_served(chosen, order, old))
            else []
        )
        renews = is_new and not movers and self._is_first_renewal(order)
        option = self._new_option(order, movers, renews) if is_new else f"options.{chosen}"
        name = name_of(self.scenario, "options", id_of(option))
        said.append(
            (
                "Option",
                f"It becomes the new option “{name}”." if is_new else self._in_place_of(name, old),
            )
        )
        if renews:
            said += self._become_baseline(option)
        if gone := self._clear_extras(option, old):
            said.append(("Replaced with it", ", ".join(gone)))
        starts = [self._add_deal(option, deal, old, said) for deal in order]
        self.change(dict.fromkeys(old))
        if movers:
            said.append(("Work that moves", self._move(option, order[0], lead, movers, starts[0])))
        for deal, start in zip(order, starts, strict=True):
            said += self._add_extras(option, deal, start)
            if self.scenario.workloads:
                said += self._size_nodes(deal, self._ids[deal.offer])
                said += self._price_peaks(deal, self._ids[deal.offer])
        self._add_fees(option, order)
        self._keep_doubts(option)
        said += self._beside(option, order)

    def _is_first_renewal(self, order: list[Deal]) -> bool:
        """Whether it follows a signed contract that the baseline merely lets run out."""
        scenario = self.scenario
        baseline = scenario.options.get(scenario.baseline or "")
        if not order or order[0].is_purchase or baseline is None:
            return False
        offer = self._ids[order[0].offer]
        planned = [row.offer for row in holdings_of(scenario, scenario.baseline or "").values()]
        signed = [row.offer for row in scenario.contracts.values()]
        return offer in signed and offer not in planned and not baseline.moves

    def _become_baseline(self, option: str) -> list[tuple[str, str]]:
        """Against on-demand prices that nobody would pay for years, every option looks good."""
        was = name_of(self.scenario, "options", self.scenario.baseline)
        answer = self.found.require(
            "baseline",
            "It renews a contract that you have. What are savings measured against?",
            {"renewal": "This renewal", "keep": f"“{was}”, as now"},
            "renewal",
        )
        if answer == "keep":
            return []
        self.change({"baseline": id_of(option)})
        return [("Baseline", f"It becomes the baseline. “{was}” shows what doing nothing costs.")]

    def _new_option(self, order: list[Deal], movers: list[str], renews: bool) -> str:
        """On the baseline's footing: with its staff and costs, and its deals for work that stays."""
        scenario = self.scenario
        name = (
            self._drafts[order[0].offer].short_name if order else self.found.request.path.stem[:100]
        )
        if order and order[0].is_purchase:
            name = f"{'Lease' if order[0].lease else 'Buy'} {name}"
        elif order and "option.2" in self.found.questions:
            name = f"{name}, {len(order[0].months)} months"
        name = f"Renew {name}" if renews else name
        key, named = adding(scenario, "options", name or "Quote")
        if scenario.baseline not in scenario.options:
            self.change(named)
            return key
        copy, changes = duplicating(scenario, f"options.{scenario.baseline}")
        changes[copy] |= {**named[key], "gates": {}}
        self.change({each.replace(copy, key, 1): value for each, value in changes.items()})
        own = self.scenario.options[id_of(key)]
        places = {
            w: own.moves[w].to if w in own.moves else work.runs_on
            for w, work in scenario.workloads.items()
        }
        kept = {place for w, place in places.items() if w not in movers}
        kept -= {self._ids[deal.offer] for deal in order}
        suppliers = [scenario.offers[offer].provider for offer in kept if offer in scenario.offers]
        left = [
            k for k, row in holdings_of(self.scenario, id_of(key)).items() if row.offer not in kept
        ]
        left += [f"{key}.credits.{k}" for k, row in own.credits.items() if row.offer not in kept]
        if left:
            for supplier in {self._supplier_of(k) for k in left} - {None}:
                left += self._extras_from(key, supplier or "")
        left += [
            f"{key}.spend_commitments.{k}"
            for k, row in own.spend_commitments.items()
            if not any(same_supplier(row.provider, supplier) for supplier in suppliers)
        ]
        self.change(dict.fromkeys(left))
        return key

    def _replaced(self, option: str, order: list[Deal]) -> dict[str, Any]:
        """The option's rows for these chips, but for those that add capacity in later years."""
        scenario = self.scenario
        if order and order[0].option == option:
            return {d.replaces: value_at(scenario, d.replaces) for d in order if d.replaces}
        old: dict[str, Any] = {}
        homes = {work.runs_on for work in scenario.workloads.values()}
        for deal in order:
            offer, chip = self._ids[deal.offer], deal.price.product.accelerator
            rows = {
                key: row
                for key, row in holdings_of(scenario, option).items()
                if row.offer in scenario.offers
                and is_chip(scenario.offers[row.offer].accelerator, chip)
            }
            own = {key: row for key, row in rows.items() if row.offer == offer}
            first = self._quoted_start(deal) or 0
            first = max(first, min((row.first for row in own.values()), default=0))
            earlier = {
                key: row
                for key, row in own.items()
                if self._supplier_of(key) or row.first < first + _A_YEAR
            }
            # Chips that today's work may stay on go only if there are no others.
            others = {key: row for key, row in rows.items() if row.offer not in homes}
            old |= earlier if own else others or rows
        if not old:
            return {}
        answer = self.found.require(
            f"replace.{option}",
            f"What becomes of the deal that “{name_of(scenario, 'options', option)}” has now?",
            {"replace": "The quote replaces it", "keep": "It stays, and the quote comes on top"},
            "replace",
        )
        return (
            dict(sorted(old.items(), key=lambda item: item[1].first)) if answer == "replace" else {}
        )

    def _is_served(self, option: str, order: list[Deal], old: dict[str, Any]) -> bool:
        """Whether work goes to the offer, once that on the replaced deals' offers follows it."""
        offer, *others = (self._ids[deal.offer] for deal in order)
        left = {row.offer for row in old.values()} - set(others)
        for workload, move in self.scenario.options[option].moves.items():
            if move.to in left and self.scenario.workloads[workload].runs_on != offer:
                self.change({f"options.{option}.moves.{workload}.to": offer})
        moves = self.scenario.options[option].moves.values()
        homes = (work.runs_on for work in self.scenario.workloads.values())
        return offer in (*homes, *(move.to for move in moves))

    def _in_place_of(self, name: str, old: dict[str, Any]) -> str:
        if not old:
            return f"It is added to “{name}”."
        return f"In “{name}” it replaces {' and '.join(map(self._in_words, old))}."

    def _in_words(self, key: str) -> str:
        row = value_at(self.scenario, key)
        price = getattr(row, row.price_field)
        at = f" at {display.price(price, self.scenario.currency_of(row.offer))}" if price else ""
        return f"{row.chips or 0:,} chips{at} from {self.calendar.label(row.first)}"

    def _quoted_start(self, deal: Deal) -> int | None:
        return month_count(deal.starts) - self.calendar.first_month if deal.starts else None

    def _add_deal(
        self, option: str, deal: Deal, old: dict[str, Any], said: list[tuple[str, str]]
    ) -> int:
        """It takes over a replaced row, and so keeps what the user entered and no quote gives."""
        collection, first_field = (
            ("purchases", "in_service") if deal.is_purchase else ("contracts", "start")
        )
        key = next((k for k, row in old.items() if row.first_field == first_field), None)
        was = min((row.first for row in old.values()), default=None)
        if option == f"options.{deal.option}":
            key, was = deal.replaces, old[deal.replaces].first if deal.replaces else None
        quoted = self._quoted_start(deal)
        start = self.month(
            f"start.{deal.starts}" if deal.starts else "start",
            "When does it start?"
            if (quoted or 1) > 0 and quoted != 0
            else "It starts before the comparison does. When would it start now?",
            was or self._free_from() if quoted is None else quoted,
        )
        offer, name = self._ids[deal.offer], self._drafts[deal.offer].short_name
        values = {"offer": offer, first_field: start, **deal.values()}
        if deal.is_purchase:
            values["seller"] = self._supplier
        if "financing" in values:
            values["financing"] = {"kind": "lease", **values["financing"]}
        kept = old.pop(key).to_data() if key else {}
        kept = {field: value for field, value in kept.items() if field not in _QUOTED_TERMS}
        if not values.keys() & {"exit_fee", "exit_share"}:
            kept.pop("exit_month", None)
        if key:
            self.change({key: {**kept, **values, "name": name}})
        else:
            key = self.add(f"{option}.{collection}", name, **values)
        self._added.append(key)
        figures = [
            f for f, value in values.items() if type(value) in (int, float) and f != first_field
        ]
        self._cite(key, figures + [first_field] * (start == quoted), deal.rows[0])
        if quoted is None and was is None and "start" not in self.found.request.answers:
            why = "The quote gives none. It is the first month in which what is signed has run out."
            self.change({about("sources", f"{key}.{first_field}"): assumption(why)})
            said.append(
                ("Start", f"{self.calendar.label(start)} is assumed, since the quote gives none.")
            )
        if was not in (None, start):
            self._follow_start(option, offer, was or 0, start, said)
        if deal.flexibility:
            self.change({f"offers.{offer}.flexibility": deal.flexibility[:300]})
        if deal.is_purchase and not kept:
            said.append(("Running them", self._describe_hardware(option, key, deal, start)))
        if deal.lease and (value_at(self.scenario, key).life_months or 0) < deal.lease[1]:
            self.change({f"{key}.life_months": deal.lease[1]})
        return start

    def _follow_start(
        self, option: str, offer: str, was: int, start: int, said: list[tuple[str, str]]
    ) -> None:
        own = self.scenario.options[id_of(option)]
        moves = [key for key, move in own.moves.items() if (move.to, move.go_live) == (offer, was)]
        if moves:
            self.change({f"{option}.moves.{key}.go_live": start for key in moves})
            self.change({f"{option}.migration.start": min(own.migration.start, start)})
            said.append(("Go-live", f"It follows the start, to {self.calendar.label(start)}."))

    def _describe_hardware(self, option: str, key: str, deal: Deal, start: int) -> str:
        if not self._fills_in():
            self.assume(
                f"{key}.life_months", _USUAL_LIFE, 36, 72, "The quote gives no useful life."
            )
            return "Power, upkeep and staff cost nothing until you enter them."
        describe_hardware(self, key, deal.price.product.accelerator or "")
        if not self.scenario.purchases:
            add_server_staff(self, option, start)
        return "Useful life, power, upkeep and staff are assumed: check them."

    def _beside(self, option: str, order: list[Deal]) -> list[tuple[str, str]]:
        """Other chips on the same offers while the deal runs, which are paid for as well."""
        offers, said = {self._ids[deal.offer] for deal in order}, []
        own = holdings_of(self.scenario, id_of(option))
        first = min((own[key].first for key in self._added), default=0)
        rows = {**{f"contracts.{key}": row for key, row in self.scenario.contracts.items()}, **own}
        for key, row in rows.items():
            ends = row.first + (getattr(row, "months", None) or first)
            if row.offer in offers and key not in self._added and ends > first:
                said.append(self._in_words(key))
        return [("Also paid for", "; ".join(said) + ".")] if said else []
