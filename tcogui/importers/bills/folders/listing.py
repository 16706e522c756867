"""The files of a folder or a zip archive that may be parts of a bill."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import mkdtemp

from tcogui.common.errors import InputError
from tcogui.common.progress import Progress
from tcogui.importers.bills.folders.manifests import current_files
from tcogui.importers.findings import Findings
from tcogui.importers.tables.archives import is_zipped_folder, unzip

_ENDINGS = (
    ".csv",
    ".tsv",
    ".gz",
    ".zip",
    ".parquet",
    ".jsonl",
    ".ndjson",
    ".json",
    ".xlsx",
    ".xls",
    ".xlsb",
    ".ods",
)
_PART_NUMBER = re.compile(r"part[-_ ]?\d+(?:[-_]\d+)?|[-_.]0\d{2,}(?=\.|$)", re.I)
# A month's folder may be zipped, and so may each file in it.
_DEEPEST_ZIP = 2


@dataclass(frozen=True)
class BillFile:
    name: str
    path: Path
    # The same for the parts of one export, which never repeat each other.
    export: str
    stated_rows: int | None = None


@dataclass
class Listing:
    findings: Findings
    scratch: Path
    progress: Progress
    files: list[BillFile] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)

    def add_zip(self, path: Path, prefix: str = "", depth: int = 1) -> None:
        folder = Path(mkdtemp(dir=self.scratch))
        unzip(path, folder, self.progress)
        self.add_folder(folder, prefix, depth)

    def add_folder(self, folder: Path, prefix: str = "", depth: int = 0) -> None:
        found = sorted(path for path in folder.rglob("*") if path.is_file())
        shown = [path for path in found if not path.name.startswith((".", "~$"))]
        listed = [path for path in shown if "manifest" in path.name.lower()]
        parts = [p for p in shown if p.suffix.lower() in _ENDINGS and p not in listed]
        manifests, replaced = current_files(listed, parts, self.findings)
        named_by = {path: manifest for manifest in manifests for path in manifest.files}
        wanted = set(parts)
        for path in found:
            name = prefix + path.relative_to(folder).as_posix()
            manifest = named_by.get(path)
            export = str(manifest.path.parent if manifest else path.parent)
            export += f"/{manifest.path.name if manifest else _PART_NUMBER.sub('#', path.name)}"
            zipped = path in wanted and is_zipped_folder(path)
            if path in replaced:
                self.replaced.append(name)
            elif path not in wanted or (zipped and depth >= _DEEPEST_ZIP):
                self.others.append(name)
            elif zipped:
                self._add_member(path, name, export, depth)
            else:
                self.files.append(
                    BillFile(name, path, export, manifest.rows.get(path) if manifest else None)
                )

    def _add_member(self, path: Path, name: str, export: str, depth: int) -> None:
        before = len(self.files)
        try:
            self.add_zip(path, f"{name}/", depth + 1)
        except InputError as error:
            raise InputError(f"{name}: {error.problems[0].message}") from None
        if len(self.files) == before + 1:
            self.files[-1] = replace(self.files[-1], name=name, export=export)
