#!/usr/bin/env python3
"""Run tcogui from a checkout, setting up what it needs first.

python3 run.py [ARGUMENTS]          the application, or its command line
python3 run.py --tests [ARGUMENTS]  the tests; further arguments go to pytest
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything checks the version)
        sys.exit("tcogui needs Python 3.11 or newer: https://www.python.org/downloads/")
    testing = arguments[:1] == ["--tests"]
    install_system_packages(["window", "tests"] if testing else ["window"])
    install_python_packages(".[dev]" if testing else ".")
    if testing:
        # Whole files, in the order of tests/conftest.py, to whichever core is free.
        sharing = ["-n", "auto", "--dist", "loadfile", "--no-loadscope-reorder"]
        return subprocess.call([PYTHON, "-m", "pytest", *sharing, *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "tcogui", *arguments])


def install_system_packages(groups: list[str]) -> None:
    """On Debian and Ubuntu. Elsewhere Qt brings its libraries, and LibreOffice is up to you."""
    if not shutil.which("apt-get"):
        return
    wanted = [
        package
        for group in groups
        for package in (ROOT / "packaging" / f"debian-{group}.txt").read_text().split()
    ]
    if importlib.util.find_spec("ensurepip") is None:
        wanted.append("python3-venv")
    # Asking apt, not dpkg, also counts a package that newer releases provide under another name.
    trial = subprocess.run(
        ["apt-get", "--simulate", "--no-upgrade", "--no-install-recommends", "install", *wanted],
        capture_output=True,
        text=True,
    )
    if trial.returncode == 0 and "\nInst " not in trial.stdout:
        return
    print("Installing system packages:", *wanted, file=sys.stderr)
    apt = [
        *([] if os.geteuid() == 0 else ["sudo"]),
        "env",
        "DEBIAN_FRONTEND=noninteractive",
        "apt-get",
        "-qq",
    ]
    set_up([*apt, "update"])
    set_up([*apt, "install", "--no-upgrade", "--no-install-recommends", *wanted])


def install_python_packages(target: str) -> None:
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + target.encode()
    done = ENVIRONMENT / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if done.exists():
        return
    print("Setting up .venv; this happens once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    set_up([str(PYTHON), "-m", "pip", "install", "-q", "-c", str(CONSTRAINTS), "-e", target])
    done.touch()


def set_up(command: list[str]) -> None:
    # To standard error, which keeps `run.py report --json` clean.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            f"Set-up failed at: {' '.join(command)}\nThe cause is above. Mend it and run this again."
        )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
