"""Fees that pay for hours which other rows show as free, and discounts that have no row."""

from collections import defaultdict
from dataclasses import replace

from tcogui.importers.bills.charges import Charge, Kind, grouped
from tcogui.importers.findings import Findings

DISCOUNTS = "Negotiated discounts"
BEFORE_DISCOUNTS = "Negotiated discounts are listed separately, so the rates are before them."
_OUTSIDE = "Prepaid blocks, for hours outside this bill (cash only)"


def with_blocks_spread(charges: list[Charge], findings: Findings) -> list[Charge]:
    """A block's fee goes to the months of its hours, used or not."""
    result = [charge for charge in charges if charge.kind is not Kind.BLOCK or charge.doubt]
    blocks = [charge for charge in charges if charge.kind is Kind.BLOCK and not charge.doubt]
    for name, fees in grouped(blocks, lambda fee: fee.name if fee.machine else "").items():
        free = [c for c in result if _is_free(c) and name in ("", c.name)]
        price, spread = sum(fee.effective for fee in fees), 0.0
        hours = sum(charge.quantity or 0 for charge in free)
        if price > 0 and len({charge.name for charge in free}) == 1:
            spread = min(1, hours / _hours_paid_for(free[0].name, hours, findings))
            for charge in free:
                charge.effective = price * spread * (charge.quantity or 0) / hours
                charge.committed = True
        elif price and not any(c.name == name and c.effective > c.billed for c in result):
            findings.warn(
                "A block was paid for up front, but its hours were not found, so it is in no rate. "
                "Import the months of its fee and of its hours together, as one folder."
            )
        for fee in fees:
            if spread:
                paid = replace(free[0], kind=Kind.SHARE, name=f"{free[0].name}, block paid ahead")
                result.append(
                    replace(
                        paid,
                        billed=fee.billed,
                        effective=0,
                        chip_hours=0,
                        count=fee.count,
                        place=fee.place,
                        committed=False,
                    )
                )
            else:
                result.append(replace(fee, name=_OUTSIDE, machine=None, effective=0))
    return result


def _is_free(charge: Charge) -> bool:
    timed = charge.kind in (Kind.USAGE, Kind.UNUSED) and (charge.quantity or 0) > 0
    return bool(
        timed and charge.machine and not (charge.doubt or charge.effective or charge.billed)
    )


def _hours_paid_for(name: str, hours: float, findings: Findings) -> float:
    question = f"prepaid:{name.lower()}"
    text = f"How many machine-hours of {name} did the up-front fee buy?"
    if findings.request.answers.get(question):
        return findings.ask_number(question, text, whole=False) or hours
    warning = (
        f"The up-front fee for {name} is spread over its {hours:,.0f} machine-hours in this bill. "
        "If the block runs on outside the bill, say how many hours it has in all."
    )
    findings.ask(question, text, usual=f"{hours:.10g}", warning=warning)
    return hours


def with_spend_commitments(charges: list[Charge], findings: Findings) -> list[Charge]:
    """Google credits back the usage that a spend commitment covers, and bills the fee apart."""
    own_fee = {(c.machine, c.month) for c in charges if c.kind is Kind.SHARE and c.committed}
    covered: dict[str, list[Charge]] = defaultdict(list)
    for charge in charges:
        if charge.covered > 0 and not (
            charge.machine and (charge.machine, charge.month) in own_fee
        ):
            covered[charge.month].append(charge)
    shares = []
    for fee in (c for c in charges if c.kind is Kind.SPEND_FEE and not c.doubt):
        whole, price = sum(charge.covered for charge in covered[fee.month]), fee.effective
        for charge in covered[fee.month]:
            if (charge.machine or charge.hosts) and not charge.doubt:
                part = price * charge.covered / whole
                fee.billed, fee.effective = fee.billed - part, fee.effective - part
                kind = Kind.SHARE if charge.kind is Kind.USAGE else charge.kind
                share = replace(charge, kind=kind, billed=part, effective=part, chip_hours=0)
                share.name, share.count, share.committed = "share of a spend commitment", 0, True
                share.place = fee.place
                shares.append(share)
    paid = {charge.month for charge in shares}
    if shares:
        findings.warn(
            "A spend commitment's fee is shared among the usage that it covered, by the credits "
            "that each received. Any unused part of it is in those rates."
        )
    if any(c.machine and month not in paid for month, rows in covered.items() for c in rows):
        findings.warn(
            "Some chips' usage is credited to a commitment whose fee is not in this bill, so "
            "their rate is too low. Export the whole billing account."
        )
    return charges + shares


def with_discounts_once(charges: list[Charge], findings: Findings) -> list[Charge]:
    """AWS shows a discount in columns, in rows of its own, or in both."""
    result = list(charges)
    for rows in grouped(charges, lambda charge: charge.month).values():
        listed = sum(charge.billed for charge in rows if charge.name == DISCOUNTS)
        billed = sum(charge.discount[0] for charge in rows) - listed
        effective = sum(charge.discount[1] for charge in rows) - listed
        if min(billed, effective) < -0.005:
            findings.warn(BEFORE_DISCOUNTS)
            like = {key: getattr(rows[0], key) for key in ("month", "currency", "provider")}
            place = "The discount columns"
            result.append(Charge(Kind.OTHER, DISCOUNTS, billed, effective, count=0, **like))
            result[-1].place = place
    return result
