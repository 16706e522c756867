"""A line for each thing that a check finds."""

from collections.abc import Iterable


def require(holds: object, what: str, faults: Iterable[str] = ()) -> None:
    if not holds:
        raise SystemExit("\n        ".join((f"FAILED  {what}", *faults)))
    print(f"ok      {what}", flush=True)
