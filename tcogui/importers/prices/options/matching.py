"""Where in a scenario a quote belongs: its chip, its offer, and its option."""

from tcogui.catalog.instances import chips_named
from tcogui.catalog.spellings import catalog_id, chip_id
from tcogui.importers.prices.deals.assembly import MOST_ALTERNATIVES
from tcogui.importers.prices.deals.deal import Deal, headline
from tcogui.importers.prices.deals.suppliers import same_supplier
from tcogui.importers.prices.findings import PriceFile, Product
from tcogui.scenario.keys import name_of
from tcogui.scenario.records.holdings import HoldingRow
from tcogui.scenario.schema import Scenario

NO_OPTION, NEW_OPTION = "(none)", "(new)"


def is_chip(in_scenario: str | None, chip: str | None) -> bool:
    """A scenario's "h100" is the usual one of that name."""
    named = in_scenario or ""
    return bool(chip) and chip in (named, catalog_id(named), *chips_named(named)[:1])


def chip_in_use(chip: str, in_use: list[str]) -> str:
    own = chip_id(chip, in_use)
    return own if own in in_use else next((each for each in in_use if is_chip(each, chip)), own)


def offers_like(scenario: Scenario, product: Product) -> list[str]:
    """The rows for this supplier's chip, those in use first."""
    return [
        key
        for key in dict.fromkeys([*scenario.used_offers(), *scenario.offers])
        if same_supplier((offer := scenario.offers[key]).provider, product.provider)
        and is_chip(offer.accelerator, product.accelerator)
    ]


def same_offer(scenario: Scenario, product: Product) -> str | None:
    for key in offers_like(scenario, product):
        regions = {scenario.offers[key].region.casefold(), product.region.casefold()} - {""}
        if len(regions) < 2 and scenario.currency_of(key) == product.currency:
            return key
    return None


def holdings_of(scenario: Scenario, option: str) -> dict[str, HoldingRow]:
    own = scenario.options[option]
    return {
        f"options.{option}.{collection}.{key}": row
        for collection in ("contracts", "purchases")
        for key, row in getattr(own, collection).items()
    }


def quoted_by(scenario: Scenario, key: str) -> str | None:
    """The supplier from whose file an input came."""
    source = scenario.sources.get(key)
    return source.owner if source and source.basis == "quoted" and source.owner else None


def ask_options(found: PriceFile, scenario: Scenario, orders: list[list[Deal]]) -> list[str]:
    """The option of each order."""
    chosen: list[str] = []
    for number, order in enumerate(orders, 1):
        free = [option for option in scenario.options if option not in chosen]
        usual = NO_OPTION
        if order and order[0].option in free:
            usual = order[0].option or usual
        elif 0 < len(order) <= MOST_ALTERNATIVES:
            usual = _belongs_to(scenario, free, order, orders) or NEW_OPTION
        what = f"“{headline(order[0])}”" if len(orders) > 1 else "the quote"
        answer = found.require(
            "option" if number == 1 else f"option.{number}",
            f"Which option does {what} go to?",
            {
                NEW_OPTION: "A new option",
                **{option: name_of(scenario, "options", option) for option in free},
                NO_OPTION: "None: only add the prices",
            },
            usual,
            warning="The proposed contracts and fees come in only if you choose an option for them."
            * (usual == NO_OPTION),
        )
        chosen.append(answer)
    return chosen


def _belongs_to(
    scenario: Scenario, options: list[str], order: list[Deal], orders: list[list[Deal]]
) -> str | None:
    """The option that holds such a deal with this supplier."""
    deal = order[0]
    ranks: dict[str, tuple[bool, ...]] = {}
    offers = offers_like(scenario, deal.price.product)
    other_terms = {len(other[0].months) for other in orders} - {len(deal.months)}
    for option in options:
        moves = scenario.options[option].moves.values()
        # An option that moves work elsewhere only keeps this supplier for what stays.
        if moves and not any(move.to in offers for move in moves) and not deal.is_purchase:
            continue
        for key, row in holdings_of(scenario, option).items():
            supplier, months = quoted_by(scenario, f"{key}.chips"), getattr(row, "months", 0)
            kind = row.price_field == "price", bool(getattr(row, "financing", None))
            chip = scenario.offers[row.offer].accelerator if row.offer in scenario.offers else None
            # A purchase that was only assumed has no seller yet.
            unquoted = (
                deal.is_purchase and not supplier and is_chip(chip, deal.price.product.accelerator)
            )
            if (
                kind == (deal.is_purchase, bool(deal.lease))
                and (row.offer in offers or unquoted)
                and months not in other_terms
            ):
                rank = bool(supplier), months == len(deal.months), option == scenario.baseline
                ranks[option] = max(rank, ranks.get(option, rank))
    return max(ranks, key=ranks.__getitem__, default=None)
