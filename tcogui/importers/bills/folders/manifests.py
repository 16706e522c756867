"""Which of a folder's files are current, as AWS's and Azure's manifests say."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tcogui.common.disk import read_start
from tcogui.importers.bills.charges import grouped
from tcogui.importers.findings import Findings

_LONGEST = 20_000_000


@dataclass
class Manifest:
    path: Path
    files: list[Path] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    # Azure's only: the export and its period, when it ran, and how many rows each file has.
    series: str = ""
    written: str = ""
    rows: dict[Path, int] = field(default_factory=dict)


def _steps(path: str) -> list[str]:
    """From the end, and without the ending that unpacking takes off."""
    return re.sub(r"\.(?:gz|zip)$", "", path).split("/")[::-1]


def _find(key: str, manifest: Path, namesakes: list[Path]) -> Path | None:
    """A manifest has the path in the supplier's storage, of which the end survives a download."""

    def shared(path: Path) -> int:
        pairs = zip(_steps(key), _steps(path.as_posix()), strict=False)
        return next((n for n, (one, other) in enumerate(pairs) if one != other), len(_steps(key)))

    beside = [path for path in namesakes if path.parent == manifest.parent]
    best = max(beside or namesakes, key=shared, default=None)
    return best if best and (beside or shared(best) > 1) else None


def _read(path: Path, by_name: dict[str, list[Path]]) -> Manifest | None:
    manifest = Manifest(path)
    try:
        content: Any = json.loads(read_start(path, _LONGEST))
        keys = dict.fromkeys(content.get("reportKeys") or content.get("dataFiles") or ())
        keys |= {blob["blobName"]: blob.get("dataRowCount") for blob in content.get("blobs", ())}
        if run := content.get("runInfo"):
            export = content.get("exportConfig", {})
            names = [export.get(key) for key in ("resourceId", "exportName", "type")]
            manifest.series = str(
                [*names, str(run["startDate"])[:10]] if "startDate" in run else ""
            )
            manifest.written = str(run.get("submittedTime", ""))
        for key, rows in keys.items():
            if found := _find(key, path, by_name.get(_steps(key)[0], [])):
                manifest.files.append(found)
                manifest.rows |= {found: rows} if isinstance(rows, int) else {}
            else:
                manifest.missing.append(key)
    except (ValueError, AttributeError, TypeError, KeyError, RecursionError):
        return None
    return manifest


def _family(path: Path) -> str:
    return re.sub(r"\d+", "", _steps(path.name)[0])


def current_files(
    manifests: list[Path], paths: list[Path], findings: Findings
) -> tuple[list[Manifest], set[Path]]:
    """The manifests that hold, and the files that they have replaced."""
    by_name = grouped(paths, lambda path: _steps(path.name)[0])
    every = [found for path in manifests if (found := _read(path, by_name))]
    holding: list[Manifest] = []
    replaced: set[Path] = set()
    # AWS keeps the current manifest above the folders of the versions.
    newest_first = sorted(every, key=lambda each: each.written, reverse=True)
    for manifest in sorted(newest_first, key=lambda each: not each.series and len(each.path.parts)):
        if any(_outranks(held, manifest) for held in holding):
            replaced |= set(manifest.files)
            continue
        if manifest.missing:
            findings.warn(
                f"{manifest.path.name} lists {len(manifest.missing):,} file(s) that are not here, "
                f"such as {'/'.join(manifest.missing[0].split('/')[-2:])[:200]}. The bill is "
                "incomplete or out of date: download the whole folder."
            )
        if manifest.files:
            holding.append(manifest)
            replaced |= set(_versions(manifest, paths))
    return holding, replaced - {path for manifest in holding for path in manifest.files}


def _outranks(held: Manifest, other: Manifest) -> bool:
    if held.series or other.series:
        return held.series == other.series and held.written > other.written
    return held.path.name == other.path.name and held.path.parent == other.path.parent.parent


def _versions(manifest: Manifest, paths: list[Path]) -> list[Path]:
    """The files of its report and its period, whether it names them or not."""
    home = manifest.path.parent
    # AWS's Data Exports keeps manifests under “metadata”, and files in the same place under “data”.
    twin = Path(*("data" if step == "metadata" else step for step in home.parts))
    families, depths = set(map(_family, manifest.files)), {len(p.parts) for p in manifest.files}
    return [
        path
        for path in paths
        if _family(path) in families and len(path.parts) in depths
        if path.is_relative_to(home) or path.is_relative_to(twin)
    ]
