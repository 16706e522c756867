"""Babel's locales, without the names of countries, units and time zones that make up most of them."""

import pickle
import sys
from pathlib import Path

_UNUSED = (
    "compound_unit_patterns currency_names currency_names_plural date_fields datetime_skeletons "
    "interval_formats languages meta_zones scripts territories time_zones unit_display_names "
    "unit_patterns variants"
)


def trim_locales(packages: Path) -> None:
    """Every locale stays, with its numbers, currency signs and months."""
    # The files name Babel's own classes, and the copy that is shipped leaves no byte code behind.
    sys.path.insert(0, str(packages))
    sys.dont_write_bytecode = True
    try:
        for path in (packages / "babel" / "locale-data").glob("*.dat"):
            data = pickle.loads(path.read_bytes())
            path.write_bytes(pickle.dumps(data | {name: {} for name in _UNUSED.split()}, 2))
    finally:
        sys.path.remove(str(packages))
