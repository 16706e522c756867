"""Builds the per-user setup .exe and the .msi, on Linux."""

import shutil
import sys
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image

from installers.common import (
    PACKAGING,
    QT_MODULES,
    ROOT,
    VERSION,
    build_wheel,
    fresh_folder,
    install_packages,
    publish,
    remove_matching,
    run,
)
from installers.conda_python import PYTHON, python_for
from installers.licences import collect_licences
from installers.windows_msi import build_msi
from installers.windows_sign import can_sign, sign

SOURCES = PACKAGING / "windows"
SETUP, MSI = f"tcogui-{VERSION}-windows-setup.exe", f"tcogui-{VERSION}-windows.msi"
RUNTIME = "tcogui-runtime"
COMPILER = "x86_64-w64-mingw32-gcc"
_PUBLISHER = "The tcogui authors"
_MOST_MEGABYTES = 100
# Windows has its own C runtime, and tcogui uses neither the network nor SQLite.
_UNUSED_PACKAGES = "ucrt* openssl* ca-certificates* libsqlite* tzdata*"
_PYTHON_FILES = (
    "python.exe python3*.dll zlib.dll vcruntime140*.dll msvcp140*.dll concrt140.dll DLLs/*.pyd "
    "Library/bin/ffi-8.dll Library/bin/libbz2.dll Library/bin/libexpat.dll Library/bin/liblzma.dll"
)
_UNUSED_EXTENSIONS = "*test*.pyd xx*.pyd _tkinter.pyd _ssl.pyd _hashlib.pyd _sqlite3.pyd _msi.pyd"
_UNUSED_LIBRARY = (
    "site-packages test idlelib tkinter turtle* lib2to3 ensurepip venv pydoc_data sqlite3 msilib "
    "**/__pycache__"
)
_UNUSED_IN_PACKAGES = (
    "bin .lock **/*.pyi **/*.lib numpy/**/tests numpy/f2py numpy/_core/include pandas/tests "
    "pyqtgraph/examples "
    # python-pptx loads Pillow, but the slides hold no pictures.
    "PIL/_avif* PIL/_webp* PIL/_imagingcms* PIL/_imagingtk* "
    # One Visual C++ runtime, the newest, serves all: an older one loaded first breaks the others.
    "shiboken6/*140*.dll shiboken6/include shiboken6/lib"
)
_QT_FILES = (
    *("*.py", "pyside6.abi3.dll", "support/*.py"),
    *(name for module in QT_MODULES for name in (f"Qt6{module}.dll", f"Qt{module}.pyd")),
    *("plugins/platforms/qwindows.dll", "plugins/platforms/qoffscreen.dll", "plugins/styles/*"),
    *("plugins/iconengines/*", "plugins/imageformats/qsvg.dll", "plugins/imageformats/qjpeg.dll"),
)


def main() -> None:
    work = fresh_folder("windows")
    app = work / "app"
    _assemble(work, app / RUNTIME)
    icon = _draw_icon(work)
    _build_launchers(work, app)
    sign(*app.rglob("*.exe"))
    _print_sizes(app)
    with ThreadPoolExecutor() as pool:
        msi = pool.submit(build_msi, app, icon, _PUBLISHER, work / MSI)
        _build_setup(app, icon, work / SETUP)
        msi.result()
    sign(work / SETUP, work / MSI)
    if (size := (work / SETUP).stat().st_size / 1e6) > _MOST_MEGABYTES:
        sys.exit(f"{SETUP} is {size:.1f} MB; the limit is {_MOST_MEGABYTES}. See the sizes above.")
    publish(work / SETUP, work / MSI)
    print("Signed." if can_sign() else "Not signed: WINDOWS_CERTIFICATE is not set.")


def _assemble(work: Path, runtime: Path) -> None:
    python, packages = work / "python", runtime / "packages"
    licences = python_for("win-64", python)
    install_packages(packages, build_wheel(work), "x86_64-pc-windows-msvc", PYTHON)
    remove_matching(licences, _UNUSED_PACKAGES)
    collect_licences(packages, licences)

    for pattern in _PYTHON_FILES.split():
        for file in python.glob(pattern):
            shutil.copy(file, runtime)
    shutil.copy(SOURCES / "user_path.py", runtime)
    remove_matching(runtime, _UNUSED_EXTENSIONS)
    remove_matching(python / "Lib", _UNUSED_LIBRARY)
    remove_matching(packages, _UNUSED_IN_PACKAGES)
    qt = (packages / "PySide6").rename(work / "PySide6")
    for file in [file for pattern in _QT_FILES for file in qt.glob(pattern)]:
        kept = packages / file.relative_to(work)
        kept.parent.mkdir(parents=True, exist_ok=True)
        file.rename(kept)
    shutil.rmtree(qt)

    # Bytecode is the same on every platform, so this machine's kind of Python can write it.
    python_for("linux-64", work / "compiler")
    compile_all = (work / "compiler" / "bin" / f"python{PYTHON}", "-I", "-m", "compileall", "-qf")
    options = ("-j0", "--invalidation-mode", "unchecked-hash")
    run(*compile_all, *options, "-s", runtime, packages)
    run(*compile_all, *options, "-s", python, "-b", python / "Lib")
    stem = f"python{PYTHON.replace('.', '')}"
    with zipfile.ZipFile(runtime / f"{stem}.zip", "w") as library:
        for file in sorted((python / "Lib").rglob("*.pyc")):
            library.write(file, file.relative_to(python / "Lib"))
    # With this file, Python ignores any other Python on the machine, and its settings.
    (runtime / f"{stem}._pth").write_text(f"{stem}.zip\n.\npackages\n")


def _draw_icon(work: Path) -> Path:
    picture, icon = work / "tcogui.png", work / "tcogui.ico"
    run("rsvg-convert", "-w", 256, "-o", picture, ROOT / "resources" / "icons" / "app.svg")
    Image.open(picture).save(icon)
    return icon


def _build_launchers(work: Path, app: Path) -> None:
    (work / "version.h").write_text(
        f'#define VERSION "{VERSION}"\n#define PUBLISHER "{_PUBLISHER}"\n'
        f"#define VERSION_NUMBERS {VERSION.replace('.', ',')},0\n"
    )
    for name in ("launcher.rc", "launcher.manifest"):
        shutil.copy(SOURCES / name, work)
    run("x86_64-w64-mingw32-windres", "launcher.rc", "resources.o", cwd=work)
    # Python counts on a stack as deep as python.exe's.
    options = ("-municode", "-Os", "-s", "-Wall", "-Wl,--stack,4000000,--no-insert-timestamp")
    build = (COMPILER, *options, SOURCES / "launcher.c", work / "resources.o")
    run(*build, "-o", app / "tcogui.exe")
    run(*build, "-o", app / "tcoguiw.exe", "-mwindows", "-DWINDOW")


def _build_setup(app: Path, icon: Path, target: Path) -> None:
    values = {"VERSION": VERSION, "PUBLISHER": _PUBLISHER, "APP": app, "ICON": icon, "OUT": target}
    if can_sign():
        values["SIGN"] = f'"{sys.executable}" -m installers.windows_sign'
    defines = [f"-D{name}={value}" for name, value in values.items()]
    run("makensis", "-V2", "-WX", "-NOCD", *defines, SOURCES / "setup.nsi", cwd=PACKAGING)


def _print_sizes(app: Path) -> None:
    sizes: Counter[str] = Counter()
    for file in (path for path in app.rglob("*") if path.is_file()):
        parts = file.relative_to(app).parts
        owner = parts[2].split(".")[0].strip("_") if parts[1:2] == ("packages",) else "Python"
        sizes[owner] += file.stat().st_size
    largest = dict(sizes.most_common(8))
    largest["the rest"] = sizes.total() - sum(largest.values())
    for name, size in {**largest, "installed, in all": sizes.total()}.items():
        print(f"{size / 1e6:7.1f} MB  {name}", flush=True)


if __name__ == "__main__":
    main()
