"""Cloud bills: chip-hours, effective cost and unused commitment by accelerator and month."""

from tcogui.importers.bills.files import recognises
from tcogui.importers.bills.summary import read

__all__ = ["read", "recognises"]
