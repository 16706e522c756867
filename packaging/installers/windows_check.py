"""Installs, uses, upgrades and removes the Windows packages in dist/, under Wine."""

import shutil
import subprocess
import time
import zlib
from collections.abc import Callable
from pathlib import Path

from PIL import ImageGrab

from installers.common import DIST, PACKAGING, ROOT, VERSION, fresh_folder, run
from installers.verdict import require
from installers.windows import MSI, RUNTIME, SETUP
from installers.windows_msi import build_msi
from installers.wine import start, windows, windows_path, wine

_TITLE = "Бюджет Ω 2027"
_UNINSTALLER = "uninstall-tcogui.exe"
_SETTINGS = r"HKCU\Software\tcogui\tcogui"
_USER_PATH = r"HKCU\Environment"
_MACHINE_PATH = r"HKLM\System\CurrentControlSet\Control\Session Manager\Environment"
_UNINSTALL = r"Software\Microsoft\Windows\CurrentVersion\Uninstall"
_FILE_TYPE = (r"Software\Classes\.tco", r"Software\Classes\tcogui.scenario")
# Longer than a string in NSIS, with a variable that must stay one.
_LONG_PATH = ";".join(rf"%USERPROFILE%\tools\{number}" for number in range(60))
_EXAMPLE = ROOT / "data" / "examples" / "1_renew_or_move.tco"


def main() -> None:
    for name in (SETUP, MSI):
        if not (DIST / name).exists():
            raise SystemExit(f"dist/{name} is missing. Run `packaging/build windows` first.")
        run("sha256sum", "--quiet", "-c", f"{name}.sha256", cwd=DIST)
    work = fresh_folder("windows-check")
    with windows(work) as drive:
        home = next(drive.glob("users/*/AppData")).parent
        scenario = home / "Documents" / "Планы 予算 & more" / f"{_TITLE}.tco"
        scenario.parent.mkdir(parents=True)
        shutil.copy(_EXAMPLE, scenario)
        contents = _check_setup(drive, home, scenario)
        _check_msi(drive, scenario, contents, work)
        require(scenario.read_bytes() == _EXAMPLE.read_bytes(), "The scenario is as it was")
    print("The Windows packages passed, under Wine.")


def _soon(condition: Callable[[], object]) -> object:
    deadline = time.monotonic() + 90
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.5)
    return result


def _registry(key: str) -> str:
    """A key's values and subkeys, or nothing if it is absent."""
    listing = wine("reg", "query", key, "/s", status=None)
    return listing if "HKEY_" in listing else ""


def _files(folder: Path) -> set[Path]:
    return set(folder.rglob("*"))


def _contents(app: Path) -> dict[Path, int]:
    files = [path for path in _files(app) if path.is_file() and path.name != _UNINSTALLER]
    return {file.relative_to(app): zlib.crc32(file.read_bytes()) for file in files}


def _shortcuts(drive: Path) -> list[Path]:
    return list(drive.glob("**/Start Menu/Programs/tcogui.lnk"))


def _window() -> str:
    search = ["xdotool", "search", "--onlyvisible", "--name", "tcogui", "getwindowname"]
    return subprocess.run(search, capture_output=True, encoding="utf-8").stdout.strip()


def _close(app: Path) -> None:
    """Any exit status but 0, such as a crash on the way out, ends the check."""
    script = windows_path(PACKAGING / "windows" / "close_window.py")
    wine(app / RUNTIME / "python.exe", "-B", script, _soon(_window))


def _is_drawn() -> bool:
    return bool(_window()) and ImageGrab.grab().getcolors(256) is None


def _self_check(app: Path, scenario: Path) -> None:
    version = wine(app / "tcogui.exe", "--version")
    require(version.strip() == f"tcogui {VERSION}", "The command line states the version")
    report = wine(app / "tcogui.exe", "--self-check", windows_path(scenario))
    require(" 0 failed" in report, f"Self-check: {report.splitlines()[-1]}")


def _double_click(scenario: Path) -> None:
    start(scenario)
    require(_soon(lambda: _TITLE in _window()), f"A double-click opens {scenario.name}")


def _check_setup(drive: Path, home: Path, scenario: Path) -> dict[Path, int]:
    """Returns the contents that passed the self-check."""
    app = home / "AppData" / "Local" / "Programs" / "tcogui"
    wine("reg", "add", _USER_PATH, "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", _LONG_PATH, "/f")
    environment = _registry(_USER_PATH)
    wine(DIST / SETUP, "/S")
    installed, contents = _files(app), _contents(app)
    require(installed and VERSION in _registry(rf"HKCU\{_UNINSTALL}"), "Setup installs silently")
    require(_shortcuts(home), "It is in the user's Start menu")
    on_path = environment.replace(_LONG_PATH, f"{_LONG_PATH};{windows_path(app)}")
    require(_registry(_USER_PATH) == on_path != environment, "It is added to a long PATH")
    _self_check(app, scenario)

    # Wine reads file types only from the machine's keys.
    for key in _FILE_TYPE:
        wine("reg", "copy", rf"HKCU\{key}", rf"HKLM\{key}", "/s", "/f")
    _double_click(scenario)
    for key in _FILE_TYPE:
        wine("reg", "delete", rf"HKLM\{key}", "/f")
    wine(DIST / SETUP, "/S", status=2)
    require(_files(app) == installed, "Setup changes nothing while tcogui is open")
    require(_soon(_is_drawn), "The window is drawn: dist/windows-screenshot.png")
    ImageGrab.grab().save(DIST / "windows-screenshot.png")
    _close(app)

    (app / RUNTIME / "packages" / "stale.py").touch()
    kept = Path(shutil.copy(scenario, app))
    wine(DIST / SETUP, "/S")
    require(_files(app) == installed | {kept}, "An upgrade removes stale files, and no scenario")
    require(_registry(_USER_PATH) == on_path, "It is on the PATH once")
    start(_shortcuts(home)[0])
    require(_soon(_is_drawn), "The Start menu opens the upgraded tcogui")
    _close(app)

    settings = _registry(_SETTINGS)
    wine(app / _UNINSTALLER, "/S")
    # The uninstaller carries on from a copy of itself, and removes this key last.
    require(_soon(lambda: not _registry(rf"HKCU\{_UNINSTALL}\tcogui")), "It uninstalls silently")
    require(_files(app) == {kept} and not _shortcuts(drive), "Only the user's file is left")
    require(not any(_registry(rf"HKCU\{key}") for key in _FILE_TYPE), "The file type is gone")
    require(_registry(_USER_PATH) == environment, "The PATH is as it was")
    require("recent" in settings and _registry(_SETTINGS) == settings, "The settings are kept")
    return contents


def _check_msi(drive: Path, scenario: Path, contents: dict[Path, int], work: Path) -> None:
    app = drive / "Program Files" / "tcogui"
    # An earlier package, of one file, which installs in no time.
    earlier, only = work / "earlier.msi", work / "earlier" / RUNTIME / "stale.py"
    only.parent.mkdir(parents=True)
    only.write_text("pass")
    build_msi(work / "earlier", only, "Earlier", earlier)
    stale = app / RUNTIME / "stale.py"
    wine("msiexec", "/i", windows_path(earlier), "/qn")
    require(stale.exists(), "An earlier .msi installs silently")
    wine("msiexec", "/i", windows_path(DIST / MSI), "/qn")
    listed = _registry(rf"HKLM\{_UNINSTALL}")
    require(
        VERSION in listed and "Earlier" not in listed and not stale.exists(), "The .msi replaces it"
    )
    require(_shortcuts(drive), "It is in the Start menu")
    require(_registry(_MACHINE_PATH).count(windows_path(app)) == 1, "It is on everyone's PATH")
    require(_contents(app) == contents, "Its files are those that passed the self-check")
    _double_click(scenario)
    _close(app)

    settings = _registry(_SETTINGS)
    wine("msiexec", "/x", windows_path(DIST / MSI), "/qn")
    require(not app.exists() and not _shortcuts(drive), "The .msi removes all its files")
    keys = (_MACHINE_PATH, *(rf"HKLM\{key}" for key in (_UNINSTALL, *_FILE_TYPE)))
    for key in keys:
        require("tcogui" not in _registry(key), f"Nothing is left in {key}")
    require(_registry(_SETTINGS) == settings, "The settings are kept")


if __name__ == "__main__":
    main()
