"""Correcting the serving formula by how far it missed on similar measured cases."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tcogui.catalog.models import OpenModel, models
from tcogui.catalog.speed.chips import fitted_chips
from tcogui.catalog.speed.formulas import nearest_replica
from tcogui.catalog.speed.measured import RESPONSE_SPEEDS, Measurement, readings
from tcogui.scenario.records.estimate import Estimate

_REACH = 0.2
# The weight of the formula itself, which takes over far from any reading.
_FORMULA_WEIGHT = math.exp(-5)


@dataclass(frozen=True)
class Correction:
    factor: float
    # The reading that counts most; None where the formula stands alone.
    nearest: Measurement | None = None


def question_of(reading: Measurement) -> Estimate:
    return Estimate(
        model=reading.model,
        precision=reading.precision,
        input_tokens=reading.input_tokens,
        output_tokens=reading.output_tokens,
        user_speed=reading.user_speed,
    )


@cache
def _miss(reading: Measurement) -> float:
    replica = nearest_replica(
        models()[reading.model], fitted_chips()[reading.chip], question_of(reading)
    )
    return math.log(reading.speed / replica.speed)


class Misses:
    """The formula's misses on some readings. Cross-validation gives it only a part of them."""

    def __init__(self, known: Sequence[Measurement]) -> None:
        self.readings = known
        self._misses = np.array([_miss(reading) for reading in known])
        self._chips = np.array([reading.chip for reading in known])
        self._families = np.array([fitted_chips()[reading.chip].family for reading in known])
        self._models = np.array([reading.model for reading in known])
        self._moe = np.array([models()[reading.model].is_moe for reading in known])
        self._precisions = np.array([reading.precision for reading in known])
        self._sizes = np.log(
            [(models()[r.model].total_b, r.input_tokens, r.output_tokens) for r in known]
        )
        self._user_speeds = np.log([reading.user_speed for reading in known])
        # A lone run has no curve, so it stands for every response speed.
        self._on_curve = np.array([not reading.is_lone for reading in known])

    def has_model(self, chip_id: str, model: OpenModel) -> bool:
        return bool(np.any((self._chips == chip_id) & (self._models == model.name)))

    def count_of_kind(self, chip_id: str, model: OpenModel) -> int:
        """The chip's readings of dense models, or of mixtures of experts, as this model is."""
        return int(np.sum((self._chips == chip_id) & (self._moe == model.is_moe)))

    def correction(self, chip_id: str, model: OpenModel, question: Estimate) -> Correction:
        family, same_kind = fitted_chips()[chip_id].family, self._moe == model.is_moe
        # GPUs share their engines, and so their misses. Each TPU was measured on other software.
        usable = self._chips == chip_id if family == "TPU" else self._families != "TPU"
        if not np.any(usable & same_kind & (self._families == family)):
            return Correction(1)
        weights = usable * np.exp(-self._distances(chip_id, model, question) / _REACH)
        miss = weights @ self._misses / (weights.sum() + _FORMULA_WEIGHT)
        return Correction(math.exp(miss), self.readings[int(weights.argmax())])

    def _distances(self, chip_id: str, model: OpenModel, question: Estimate) -> NDArray[np.float64]:
        sizes = np.log((model.total_b, question.input_tokens, question.output_tokens))
        user_speed = min(max(question.user_speed, RESPONSE_SPEEDS[0]), RESPONSE_SPEEDS[-1])
        distances: NDArray[np.float64] = (
            0.25 * (self._chips != chip_id)
            + 0.25 * (self._families != fitted_chips()[chip_id].family)
            + 1 * (self._models != model.name)
            + 3 * (self._moe != model.is_moe)
            + 0.5 * (self._precisions != (question.precision or "fp8"))
            + np.abs(self._sizes - sizes) @ (0.5, 0.3, 0.3)
            + 2 * self._on_curve * np.abs(self._user_speeds - math.log(user_speed))
        )
        return distances


@cache
def all_misses() -> Misses:
    return Misses(readings())
