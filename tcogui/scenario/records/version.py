"""A named snapshot of a scenario, kept within it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, cast

from pydantic import GetCoreSchemaHandler, ValidationInfo, model_validator
from pydantic_core import CoreSchema, core_schema

from tcogui.common.errors import InputError, Problem
from tcogui.scenario.declare import (
    Day,
    Group,
    Id,
    Input,
    Number,
    Record,
    Reference,
    Switch,
    Text,
    money,
)
from tcogui.scenario.formats import oldest_format

# Results may be far larger than any input.
_LARGEST_RESULT = 1e300


@dataclass(frozen=True, eq=False)
class Snapshot(Input):
    """A whole scenario, written as a file of its own would be. It is checked once, when read."""

    def format_for(self, value: Any) -> int:
        return oldest_format(value)

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        written = core_schema.plain_serializer_function_ser_schema(lambda it: it.to_file_data())
        return core_schema.with_info_plain_validator_function(_snapshot, serialization=written)


def _snapshot(value: Any, info: ValidationInfo) -> Any:
    """The context is what reads a scenario, since scenarios and versions hold each other."""
    if value.get("versions") if isinstance(value, dict) else getattr(value, "versions", None):
        raise ValueError("A version cannot hold versions of its own. Remove them.")
    try:
        return value if isinstance(value, Record) else cast(Any, info.context)(value)
    except InputError as error:
        raise ValueError(str(error.problems[0])) from None


def _amount(label: str) -> Number:
    return money(label, "As approved.", minimum=-_LARGEST_RESULT, maximum=_LARGEST_RESULT)


class OptionResult(Record):
    present_cost: Annotated[float, _amount("NPV of cost")]
    total: Annotated[float, _amount("Total cost")]
    cash_at_signing: Annotated[float, _amount("Cash at signing")]
    eligible: Annotated[bool, Switch("Eligible", "Whether it could be chosen.")]


class Version(Record):
    date: Annotated[str, Day("Saved on", "The day of the snapshot.")]
    approved: Annotated[
        bool, Switch("Approved", "An approved version cannot be changed or removed.")
    ] = False
    release: Annotated[str, Text("Release", "The tcogui that saved it.")] = ""
    recommended: Annotated[
        str | None, Reference("Recommended", "The recommendation, as approved.", "options")
    ] = None
    results: Annotated[dict[Id, OptionResult], Group("Results", keyed_by="options")] = {}
    scenario: Annotated[Any, Snapshot("Scenario", "Everything as it was, but the versions.")]

    @model_validator(mode="after")
    def _has_its_results(self) -> "Version":
        if self.approved and set(self.results) != set(self.scenario.options):
            raise ValueError(
                "It is approved, but lacks the results of exactly its options. Open an earlier "
                "copy of the file."
            )
        return self


def keep_approved(before: Mapping[str, Version], after: Mapping[str, Version]) -> None:
    """Raise InputError if an edit changes or removes an approved version."""
    for version_id, version in before.items():
        kept = after.get(version_id)
        if version.approved and kept is not version and kept != version:
            message = "It is approved, so it cannot be changed or removed. Save a new version."
            raise InputError([Problem(f"versions.{version_id}", message, version.name)])
