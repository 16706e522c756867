"""The open models that a speed can be estimated for."""

import math
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from typing import Annotated

from pydantic import Field

from tcogui.catalog.tables import read_records, read_table
from tcogui.common.errors import InputError
from tcogui.scenario.records.estimate import Estimate
from tcogui.text import display

# Later releases with the same architecture.
_SAME_AS = {
    "Llama 3.1 8B": "Llama 3 8B",
    "Llama 3.1 70B": "Llama 3 70B",
    "Llama 3.3 70B": "Llama 3 70B",
    "DeepSeek-R1": "DeepSeek-V3",
}
# Plain, recent architectures, which lend their layers and cache to a model known only by its size.
_TYPICAL = (
    "Llama 3 8B",
    "Qwen3 32B",
    "Llama 3 70B",
    "Llama 3.1 405B",
    "Qwen3 30B-A3B",
    "Qwen3 235B-A22B",
    "Qwen3 Coder 480B-A35B",
)


@dataclass(frozen=True)
class OpenModel:
    name: Annotated[str, Field(alias="model")]
    total_b: Annotated[float, Field(alias="total_params_b")]
    active_b: Annotated[float, Field(alias="active_params_b")]
    layers: int
    window_tokens: float
    # Bytes a token in a 16-bit cache, over the layers with full attention.
    kv_full: Annotated[float, Field(alias="kv_bytes_per_token_full")]
    kv_window: Annotated[float, Field(alias="kv_bytes_per_token_window")]
    shaped_like: str = ""

    @property
    def is_moe(self) -> bool:
        return self.active_b < self.total_b


@cache
def models() -> dict[str, OpenModel]:
    """Also those that were measured, but whose architecture is not on record."""
    found = dict(_described())
    for row in read_table("more_models"):
        sized = model_of_size(float(row["total_params_b"]), float(row["active_params_b"]))
        shape = _described()[row["shaped_like"] or sized.shaped_like]
        found[row["model"]] = replace(
            shape,
            name=row["model"],
            total_b=sized.total_b,
            active_b=sized.active_b,
            shaped_like=shape.name,
        )
    return found


@cache
def _described() -> dict[str, OpenModel]:
    return {model.name: model for model in read_records("models", OpenModel)}


def model_of(question: Estimate) -> OpenModel:
    total, active = question.billion_parameters, question.billion_active
    if question.model.strip():
        if total or active:
            raise InputError("Both a model and a size are given. Give only one of them.")
        return _named(question.model)
    if total is None:
        raise InputError("Choose a model, or give its size.")
    if active and active > total:
        raise InputError("The active size is above the whole size. Lower it, or leave it out.")
    return model_of_size(total, active or total)


def model_of_size(total_b: float, active_b: float) -> OpenModel:
    typical = (_described()[name] for name in _TYPICAL)
    alike = [model for model in typical if model.is_moe == (active_b < total_b)]
    nearest = min(alike, key=lambda model: abs(math.log(model.total_b) - math.log(total_b)))
    name = f"A model of {display.significant(total_b)} billion parameters"
    return replace(nearest, name=name, total_b=total_b, active_b=active_b, shaped_like=nearest.name)


def _named(name: str) -> OpenModel:
    known = {spelling.casefold(): models()[same] for spelling, same in _SAME_AS.items()}
    known |= {model.name.casefold(): model for model in models().values()}
    wanted = " ".join(name.casefold().split())
    if wanted in known:
        return known[wanted]
    close = get_close_matches(wanted, known, n=1)
    hint = (
        f"Did you mean {known[close[0]].name}?" if close else f"Choose from: {', '.join(models())}."
    )
    raise InputError(
        f"There is no model called {name}. {hint} For another text-generating transformer, give "
        "its size. For any other kind of model, enter a measured speed."
    )
