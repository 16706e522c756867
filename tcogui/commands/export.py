"""tcogui export"""

import argparse
from pathlib import Path

from tcogui.commands.common import Commands, add_command, add_scenario, results_of, show
from tcogui.common.disk import write_atomically
from tcogui.common.errors import InputError


def register(commands: Commands) -> None:
    parser = add_command(commands, "export", _run, "write the workbook, the memo or the flat table")
    add_scenario(parser)
    parser.add_argument(
        "out",
        metavar="OUT",
        type=Path,
        help="OUT.xlsx for the workbook, OUT.pdf for the memo, OUT.csv for the budget's flat table",
    )
    parser.add_argument(
        "--supplier", metavar="NAME", help="write a workbook with only this supplier's terms"
    )


def _run(arguments: argparse.Namespace) -> None:
    out, suffix = arguments.out, arguments.out.suffix.lower()
    if arguments.supplier is not None:
        if suffix != ".xlsx":
            raise InputError("A supplier's copy is a workbook. End the name in .xlsx.", str(out))
        from tcogui.export.workbook.supplier_copy import supplier_copy_bytes

        content = supplier_copy_bytes(results_of(arguments), arguments.supplier)
    elif suffix == ".xlsx":
        from tcogui.export.workbook.write import workbook_bytes

        content = workbook_bytes(results_of(arguments))
    elif suffix == ".pdf":
        from tcogui.export.memo.write import memo_bytes

        content = memo_bytes(results_of(arguments))
    elif suffix == ".csv":
        from tcogui.export.flat_table import flat_table_bytes

        content = flat_table_bytes(results_of(arguments))
    else:
        raise InputError(
            "The name must end in .xlsx (the workbook), .pdf (the memo) or .csv (the flat table).",
            str(out),
        )
    write_atomically(out, content)
    show(arguments, {"written": str(out)}, f"Wrote {out}")
