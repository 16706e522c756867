"""Install tcogui outside the checkout, from a wheel and from a git URL, and use it there."""

import json
import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = ROOT / "data" / "examples" / "1_renew_or_move.tco"
SHIPPED_BESIDE_THE_CODE = ("data", "docs", "resources")


def run(folder: Path, *command: object) -> str:
    settings = {
        "QT_QPA_PLATFORM": "offscreen",
        "XDG_CONFIG_HOME": str(folder),
        "XDG_DATA_HOME": str(folder),
    }
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return done.stdout


def use(folder: Path, programs: Path) -> None:
    run(folder, programs / "tcogui", "--self-check")
    report = json.loads(run(folder, programs / "tcogui", "report", EXAMPLE, "--json"))
    assert report["recommended"] in report["options"]
    run(folder, programs / "tcogui", "export", EXAMPLE, "example.xlsx")
    assert "xl/workbook.xml" in zipfile.ZipFile(folder / "example.xlsx").namelist()


def check_contents(wheel: Path, source: Path) -> None:
    """The wheel holds every file of the four folders that ship, and nothing else."""
    folders = {"tcogui": "tcogui", **{name: f"tcogui/{name}" for name in SHIPPED_BESIDE_THE_CODE}}
    wanted = {
        f"{place}/{path.relative_to(source / name).as_posix()}"
        for name, place in folders.items()
        for path in (source / name).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    if held != wanted:
        sys.exit(
            f"The wheel lacks {sorted(wanted - held)}, and should not hold {sorted(held - wanted)}."
        )
    print(f"The wheel holds the {len(held)} files that it should.")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        programs = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")
        venv.create(programs.parent, with_pip=True)
        run(folder, "git", "clone", "-q", ROOT, "source")
        run(folder, sys.executable, "-m", "build", "-q", "--outdir", "dist", "source")
        check_contents(next(folder.glob("dist/*.whl")), folder / "source")
        pip = (programs / "python", "-m", "pip", "-q")
        for source in (*folder.glob("dist/*.whl"), f"git+{ROOT.as_uri()}"):
            run(
                folder,
                *pip,
                "install",
                "--no-compile",
                "-c",
                ROOT / "packaging/constraints.txt",
                source,
            )
            use(folder, programs)
            run(folder, *pip, "uninstall", "-y", "tcogui")
            print(
                f"Installed and used from {'a wheel' if isinstance(source, Path) else 'a git URL'}."
            )


if __name__ == "__main__":
    main()
