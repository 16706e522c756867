"""Reading the catalog's CSV files, and saying where a figure comes from."""

import csv
from dataclasses import dataclass
from importlib.resources import files
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field, TypeAdapter

from tcogui.scenario.records.knowledge import Source

Record = TypeVar("Record")
CONFIDENCES = {
    "official": "The vendor's own documentation",
    "reported": "A third party's record",
    "estimate": "An assumption or a derived figure",
}
# Sources whose licence asks for a credit wherever their figures are shown.
_CREDITS = {
    "pchamal/compute-world": "Data: compute.world (CC BY 4.0)",
    "adriannutiu/gpu-rental-prices": "Data: gpurentalprices.com (CC BY 4.0)",
    "nativ-x/fsku": "Data: NativX (Apache-2.0)",
    "pydantic/genai-prices": "Data: Pydantic's genai-prices (MIT)",
    "Cyclenerd/google-cloud-pricing": "Data: Cyclenerd's Google Cloud pricing (Apache-2.0)",
    "dstackai/gpuhunt": "Data: dstack's gpuhunt (MPL-2.0)",
    "ai-dynamo/aiconfigurator": "Data: NVIDIA and SemiAnalysis InferenceX (Apache-2.0)",
    "ROCm/ATOM": "Data: AMD's ATOM (MIT)",
    "denosys/InferenceMAX": "Data: SemiAnalysis InferenceMAX (Apache-2.0)",
    "openshift-psap/performance-dashboard": "Data: MLCommons, through Red Hat (Apache-2.0)",
    "xbill9/gemma4-dev": "Data: xbill9's gemma4-dev (Apache-2.0)",
    "sgl-project/": "Data: the SGLang project (Apache-2.0)",
}


def read_table(name: str) -> list[dict[str, str]]:
    text = (files("tcogui.data") / "catalog" / f"{name}.csv").read_text(encoding="utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def read_records(name: str, kind: type[Record]) -> list[Record]:
    """Each row as a dataclass whose fields are named after columns, or are its `provenance`."""
    read = TypeAdapter(kind).validate_python
    return [read({**row, "provenance": row}) for row in read_table(name)]


def credits_for(urls: str) -> str:
    return "; ".join(credit for part, credit in _CREDITS.items() if part in urls)


def optional_number(cell: str) -> float | None:
    """An empty cell is unknown, never 0."""
    return float(cell) if cell.strip() else None


OptionalNumber = Annotated[float | None, BeforeValidator(optional_number)]


@dataclass(frozen=True)
class Provenance:
    urls: Annotated[str, Field(alias="source_url")]
    as_of: str  # a day, a month or a year; empty if the source is undated
    confidence: str
    note: str

    @property
    def credit(self) -> str:
        return credits_for(self.urls)

    def as_source(self, remark: str = "", *, confirmed: bool = False) -> Source:
        notes = (remark, CONFIDENCES[self.confidence], self.note, self.credit)
        return Source(
            basis="estimated" if self.confidence == "estimate" else "published",
            source=self.urls,
            date=self.as_of or None,
            note=". ".join(note.rstrip(".") for note in notes if note),
            confirmed=confirmed,
        )
