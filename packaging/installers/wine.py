"""A throwaway Windows under Wine, on a display of its own. None of its workarounds ships."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from installers.common import run
from installers.conda_python import python_for
from installers.windows import COMPILER

# Wine's C runtime lacks what numpy needs. Its Visual C++ runtime is refused, so that a bundle
# without one fails here as it would on Windows.
_OVERRIDES = (
    "ucrtbase=n,b;mscms=n;wbemprox,winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d;"
    "msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,concrt140=n"
)
_ICU = (
    "open close reset getMaxCharSize getName getToUCallBack getFromUCallBack setToUCallBack "
    "setFromUCallBack cbToUWriteUChars cbFromUWriteUChars toUnicode fromUnicode toUCountPending "
    "fromUCountPending getStandardName getAvailableName countAvailable"
)


def _doing_nothing(*functions: str) -> str:
    return "".join(f"void *{name}(void) {{ return 0; }}\n" for name in functions)


# Libraries that Windows has, and Wine 8 lacks in whole or in part.
_STAND_INS = {
    "bcryptprimitives": "char SystemFunction036(void *, unsigned);\n"
    "int ProcessPrng(void *to, unsigned long long size) { return SystemFunction036(to, size); }",
    "icuuc": _doing_nothing(
        *(f"ucnv_{name}" for name in _ICU.split()),
        "UCNV_FROM_U_CALLBACK_SUBSTITUTE",
        "UCNV_TO_U_CALLBACK_SUBSTITUTE",
    ),
    "mscms": _doing_nothing(
        "OpenColorProfileW", "CloseColorProfile", "GetColorProfileFromHandle", "WcsCreateIccProfile"
    ),
}
_SILENT = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def wine(*command: object, status: int | None = 0) -> str:
    """What the command printed. Any other exit status than the one given ends the check."""
    words = ["wine", *map(str, command)]
    done = subprocess.run(
        words, input="", capture_output=True, encoding="utf-8", errors="replace", timeout=300
    )
    if status not in (None, done.returncode):
        raise SystemExit(f"{' '.join(words)} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def start(path: Path) -> None:
    """As a double-click does."""
    run("wine", "start", windows_path(path), **_SILENT)


def windows_path(path: Path) -> str:
    drive = Path(os.environ["WINEPREFIX"], "drive_c")
    whole = f"C:/{path.relative_to(drive)}" if path.is_relative_to(drive) else f"Z:{path}"
    return whole.replace("/", "\\")


@contextmanager
def windows(folder: Path) -> Iterator[Path]:
    """Yields drive C."""
    screen = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    prefix = folder / "prefix"
    prefix.mkdir()
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as display:
        os.environ.update(
            DISPLAY=f":{int(display.stdout.readline())}",
            LC_ALL="C.UTF-8",
            WINEPREFIX=str(prefix),
            WINEDEBUG="-all,err+module",
            WINEDLLOVERRIDES=_OVERRIDES,
        )
        try:
            _prepare(folder, prefix / "drive_c")
            yield prefix / "drive_c"
        finally:
            # This ends the processes of our own prefix, and no others.
            subprocess.call(["wineserver", "-k"])
            subprocess.call(["wineserver", "-w"])
            display.terminate()
            shutil.rmtree(prefix)


def _prepare(folder: Path, drive: Path) -> None:
    run("wine", "winecfg", "-v", "win10", timeout=300, **_SILENT)
    run("wineserver", "-k")
    run("wineserver", "-w")
    # Wine links Documents and the like to the real home folder.
    for link in [path for path in drive.glob("users/*/*") if path.is_symlink()]:
        link.unlink()
        link.mkdir()
    system = drive / "windows" / "system32"
    python_for("win-64", folder / "python")
    (system / "ucrtbase.dll").unlink()
    shutil.copy(folder / "python" / "ucrtbase.dll", system)
    for name, source in _STAND_INS.items():
        library = system / f"{name}.dll"
        library.unlink(missing_ok=True)
        run(COMPILER, "-shared", "-o", library, "-xc", "-", input=source, text=True)
    # Started silently and kept, because Wine's services would hold a command's pipes open.
    run("wineserver", "-p", **_SILENT)
    run("wine", "wineboot", timeout=300, **_SILENT)
