"""On a Mac, tries the .dmg. Elsewhere, reads the .app for what would stop it starting."""

import os
import plistlib
import subprocess
from pathlib import Path

from PIL import Image

from installers.binaries import MachO, binaries
from installers.common import DIST, ROOT, VERSION, WORK, fresh_folder, run
from installers.macos import IMAGE, OLDEST_MACOS, ON_A_MAC
from installers.verdict import require


def _resolves(name: str, path: Path, code: MachO, program: Path) -> bool:
    """As dyld searches: in the file's own run paths, then the program's."""
    if name.startswith(("/usr/lib/", "/System/Library/")):
        return True
    searched = [*code.search_paths(), *MachO.read(program).search_paths()]
    candidates = (
        name.replace("@rpath", folder)
        .replace("@loader_path", str(path.parent))
        .replace("@executable_path", str(program.parent))
        for folder in searched
    )
    inside = program.parents[1].resolve()
    return any(
        Path(each).is_file() and Path(each).resolve().is_relative_to(inside) for each in candidates
    )


def inspect(application: Path) -> None:
    contents = application / "Contents"
    info = plistlib.loads((contents / "Info.plist").read_bytes())
    program = contents / "MacOS" / info["CFBundleExecutable"]
    icon = Image.open(contents / "Resources" / info["CFBundleIconFile"])
    require(
        os.access(program, os.X_OK) and icon.format == "ICNS",
        "Info.plist names a program and an icon that are there",
    )
    oldest = tuple(map(int, OLDEST_MACOS.split(".")))
    files = binaries(application)
    too_new, unresolved, broken, doubtful = [], [], [], []
    for path in files:
        code = MachO.read(path)
        if code.oldest_macos() > oldest and path.parent.name in ("PySide6", "shiboken6"):
            doubtful.append(code.oldest_macos()[0])
        elif code.oldest_macos() > oldest:
            too_new.append(f"{path.name} needs {code.oldest_macos()}")
        unresolved += [
            f"{path.name} needs {name}"
            for name in code.libraries()
            if not _resolves(name, path, code, program)
        ]
        if not code.signature_holds():
            broken.append(path.name)
    require(
        not too_new, f"{len(files)} binaries are for Apple silicon, macOS {OLDEST_MACOS}", too_new
    )
    if doubtful:
        print(
            f"note    except that {len(doubtful)} of PySide6's are marked for macOS {max(doubtful)}, "
            "though their wheels are published for older ones"
        )
    require(not unresolved, "each library they link to is in the .app or macOS", unresolved)
    require(not broken, "each has a signature that matches its code", broken)
    if not ON_A_MAC:
        print(f"{application.relative_to(ROOT)} is UNTRIED: it was read, not run.")
        print("It is not signed as a whole, and no .dmg was made. Both need a Mac.")


def try_image() -> None:
    work = fresh_folder("macos-check")
    volume, application = work / "volume", work / "Программы 2027" / "tcogui.app"
    run("hdiutil", "attach", "-nobrowse", "-readonly", "-mountpoint", volume, DIST / IMAGE)
    try:
        run("ditto", volume / "tcogui.app", application)
    finally:
        run("hdiutil", "detach", volume)
    inspect(application)
    link, scenario = work / "tcogui", work / "Бюджет 2027.tco"
    link.symlink_to(application / "Contents" / "MacOS" / "tcogui")
    version = subprocess.check_output([link, "--version"], env={"PATH": ""}, text=True)
    require(version == f"tcogui {VERSION}\n", "it runs through a link, with an empty PATH")
    scenario.write_bytes(min((ROOT / "data" / "examples").glob("*.tco")).read_bytes())
    run(link, scenario, "--self-check", "--screenshot", DIST / "macos-screenshot.png")
    run("codesign", "--verify", "--strict", application)


def main() -> None:
    built = DIST / IMAGE if ON_A_MAC else WORK / "macos" / "volume" / "tcogui.app"
    if not built.exists():
        raise SystemExit("Run `packaging/build macos` first.")
    if ON_A_MAC:
        try_image()
    else:
        inspect(built)


if __name__ == "__main__":
    main()
