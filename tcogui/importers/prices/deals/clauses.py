"""What one clause of a quote states. It is understood whole, or not at all."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tcogui.catalog.instances import chips_named
from tcogui.importers.findings import Doubt
from tcogui.importers.prices.deals.sentences import LONGEST_CLAUSE, Clause, Topic
from tcogui.importers.prices.wording import CHIP, ONE_OFF, has, prepaid_in, unit_in
from tcogui.importers.tables.numbers import Mark

Facts = dict[str, Any]
_LENGTH = r"(\d+) (month|year)"
_REMAINING = (
    r"remain\w*|outstanding|unpaid|unexpired|unbilled|balance|residual|future|rest\w*|left"
    r"|verbleibend\w*|ausstehend\w*|offenen"
)
_EXPIRES = r"expir\w*|valid\w*|laps\w*|forfeit\w*|used?|usable|verf[a]ll\w*|gultig\w*|valables?"
# The model has no place for a term that depends on something, or that may not apply.
_CONDITIONS = (
    r"if|unless|provided|subject to|conditional|contingent|except|only|or|whichever|optional\w*"
    r"|negotia\w*|tb[cd]|falls|sofern|wenn|oder|si|sauf|ou|not|no|non|never|nicht|kein\w*|pas"
    r"|up to|additional|extra|zusatzlich\w*"
)


@dataclass(frozen=True)
class Statement:
    topic: Topic
    text: str
    facts: Facts = field(default_factory=dict)
    # It holds only for deals of this term, or on one of these chips.
    months: int | None = None
    chips: tuple[str, ...] = ()


def statement_of(topic: Topic, text: str, mark: Mark | None) -> Statement | None:
    """None if it states nothing that costs money. Raises Doubt."""
    if len(text) > LONGEST_CLAUSE:
        raise unread(topic)
    clause = Clause(text, mark)
    scope = clause.take(rf"{_LENGTH} (?:term|contract|commitment|plan|option|reserv\w+)")
    scope = scope or (
        clause.take(rf"^{_LENGTH}(?= (all|no|share))") if topic is Topic.PREPAYMENT else None
    )
    if (facts := _READERS[topic](clause)) is None:
        return None
    conditions = _CONDITIONS.replace("falls|", "") if topic is Topic.STEP else _CONDITIONS
    if not facts or clause.has_figures or has(conditions, clause.rest):
        raise unread(topic)
    return Statement(topic, text, facts, scope and _months(scope), tuple(chips_named(text)))


def unread(topic: Topic) -> Doubt:
    what = "This term" if topic is Topic.OTHER else f"What it says of the {topic}"
    return Doubt(f"{what} was not understood, and is not priced. Enter it in the option yourself.")


def _months(length: re.Match[str]) -> int:
    return int(length[1] or 1) * (12 if length[2] == "year" else 1)


def _given(**facts: Any) -> Facts:
    return {name: value for name, value in facts.items() if value is not None}


def _after(clause: Clause) -> int | None:
    """The months that have gone by: 12 for "after month 12" and for "from month 13"."""
    ended = r"(?:after|end of|ende von)(?: a minimum of| at least)?"
    for pattern, back in ((ended, 0), (r"(?:from|in|at|as of|starting|beginning)", 1)):
        if found := clause.take(rf"{pattern} (month|year) (\d+)"):
            return (int(found[2]) - back) * (12 if found[1] == "year" else 1)
    found = clause.take(rf"{ended} (?:first )?(?:(\d+) )?(month|year)")
    return _months(found) if found else None


def _exit(clause: Clause) -> Facts | None:
    denied = (
        r"non ?(cancel|termina)\w*|(no|without|keine?|sans) (\w+ ){0,2}(terminat|cancel|exit|kundig"
        r"|resili|break)\w*(?! (fee|charge|penalt|gebuhr))|(cannot|not) (be )?(terminat|cancel)\w*"
        r"|unkundbar|nicht kundbar|(none|no|not (permitted|allowed|possible|available))$"
    )
    # The supplier's own right is none of the customer's, and what is let off is not what is paid.
    if clause.says(
        r"(supplier|provider|vendor|seller|we|anbieter) (may|can|reserves?|kann)|refund\w*|forgiven"
        r"|waive[ds]?|erstatt\w*|erlassen|discount\w*"
    ):
        return {}
    priced = clause.says(r"fees?|charges?|penalty|gebuhr")
    if not clause.has_figures and not priced and clause.take_all(denied):
        return {"no_exit": True}
    notice = clause.take(
        r"(subject to )?\d+ (days?|month|tagen?|jours)( s)? (prior |advance |written )*(notice|frist)"
        r"|(notice( period)?|\w*frist|preavis)( of| von| de)? \d+ (days?|month|tagen?|jours)"
    )
    at = clause.take(r"(?:at|in) month (\d+)|minimum term (?:of )?(\d+) month(?= thereafter)")
    after = int(at[1] or at[2]) if at else _after(clause)
    share = clause.take_share() if clause.says(_REMAINING) else None
    if share is None and clause.take(rf"all (?:{_REMAINING})"):
        share = 1
    fee = clause.take_money()
    bills = clause.take(r"(\d+) month (?:s |of )?(?:fees?|charges|rent|bill\w*|payments?)")
    free = clause.take(
        r"(no|without|ohne|sans) (\w+ ){0,2}(fees?|charges?|penalty|cost|gebuhr|frais)|free|kosten ?(los|frei)"
    )
    if (fee or bills) and clause.says(rf"per (month|year|node|{CHIP})"):
        return {}
    return _given(
        exit_after=after,
        exit_share=0 if free and not (share or fee or bills) else share,
        exit_fee=fee,
        exit_bills=bills and int(bills[1]),
        notice=notice and True,
    )


def _prepayment(clause: Clause) -> Facts | None:
    if not clause.has_figures and clause.take(r"^(no|keine?|without|sans)|none|not required"):
        return {"prepaid": 0}
    if clause.take("non ?refundable") is None and clause.says(
        r"refund\w*|returned|security|kaution|erstatt\w*|rembours\w*"
    ):
        raise Doubt("A deposit that is paid back is not priced. Enter it under other costs.")
    if clause.says(rf"per (month|year|quarter|node|server|{CHIP})|annual\w*|of first year|of year"):
        return {}
    if (
        clause.says(r"balance|remainder|rest")
        and len(clause.shares) == 2
        and sum(clause.shares) == 1
    ):
        clause.take("share1")
    share, amount = clause.take_share(), clause.take_money()
    bills = None if share or amount else clause.take(r"(?<!last )(?<!first )(\d+) month")
    against = None
    if found := clause.take(r"(last|first)(?: (\d+))? (?:month|invoice|bill|rechnung|factur)\w*"):
        against = found[1]
    elif clause.says(r"end of (\w+ )?(term|contract)|laufzeitende|vertragsende"):
        against = "last"
    elif clause.says(r"evenly|equally|rata|ratabl\w*|amorti\w*|spread|anteilig|gleichmassig"):
        against = "all"
    clause.take(r"(within|net) \d+ days|to (exhausted|used up)")
    if share is None and not (amount or bills):
        share = prepaid_in(clause.text)
    return _given(
        prepaid=share,
        prepaid_amount=amount,
        prepaid_bills=bills and int(bills[1]),
        prepaid_against=against,
        credited_over=found and found[2] and int(found[2]),
    )


def _free(clause: Clause) -> Facts | None:
    clause.take(r"no (charge|cost)|not (be )?(billed|charged|invoiced)")
    if clause.says(r"storage|support|egress|trial|poc|per (year|\d+)"):
        return {}
    if clause.take(r"0 month|none$"):
        return None
    if found := clause.take(r"(first|last) (?:(\d+) )?month|(\d+) (first|last) month"):
        count = int(found[2] or found[3] or 1)
        clause.take(rf"{count}(?: month)?")
        return {f"free_{found[1] or found[4]}": count}
    if found := clause.take(r"month (\d+) to (?:month )?(\d{1,3})"):
        return {"free": tuple(range(int(found[1]), int(found[2]) + 1))}
    if found := clause.take(r"(\d+) (?:free )?(?:month|freimonat\w*)"):
        first, last = clause.says(r"start|beginning|beginn"), clause.says(r"end|ende")
        return {"free_first" if first else "free_last" if last else "free_count": int(found[1])}
    if found := clause.take(r"month (\d+(?: (?:and )?\d+)*)"):
        return {"free": tuple(map(int, re.findall(r"\d+", found[1])))}
    return {}


def _credits(clause: Clause) -> Facts | None:
    if clause.says(
        r"(letters?|lines?) of credit|credit (limit|line|facility|support|rating|terms)"
    ):
        return {} if clause.amounts else None
    if not clause.has_figures and clause.says(r"none|no credits?"):
        return None
    clause.take_all(
        r"(non|not) (refundable|transferable)|no cash value|if (not |un)used|tranche \d"
    )
    facts: Facts = {}
    if found := clause.take(
        rf"(?:{_EXPIRES})(?: [a-z]+){{0,3}} (?:end of|after|in|to|by) month (\d+)"
    ):
        facts["last_month"] = int(found[1])
    elif found := clause.take(
        rf"(?:{_EXPIRES})(?: [a-z]+){{0,4}} {_LENGTH}|{_LENGTH} (?:{_EXPIRES})"
    ):
        length = re.search(_LENGTH, found[0])
        facts["lasts"] = length and _months(length)
        clause.take(r"(after|from|of) (\w+ )?(release|issu\w+|grant\w*)")
    elif found := clause.take(rf"(?:{_EXPIRES})(?: [a-z]+){{0,3}} date(\d+)"):
        facts["last_day"] = clause.dates[int(found[1])]
    elif clause.take(r"(never|not|no) expir\w*") or clause.says(r"end of (term|contract)"):
        facts["to_the_end"] = clause.says(r"end of (term|contract)")
    cap = r"(?:up to|at most|max\w*|capped at|limited to|cover\w*|offset\w*) share(\d+)"
    facts |= _given(share_of_bill=clause.take_share(cap))
    count = clause.take(
        r"(\d+) (?:equal |gleichen? |annual |yearly |quarterly )*(?:tranche|instal|part|rate)\w*"
    )
    releases = []
    when = r"(month|year) (\d+(?: (?:and )?\d+)*)|after (\d+) (month|year)|(?:first )?anniversary"
    for found in clause.take_all(
        rf"{when}|sign(?:ing|ature)|(?:at|on|upon) (?:\w+ )?(?:start|commencement)"
    ):
        if found[1]:
            step = 12 if found[1] == "year" else 1
            releases += [(int(n) - 1) * step + 1 for n in re.findall(r"\d+", found[2])]
        elif found[3]:
            releases.append(int(found[3]) * (12 if found[4] == "year" else 1) + 1)
        else:
            releases.append(13 if "anniversary" in found[0] else 1)
    cycles = {12: r"per (contract )?year|annual\w*|yearly|jahrlich\w*", 3: r"per quarter|quarterly"}
    cycles[1] = r"monthly(?! (bill|invoice|charge|fee|usage))|(?<!invoice )per month(?! s)"
    every = next((months for months, said in cycles.items() if clause.says(said)), None)
    if clause.says(rf"per {CHIP}|per node"):
        return {}
    return facts | _given(
        amounts=tuple(iter(clause.take_money, None)) or None,
        splits=tuple(iter(clause.take_share, None)) or None,
        releases=tuple(releases) or None,
        count=count and int(count[1]),
        every=None if releases else every,
        is_each=clause.says(
            rf"money\d+ (?:per(?! (tranche )?({_EXPIRES}))|a year|annually)|(tranche|instal)\w* (of|a|von) money\d+"
        )
        or None,
        is_divided=clause.says(r"equal\w*|evenly|total|tranches|instal\w+|released") or None,
    )


def _spend(clause: Clause) -> Facts | None:
    if not clause.has_figures and clause.says(r"none|^no"):
        return None
    if clause.says(r"roll\w*|carr(y|ied)|pre ?paid"):
        return {}
    clause.take("take or pay")
    payable = None
    if clause.says("shortfall"):
        clause.take("if")
        payable = clause.take_share()
        if payable is None and clause.says(r"payable|paid|pays?|invoiced|billed|due|charged"):
            payable = 1
    years = [int(found[1]) for found in clause.take_all(r"(?:year |y)(\d)")]
    span = clause.take(rf"(?:over|for|across|uber|sur) {_LENGTH}")
    cycles = {
        12: r"per (contract )?year|an? year|annual\w*|yearly|jahr\w+|p a|annuel\w*|par an",
        3: r"per quarter|a quarter|quarterly",
        1: r"per month|a month|monthly|monatlich\w*|mensuel\w*",
    }
    every = [months for months, said in cycles.items() if clause.says(said)]
    amounts = tuple(iter(clause.take_money, None))
    if years and (len(years) != len(amounts) or years != list(range(years[0], years[-1] + 1))):
        return {}
    if len(every) > 1 or (len(amounts) > 1 and not years):
        return {}
    whole = span or clause.says(
        r"total|aggregate|(over|for|across) (\w+ )?(term|contract)|gesamt\w*"
    )
    promise = (
        amounts,
        years[0] if years else 0,
        12 if years else every[0] if every else 0 if whole else None,
    )
    return _given(promise=(*promise, span and _months(span)) if amounts else None, payable=payable)


def _start(clause: Clause) -> Facts | None:
    if not clause.dates:
        vague = (
            r"month \d+|next (year|month|quarter)|q[1-4]|h[12]|weeks|days|tb[cd]|20\d\d"
            r"|(after|upon|on) (sign\w+|delivery|acceptance)"
        )
        return (
            {} if clause.says(vague) and not clause.says(r"prices?|from money0|at money0") else None
        )
    ends = clause.take(r"date0 to date1") and clause.dates[1]
    clause.take("date0")
    clause.take(rf"(term|laufzeit|duree|for)( of)? {_LENGTH}")
    return _given(starts=clause.dates[0], ends=ends)


def _step(clause: Clause) -> Facts | None:
    if not clause.has_figures and clause.says(r"no|none|not|fixed|keine?"):
        return None
    year = clause.take(r"^year (\d+)")
    after = (int(year[1]) - 1) * 12 if year else _after(clause)
    price, change = clause.take_money(), clause.take_share()
    down = clause.says(r"drops?|falls?|decrease\w*|reduc\w*|down|sinkt|\w*senkung|baisse")
    yearly = clause.says(r"per year|a year|annual\w*|yearly|anniversary|jahrlich\w*|p a")
    if price and after and not change and clause.says(r"(to|auf|a|is|price|rate|\d+) money0"):
        return {"step_to": (after, price, clause.says(r"node|server|instance|per month"))}
    if change and not price and (after or yearly) and not clause.says(r"cpi|inflation|to share0"):
        return {"step_by": (after or 12, -change if down else change, yearly)}
    return {}


def _ramp(clause: Clause) -> Facts | None:
    if not clause.has_figures:
        return None
    when = r"month (\d+)(?: to (\d+))?"
    chips = rf"(\d+)(?: {CHIP})?"
    if re.search(r"\d", clause.rest.partition("month")[0]):
        found = clause.take_all(rf"{chips} (?:from|in|for|during) {when}")
        steps = [(int(each[2]), int(each[1])) for each in found]
    else:
        steps = [(int(each[1]), int(each[3])) for each in clause.take_all(rf"{when} {chips}")]
    return {"ramp": tuple(steps)} if steps and not clause.says(r"nodes?|servers?|more") else {}


def _buyout(clause: Clause) -> Facts | None:
    after = _after(clause)
    return _given(buyout_after=after, buyout=clause.take_share(), buyout_amount=clause.take_money())


def _service(clause: Clause) -> Facts | None:
    charged = any(money.currency for money in clause.amounts) or (
        (clause.amounts or clause.shares) and clause.says(r"fees?|per month|monthly|of|costs?")
    )
    if not charged:
        return None
    clause.take_all(r"24 (per |x )?7|not included|extra|additional|1 (time|off)")
    name = re.split(r"\s*(?:[:(,$€£]|\b(?:is|at|of|USD|EUR)\b|\d)", clause.text)[0] or "Service"
    if (share := clause.take_share()) is not None:
        of_bill = clause.says(r"bill\w*|fees|charges|spend|usage|invoice\w*|compute|rechnung\w*")
        return {"service": name, "share_of_bill": share} if of_bill else {}
    price = clause.take_money()
    if clause.says(ONE_OFF) and not clause.says(r"per \w+"):
        return {"service": name, "once": price}
    unit = clause.take(rf"per ([gtp]i?b|kwh?|racks?|{CHIP}|nodes?|servers?)")
    count = unit and clause.take(rf"(\d+) {unit[1]}")
    periods = unit_in(re.sub(r"\bper \w+ (month|year)", r"per \1", clause.plain)).periods
    months = {("month", 1.0): 1, ("year", 1.0): 12}.get(min(periods)) if len(periods) == 1 else None
    if not months or (unit and not count and unit[1] != "kw"):
        return {}
    quantity = int(count[1]) if count else 0 if unit else 1
    return {
        "service": name,
        "price": price,
        "every": months,
        "quantity": quantity,
        "unit": unit[1] if unit else "",
    }


_READERS: dict[Topic, Callable[[Clause], Facts | None]] = {
    Topic.EXIT: _exit,
    Topic.PREPAYMENT: _prepayment,
    Topic.SPEND: _spend,
    Topic.CREDITS: _credits,
    Topic.FREE: _free,
    Topic.BUYOUT: _buyout,
    Topic.STEP: _step,
    Topic.RAMP: _ramp,
    Topic.START: _start,
    Topic.SERVICE: _service,
    Topic.OTHER: lambda clause: {},
}
