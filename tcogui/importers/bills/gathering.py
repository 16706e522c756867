"""Every charge of a file, or of a folder's files."""

from dataclasses import replace
from pathlib import Path

from tcogui.common.errors import InputError
from tcogui.common.progress import part_of
from tcogui.importers.bills.azure import AZURE, PURCHASES
from tcogui.importers.bills.charges import Charge, Kind
from tcogui.importers.bills.database import Database, open_database
from tcogui.importers.bills.files import files_in
from tcogui.importers.bills.parts import NotABill, Part, PartReader
from tcogui.importers.findings import Findings
from tcogui.importers.preview import Request


def gather(request: Request, findings: Findings) -> Part:
    try:
        with open_database() as database:
            if request.text is None and request.path.is_dir():
                return _folder(request, database, findings)
            return PartReader(request, database, findings).read()
    except OSError as error:
        raise InputError(
            f"It could not be read. The system says: {error.strerror}. Check the drive, and that "
            "there is free space for temporary files."
        ) from None


def _folder(request: Request, database: Database, findings: Findings) -> Part:
    paths, others = files_in(request.path)
    size, done = sum(path.stat().st_size for path in paths) or 1, 0
    parts: dict[str, Part] = {}
    seen: dict[object, str] = {}
    for path in paths:
        name, end = _name(path, request), done + path.stat().st_size
        one = replace(
            request, path=path, progress=part_of(request.progress, done / size, end / size)
        )
        one.progress(0)
        done = end
        try:
            part = PartReader(one, database, findings).read()
        except NotABill:
            findings.warn(f"{name} is not a bill, and is left out.")
            continue
        except InputError as error:
            raise InputError(f"{name}: {error.problems[0].message}") from None
        content = frozenset((c.name, c.date, c.count, round(c.billed, 6)) for c in part.charges)
        if content and seen.setdefault(content, name) != name:
            findings.warn(
                f"{name} has the same charges as {seen[content]}. If it is a copy, remove it."
            )
        parts[name] = part
    formats = sorted({part.format for part in parts.values()})
    if not formats:
        raise InputError("None of this folder's files is a bill. Choose another folder.")
    if len(formats) > 1:
        raise InputError(
            f"This folder mixes {' and '.join(formats)}, which may repeat each other's charges. "
            "Put each kind in its own folder."
        )
    if formats == [AZURE.name]:
        _refuse_actual_with_amortised(parts)
    charges = [
        Charge(Kind.NO_CHARGE, "Not a bill's file", count=0, place=_name(path, request))
        for path in others
    ]
    for name, part in parts.items():
        for charge in part.charges:
            charge.place = ", ".join(filter(None, (name, charge.place.replace("Row", "row"))))
        charges += part.charges
    return Part(formats[0], charges)


def _name(path: Path, request: Request) -> str:
    return path.relative_to(request.path).as_posix()


def _refuse_actual_with_amortised(parts: dict[str, Part]) -> None:
    actual, amortised = {}, {}
    for name, part in parts.items():
        for charge in part.charges:
            if charge.name == PURCHASES:
                actual[charge.month] = name
            elif charge.committed and charge.effective and charge.kind is not Kind.OTHER:
                amortised[charge.month] = name
    for month in sorted(actual.keys() & amortised.keys()):
        if actual[month] != amortised[month]:
            raise InputError(
                f"{actual[month]} has actual costs and {amortised[month]} has amortised costs for "
                "the same month, which must not be added. Keep only the amortised files."
            )
