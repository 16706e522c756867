"""Installs, uses, upgrades and removes the .deb, in a minimal Debian that has no Python."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from installers.binaries import binaries
from installers.common import DIST, ROOT, VERSION, fresh_folder, run
from installers.debian_root import DebianRoot
from installers.linux import HOME, PACKAGE, SHARED_FILES
from installers.verdict import require

USER = "finance"
SCENARIO = f"/home/{USER}/Бюджет 2027/Προϋπολογισμός 予算.tco"
SCREENSHOT = DIST / "linux-screenshot.png"


@contextmanager
def running(command: list[str], **options: object) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def self_check(root: DebianRoot, program: str, what: str, **variables: str) -> None:
    report = root.output(program, "--self-check", user=USER, **variables)
    require(report.endswith(" passed, 0 failed\n"), f"{what}: {report.splitlines()[-1]}")


def check_libraries(root: DebianRoot) -> None:
    files = [f"/{path.relative_to(root.folder)}" for path in binaries(root.folder / HOME)]
    # A wheel's own libraries find each other through the module that loads them.
    bundled = {Path(file).name for file in files}
    lines = root.output("ldd", *files).splitlines()
    missing = {line.split()[0] for line in lines if "not found" in line} - bundled
    require(not missing, f"{len(files)} binaries find their libraries", missing)


def open_in_the_window(root: DebianRoot) -> None:
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset"]
    with running(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        display = f":{screen.stdout.readline().strip()}"
        outside = {**os.environ, "DISPLAY": display, "LC_ALL": "C.UTF-8"}
        with running(root.command("tcogui", SCENARIO, user=USER, DISPLAY=display)) as program:
            search = ["xdotool", "search", "--sync", "--onlyvisible", "--class", "tcogui"]
            deadline, title = time.monotonic() + 60, ""
            while Path(SCENARIO).stem not in title and time.monotonic() < deadline:
                time.sleep(0.5)
                title = subprocess.check_output(
                    [*search, "getwindowname"], env=outside, text=True, timeout=60
                )
            time.sleep(2)
            run("import", "-window", "root", SCREENSHOT, env=outside)
            require(
                Path(SCENARIO).stem in title and program.poll() is None,
                f"the window shows {title.strip()}: dist/{SCREENSHOT.name}",
            )


def users_files(root: DebianRoot) -> dict[Path, bytes]:
    paths = (root.folder / "home" / USER).rglob("*")
    return {path: path.read_bytes() for path in paths if path.suffix in (".tco", ".conf")}


def main() -> None:
    if os.geteuid():
        raise SystemExit("Run this as root: it installs the package in a chroot.")
    if not (DIST / PACKAGE).exists():
        raise SystemExit("Run `packaging/build linux` first.")
    run("sha256sum", "--check", "--quiet", f"{PACKAGE}.sha256", cwd=DIST)
    root = DebianRoot(fresh_folder("linux-check"))
    package = f"/tmp/{PACKAGE}"
    shutil.copy(DIST / PACKAGE, root.folder / "tmp")
    root.apt("install", package)
    require(not list(root.folder.glob("usr/bin/python*")), "installed, and Debian has no Python")
    check_libraries(root)

    root.output("useradd", "--create-home", USER)
    shutil.copy(min((ROOT / "data" / "examples").glob("*.tco")), root.folder / "tmp/example.tco")
    root.output("install", "-D", "-m644", "/tmp/example.tco", SCENARIO, user=USER)
    self_check(root, "tcogui", "self-check as an ordinary user")
    open_in_the_window(root)
    before = users_files(root)
    require({path.suffix for path in before} == {".tco", ".conf"}, "settings were saved")

    root.apt("install", "shared-mime-info", "desktop-file-utils")
    types = (root.folder / "usr/share/mime/globs").read_text()
    programs = (root.folder / "usr/share/applications/mimeinfo.cache").read_text()
    require(
        "application/x-tcogui:*.tco" in types and "application/x-tcogui=tcogui.desktop" in programs,
        ".tco files are tcogui's to open",
    )

    root.apt("install", "--reinstall", package)
    version = root.output("/usr/bin/tcogui", "--version", user=USER, PATH="")
    require(version == f"tcogui {VERSION}\n", "upgraded over itself; runs with an empty PATH")

    root.apt("purge", "tcogui")
    installed = (HOME, "usr/bin/tcogui", *SHARED_FILES)
    require(not any(os.path.lexists(root.folder / path) for path in installed), "uninstalled")
    require(users_files(root) == before, "the user's scenario and settings are unchanged")

    copy = "/tmp/распаковано здесь"
    root.output("dpkg-deb", "--extract", package, copy, user=USER)
    offscreen = {"PATH": "", "QT_QPA_PLATFORM": "offscreen"}
    self_check(root, f"{copy}/usr/bin/tcogui", "unpacked elsewhere, empty PATH", **offscreen)
    shutil.rmtree(root.folder)


if __name__ == "__main__":
    main()
