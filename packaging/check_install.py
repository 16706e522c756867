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


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        programs = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")
        venv.create(programs.parent, with_pip=True)
        run(folder, "git", "clone", "-q", ROOT, "source")
        run(folder, sys.executable, "-m", "build", "-q", "--outdir", "dist", "source")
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
