"""Who is on the other side of a deal. Who sells hardware need not be who rents out its peaks."""

from tcogui.scenario.keys import name_of, offer_of, value_at
from tcogui.scenario.records.offer import HOURLY_PRICES
from tcogui.scenario.schema import Scenario


def supplier_of(scenario: Scenario, offer_id: str) -> str:
    return scenario.offers[offer_id].provider.strip() or name_of(scenario, "offers", offer_id)


def seller_of(scenario: Scenario, purchase_key: str) -> str:
    """For a sentence. Empty if none is stated and the offer also rents, as then it could be anyone."""
    row = value_at(scenario, purchase_key)
    offer = scenario.offers[row.offer]
    rents = offer.rates or any(getattr(offer, field) is not None for field in HOURLY_PRICES)
    seller: str = row.seller.strip() or ("" if rents else supplier_of(scenario, row.offer))
    return seller


def party_to(scenario: Scenario, key: str) -> str:
    """Whom to deal with over a holding or an input: a stated seller, else its offer's supplier."""
    for purchase, row in scenario.rows("purchases").items():
        takes_it = key == f"offers.{row.offer}.{row.listed_field}"
        if row.seller.strip() and (takes_it or f"{key}.".startswith(f"{purchase}.")):
            return str(row.seller.strip())
    offer = getattr(value_at(scenario, key), "offer", None) or offer_of(scenario, key)
    return supplier_of(scenario, offer) if offer in scenario.offers else ""
