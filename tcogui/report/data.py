"""The results as plain data: what `tcogui report --json` prints."""

from typing import Any

from tcogui.analysis.decision.choice import caveats
from tcogui.analysis.decision.deadline import decide_by
from tcogui.analysis.warnings.gather import things_to_check
from tcogui.formula import Line
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.report.recommendation import recommendation


def report_data(results: Results) -> dict[str, Any]:
    best = results.recommended
    return {
        "recommended": best.id if best else None,
        "recommendation": recommendation(results),
        "caveats": caveats(results),
        "baseline": results.model.baseline.id,
        "currency": results.model.currency,
        "options": {option.id: _option_data(results, option) for option in results.options},
        "warnings": [str(warning) for warning in things_to_check(results)],
    }


def _payment(results: Results, amount: Line, month: Line) -> dict[str, Any] | None:
    paid = results.number(amount)
    return {"amount": paid, "month": results.month(month)} if paid >= HALF_CENT else None


def _option_data(results: Results, option: OptionLines) -> dict[str, Any]:
    number, totals, saving = results.number, option.totals, option.saving
    categories = {key: number(line) for key, line in totals.category_totals.items()}
    deadline, lock_in = decide_by(results, option), option.lock_in
    return {
        "name": option.name,
        "total": number(totals.total),
        "present_cost": number(totals.present_cost),
        "one_time": number(totals.one_time),
        "recurring": number(totals.recurring),
        "cash_at_signing": number(totals.cash_at_signing),
        "first_payment": _payment(results, lock_in.first_payment, lock_in.first_payment_month),
        "largest_payment": _payment(
            results, lock_in.largest_payment, lock_in.largest_payment_month
        ),
        "financing_gain": 0.0 if option.financing_gain is None else number(option.financing_gain),
        "decide_by": {"date": deadline.day.isoformat(), "reason": deadline.reason}
        if deadline
        else None,
        "owed_after_horizon": number(option.owed_after_horizon),
        "eligible": results.is_eligible(option),
        "first_short_month": results.month(option.eligibility.first_short_month),
        "categories": {key: value for key, value in categories.items() if abs(value) >= HALF_CENT},
        "monthly": results.series(totals.monthly).tolist(),
        "fiscal_years": {
            str(year.period.year): {"cash": number(year.cash), "expense": number(year.expense)}
            for year in totals.fiscal_years
        },
        "books": {
            str(year.period.year): {
                name: number(amount)
                for name, amount in results.model.books[option.id].within(year.period).items()
            }
            for year in totals.fiscal_years
        },
        "saving": number(saving.present) if saving else None,
        "payback_month": results.month(saving.payback_month) if saving else None,
        "irr": results.optional(saving.irr) if saving else None,
        "utilisation": results.optional(option.usage.utilisation),
        "idle_owned": {
            "chip_hours": number(option.usage.idle_owned_hours),
            "cost": number(option.usage.idle_owned_cost),
        },
        "unit_costs": {
            workload: {
                "per": "million_tokens"
                if results.model.shared.demands[workload].in_tokens
                else "chip_hour",
                "chips_only": results.optional(cost.chips_only),
                "all_in": results.optional(cost.all_in),
            }
            for workload, cost in option.unit_costs.items()
        },
    }
