"""The numbers of chips that can be had: whole nodes, NVL72 racks and TPU slices.

docs/developers/model.md gives the sources. A chip with no known rule comes in any number.
"""

from functools import cache
from math import lcm

_NODES = {
    **dict.fromkeys(("a100_40", "a100_80", "h100_sxm", "h200", "b200", "b300", "mi300x"), 8),
    "tpu_v3": 4,
    "trainium2": 16,
}
_RACKS = dict.fromkeys(("gb200", "gb300", "vera_rubin"), 72)
_FLAT_SLICES = dict.fromkeys(("tpu_v5e", "tpu_v6e"), (1, 4, 8, 16, 32, 64, 128, 256))
_LARGEST_3D_SLICE = {"tpu_v4": 4096, "tpu_v5p": 6144, "tpu_v7": 9216}
_SMALL_3D_SLICES = (4, 8, 16, 32)
_SIDES = range(4, 257, 4)


def is_valid_size(accelerator_id: str, chips: int) -> bool:
    slices = _slices(accelerator_id)
    if not slices or not chips:
        return chips % unit_chips(accelerator_id) == 0
    # Beyond the largest slice, work is spread over the fewest slices of one size.
    count = _rounded_up(chips, slices[-1])
    return chips % count == 0 and chips // count in slices


def nearest_sizes(accelerator_id: str, chips: int, node_chips: int = 1) -> list[int]:
    """The valid sizes just below and above, or `[chips]` if it is valid. The last is enough.

    They are also whole nodes of `node_chips`. No size below is given if that would be 0.
    """
    if chips % node_chips == 0 and is_valid_size(accelerator_id, chips):
        return [chips]
    slices = _slices(accelerator_id)
    step = lcm(slices[-1] if slices else unit_chips(accelerator_id), node_chips)
    sizes = {chips // step * step, _rounded_up(chips, step) * step}
    if slices:
        count = _rounded_up(chips, slices[-1])
        sizes |= {
            count * size
            for size in slices
            if count * size % node_chips == 0 and is_valid_size(accelerator_id, count * size)
        }
    below = max(size for size in sizes if size < chips)
    above = min(size for size in sizes if size > chips)
    return [below, above] if below else [above]


def unit_chips(accelerator_id: str) -> int:
    """The chips in its usual node or rack; 1 if it has none, or comes in slices."""
    return _RACKS.get(accelerator_id) or _NODES.get(accelerator_id, 1)


def size_rule(accelerator_id: str) -> str:
    """What these chips come in, such as "racks of 72". Empty if any number can be had."""
    if slices := _slices(accelerator_id):
        shapes = "1, 4, 8, 16, 32, 64, 128 or 256"
        if accelerator_id in _LARGEST_3D_SLICE:
            shapes = "4, 8, 16 or 32, or of blocks of 64 (each side a multiple of four)"
        return f"slices of {shapes}, and in several equal slices beyond {slices[-1]:,}"
    unit = unit_chips(accelerator_id)
    return f"{'racks' if accelerator_id in _RACKS else 'nodes'} of {unit}" if unit > 1 else ""


def _slices(accelerator_id: str) -> tuple[int, ...]:
    if accelerator_id in _LARGEST_3D_SLICE:
        return _slices_in_3d(_LARGEST_3D_SLICE[accelerator_id])
    return _FLAT_SLICES.get(accelerator_id, ())


@cache
def _slices_in_3d(largest: int) -> tuple[int, ...]:
    sizes = {1}
    for _ in range(3):
        sizes = {size * side for size in sizes for side in _SIDES if size * side <= largest}
    return (*_SMALL_3D_SLICES, *sorted(sizes))


def _rounded_up(chips: int, unit: int) -> int:
    return -(-chips // unit)
