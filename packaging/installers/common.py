"""What the three builds share."""

import hashlib
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

from installers.locales import trim_locales

PACKAGING = Path(__file__).resolve().parents[1]
ROOT = PACKAGING.parent
DIST, WORK = ROOT / "dist", ROOT / "build" / "installers"
# Every runtime dependency, pinned and hashed, for all three platforms.
REQUIREMENTS = PACKAGING / "requirements.txt"
VERSION: str = runpy.run_path(str(ROOT / "tcogui" / "version.py"))["VERSION"]
# The parts of Qt that tcogui and pyqtgraph use.
QT_MODULES = ("Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets", "Test")
_UV, _THIS_PYTHON = (sys.executable, "-m", "uv"), ("--python", sys.executable)
PIP_INSTALL = (*_UV, "pip", "install", "-q", *_THIS_PYTHON)


def run(*command: object, **options: object) -> None:
    subprocess.run([str(word) for word in command], check=True, **options)


def fresh_folder(name: str) -> Path:
    folder = WORK / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def remove_matching(folder: Path, patterns: str) -> None:
    for path in [path for pattern in patterns.split() for path in folder.glob(pattern)]:
        remove(path)


def build_wheel(folder: Path) -> Path:
    """From a copy, so that nothing left over from an earlier build gets in."""
    source = folder / "source"
    litter = shutil.ignore_patterns("__pycache__")
    for name in ("tcogui", "data", "docs", "resources"):
        shutil.copytree(ROOT / name, source / name, ignore=litter)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    run(*_UV, "build", "-q", "--wheel", "--no-build-isolation", *_THIS_PYTHON, "-o", folder, source)
    shutil.rmtree(source)
    return next(folder.glob("tcogui-*.whl"))


def install_packages(target: Path, wheel: Path, platform: str, python: str) -> None:
    """tcogui and its dependencies into a site-packages folder, for any platform that uv names."""
    install = (*PIP_INSTALL, "--target", target, "--only-binary", ":all:", "--link-mode", "copy")
    options = ("--python-platform", platform, "--python-version", python)
    run(*install, *options, "--require-hashes", "-r", REQUIREMENTS)
    run(*install, *options, "--no-deps", wheel)
    trim_locales(target)
    remove_matching(target, "lxml/objectify* lxml/includes lxml/*.pyx lxml/*.pxi lxml/*.h")
    # It records where the wheel lay on the machine that built it.
    for record in target.glob("tcogui-*.dist-info/direct_url.json"):
        record.unlink()


def publish(*products: Path) -> None:
    """Move into dist/, each with a checksum that `sha256sum -c` reads."""
    DIST.mkdir(exist_ok=True)
    for product in products:
        final = Path(shutil.move(product, DIST / product.name))
        with final.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        final.with_name(f"{final.name}.sha256").write_text(f"{digest}  {final.name}\n")
        print(f"dist/{final.name}: {final.stat().st_size / 1e6:.1f} MB")
