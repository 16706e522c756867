"""The Guide sheet: how to read the workbook, and the scenario's own notes."""

from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.tables import Cell, Tables
from tcogui.model.sheet import SHARED_SHEET, SUMMARY_SHEET
from tcogui.report.budget.flat import FLAT_NOTE
from tcogui.version import VERSION

GUIDE = "Guide"
_WIDTHS = (26, 76, 9)
_SHEETS = {
    "Summary": "The recommendation and the comparison. It follows the inputs, except where it says.",
    "Decision": "What was chosen and why, its conditions, and who signs, as of the export.",
    "Risk": "How likely the answer is to hold, and what would reverse it, as of the export.",
    "Evidence": "What each speed rests on, and the questions still to ask, as of the export.",
    "Quotes": "Prices for the same work, contract values, payment dates and expiries.",
    "Fiscal years": "Cash and expense, capex and opex, by year and quarter.",
    "Budget": "Each option's effect on EBITDA, EBIT and cash, and its closing balances, by fiscal "
    "year: alone, against the baseline, and bridged to NPV.",
    "Budget by quarter": "The same, by fiscal quarter.",
    "What-if budgets": "The budget by fiscal year under each what-if chosen, as of the export.",
    "Flat table": f"{FLAT_NOTE} The rows of what-ifs are as of the export.",
    "Inputs": "Every number that the formulas read, once, with its unit, source and range.",
    SHARED_SHEET: "What is the same in every option: discount factors, demand and prices.",
    SUMMARY_SHEET: "How the recommended option is chosen, and the figures behind the charts.",
    "Checks": "Whether the inputs make sense, the parts add up and no formula became a value. "
    "Once an input is changed, only reading the workbook back into tcogui finds a rewritten formula.",
}
_CELLS = (
    ("Blue on yellow", styles.INPUT, "An input. Type over it, and everything follows."),
    (
        "In italics",
        styles.INPUT | styles.DEFAULT,
        "An input that has its default value, and no source.",
    ),
    (
        "Pale",
        styles.TO_FILL_IN,
        "For your words. tcogui reads them back, and notes on any cell too.",
    ),
    ("Grey", styles.FIXED, "Fixed, or not used by any formula. Change it in tcogui, and export."),
    ("Black", styles.PLAIN, "A formula. A row has the same formula in every month."),
)
_TERMS = {
    "Signs": "A cost is positive and a receipt negative. A positive saving is good. The budgets "
    "have the signs of your own statements instead: − lowers profit or cash.",
    "Month number": "1 is the first month, and 0 the day of signing. Its date stands beside it.",
    "Present cost": "The NPV of an option's costs: each month's cost, discounted to the day of "
    "signing. It ranks the options.",
    "One-time cost": "Migration, parallel run, stranded commitments, delay and one-off costs, "
    "less credits. All else is recurring.",
    "Payback": "The first month from which the cumulative saving never again falls below zero. "
    "An option that loses money has none.",
    "Eligible": "The option fails no condition, and has chips for all the work in every month.",
    "Protection": "It has no password, and only prevents accidents. The options' sheets "
    "have none, "
    "so that their workings open. Checks counts their formulas instead.",
    "unknown": "Energy needs the power of every chip in use, and carbon its carbon intensity too.",
    "none": "There is no such figure: no payback within the horizon, say, or no single IRR.",
}


def write_guide(book: Book, added: dict[str, str]) -> None:
    """`added` says what the sheets of added tables hold, by their keys."""
    about = f"Written by tcogui {VERSION}. It has no macros and no links to other files."
    out = Tables(book.pages[GUIDE], "How to read this workbook", about, _WIDTHS)
    meanings = (
        _SHEETS
        | added
        | {
            option.id: f"The costs of “{option.name}” by month, with their workings below. Only the totals print."
            for option in book.results.options
        }
    )
    out.section("Sheets")
    for key, page in book.pages.items():
        if key in meanings:
            out.line(page.name, meanings[key], "")
            out.page.link(out.row, 2, page, "Open", styles.RULED)
    out.columns(1, 2)
    out.section("Cells")
    for term, look, meaning in _CELLS:
        out.line(Cell(term, look | {"locked": True}), meaning)
    out.section("Terms")
    for term, meaning in _TERMS.items():
        out.line(term, meaning)
    if book.scenario.notes.strip():
        out.section("The scenario's notes, as of the export")
    for line in filter(str.strip, book.scenario.notes.splitlines()):
        out.line("", line)
    out.break_pages(portrait=True)
