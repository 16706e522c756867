from tcogui.catalog.price_history import past_prices, price_history


def test_googles_h100_spot_price_moved_while_on_demand_stood_still():
    history = price_history("h100")
    spot = [price.usd_per_chip_hour for price in history["spot"]]
    assert (spot[0], min(spot), spot[-1]) == (7.82, 2.55, 6.33)
    assert {price.usd_per_chip_hour for price in history["on_demand"]} == {11.06}
    assert price_history("trainium2") == {}


def test_a_price_from_a_data_set_has_its_credit():
    for price in past_prices():
        assert price.provenance.credit or "cloud.google.com" in price.provenance.urls
