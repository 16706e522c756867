"""conda-forge's Python for any platform, from pinned and hashed packages.

To renew the pins, in packaging/ with the build tools' Python: python -m installers.conda_python
"""

import asyncio
import hashlib
import os
import shutil
import tempfile
from pathlib import Path

import rattler
from rattler import package_streaming

from installers.common import ROOT

PYTHON = "3.12"
_CHANNEL = "conda-forge"
_PINS = Path(__file__).with_name("conda_python.txt")
_CACHE = ROOT / "build" / "conda"
# The oldest system that each must run on.
_SYSTEMS = {
    "win-64": {"__win": "10"},
    "linux-64": {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
    "osx-arm64": {"__unix": "0", "__osx": "14.0"},
}
# Tk, a linker and what it needs, an OpenMP that nothing uses, and an empty package.
_UNUSED = {"tk", "ld_impl_linux-64", "zstd", "vcomp14", "_openmp_mutex", "libgomp", "vc"}


def python_for(platform: str, folder: Path) -> Path:
    """Unpacks into the folder, changing no file, so that signatures hold.

    Returns the folder inside it that holds the licences, an entry for each package.
    """
    pins = [line.split() for line in _PINS.read_text().splitlines()]
    packages = [(name, digest) for wanted, name, digest in pins if wanted == platform]
    if not packages:
        raise SystemExit(f"No Python is pinned for {platform}. Choose from {', '.join(_SYSTEMS)}.")
    licences = folder / "licences"
    licences.mkdir(parents=True, exist_ok=True)
    for name, digest in packages:
        with tempfile.TemporaryDirectory() as temporary:
            unpacked = Path(temporary)
            package_streaming.extract(_download(name, digest), unpacked)
            title = " ".join(Path(name).name.rsplit("-", 2)[:2])
            if (unpacked / "info" / "licenses").is_dir():
                shutil.copytree(unpacked / "info" / "licenses", licences / title)
            else:
                terms = rattler.IndexJson.from_package_directory(unpacked).license
                (licences / f"{title}.txt").write_text(f"{title}\nLicence: {terms}\n")
            shutil.rmtree(unpacked / "info")
            shutil.copytree(unpacked, folder, symlinks=True, dirs_exist_ok=True)
    return licences


def _download(name: str, digest: str) -> Path:
    archive = _CACHE / name
    if not archive.exists():
        archive.parent.mkdir(parents=True, exist_ok=True)
        partial = archive.with_suffix(f".{os.getpid()}")
        address = rattler.Channel(_CHANNEL).base_url + name
        asyncio.run(package_streaming.download_to_path(rattler.Client(), address, partial))
        partial.replace(archive)
    if hashlib.sha256(archive.read_bytes()).hexdigest() != digest:
        archive.unlink()
        raise SystemExit(f"{name} does not match its pinned hash. It was deleted; try again.")
    return archive


async def _pin() -> None:
    lines = []
    for platform, system in _SYSTEMS.items():
        records = await rattler.solve(
            [_CHANNEL],
            [f"python={PYTHON}"],
            platforms=[platform, "noarch"],
            virtual_packages=[
                rattler.GenericVirtualPackage(
                    rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
                )
                for name, version in system.items()
            ],
        )
        lines += [
            f"{platform} {record.subdir}/{record.file_name} {record.sha256.hex()}\n"
            for record in records
            if record.name.normalized not in _UNUSED
        ]
    _PINS.write_text("".join(sorted(lines)))


if __name__ == "__main__":
    asyncio.run(_pin())
