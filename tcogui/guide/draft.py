"""A scenario being filled in. Each number says where it came from."""

from typing import Any

from tcogui.catalog.other_costs import other_costs
from tcogui.common.errors import InputError
from tcogui.scenario.declare import Number
from tcogui.scenario.editing import Changes, about, adding, with_values
from tcogui.scenario.keys import input_at
from tcogui.scenario.records.knowledge import HELD, Source
from tcogui.scenario.schema import Scenario

# For a catalog figure whose source gives no range.
_DEFAULT_SPREAD = (0.8, 1.25)
_A_QUARTER = 3
# A range's group is shown by name, as a bar of the tornado.
SALARIES, DATA_VOLUME = "Engineers' salaries", "Amount of data"


def rounded(value: float) -> float:
    """Five digits: a filled-in figure should not look more exact than that."""
    return float(f"{value:.5g}")


class Draft:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario

    def change(self, changes: Changes) -> None:
        self.scenario = with_values(self.scenario, changes)

    def add(self, collection: str, name: str, **values: Any) -> str:
        key, changes = adding(self.scenario, collection, name, **values)
        self.change(changes)
        return key

    def quote(self, key: str, value: float) -> None:
        self.change(
            {key: value, about("sources", key): Source(basis="quoted"), about("ranges", key): None}
        )

    def fill(
        self, key: str, value: float, low: float, high: float, source: Source, group: str = ""
    ) -> None:
        number = input_at(key)
        assert isinstance(number, Number)
        tidy = round if number.whole else rounded
        spread: dict[str, Any] = {
            "low": tidy(min(low, value)),
            "high": tidy(min(max(high, value), number.maximum)),
        }
        if group:
            spread["group"] = group
        self.change({key: tidy(value), about("ranges", key): spread, about("sources", key): source})

    def assume(
        self, key: str, value: float, low: float, high: float, why: str, group: str = ""
    ) -> None:
        self.fill(key, value, low, high, assumption(why), group)

    def assume_around(
        self, key: str, value: float, times: tuple[float, float], why: str, group: str = ""
    ) -> None:
        """With the ends of its range as multiples of the value."""
        self.assume(key, value, value * times[0], value * times[1], why, group)

    def assume_team(
        self, collection: str, name: str, fte: tuple[float, float, float], why: str, group: str = ""
    ) -> str:
        """Infrastructure engineers. `fte` is how many, the fewest and the most."""
        team = self.add(collection, name)
        self.assume(f"{team}.fte", *fte, why, group)
        self.cite(f"{team}.yearly_cost", "infra_engineer_loaded_us", group=SALARIES)
        return team

    def propose(self, key: str, value: int, low: int, high: int, why: str) -> None:
        """A choice that is the user's to make, such as a term, and the range worth trying."""
        spread = {"low": min(low, value), "high": max(high, value), "distribution": HELD}
        self.change(
            {key: value, about("ranges", key): spread, about("sources", key): assumption(why)}
        )

    def hold(self, key: str) -> None:
        """Keep its range out of the simulation."""
        self.change({f"{about('ranges', key)}.distribution": HELD})

    def propose_month(self, key: str, month: int, why: str, earliest: int = 1) -> None:
        self.propose(key, month, max(earliest, month - _A_QUARTER), month + _A_QUARTER, why)

    def cite(
        self, key: str, item: str, times: float = 1, remark: str = "", group: str = ""
    ) -> None:
        """Fill in one of the catalog's other costs, scaled to the input's unit."""
        cost = other_costs()[item]
        if cost.unit.startswith("USD") and not getattr(input_at(key), "in_offer_currency", False):
            times *= self.dollar()
        low = cost.typical * _DEFAULT_SPREAD[0] if cost.low is None else cost.low
        high = cost.typical * _DEFAULT_SPREAD[1] if cost.high is None else cost.high
        self.fill(
            key,
            cost.typical * times,
            low * times,
            high * times,
            cost.provenance.as_source(remark),
            group,
        )

    def dollar(self) -> float:
        finance = self.scenario.finance
        if finance.currency != "USD" and "USD" not in finance.fx:
            raise InputError(
                "The catalog's figures are in US dollars. Add a price in USD, and give the "
                "exchange rate on the Basics page first."
            )
        return 1 if finance.currency == "USD" else finance.fx["USD"]

    def dollar_in(self, currency: str) -> float:
        """What a dollar is in one of the scenario's currencies."""
        if currency == "USD":
            return 1
        return self.dollar() / self.scenario.finance.fx.get(currency, 1)


def assumption(why: str) -> Source:
    return Source(basis="assumed", note=why, confirmed=False)


def id_of(key: str) -> str:
    return key.rpartition(".")[2]
