"""The command line."""

import argparse
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from tcogui.common.errors import OUT_OF_MEMORY, InputError, is_out_of_memory
from tcogui.version import VERSION

# Each command's file. Only the one that is asked for is loaded, so that it starts sooner.
_COMMANDS = {
    "open": "window",
    "report": "report",
    "export": "export",
    "start": "start",
    "estimate": "estimate",
    "risk": "risk",
    "breakeven": "breakeven",
    "optimise": "optimise",
    "import": "imports",
}


def main(argv: Sequence[str] | None = None) -> int:
    # Starting makes many objects that stay, and looking for garbage among them only slows it.
    gc.set_threshold(50_000)
    parser = argparse.ArgumentParser(
        prog="tcogui",
        description="Decide what to run your AI on. With no command, the window opens; "
        "--self-check tries every part of it once.",
    )
    parser.add_argument("--version", action="version", version=f"tcogui {VERSION}")
    commands = parser.add_subparsers(metavar="COMMAND")
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0] not in (*_COMMANDS, "-h", "--help", "--version"):
        # A mistyped command would otherwise be taken for a file to open.
        if words and words[0].isalpha() and not Path(words[0]).exists():
            parser.error(f"“{words[0]}” is no file or command. Use: {', '.join(_COMMANDS)}.")
        words.insert(0, "open")
    for name in [words[0]] if words[0] in _COMMANDS else _COMMANDS:
        import_module(f"tcogui.commands.{_COMMANDS[name]}").register(commands)
    arguments = parser.parse_args(words)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # An old Windows console cannot show every name.
            stream.reconfigure(errors="replace")
    try:
        return int(arguments.run(arguments) or 0)
    except InputError as error:
        print(f"tcogui: {error}", file=sys.stderr)
        return 2
    except Exception as error:
        if not is_out_of_memory(error):
            raise
    # Out here, the error has let go of all that the command held.
    print(f"tcogui: {OUT_OF_MEMORY}", file=sys.stderr)
    return 2
