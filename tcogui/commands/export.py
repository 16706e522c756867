"""tcogui export"""

import argparse
import sys
from pathlib import Path

from tcogui.commands.common import Commands, add_command, add_scenario, results_of, show
from tcogui.common.disk import write_atomically
from tcogui.common.errors import InputError


def register(commands: Commands) -> None:
    parser = add_command(
        commands, "export", _run, "write the workbook, the memo, slides or the flat table"
    )
    add_scenario(parser)
    parser.add_argument(
        "out",
        metavar="OUT",
        type=Path,
        help="OUT.xlsx for the workbook, OUT.pdf or OUT.docx for the memo, OUT.pptx for slides, "
        "OUT.csv for the budget's flat table",
    )
    for_one = parser.add_mutually_exclusive_group()
    for_one.add_argument(
        "--supplier", metavar="NAME", help="write a workbook with only this supplier's terms"
    )
    parser.add_argument(
        "--template", metavar="FILE", type=Path, help="your company's .pptx or .potx, for slides"
    )
    for_one.add_argument(
        "--request", metavar="NAME", help="write a request for quotation for this supplier"
    )
    parser.add_argument(
        "--case",
        metavar="OPTION",
        action="append",
        help="with --request, show the case of the option with this id; repeatable",
    )


def _request(arguments: argparse.Namespace) -> bytes:
    if arguments.out.suffix.lower() != ".xlsx":
        raise InputError("A request is a workbook. End the name in .xlsx.", str(arguments.out))
    from tcogui.export.workbook.request import request_bytes
    from tcogui.report.request.contents import request_for

    results = results_of(arguments)
    contents = request_for(results, arguments.request, arguments.case)
    for warning in contents.warnings:
        print(f"tcogui: {warning}", file=sys.stderr)
    return request_bytes(results, contents)


def _run(arguments: argparse.Namespace) -> None:
    out, suffix = arguments.out, arguments.out.suffix.lower()
    if arguments.template and suffix != ".pptx":
        raise InputError("A template is for slides. End the name in .pptx.", str(out))
    if arguments.request is not None:
        content = _request(arguments)
    elif arguments.case:
        raise InputError("It chooses the cases of a request. Add --request NAME.", "--case")
    elif arguments.supplier is not None:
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
    elif suffix == ".docx":
        from tcogui.export.memo.write import word_memo_bytes

        content = word_memo_bytes(results_of(arguments))
    elif suffix == ".pptx":
        from tcogui.export.slides.template import spare_the_template
        from tcogui.export.slides.write import slides_bytes

        spare_the_template(arguments.template, out)
        content = slides_bytes(results_of(arguments), template=arguments.template)
    elif suffix == ".csv":
        from tcogui.export.flat_table import flat_table_bytes

        content = flat_table_bytes(results_of(arguments))
    else:
        raise InputError(
            "The name must end in .xlsx (the workbook), .pdf or .docx (the memo), .pptx (slides) "
            "or .csv (the flat table).",
            str(out),
        )
    write_atomically(out, content)
    show(arguments, {"written": str(out)}, f"Wrote {out}")
