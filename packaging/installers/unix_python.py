"""A Python with tcogui in it, cut down to what tcogui uses, for Linux and macOS."""

import shutil
from pathlib import Path

from installers.binaries import binaries, linked
from installers.common import (
    QT_MODULES,
    build_wheel,
    install_packages,
    remove,
    remove_matching,
    run,
)
from installers.conda_python import python_for
from installers.licences import collect_licences

PYTHON = "python3.12"
SITE = f"lib/{PYTHON}/site-packages"
_UNUSED_STANDARD = (
    "config-* curses dbm ensurepip idlelib lib2to3 pydoc_data sqlite3 test tkinter turtle* venv "
    "lib-dynload/_curses* lib-dynload/*dbm* lib-dynload/_sqlite3* lib-dynload/_tkinter* "
    "lib-dynload/*_test* lib-dynload/_crypt* lib-dynload/nis* lib-dynload/readline* "
    "lib-dynload/xx* lib-dynload/_xx*"
)
# Of the libraries that go with those modules.
_UNSHIPPED_LICENCES = "ca-certificates* libnsl* libsqlite* libxcrypt* ncurses* readline* tzdata*"
_UNUSED_PACKAGES = (
    "bin numpy/**/tests numpy/f2py numpy/_core/include pandas/tests pyqtgraph/examples "
    "shiboken6/include **/*.pyi **/*.a "
    # python-pptx loads Pillow, but the slides hold no pictures.
    "PIL/_avif* PIL/_webp* PIL/_imagingcms* PIL/_imagingtk* "
    "pillow.libs/libavif* pillow.libs/liblcms* pillow.libs/libwebp* pillow.libs/libsharpyuv* "
    "PIL/.dylibs/libavif* PIL/.dylibs/liblcms*"
)
_QT_PLUGINS = {
    "iconengines": ["*"],
    "imageformats": ["libqsvg.*", "libqjpeg.*"],
    "platforminputcontexts": ["libcompose*", "libibus*"],
    "platforms": ["libqcocoa.*", "libqoffscreen.*", "libqxcb.*"],
    "platformthemes": ["libqxdgdesktopportal.*"],
    "styles": ["*"],
}
# A newer system's graphics drivers need the system's own copies of these.
_FROM_LINUX = {"libgcc_s.so.1", "libstdc++.so.6", "libz.so.1"}


def _keep_only(folder: Path, *patterns: str) -> None:
    for path in list(folder.iterdir()):
        if not any(path.match(pattern) for pattern in patterns):
            remove(path)


def _prune_qt(pyside: Path) -> None:
    modules = (f"Qt{module}.*" for module in QT_MODULES)
    _keep_only(pyside, "*.py", "Qt", "support", "libpyside6.*", *modules)
    _keep_only(pyside / "Qt", "lib", "plugins")
    _keep_only(pyside / "Qt" / "plugins", *_QT_PLUGINS)
    for folder in (pyside / "Qt" / "plugins").iterdir():
        _keep_only(folder, *_QT_PLUGINS[folder.name])


def _prune_libraries(prefix: Path, program: Path) -> None:
    """Keep a shared library only if something that is kept links to it."""
    shared = {
        path.name: path
        for folder in (prefix / "lib", prefix / SITE / "PySide6" / "Qt" / "lib")
        for path in folder.iterdir()
        if path.name != PYTHON
    }
    optional = set(shared.values())
    waiting = [path for path in binaries(prefix) if optional.isdisjoint((path, *path.parents))]
    waiting.append(program)
    kept = {program}
    while waiting:
        # On macOS a name is a path, such as @rpath/QtGui.framework/Versions/A/QtGui.
        for name in linked(waiting.pop()):
            first, _, rest = name.removeprefix("@rpath/").partition("/")
            if first in shared and first not in _FROM_LINUX and shared[first] not in kept:
                kept.add(shared[first])
                waiting.append(shared[first] / rest)
    for link in [path for path in kept if path.is_symlink()]:
        real = link.resolve()
        link.unlink()
        shutil.copy(real, link)
    for path in optional - kept:
        remove(path)


def assemble(
    prefix: Path, work: Path, platform: str, wheels: str, program: str, *more_licences: Path
) -> None:
    """`platform` is conda's name for it, `wheels` uv's, and `program` the file that holds Python."""
    licences = python_for(platform, prefix)
    site = prefix / SITE
    _keep_only(site)
    install_packages(site, build_wheel(work), wheels, PYTHON.removeprefix("python"))
    remove_matching(licences, _UNSHIPPED_LICENCES)
    collect_licences(site, licences, *more_licences)
    _keep_only(prefix, "lib", Path(program).parts[0])
    if (prefix / "bin").exists():
        _keep_only(prefix / "bin", PYTHON)
    remove_matching(prefix, "**/__pycache__")
    remove_matching(site.parent, _UNUSED_STANDARD)
    remove_matching(site, _UNUSED_PACKAGES)
    _prune_qt(site / "PySide6")
    _prune_libraries(prefix, prefix / program)


def compile_bytecode(prefix: Path, python: Path) -> None:
    """Unchecked, as packaging changes the dates of files and the program cannot write there."""
    options = ("-qf", "-j0", "--invalidation-mode", "unchecked-hash", "-s", prefix)
    run(python, "-IB", "-m", "compileall", *options, prefix / "lib" / PYTHON)
