"""Units, terms and currencies as English, German and French price sheets word them."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from babel.numbers import list_currencies

from tcogui.importers.prices.findings import (
    BLOCK,
    FLEX,
    ON_DEMAND,
    PURCHASE,
    SPOT,
    Plan,
    commitment,
)
from tcogui.importers.tables import folded

CHIP = (
    r"(?:[gt]pus?|chips?|accelerators?|cards?|beschleuniger|karten?|puces?|cartes?|accelerateurs?)"
)
NODE = (
    r"(?:nodes?|servers?|instances?|machines?|vms?|systems?|hosts?|racks?|knoten|instanz(?:en)?"
    r"|maschinen?|noeuds?|serveurs?)"
)
PER = r"(?:per|pro|je|par|pour)"
_PERIODS = {
    "second": r"s|secs?|seconds?|sek|sekunden?|secondes?",
    "minute": r"mins?|minute[sn]?",
    "hour": r"h|hrs?|hours?|std|stunden?|heures?",
    "day": r"days?|tage?|jours?",
    "week": r"wk|weeks?|wochen?|semaines?",
    "month": r"mos?|mths?|mon|months?|monate?n?|mois",
    "year": r"yrs?|years?|jahre?n?|ans?|annees?|annum",
}
_RECURRING = {
    "hour": r"hourly|stundlich|horaires?|stunden (?:preis|satz)",
    "day": r"daily|taglich|journalier|tages preis",
    "week": r"weekly|wochentlich|hebdomadaire",
    "month": r"monthly|monatlich\w*|mtl|mensuel\w*|monats (?:preis|miete)|mrc",
    "year": r"yearly|annual\w*|jahrlich\w*|annuel\w*|jahres (?:preis|miete)|p a",
}
_ANY_PERIOD = "|".join(_PERIODS.values())
_PLANS = (
    (r"spot|preemptible|interruptible|unterbrechbar|low priority", SPOT),
    (
        r"on ?demand|pay as you go|payg|auf abruf|(nach|bei) bedarf|a la demande|sans engagement"
        r"|no commit\w*|ohne (bindung|laufzeit)",
        ON_DEMAND,
    ),
    (r"purchase|buy|capex|outright|kauf|anschaffungs?|achat", PURCHASE),
    (r"flex( start)?", FLEX),
    (r"capacity blocks?", BLOCK),
)
_TERM = re.compile(
    rf"(?<!per )(?<!pro )(?<!par )\b(\d{{1,4}}(?:p\d)?) ?(?:(m|{_PERIODS['month']})|y|j|{_PERIODS['year']})\b"
)
COMMITTED = r"reserv\w*|commit\w*|contract|term|laufzeit|engagement"
_NUMBER_WORDS = {
    word: str(number)
    for number, words in enumerate(
        ("one|ein|un", "two|zwei|deux", "three|drei|trois", "four|vier", "five|funf|cinq", "six"), 1
    )
    for word in words.split("|")
}
_SIGNS = {
    "US$": "USD",
    "CA$": "CAD",
    "AU$": "AUD",
    "NZ$": "NZD",
    "HK$": "HKD",
    "SG$": "SGD",
    "C$": "CAD",
    "A$": "AUD",
    "S$": "SGD",
    "R$": "BRL",
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "₩": "KRW",
    "zł": "PLN",
}
# Signs that several currencies share, the usual one first.
SHARED_SIGNS = {"$": ("USD", "CAD", "AUD", "SGD", "NZD", "HKD", "MXN"), "¥": ("JPY", "CNY")}
_ALSO_WORDS = {"AMD", "ALL", "TOP", "CUP", "TRY", "MAD", "PEN", "GEL", "SOS", "BOB", "SSP", "SDD"}
_COMMON_CODES = r"usd|eur|gbp|chf|jpy|cad|aud|inr|sek|nok|dkk|sgd|cny|pln"


@dataclass(frozen=True)
class Unit:
    # "chip" or "node".
    per: str | None = None
    # A period's name or "tokens", and how many of them the price is for.
    period: tuple[str, float] | None = None


def has(pattern: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})\b", text))


@lru_cache(maxsize=4096)
def words(text: str) -> str:
    """Folded, with "/" as "per" and German compounds taken apart."""
    text = re.sub(r"(?<=\d)[,. ](?=000)", "", text[:400].replace("/", " per ").replace("œ", "oe"))
    plain = folded(re.sub(r"(?<=\d)[.,](?=\d\b)", "p", text).replace("#", " number "))
    plain = re.sub(r"(?<=[a-z])(preis|satz|miete|gebuhr|kosten|stunde|rabatt)", r" \1", plain)
    return " ".join(_NUMBER_WORDS.get(word, word) for word in plain.split())


@lru_cache(maxsize=4096)
def unit_in(text: str, *, alone: bool = False) -> Unit:
    """`alone` is for text that can only be a unit, where "Month" needs no "per"."""
    plain = words(f"per {text}" if alone else text)
    return Unit(_per(plain), _period(plain))


def _per(plain: str) -> str | None:
    for pattern in (
        rf"\b\d+ ?x? {CHIP} ({NODE})\b|\b{PER} (?:\d+ ?x? )?(?:{CHIP} )?({NODE})\b",
        rf"\b{PER} (?:[2-9]|[1-9]\d) ?x? ({CHIP})\b(?! (?:hours|hrs|stunden|heures))",
    ):
        if re.search(pattern, plain):
            return "node"
    if has(rf"{PER} (1 )?{CHIP}|{CHIP} ?({PER} )?({_ANY_PERIOD})", plain):
        return "chip"
    if has(rf"{NODE} ({PER} |purchase )?({_ANY_PERIOD}|price|preis)|prix (du )?{NODE}", plain):
        return "node"
    return None


def _period(plain: str) -> tuple[str, float] | None:
    if has(r"[mk]?tok(ens?)?|jetons?", plain):
        million = has(r"1 ?m|m|mtok|million\w*|mio|1000000", plain)
        return "tokens", 1e6 if million else 1e3 if has(r"1 ?k|ktok|1000|thousand", plain) else 0
    # "8 GPU node per hour" and "8 GPUs per hour" give a size, not a block of hours.
    plain = re.sub(rf"\d+ ?x? (?={CHIP} (?:{PER}|{NODE})\b)", "", plain)
    for name, spelling in _PERIODS.items():
        # Without "per", "12 months" is a term, but "100 hours" is still a block.
        lead = "" if name == "hour" else f"{PER} "
        between = rf"(?:{PER} |{CHIP} |{NODE} )?"
        if block := re.search(rf"\b{lead}([1-9]\d{{0,8}})(k)? ?{between}(?:{spelling})\b", plain):
            return name, int(block[1]) * (1000 if block[2] else 1)
        if has(rf"(?:{PER}|{CHIP}|{NODE}|an?|l|und|et) (?:{spelling})", plain):
            return name, 1
    return next(((name, 1) for name, word in _RECURRING.items() if has(word, plain)), None)


def plan_in(text: str) -> Plan | None:
    plain = words(text)
    term = _TERM.search(plain)
    months = float(term[1].replace("p", ".")) * (1 if term[2] else 12) if term else None
    named = next((plan for pattern, plan in _PLANS if has(pattern, plain)), None)
    if months and named not in (SPOT, ON_DEMAND, PURCHASE):
        length = commitment(months)
        if named:
            return Plan(
                f"{named.id}_{length.months}m", f"{named.name}, {length.name}", length.months
            )
        return length
    return named


def billed_as_plan(text: str) -> Plan | None:
    """Where the unit is known apart, "Monthly" and "Annual" name the term."""
    plain = words(text)
    if has(f"{_RECURRING['month']}|month to month", plain):
        return commitment(1)
    if has(_RECURRING["year"], plain):
        return commitment(12)
    return ON_DEMAND if has(f"{_RECURRING['hour']}|none|keine|aucune?", plain) else None


def prepaid_in(text: str) -> float | None:
    plain = words(text)
    ahead = r"up ?front|prepa\w+|in advance|vorab|voraus\w*|vorkasse|d avance|acompte|anzahlung"
    if share := re.search(rf"\b(100|\d\d?(?:p\d)?) % (?:{ahead})", plain):
        return float(share[1].replace("p", ".")) / 100
    if has(rf"(all|full|fully|paid) ({ahead})", plain):
        return 1
    return 0 if has(rf"no ({ahead})", plain) else None


def without_terms(text: str) -> str:
    """The words of a product's name that say nothing of its plan, unit or size."""
    plain = _TERM.sub(" ", words(text))
    plans = "|".join(pattern for pattern, _ in _PLANS)
    noise = rf"{plans}|{COMMITTED}|{CHIP}|{NODE}|{PER}|{_ANY_PERIOD}|\d+ ?x|x ?\d+|\d+ ?g[bo]|\d+"
    return " ".join(re.sub(rf"\b(?:{noise})\b", " ", plain).split())


@cache
def currency_codes() -> frozenset[str]:
    return frozenset(list_currencies())


def currency_in(text: str) -> str | None:
    """A code, or one of SHARED_SIGNS."""
    for code in re.findall(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])", text):
        if code in currency_codes() and (code not in _ALSO_WORDS or text.strip() == code):
            return str(code)
    if common := re.search(rf"(?<![a-z])({_COMMON_CODES})(?:os?)?(?![a-z])", text.lower()):
        return common[1].upper()
    if has("dollars?", text.lower()):
        return "$"
    signs = {**_SIGNS, **{sign: sign for sign in SHARED_SIGNS}}
    return next((code for sign, code in signs.items() if sign in text), None)


def scale_in(heading: str) -> str | None:
    """What a heading such as "Price (k€)" says its amounts are to be multiplied by."""
    plain, money = words(heading), rf"(?:[$€£]|{_COMMON_CODES})"
    for scale, spelt, letter in (
        ("0.01", "cents?|ct|centimes|pence", "ct"),
        ("1000", "thousands|tsd|tausend|milliers|teur", "k|000s?"),
        ("1000000", "in millions|en millions|in mio", "m|mn|mio"),
    ):
        beside = rf"(?<!\S)(?<!per )(?:(?:{letter}) ?{money}|{money} ?(?:{letter}))(?!\S| tok)"
        if has(spelt, plain) or re.search(beside, plain):
            return scale
    return "0.01" if "¢" in heading else None
