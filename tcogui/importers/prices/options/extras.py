"""What comes into an option with a deal, and goes with it: credits, commitments and costs."""

from typing import Any

from tcogui.guide.draft import id_of
from tcogui.importers.prices.deals.deal import Deal
from tcogui.importers.prices.deals.suppliers import same_supplier
from tcogui.importers.prices.findings import PriceFile, PriceRow, Service
from tcogui.importers.prices.offers import FoundOffer
from tcogui.importers.prices.options.matching import quoted_by
from tcogui.importers.prices.options.moving import Moving
from tcogui.scenario.editing import about
from tcogui.scenario.keys import name_of, value_at
from tcogui.scenario.records.holdings import COST_CATEGORIES
from tcogui.scenario.schema import Scenario
from tcogui.text import display

# A figure of each row that comes with a deal. Its source names the supplier.
_EXTRAS = {
    "credits": ("amount",),
    "spend_commitments": ("periods.0.amount",),
    "costs": ("unit_price", "share_of_bill", "once"),
}


def _power_in_words(kw: float, was: float) -> str:
    now, before = (display.number(each, 3, trim=True) for each in (kw, was))
    instead = f", in place of {before}" if was and before != now else ""
    return f"{now} kW a chip{instead}, to fill the space quoted. Electricity follows it."


class Extras(Moving):
    def __init__(
        self, found: PriceFile, scenario: Scenario, drafts: list[FoundOffer], ids: list[str]
    ) -> None:
        super().__init__(found, scenario)
        self._drafts, self._ids = drafts, ids
        self.effects: dict[Deal, list[tuple[str, str]]] = {}
        # Of the order that is being placed.
        self._supplier = ""

    def _supplier_of(self, holding: str) -> str | None:
        return (
            quoted_by(self.scenario, f"{holding}.chips")
            if holding in self.scenario.holdings()
            else None
        )

    def _extras_from(self, option: str, supplier: str) -> list[str]:
        return [
            key
            for collection, figures in _EXTRAS.items()
            for key in (
                f"{option}.{collection}.{row}"
                for row in value_at(self.scenario, f"{option}.{collection}")
            )
            for by in [
                next(filter(None, (quoted_by(self.scenario, f"{key}.{f}") for f in figures)), None)
            ]
            if by and same_supplier(by, supplier)
        ]

    def _clear_extras(self, option: str, old: dict[str, Any]) -> list[str]:
        """What came with the replaced deals goes with them. Returns its names."""
        own, offers = self.scenario.options[id_of(option)], {row.offer for row in old.values()}
        gone = [
            f"{option}.credits.{key}" for key, row in own.credits.items() if row.offer in offers
        ]
        for supplier in {self._supplier_of(key) for key in old}:
            gone += self._extras_from(option, supplier) if supplier else []
        names = [f"“{name_of(self.scenario, *key.rsplit('.', 1))}”" for key in dict.fromkeys(gone)]
        self.change(dict.fromkeys(gone))
        return names

    def _cite(self, key: str, figures: list[str], entry: PriceRow | None = None) -> None:
        source = (
            self.found.source_of(entry)
            if entry
            else {"basis": "quoted", "source": self.found.request.path.name}
        )
        self.change(
            {
                about(collection, f"{key}.{figure}"): known
                for figure in figures
                for collection, known in (
                    ("sources", {**source, "owner": self._supplier}),
                    ("ranges", None),
                )
            }
        )

    def _add_extras(self, option: str, deal: Deal, start: int) -> list[tuple[str, str]]:
        """Returns what the user would not expect, in words."""
        offer, before = self._ids[deal.offer], start - 1
        for tranche in deal.credits:
            self.exchange_rate(tranche.currency)
            key = self.add(
                f"{option}.credits",
                f"Credits from {self.calendar.label(before + tranche.first_month)}",
                offer=offer,
                amount=tranche.amount,
                currency=tranche.currency,
                first_month=before + tranche.first_month,
                expires=tranche.expires and before + tranche.expires,
                share_of_bill=tranche.share_of_bill,
            )
            self._cite(key, ["amount"])
        if deal.promises:
            promised = self.scenario.options[id_of(option)].spend_commitments.items()
            same = (key for key, row in promised if same_supplier(row.provider, self._supplier))
            self.change({f"{option}.spend_commitments.{key}": None for key in same})
        for promise in deal.promises:
            self.exchange_rate(promise.currency)
            values = {"provider": self._supplier, "start": start, **promise.values()}
            key = self.add(f"{option}.spend_commitments", f"Spend with {self._supplier}", **values)
            self._cite(key, [f"periods.{at}.amount" for at in range(len(promise.periods))])
        return [
            said for each in deal.services for said in self._add_service(option, deal, each, start)
        ]

    def _add_service(
        self, option: str, deal: Deal, service: Service, start: int
    ) -> list[tuple[str, str]]:
        price = service.unit_price * self.exchange_rate(service.currency)
        offer, is_space = self._ids[deal.offer], service.category == "colocation"
        if deal.is_purchase and is_space and service.unit == "kW":
            purchases = self.scenario.options[id_of(option)].purchases.items()
            key = next(
                f"{option}.purchases.{k}"
                for k, row in purchases
                if (row.offer, row.in_service) == (offer, start)
            )
            # The model rents space by the hardware's power, so that must come to the kW quoted.
            power = {"kw_per_chip": service.quantity / deal.chips} if service.quantity else {}
            values, was = {"colo_price": price, **power}, value_at(self.scenario, key).kw_per_chip
            self.change({f"{key}.{field}": value for field, value in values.items()})
            self._cite(key, list(values))
            return [("Power", _power_in_words(kw, was)) for kw in power.values()]
        if deal.is_purchase and is_space:
            self.found.warn(
                "Colocation is among the option's other costs. Set the hardware's own to 0."
            )
        months = service.months or len(deal.months)
        figures = (
            {"share_of_bill": service.share_of_bill}
            if service.share_of_bill
            else {"quantity": service.quantity, "unit_price": price}
        )
        if service.share_of_bill:
            self.found.warn(
                f"“{service.name}” is charged on the option's whole bill, with every supplier."
            )
        key = self.add(
            f"{option}.costs",
            service.name,
            category=service.category if service.category in COST_CATEGORIES else "other",
            first_month=start,
            last_month=start + months - 1 if months else None,
            **figures,
        )
        self._cite(key, list(figures))
        return []

    def _add_fees(self, option: str, order: list[Deal]) -> None:
        """Those of a row that prices another alternative are not this one's."""
        mine = {row for deal in order for row in deal.rows}
        for entry in self.found.entries:
            is_another_deal = "option.2" in self.found.questions and any(
                p.chips for p in entry.prices
            )
            for fee in entry.fees if entry in mine or not is_another_deal else ():
                once = fee.amount * self.exchange_rate(fee.currency)
                self._cite(self.add(f"{option}.costs", fee.name, once=once), ["once"], entry)

    def _keep_doubts(self, option: str) -> None:
        """As an open gate, so that a term that is not priced is not forgotten either."""
        doubts = [f"{entry.place}: {entry.text}" for entry in self.found.entries if entry.doubts]
        gate = {
            "name": "Terms of the quote that are not priced",
            "evidence": " | ".join(doubts)[:4000],
        }
        self.change({f"{option}.gates.unread_terms": gate if doubts else None})
