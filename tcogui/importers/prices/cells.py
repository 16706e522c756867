"""A cell as a number, a date, a currency or a chip, with a question wherever it is not plain."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from tcogui.catalog.accelerators import accelerators, full_name
from tcogui.catalog.instances import Machine, chips_named, machine_of
from tcogui.catalog.spellings import catalog_id
from tcogui.importers.findings import Doubt, Findings
from tcogui.importers.prices.currencies import SHARED_SIGNS, UNREADABLE
from tcogui.importers.prices.findings import PriceFile, Skip
from tcogui.importers.prices.repeats import MANY
from tcogui.importers.prices.wording import is_add_on
from tcogui.importers.tables.numbers import MARKS, Ambiguous, Mark, currency_codes, read_number
from tcogui.scenario.editing import as_id
from tcogui.text.dates import find_date, is_day_first, read_year_month, spreadsheet_date
from tcogui.text.folding import folded

_SIGN_NAMES = {"$": "dollar", "¥": "yen"}
_NOT_LISTED = {"other": "Another chip, under this name", "none": "It is not a chip"}
_ORDERS = {"dmy": "The day, as in 31/12/2027", "mdy": "The month, as in 12/31/2027"}


def number(
    found: PriceFile, text: str, heading: str, mark: Mark | None, elsewhere: Mark | None = None
) -> float:
    """`mark` is what the cell's column proves, and `elsewhere` what the rest of the table does."""
    try:
        try:
            return read_number(text, mark)
        except Ambiguous:
            key = f"decimal.{as_id(heading)}"
            if elsewhere is None:
                # One answer serves all the columns that leave it open.
                found.decimal_question = found.decimal_question or key
                key = key if key in found.request.answers else found.decimal_question
            answer = found.require(
                key,
                f"Which decimal mark does “{heading}” use? “{text}” can be read both ways.",
                MARKS,
                elsewhere,
                warning=f"“{heading}” is read with the decimal mark of the other columns.",
            )
            return read_number(text, "." if answer == "." else ",")
    except ValueError as error:
        raise Doubt(f"{heading}: {error}") from None


def typed_number(
    found: PriceFile, question_id: str, text: str, *, remembered: bool = True
) -> float:
    answer = found.require(question_id, text, remembered=remembered)
    try:
        return read_number(answer, None)
    except ValueError as error:
        raise Doubt(f"{text} {error}") from None


def chip_count(count: float) -> float:
    if not 0.01 <= count <= 1e7:
        raise Doubt(f"{count:g} cannot be a number of chips. Correct it.")
    return count


def currency(found: PriceFile, stated: str | None) -> str:
    if stated == UNREADABLE:
        # Release 1727d44 took such a sign for none, and asked under that id.
        key = "currency" if "currency" in found.request.answers else "currency.unreadable"
        question = "A currency sign cannot be read. Which currency is it? Type a code, such as EUR."
        stated = found.require(key, question)
    elif stated in SHARED_SIGNS:
        codes = SHARED_SIGNS[stated]
        stated = found.require(
            f"currency.{_SIGN_NAMES.get(stated, stated)}",
            f"Which currency is “{stated}”?",
            {code: code for code in codes},
            None if stated == "kr" else codes[0],
            warning=f"“{stated}” is read as {codes[0]}.",
            remembered=True,
        )
    elif not stated:
        scenario = found.request.scenario
        usual = scenario.finance.currency if scenario else "USD"
        stated = found.require(
            "currency",
            "Which currency are the prices in, where none is given? Type a code, such as EUR.",
            usual=usual,
            warning=f"Prices with no currency are read as {usual}.",
            remembered=True,
        )
    code = stated.strip().upper()
    if code not in currency_codes():
        raise Doubt(f"“{stated[:20]}” is not a currency. Use a code, such as USD or EUR.")
    found.currencies.add(code)
    return code


def accelerator(
    found: PriceFile, name: str, described: str = "", memory: str = "", *, is_disputed: bool = False
) -> str:
    """The chip that a name means. The user can correct even a certain one."""
    key, name, likely, doubt = _chips_meant(name, described, memory)
    doubt = " Its columns name different chips." if is_disputed else doubt
    if key not in found.questions:
        choices = {chip: full_name(chip) for chip in (*likely, *accelerators())}
        for_all = found.request.answers.get("unknown_chips") if not likely else None
        found.ask(
            key,
            f"Which chip is “{name}”?{doubt or ''}",
            {**choices, **_NOT_LISTED},
            likely[0] if likely and doubt is None else for_all if for_all in _NOT_LISTED else None,
            warning=f"“{name}” is read as {full_name(likely[0])}." if len(likely) > 1 else "",
            remembered=True,
        )
        found.unknown_chips.update([] if likely else [key])
    answer = found.require(key, found.questions[key].text)
    if answer == "none":
        raise Skip("It is not a chip.")
    return (as_id(name) or "chip") if answer == "other" else answer


def ask_once_of_unknown_chips(found: PriceFile) -> None:
    answers = found.request.answers
    waiting = sorted(key for key in found.unknown_chips if key not in answers)
    if len(waiting) < MANY and "unknown_chips" not in answers:
        return
    answer = found.ask(
        "unknown_chips",
        f"{len(waiting):,} names are not chips in the catalog. What is to be done with them?",
        {"other": "Import them under their names", "none": "Leave them out", "each": "Ask of each"},
    )
    for key in waiting if answer is None else ():
        del found.questions[key]


@lru_cache(maxsize=4096)
def _chips_meant(name: str, described: str, memory: str) -> tuple[str, str, list[str], str | None]:
    """The question's id, the name, the likely chips, and a remark unless the first can be taken."""
    exact = catalog_id(name)
    likely = [exact] if exact else chips_named(name)
    closer = chips_named(f"{name} {described}") if len(likely) > 1 else []
    if len(closer) == 1:
        name, likely = f"{name} {described}", closer
    # A choice of chips, a part of one or an extra for one has no usual reading.
    listed = {
        named[0] for part in re.split(r"/| or | oder | ou ", name) if (named := chips_named(part))
    }
    is_part = re.search(r"(?i)\b(mig|vgpu|1/\d|fractional|half|quarter|\dg\.\d+gb)\b", name)
    doubt = "" if len(listed) > 1 or is_add_on(name) or is_part else None
    if odd := _odd_memory(f"{name}, {memory}", likely):
        name = name if re.search(rf"(?i)\b{odd:g} ?g", name) else f"{name} {odd:g} GB"
        doubt = f" No {full_name(likely[0]).split()[0]} in the catalog has {odd:g} GB, so it may be a part of one."
    return chip_question(name), name[:80], likely, doubt


def chip_question(name: str) -> str:
    return f"chip.{folded(name[:80]).replace(' ', '_')}"


def _odd_memory(text: str, likely: list[str]) -> float | None:
    """Memory that is not that of whole chips. Makers round it, and a host has more."""
    known = [accelerators()[chip].hbm_gb for chip in likely if chip in accelerators()]
    # "32x 64GB" is the host's memory modules.
    text = re.sub(r"(?i)\b[1-9]\d ?x ?\d+ ?gb", "", text)
    said = r"(?i)(?<![a-z\d])(\d+) ?g(?:i?b|o)\b(?! ?(?:/s|(?:of )?(?:ram|ddr|system|ssd|nvme|disk|eth)))"
    stated = [float(size) for size in re.findall(said, text)]
    sizes = [size for size in known if size]
    fits = any(0.87 < each / size < 1.13 or each / size > 1.7 for each in stated for size in sizes)
    return stated[0] if stated and sizes and not fits else None


def machine(found: PriceFile, instance_type: str, chips: float | None = None) -> Machine:
    """A cloud's instance type, looked up whole or else asked about."""
    if known := machine_of(instance_type):
        return known
    chip = accelerator(found, instance_type)
    question = f"How many chips does “{instance_type[:80]}” have?"
    count = chips or typed_number(found, f"chips.{as_id(instance_type)}", question)
    return Machine(chip, chip_count(count))


def month(found: Findings, text: str, others: Sequence[str] = ()) -> str:
    """The month of a date, as YYYY-MM."""
    with suppress(ValueError):
        return "{}-{:02}".format(*read_year_month(text))
    written = day(found, text, others)
    if not "1900" < written < "3000":
        raise Doubt(f"“{text[:60]}” is not a date. Write it as 2027-03-31.")
    return written[:7]


def day(found: Findings, text: str, others: Sequence[str] = ()) -> str:
    """The date in a text. `others` are dates written the same way, which may prove the order."""
    written = spreadsheet_date(int(text)) if re.fullmatch(r"[45]\d{4}", text) else find_date(text)
    if written and written.has_two_orders:
        day_first = is_day_first([written, *map(find_date, others)])
        if day_first is None:
            question = f"Which comes first in “{written.text}”?"
            day_first = found.require("dates", question, _ORDERS) == "dmy"
        written = written.ordered(day_first)
    with suppress(ValueError):
        if written:
            return written.as_day().isoformat()
    raise Doubt(f"“{text[:60]}” is not a date. Write it as 2027-03-31.")
