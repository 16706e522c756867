"""A first look at the files, and the questions that they answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tcogui.common.progress import Progress, unwatched
from tcogui.guide.answers import Answers, GivenFile
from tcogui.importers.preview import Preview, Question, Request
from tcogui.importers.reading import read_file
from tcogui.scenario.editing import blank_scenario
from tcogui.scenario.keys import chip_name
from tcogui.scenario.records.offer import supplier_key
from tcogui.text import display

# The answers that a bill gives.
FROM_A_BILL = ("accelerator", "supplier", "monthly_bill", "price", "other_chips")


@dataclass(frozen=True)
class SeenFile:
    path: Path
    answers: dict[str, str]
    kind: str
    preview: Preview

    @property
    def quoted_chips(self) -> list[str]:
        data = self.preview.data
        has_deals = self.kind == "prices" and (data.get("contracts") or data.get("purchases"))
        chips = (offer.get("accelerator") for offer in data["offers"]) if has_deals else ()
        return list(dict.fromkeys(filter(None, chips)))

    @property
    def suppliers(self) -> list[str]:
        offers = self.preview.data["offers"] if self.quoted_chips else []
        return [offer.get("provider") or "" for offer in offers]

    @property
    def open_questions(self) -> list[Question]:
        asked = [question for question in self.preview.questions if question.answer is None]
        if "" in self.suppliers and all(question.id != "provider" for question in asked):
            asked.append(Question("provider", "Who is the supplier?"))
        return asked

    def renews(self, chip: str | None, supplier: str) -> bool:
        offers = self.preview.data["offers"] if self.quoted_chips else []
        return any(
            (offer.get("accelerator"), supplier_key(name)) == (chip, supplier_key(supplier))
            for offer, name in zip(offers, self.suppliers, strict=True)
        )

    @property
    def billed(self) -> list[dict[str, Any]]:
        """A bill's chips, in the whole month that stands for today."""
        usage = self.preview.data["usage"] if self.kind == "bill" else []
        asked = (question.answer for question in self.preview.questions if question.id == "level")
        month = next(asked, None) or max((item["month"] for item in usage), default="")
        return [
            item
            for item in usage
            if item["month"] == month and (item["chip_hours"] or 0) > 0 and item["cost"] > 0
        ]

    @property
    def in_words(self) -> str:
        currency = self.preview.data.get("currency") or "USD"
        billed = (
            f"{chip_name(item['accelerator'])}: {display.money(_paid(item), currency)} a month"
            for item in self.billed
        )
        deals = (heading for heading, _ in self.preview.overview)
        return "; ".join([*billed, *deals]) or self.preview.summary


def look_at(file: GivenFile, progress: Progress = unwatched) -> SeenFile:
    """Or InputError, which names the file."""
    path = Path(file.path)
    kind, preview = read_file(Request(path, None, file.answers, None, progress))
    if kind == "bill" and len({item["month"] for item in preview.data["usage"]}) > 1:
        # Only for a scenario does it say which month is the last whole one.
        _, preview = read_file(Request(path, None, file.answers, blank_scenario(), progress), kind)
    return SeenFile(path, file.answers, kind, preview)


def _paid(item: dict[str, Any]) -> float:
    return float(item["cost"] + (item["unused_cost"] or 0))


def with_bills(answers: Answers, files: Sequence[SeenFile]) -> tuple[Answers, list[str]]:
    """The answers with what the bills add to them, and warnings. What is typed comes first."""
    given = {name: getattr(answers, name) for name in answers.model_fields_set}
    latest: dict[tuple[str, str], dict[str, Any]] = {}
    warnings, billed_in = [], None
    for bill in (file for file in files if file.kind == "bill"):
        currency = bill.preview.data["currency"] or billed_in or answers.billed_in
        warnings += [f"{bill.path.name}: {warning}" for warning in bill.preview.warnings]
        warnings += [f"{bill.path.name}: {question.text}" for question in bill.open_questions]
        if not bill.billed:
            warnings.append(f"{bill.path.name} is left out: it shows no hours of chips.")
        elif currency not in (
            (billed_in,) if billed_in else ("USD", given.get("currency", currency))
        ):
            warnings.append(
                f"{bill.path.name} is left out: it is in {currency}. Bills must all be in US "
                "dollars, or all in the reporting currency."
            )
        else:
            billed_in = currency
            for item in bill.billed:
                key = item.get("provider") or "", item["accelerator"]
                latest[key] = max(item, latest.get(key, item), key=lambda each: each["month"])
    if not latest:
        return answers, warnings
    main, *others = sorted(
        latest.values(), key=lambda i: (i["accelerator"] != given.get("accelerator"), -_paid(i))
    )
    # Chips that are owned are on no bill.
    if answers.holding == "owned" or given.get("accelerator") not in (None, main["accelerator"]):
        main, others = {}, [main, *others]
    elif main["unused_cost"] and answers.holding == "none":
        warnings.append("The bill has an unused commitment. Say what is signed, and for how long.")
    found = {
        **(_as_answers(main) if main else {}),
        "other_chips": [_as_answers(item) for item in others],
        **({} if billed_in == "USD" else {"currency": billed_in}),
    }
    whole = {**found, **given, "billed_in_dollars": billed_in == "USD"}
    return Answers.model_validate(whole), warnings


def _as_answers(item: dict[str, Any]) -> dict[str, Any]:
    price = round(item["cost"] / item["chip_hours"], 6)
    return {
        "accelerator": item["accelerator"],
        "supplier": item.get("provider") or "",
        "monthly_bill": round(_paid(item), 2),
        "price": price,
    }
