"""Gathers the licences of all that a bundle holds into the folder that About shows."""

import re
from importlib.metadata import distributions
from pathlib import Path

_LICENCE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
_CODE = {".py", ".pyc", ".pyi", ".so", ".pyd", ".dll", ".dylib"}
# Their texts are in resources/licences already; Qt's wheels hold none.
_SHIPPED = {"tcogui", "pyside6_essentials", "shiboken6"}


def collect_licences(site_packages: Path, *extra_folders: Path) -> None:
    """Each entry of an extra folder, a file or a folder, is one component's licence."""
    found: dict[str, list[Path]] = {}
    for package in distributions(path=[str(site_packages)]):
        if package.name.lower().replace("-", "_") not in _SHIPPED:
            found[f"{package.name} {package.version}"] = [
                Path(package.locate_file(file))
                for file in package.files or ()
                if _LICENCE.search(str(file)) and file.suffix not in _CODE
            ]
    for entry in (entry for folder in extra_folders for entry in sorted(folder.iterdir())):
        found[entry.name.removesuffix(".txt")] = sorted(entry.rglob("*")) or [entry]
    for name, paths in found.items():
        texts = [path.read_text("utf-8", errors="replace") for path in paths if path.is_file()]
        if not texts:
            raise SystemExit(f"{name} is bundled, but no licence was found for it.")
        target = site_packages / "tcogui" / "resources" / "licences" / f"{name}.txt"
        target.write_text("\n\n".join(dict.fromkeys(texts)), encoding="utf-8")
