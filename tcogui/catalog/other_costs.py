"""Costs and assumptions other than rent: egress, storage, power, servers, salaries."""

from dataclasses import dataclass
from functools import cache

from tcogui.catalog.tables import OptionalNumber, Provenance, read_records


@dataclass(frozen=True)
class OtherCost:
    item: str
    value: OptionalNumber
    low: OptionalNumber
    high: OptionalNumber
    unit: str
    provenance: Provenance

    @property
    def typical(self) -> float:
        """Its value or, where the source gives only a range, the middle of that."""
        if self.value is not None:
            return self.value
        assert self.low is not None and self.high is not None
        return (self.low + self.high) / 2


@cache
def other_costs() -> dict[str, OtherCost]:
    return {cost.item: cost for cost in read_records("other_costs", OtherCost)}
