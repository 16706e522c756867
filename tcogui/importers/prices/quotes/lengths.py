"""Whether words beside a price say which term it is for, or only mention a term."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tcogui.catalog.instances import chips_named
from tcogui.importers.findings import Doubt
from tcogui.importers.prices.findings import PURCHASE, Plan
from tcogui.importers.prices.wording import has, plan_in, without_terms, words

_LENGTH = r"\d+ ?(?:months?|mos?|years?|yrs?|monat\w*|jahr\w*|mois|ans?)"
# A length of time for one of these is not the term.
_OF_SOMETHING_ELSE = (
    r"deliver\w*|lead|notice|valid\w*|expir\w*|warranty|liefer\w*|livraison|garantie|gultig\w*"
    r"|valable|experience|retain\w*|retention|confidential\w*|liabil\w*|forecast|history"
)
# Other terms are to be had, or are not.
_ELSEWHERE = (
    r"no|not|without|kein\w*|nicht|ohne|pas|sans|unavailable|cheaper|lower|less|better|save|savings?"
    r"|discounts?|gunstiger|rabatt|available|possible|moglich|verfugbar|disponibles?|also|auch|request"
    r"|anfrage|ask|contact|see|vs|versus|than|compared|coming|soon|planned|sold out"
)
_UNSURE = (
    r"if|unless|except|up to|or|oder|ou|may|could|option\w*|extend\w*|renew\w*|longer|shorter|was"
    r"|formerly|previous\w*"
)
_BINDING = (
    r"terms?|contracts?|commit\w*|reserv\w*|agreements?|duration|length|period|minimum|lock\w*"
    r"|subscription|prices?|pricing|rates?|\w*laufzeit|\w*vertrag\w*|\w*bindung|preise?|duree|engagement|prix"
)
_FILLERS = (
    r"a|an|the|only|nur|for|on|with|of|is|min|minimum|prices?|pricing|rates?|capacity|plan|required"
    r"|fixed|all|full|no|partial|up ?front|prepaid|paid|in|advance|billed|monthly|annually|%|\d+p\d+"
    r"|period|agreement|mindestlaufzeit|bindung|vertrag|fest|preis|requires?|based|quoted?"
)
_DENIALS = r"no (up ?front|prepayment|commit\w*)|sans engagement|ohne (bindung|laufzeit)|not includ\w+|non ?cancel\w*"


@dataclass(frozen=True)
class TermSaid:
    """`plan` is None if the words may give the term, but were not understood."""

    text: str
    plan: Plan | None
    # If it holds only for these.
    chips: tuple[str, ...] = ()


def _term_in(text: str) -> TermSaid | None:
    plain = words(text)
    try:
        plan = plan_in(text)
        if plan is None:
            return None
    except Doubt:
        plan = None
    if has(f"{_OF_SOMETHING_ELSE}|{_ELSEWHERE}", re.sub(_DENIALS, "", plain)):
        # "Only available on a 12-month term" does bind.
        only = has("only|nur|uniquement|exclusively", plain) and not has(_OF_SOMETHING_ELSE, plain)
        return TermSaid(text, None) if only or _binds_in_part(text) else None
    return TermSaid(text, None if has(_UNSURE, plain) else plan, tuple(chips_named(text)))


def _binds_in_part(text: str) -> bool:
    """As "Prices assume a 36-month term and do not cover storage" does."""
    lead = re.split(rf"\b(?:{_OF_SOMETHING_ELSE}|{_ELSEWHERE})\b", words(text))[0]
    return has(_LENGTH, lead) and has(r"assum\w+|based|are|is|requires?|subject to|reflects?", lead)


def _parts(text: str) -> list[str]:
    text = re.sub(r"(?i)\b[a-z-]+ \((\d+)\)", r"\1", text)
    text = re.sub(r"(?i)\btwelve\b", "12", re.sub(r"(?i)\btwenty[- ]four\b", "24", text))
    text = re.sub(r"(?i)\bthirty[- ]six\b", "36", re.sub(r"(?i)\beighteen\b", "18", text))
    return re.split(r"(?<!\bmin)\.\s|[;\n]|,\s", text)


@lru_cache(maxsize=4096)
def term_in_note(note: str) -> TermSaid | None:
    """For a row's note: it gives the term only if it says little else."""
    said = [term for part in _parts(note) if (term := _term_in(part))]
    if not said:
        return None
    rest = re.sub(rf"\b(?:{_FILLERS})\b", "", without_terms(said[0].text)).strip()
    return TermSaid(note, None if rest or len(said) > 1 else said[0].plan)


@lru_cache(maxsize=4096)
def term_in_title(title: str) -> TermSaid | None:
    """For a subheading or a sheet's name."""
    return _term_in(title) if len(title) < 60 else None


@lru_cache(maxsize=4096)
def terms_in_line(line: str) -> tuple[TermSaid, ...]:
    """For a sentence above or beneath the table."""
    found = []
    for part in _parts(line):
        plain, said = words(part), _term_in(part)
        if said is None or said.plan == PURCHASE:
            continue
        if has(_LENGTH, plain) and (has(_BINDING, plain) or not without_terms(part)):
            # Another figure, such as a price, belongs to that term, and the table's may not.
            has_price = re.search(r"[$€£%]|\d[.,]\d", part)
            found += [] if has_price else [said]
        elif has(_LENGTH, plain):
            found.append(TermSaid(part, None))
        elif has(r"(all|the|these) (prices|rates)|alle preise", plain):
            found.append(said)
    return tuple(found)
