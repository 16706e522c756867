"""tcogui export"""

import argparse
from pathlib import Path

from tcogui.commands.common import Commands, add_command, add_scenario, results_of, show
from tcogui.common.errors import InputError


def register(commands: Commands) -> None:
    parser = add_command(commands, "export", _run, "write the workbook or the memo")
    add_scenario(parser)
    parser.add_argument(
        "out", metavar="OUT", type=Path, help="OUT.xlsx for the workbook, OUT.pdf for the memo"
    )
    parser.add_argument(
        "--supplier", metavar="NAME", help="write a workbook with only this supplier's terms"
    )


def _run(arguments: argparse.Namespace) -> None:
    out, suffix = arguments.out, arguments.out.suffix.lower()
    if arguments.supplier is not None:
        if suffix != ".xlsx":
            raise InputError("A supplier's copy is a workbook. End the name in .xlsx.", str(out))
        from tcogui.export.workbook.supplier_copy import write_supplier_copy

        write_supplier_copy(results_of(arguments), arguments.supplier, out)
    elif suffix == ".xlsx":
        from tcogui.export.workbook.write import write_workbook

        write_workbook(results_of(arguments), out)
    elif suffix == ".pdf":
        from tcogui.export.memo.write import write_memo

        write_memo(results_of(arguments), out)
    else:
        raise InputError("The name must end in .xlsx (the workbook) or .pdf (the memo).", str(out))
    show(arguments, {"written": str(out)}, f"Wrote {out}")
