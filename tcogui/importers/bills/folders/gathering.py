"""Every charge of a file, or of a folder's files."""

from dataclasses import dataclass, replace

from tcogui.common.errors import InputError
from tcogui.common.progress import Progress, part_of
from tcogui.importers.bills.charges import Charge, Kind, grouped
from tcogui.importers.bills.database import Database, open_database
from tcogui.importers.bills.folders import overlaps
from tcogui.importers.bills.folders.listing import BillFile, Listing
from tcogui.importers.bills.formats.azure import AZURE
from tcogui.importers.bills.meanings import CASH_ONLY
from tcogui.importers.bills.parts import NoCostColumn, NotABill, Part, PartReader
from tcogui.importers.findings import Findings
from tcogui.importers.preview import Request, and_more
from tcogui.importers.tables.archives import is_zipped_folder

# How much a file in a folder must look like a bill, if its layout is unknown.
_LIKELY = 40


def gather(request: Request, findings: Findings) -> Part:
    try:
        with open_database() as database:
            if request.text is None and (request.path.is_dir() or is_zipped_folder(request.path)):
                return _Folder(request, database, findings).read()
            return PartReader(request, database, findings).read()
    except OSError as error:
        raise InputError(
            f"It could not be read. The system says: {error.strerror}. Check the drive, and that "
            "there is free space for temporary files."
        ) from None


@dataclass
class _Folder:
    request: Request
    database: Database
    findings: Findings
    least_confidence: int | None = None

    def read(self) -> Part:
        listing, stage = self._listing(), part_of(self.request.progress, 0.1, 0.9)
        parts = self._parts(listing.files, stage)
        if not parts:
            # Beside a known bill, a table of another layout is more likely someone's summary of it.
            self.least_confidence = _LIKELY
            parts = self._parts(listing.files, stage)
        self._check_formats(parts)
        for file in listing.files:
            self._check_file(file, parts.get(file))
        exports = [
            _export(files, parts) for files in grouped(parts, lambda file: file.export).values()
        ]
        if compared := overlaps.sharing_days(exports):
            files = [file for export in compared for file in export.files]
            daily = self._parts(files, part_of(self.request.progress, 0.9, 1), by_day=True)
            for export in compared:
                export.charges = _export(export.files, daily).charges
            overlaps.without_repeats(compared, self.findings)
        if listing.replaced:
            self.findings.warn(
                f"A manifest names the newest version, which replaces "
                f"{and_more(listing.replaced[0], len(listing.replaced))}."
            )
        aside = {"Not a bill's file": listing.others, "An older version": listing.replaced}
        charges = [
            Charge(Kind.NO_CHARGE, why, count=0, place=and_more(names[0], len(names)))
            for why, names in aside.items()
            if names
        ]
        priced = max(parts.values(), key=lambda part: bool(part.likely_currency))
        return replace(
            priced,
            format=" and ".join(sorted({part.format for part in parts.values()})),
            charges=charges + [charge for export in exports for charge in export.charges],
            unused_columns=list(dict.fromkeys(c for p in parts.values() for c in p.unused_columns)),
        )

    def _listing(self) -> Listing:
        unzipping = part_of(self.request.progress, 0, 0.1)
        listing = Listing(self.findings, self.database.scratch, unzipping)
        if self.request.path.is_dir():
            listing.add_folder(self.request.path)
        else:
            listing.add_zip(self.request.path)
        if not listing.files:
            raise InputError("It holds no CSV, Parquet, JSON or Excel file. Choose another.")
        return listing

    def _parts(
        self, files: list[BillFile], progress: Progress, *, by_day: bool = False
    ) -> dict[BillFile, Part]:
        size, done = sum(file.path.stat().st_size for file in files) or 1, 0
        parts = {}
        for file in files:
            end = done + file.path.stat().st_size
            stage = part_of(progress, done / size, end / size)
            one, done = replace(self.request, path=file.path, progress=stage), end
            one.progress(0)
            reader = PartReader(one, self.database, self.findings, self.least_confidence, by_day)
            try:
                parts[file] = reader.read()
            except NotABill:
                continue
            except NoCostColumn:
                raise
            except InputError as error:
                raise InputError(f"{file.name}: {error.problems[0].message}") from None
            for charge in parts[file].charges:
                place = charge.place.replace("Row", "row")
                charge.place = ", ".join(filter(None, (file.name, place)))
        return parts

    def _check_file(self, file: BillFile, part: Part | None) -> None:
        rows = sum(charge.count for charge in part.charges) if part else 0
        if part is None:
            self.findings.warn(f"{file.name} is not a bill, and is left out.")
        elif file.stated_rows not in (None, rows):
            self.findings.warn(
                f"The manifest says that {file.name} has {file.stated_rows:,} rows, but it has "
                f"{rows:,}. Download it again."
            )

    def _check_formats(self, parts: dict[BillFile, Part]) -> None:
        formats = sorted({part.format for part in parts.values()})
        if not formats:
            raise InputError(
                "None of the files in it is a bill. If you want one of them, take it out and "
                "import it alone."
            )
        if len(formats) > 1 and not all(part.counts_tokens for part in parts.values()):
            raise InputError(
                f"This folder mixes {' and '.join(formats)}, which may repeat each other's "
                "charges. Put each kind in its own folder."
            )
        if formats == [AZURE.name]:
            _refuse_actual_with_amortised({file.name: part for file, part in parts.items()})


def _export(files: list[BillFile], parts: dict[BillFile, Part]) -> overlaps.Export:
    first = parts[files[0]]
    charges = [charge for file in files for charge in parts[file].charges]
    return overlaps.Export(files, first.format, first.names_resources, charges)


def _refuse_actual_with_amortised(parts: dict[str, Part]) -> None:
    actual, amortised = {}, {}
    for name, part in parts.items():
        for charge in part.charges:
            if charge.name == CASH_ONLY:
                actual[charge.month] = name
            elif charge.committed and charge.effective and charge.kind is not Kind.OTHER:
                amortised[charge.month] = name
    for month in sorted(actual.keys() & amortised.keys()):
        if actual[month] != amortised[month]:
            raise InputError(
                f"{actual[month]} has actual costs and {amortised[month]} has amortised costs for "
                "the same month, which must not be added. Keep only the amortised files."
            )
