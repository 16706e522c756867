"""Builds the .deb."""

import os
import shutil
from pathlib import Path
from string import Template

from installers.common import PACKAGING, ROOT, VERSION, fresh_folder, publish, run
from installers.unix_python import PYTHON, SITE, assemble, compile_bytecode

PACKAGE = f"tcogui_{VERSION}_amd64.deb"
HOME = "opt/tcogui"
SOURCES = PACKAGING / "linux"
# Qt's wheels are the most demanding part.
GLIBC = "2.34"
SHARED_FILES = {
    "usr/share/applications/tcogui.desktop": SOURCES / "tcogui.desktop",
    "usr/share/mime/packages/tcogui.xml": SOURCES / "tcogui.xml",
    "usr/share/icons/hicolor/scalable/apps/tcogui.svg": ROOT / "resources" / "icons" / "app.svg",
    "usr/share/doc/tcogui/copyright": ROOT / "LICENSE",
}


def _place(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _write_control(tree: Path) -> None:
    window = (PACKAGING / "debian-window.txt").read_text().split()
    depends = [f"libc6 (>= {GLIBC})", "libgcc-s1", "libstdc++6", "libzstd1", "zlib1g", *window]
    size = sum(-(-path.lstat().st_size // 1024) for path in tree.rglob("*"))
    control = Template((SOURCES / "control").read_text())
    _place(tree / "DEBIAN" / "control").write_text(
        control.substitute(version=VERSION, size=size, depends=", ".join(depends))
    )


def main() -> None:
    os.umask(0o022)
    work = fresh_folder("linux")
    tree = work / "tree"
    prefix = _place(tree / HOME / "python")
    wheels = f"x86_64-manylinux_{GLIBC.replace('.', '_')}"
    assemble(prefix, work, "linux-64", wheels, f"bin/{PYTHON}", SOURCES / "licences")
    run("strip", "--strip-debug", prefix / "bin" / PYTHON)
    compile_bytecode(prefix, prefix / "bin" / PYTHON)

    shutil.copy(SOURCES / "launcher", tree / HOME / "tcogui")
    _place(tree / "usr/bin/tcogui").symlink_to(f"../../{HOME}/tcogui")
    run("desktop-file-validate", SOURCES / "tcogui.desktop")
    for target, source in SHARED_FILES.items():
        shutil.copyfile(source, _place(tree / target))
    licences = f"../../../../{HOME}/python/{SITE}/tcogui/resources/licences"
    (tree / "usr/share/doc/tcogui/licences").symlink_to(licences)
    _write_control(tree)
    run("chmod", "-R", "u=rwX,go=rX", tree)
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", tree, work / PACKAGE)
    publish(work / PACKAGE)


if __name__ == "__main__":
    main()
