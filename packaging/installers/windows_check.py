"""Installs, uses, upgrades and removes the Windows packages in dist/, under Wine."""

import shutil
import subprocess
import time
import uuid
from collections.abc import Callable
from pathlib import Path

from PIL import ImageGrab

from installers.common import DIST, ROOT, VERSION, fresh_folder, run
from installers.windows import MSI, RUNTIME, SETUP
from installers.wine import start, windows, windows_path, wine

_TITLE = "Бюджет Ω 2027"
_SETTINGS = r"HKCU\Software\tcogui\tcogui"
_USER_PATH = r"HKCU\Environment"
_MACHINE_PATH = r"HKLM\System\CurrentControlSet\Control\Session Manager\Environment"
_UNINSTALL = r"Software\Microsoft\Windows\CurrentVersion\Uninstall"
_FILE_TYPE = (r"Software\Classes\.tco", r"Software\Classes\tcogui.scenario")
# Longer than a string in NSIS, with a variable that must stay one.
_LONG_PATH = ";".join(rf"%USERPROFILE%\tools\{number}" for number in range(60))
_EXAMPLE = ROOT / "data" / "examples" / "1_renew_or_move.tco"
_CLOSE = (
    "import ctypes, sys; user = ctypes.windll.user32; "
    "user.PostMessageW(user.FindWindowW(None, sys.argv[1]), 16, 0, 0)"  # 16 is WM_CLOSE
)
_STARTED = time.monotonic()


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
        _check_setup(drive, home, scenario)
        _check_msi(drive, scenario, work)
        _expect(scenario.read_bytes() == _EXAMPLE.read_bytes(), "The scenario is as it was")
    print("The Windows packages passed, under Wine.")


def _expect(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED  {what}")
    print(f"ok {time.monotonic() - _STARTED:4.0f} s  {what}", flush=True)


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


def _shortcuts(drive: Path) -> list[Path]:
    return list(drive.glob("**/Start Menu/Programs/tcogui.lnk"))


def _window() -> str:
    search = ["xdotool", "search", "--onlyvisible", "--name", "tcogui", "getwindowname"]
    return subprocess.run(search, capture_output=True, encoding="utf-8").stdout.strip()


def _close(app: Path) -> None:
    wine(app / RUNTIME / "python.exe", "-c", _CLOSE, _window())
    _expect(_soon(lambda: not _window()), "The window closes")
    # Its libraries are free once the process has gone too.
    probe = (app / RUNTIME / "python.exe", "-c", "import sys; open(sys.argv[1], 'ab')")
    launcher = windows_path(app / "tcoguiw.exe")
    _soon(lambda: subprocess.run(["wine", *probe, launcher], capture_output=True).returncode == 0)


def _self_check(app: Path, scenario: Path) -> None:
    version = wine(app / "tcogui.exe", "--version")
    _expect(version.strip() == f"tcogui {VERSION}", "The command line states the version")
    report = wine(app / "tcogui.exe", "--self-check", windows_path(scenario))
    _expect(" 0 failed" in report, f"Self-check: {report.splitlines()[-1]}")


def _double_click(scenario: Path) -> None:
    start(scenario)
    _expect(_soon(lambda: _TITLE in _window()), f"A double-click opens {scenario.name}")


def _check_setup(drive: Path, home: Path, scenario: Path) -> None:
    app = home / "AppData" / "Local" / "Programs" / "tcogui"
    wine("reg", "add", _USER_PATH, "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", _LONG_PATH, "/f")
    environment = _registry(_USER_PATH)
    wine(DIST / SETUP, "/S")
    installed = _files(app)
    _expect(installed and VERSION in _registry(rf"HKCU\{_UNINSTALL}"), "Setup installs silently")
    _expect(_shortcuts(home), "It is in the user's Start menu")
    on_path = environment.replace(_LONG_PATH, f"{_LONG_PATH};{windows_path(app)}")
    _expect(_registry(_USER_PATH) == on_path != environment, "It is added to a long PATH")
    _self_check(app, scenario)

    # Wine reads file types only from the machine's keys.
    for key in _FILE_TYPE:
        wine("reg", "copy", rf"HKCU\{key}", rf"HKLM\{key}", "/s", "/f")
    _double_click(scenario)
    for key in _FILE_TYPE:
        wine("reg", "delete", rf"HKLM\{key}", "/f")
    wine(DIST / SETUP, "/S", status=2)
    _expect(_files(app) == installed, "Setup changes nothing while tcogui is open")
    picture = ImageGrab.grab()
    picture.save(DIST / "windows-screenshot.png")
    _expect(picture.getcolors(256) is None, "The window is drawn: dist/windows-screenshot.png")
    _close(app)

    (app / RUNTIME / "packages" / "stale.py").touch()
    kept = Path(shutil.copy(scenario, app))
    wine(DIST / SETUP, "/S")
    _expect(_files(app) == installed | {kept}, "An upgrade removes stale files, and no scenario")
    _expect(_registry(_USER_PATH) == on_path, "It is on the PATH once")
    start(_shortcuts(home)[0])
    _expect(_soon(_window), "The Start menu opens the upgraded tcogui")
    _close(app)

    settings = _registry(_SETTINGS)
    wine(app / "uninstall-tcogui.exe", "/S")
    # The uninstaller carries on from a copy of itself, and removes this key last.
    _expect(_soon(lambda: not _registry(rf"HKCU\{_UNINSTALL}\tcogui")), "It uninstalls silently")
    _expect(_files(app) == {kept} and not _shortcuts(drive), "Only the user's file is left")
    _expect(not any(_registry(rf"HKCU\{key}") for key in _FILE_TYPE), "The file type is gone")
    _expect(_registry(_USER_PATH) == environment, "The PATH is as it was")
    _expect("recent" in settings and _registry(_SETTINGS) == settings, "The settings are kept")


def _check_msi(drive: Path, scenario: Path, work: Path) -> None:
    app = drive / "Program Files" / "tcogui"
    # An earlier release: another product with the same upgrade code, and one file named otherwise.
    earlier = Path(shutil.copy(DIST / MSI, work / "earlier.msi"))
    product, package = (f"{{{uuid.uuid4()}}}".upper() for _ in range(2))
    changes = (
        f"UPDATE `Property` SET `Value` = '{product}' WHERE `Property` = 'ProductCode'",
        "UPDATE `Property` SET `Value` = '0.0.1' WHERE `Property` = 'ProductVersion'",
        "UPDATE `File` SET `FileName` = 'stale.py' WHERE `FileName` = 'user_path.py'",
    )
    run("msibuild", earlier, *(word for change in changes for word in ("-q", change)))
    run("msibuild", earlier, "-s", "tcogui", "tcogui", "x64;1033", package)
    stale = app / RUNTIME / "stale.py"
    wine("msiexec", "/i", windows_path(earlier), "/qn")
    _expect(stale.exists(), "An earlier .msi installs silently")
    wine("msiexec", "/i", windows_path(DIST / MSI), "/qn")
    listed = _registry(rf"HKLM\{_UNINSTALL}")
    _expect(
        VERSION in listed and product not in listed and not stale.exists(), "The .msi replaces it"
    )
    _expect(_shortcuts(drive / "ProgramData"), "It is in everyone's Start menu")
    _expect(_registry(_MACHINE_PATH).count(windows_path(app)) == 1, "It is on everyone's PATH")
    _self_check(app, scenario)
    _double_click(scenario)
    _close(app)

    settings = _registry(_SETTINGS)
    wine("msiexec", "/x", windows_path(DIST / MSI), "/qn")
    _expect(not app.exists() and not _shortcuts(drive), "The .msi removes all its files")
    keys = (_MACHINE_PATH, *(rf"HKLM\{key}" for key in (_UNINSTALL, *_FILE_TYPE)))
    for key in keys:
        _expect("tcogui" not in _registry(key), f"Nothing is left in {key}")
    _expect(_registry(_SETTINGS) == settings, "The settings are kept")


if __name__ == "__main__":
    main()
