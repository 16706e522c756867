"""Costs and assumptions other than rent: egress, storage, power, servers, salaries."""

from dataclasses import dataclass
from functools import cache

from tcogui.catalog.tables import Provenance, optional_number, read_table


@dataclass(frozen=True)
class OtherCost:
    item: str
    value: float | None
    low: float | None
    high: float | None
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
    return {
        row["item"]: OtherCost(
            row["item"],
            optional_number(row["value"]),
            optional_number(row["low"]),
            optional_number(row["high"]),
            row["unit"],
            Provenance.of(row),
        )
        for row in read_table("other_costs")
    }
