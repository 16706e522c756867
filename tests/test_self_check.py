import os
import subprocess
import sys


def self_check(prelude=""):
    program = f"{prelude}\nfrom tcogui.cli import main\nraise SystemExit(main(['--self-check']))"
    plain = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    return subprocess.run(
        [sys.executable, "-c", program], env=plain, capture_output=True, text=True
    )


def test_it_passes():
    done = self_check()
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "15 passed, 0 failed"), (
        done.stderr
    )


def test_it_catches_a_missing_library():
    done = self_check(
        "import sys; sys.modules['duckdb'] = sys.modules['pandas'] = sys.modules['pypdfium2'] = None"
    )
    assert done.returncode == 1
    assert "FAILED  Importing a bill" in done.stdout
    assert "FAILED  Tables for Python" in done.stdout
    assert "FAILED  Quotes in Word, PDF" in done.stdout
