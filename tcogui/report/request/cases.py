"""The cases that a supplier could be asked to price: its part in each option."""

from dataclasses import dataclass
from hashlib import sha256

from tcogui.model.build import OptionLines
from tcogui.report.request.form import Kind
from tcogui.report.suppliers import Business, Volume
from tcogui.scenario.keys import value_at
from tcogui.scenario.schema import Scenario

# What starts so long after an offer's first deal is not being bought now.
_LATER_MONTHS = 12


@dataclass(frozen=True)
class Item:
    """A deal to be priced, or an offer that the option uses without one."""

    option: str
    offer: str
    deal: str | None

    @property
    def reference(self) -> str:
        """It leads a reply back here. A key would show the option's name."""
        digest = sha256((self.deal or f"{self.option} {self.offer}").encode()).hexdigest()
        return f"R-{digest[:8].upper()}"

    def kind(self, scenario: Scenario) -> Kind:
        if scenario.offers[self.offer].per_token:
            return Kind.TOKENS
        row = value_at(scenario, self.deal) if self.deal else None
        if row is None or row.price_field == "rate":
            return Kind.RENT
        return Kind.LEASE if row.financing and row.financing.is_lease else Kind.BUY

    def shape(self, scenario: Scenario) -> tuple[object, ...]:
        """The same for items that the supplier could not tell apart."""
        if self.deal is None:
            return (self.offer,)
        row, kind = value_at(scenario, self.deal), self.kind(scenario)
        if kind is Kind.RENT:
            return self.offer, kind, row.first, row.chips, row.months, row.phases
        months = row.financing.months if kind is Kind.LEASE else None
        return self.offer, kind, row.first, row.chips, months, row.seller


@dataclass(frozen=True)
class Case:
    # Those in which the supplier has just this part.
    options: list[str]
    items: list[Item]
    # By offer, then by month.
    volumes: dict[str, dict[int, Volume]]
    # It shows that work which the supplier has today would go elsewhere.
    shows_leaving: bool


def items_in(scenario: Scenario) -> dict[str, Item]:
    """All that a reference could stand for."""
    items = []
    for key, option in scenario.options.items():
        items += [Item(key, offer, None) for offer in scenario.offers_of(option) if offer]
        items += [
            Item(key, row.offer, f"options.{key}.{collection}.{row_id}")
            for collection in ("contracts", "purchases")
            for row_id, row in getattr(option, collection).items()
        ]
    return {item.reference: item for item in items if item.offer in scenario.offers}


def cases_for(business: Business) -> list[Case]:
    scenario, found = business.results.scenario, list[Case]()

    def seen(case: Case) -> object:
        return [item.shape(scenario) for item in case.items], case.volumes

    for option in business.results.options:
        volumes = {
            o: months for o in business.offers if (months := dict(business.volumes(option, o)))
        }
        items = [item for offer in volumes for item in _items(business, option, offer)]
        case = Case([option.id], items, volumes, _leaves(business, option))
        if same := next((each for each in found if seen(each) == seen(case)), None):
            same.options.append(option.id)
        elif items:
            found.append(case)
    return found


def usual_cases(cases: list[Case]) -> list[Case]:
    """Those in which the supplier keeps its work and, if there are such, signs a deal."""
    staying = [case for case in cases if not case.shows_leaving]
    return [case for case in staying if any(item.deal for item in case.items)] or staying


def _items(business: Business, option: OptionLines, offer: str) -> list[Item]:
    scenario = business.results.scenario
    rows = {
        deal.key: row
        for deal in option.deals
        if deal.market.id == offer and business.is_theirs(deal.key)
        if (row := value_at(scenario, deal.key)).chips
    }
    if not rows:
        return [] if offer in business.sold else [Item(option.id, offer, None)]
    now = {key: row for key, row in rows.items() if not row.sized_later} or rows
    first = min(row.first for row in now.values())
    return [
        Item(option.id, offer, k) for k, row in now.items() if row.first < first + _LATER_MONTHS
    ]


def _leaves(business: Business, option: OptionLines) -> bool:
    scenario, own = business.results.scenario, business.own
    homes = {key: work.runs_on for key, work in scenario.workloads.items() if work.runs_on in own}
    moves = scenario.options[option.id].moves
    places = {moves[key].to if key in moves else home for key, home in homes.items()}
    bought_elsewhere = {d.market.id for d in option.deals if not business.is_theirs(d.key)}
    return not places <= set(own) - bought_elsewhere
