"""Units and terms as English, German and French price sheets word them."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from tcogui.importers.findings import Doubt
from tcogui.importers.prices.findings import (
    BLOCK,
    FLEX,
    ON_DEMAND,
    PURCHASE,
    SPOT,
    Plan,
    commitment,
)
from tcogui.text.folding import folded

CHIP = (
    r"(?:[gt]pus?|chips?|accelerators?|cards?|beschleuniger|karten?|puces?|cartes?|accelerateurs?)"
)
NODE = (
    r"(?:nodes?|servers?|instances?|machines?|vms?|systems?|hosts?|racks?|knoten|instanz(?:en)?"
    r"|slices?|maschinen?|noeuds?|serveurs?)"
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
_ANY_RECURRING = "|".join(_RECURRING.values())
PricePeriod = tuple[str, float]
# How use is metered or invoiced, which need not be what the price is for.
_BILLING = re.compile(
    r"\b(?:billed|billing|charged|invoiced|metered|paid|payable|abrechnung|abgerechnet|factur\w+) "
    rf"(?:(?:{PER}|by the|a la|a l) (?:{_ANY_PERIOD})|{_ANY_RECURRING})\b"
    rf"|\b(?:{PER} (?:{_ANY_PERIOD})|{_ANY_RECURRING}) (?:billing|invoicing|increments?)\b"
)
# Minimums and sizes, which hold the words of a unit but are not one.
_ASIDES = re.compile(
    rf"\b(?:min|minimum|mind|mindestens|at least)(?: of)? \d+ ?(?:{CHIP} )?(?:{_ANY_PERIOD})\b"
    rf"|(?<!per )\b\d+ ?(?:{_PERIODS['hour']}) (?:a|{PER}) (?:{_ANY_PERIOD})\b"
    rf"|(?<!per )\b\d+ ?x? {CHIP} {PER} {NODE}\b"
)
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
_LENGTH = rf"(?:(m(?! (?:tok|input|output))|{_PERIODS['month']})|y|j|{_PERIODS['year']})\b"
# As in "Xeon 8568Y".
_PROCESSOR = r"\d{4}[mjy]\b"
_TERM = re.compile(
    rf"(?<!per )(?<!pro )(?<!par )\b(?!{_PROCESSOR})(\d{{1,4}}(?:p\d\d?)?) ?{_LENGTH}"
)
_TERM_RANGE = re.compile(rf"(?i)\b\d\d?\s*(?:[-–/+]|to|or|bis|à)\s*\d\d?[ -]?{_LENGTH}")
COMMITTED = r"reserv\w*|commit\w*|contract|term|laufzeit|engagement"
_NUMBER_WORDS = {
    word: str(number)
    for number, words in enumerate(
        ("one|ein|un", "two|zwei|deux", "three|drei|trois", "four|vier", "five|funf|cinq", "six"), 1
    )
    for word in words.split("|")
}
SERVICES = r"storage|support|egress|transfer|network\w*|shipping|stockage|licen[cs]e"
RECURRING_SERVICES = (
    rf"{SERVICES}|\w*speicher\w*|co ?location|colo|housing|hosting|rack ?space|hebergement"
    r"|maintenance|wartung\w*|managed|cross connect|(management|platform|service) fee|file ?system"
)
ONE_OFF = (
    r"set ?up|onboarding|installation|(1|one) (off|time)|einmal\w*|einrichtung\w*|nrc"
    r"|mise en service|frais uniques?"
)
LEASE = r"\w*leas(e|ed|ing)\w*|financ(ed|ing|ement)|finanzierung|mietkauf|credit bail"


@dataclass(frozen=True)
class PriceUnit:
    """What a text says a price is for. More than one of either is a contradiction to ask about."""

    # "chip" or "node".
    pers: frozenset[str] = frozenset()
    # A period's name or "tokens", and how many of them the price is for.
    periods: frozenset[PricePeriod] = frozenset()


def has(pattern: str, text: str) -> bool:
    return bool(_whole_words(pattern).search(text))


@cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


@lru_cache(maxsize=4096)
def words(text: str) -> str:
    """Folded, with "/" as "per", a decimal mark as "p", and German compounds taken apart."""
    text = text[:400].replace("/", " per ").replace("œ", "oe").replace("#", " number ")
    text = re.sub(r"(?<=\d)(?:[,.](?=\d{3}(?!\d))| (?=000))", "", text)
    plain = folded(re.sub(r"(?<=\d)[.,](?=\d\d?\b)", "p", text))
    plain = re.sub(r"(?<=[a-z])(preis|satz|miete|gebuhr|kosten|stunde|rabatt)", r" \1", plain)
    return " ".join(_NUMBER_WORDS.get(word, word) for word in plain.split())


@lru_cache(maxsize=4096)
def unit_in(text: str, *, alone: bool = False) -> PriceUnit:
    """`alone` is for text that can only be a unit, where "Month" needs no "per"."""
    plain = _ASIDES.sub(";", words(f"per {text}" if alone else text))
    return PriceUnit(
        frozenset(_pers(plain)), frozenset(_periods(_BILLING.sub(";", plain)) or _periods(plain))
    )


def _pers(plain: str) -> set[str]:
    rest, by_node = re.subn(
        rf"\b{PER} (?:\d+ ?x? )?(?:{CHIP} )?{NODE}\b"
        rf"|\b{PER} (?:[2-9]|[1-9]\d) ?x? {CHIP}\b(?! (?:hours|hrs|stunden|heures))",
        ";",
        plain,
    )
    # "8 GPUs per hour" and "GPU(s)" are not a GPU-hour and a GPU-second.
    by_chip = has(
        rf"{PER} (1 )?{CHIP}|{CHIP} ?(?!s\b)({_ANY_PERIOD})|(?<!\d ){CHIP} {PER} ({_ANY_PERIOD})",
        rest,
    )
    by_node = by_node or (
        not by_chip
        and has(
            rf"\d+ ?x? {CHIP} {NODE}|{NODE} ({PER} |purchase )?({_ANY_PERIOD}|price|preis)"
            rf"|prix (du )?{NODE}",
            rest,
        )
    )
    return {per for per, stated in (("chip", by_chip), ("node", by_node)) if stated}


def _periods(plain: str) -> set[PricePeriod]:
    if has(r"[mk]?tok(ens?)?|jetons?", plain):
        million = has(r"1 ?m|m|mtok|million\w*|mio|1000000", plain)
        size = 1e6 if million else 1e3 if has(r"1 ?k|ktok|1000|thousand", plain) else 0
        return {("tokens", 0 if has(r"(?!1 )\d+ (m|million\w*|mio|thousand)", plain) else size)}
    # "8 GPU node per hour" and "8 GPUs per hour" give a size, not a block of hours.
    plain = re.sub(rf"\d+ ?x? (?={CHIP} (?:{PER}|{NODE})\b)", "", plain)
    stated: set[PricePeriod] = set()
    loose: set[PricePeriod] = set()
    for name, spelling in _PERIODS.items():
        block = rf"\b({PER} )?([1-9]\d{{0,8}})(k)? ?(?:{PER} |{CHIP} |{NODE} )?(?:{spelling})\b"
        for per, count, thousands in re.findall(block, plain):
            # Without "per", "12 months" is a term, but "100 hours" may still be a block.
            if per or name == "hour":
                (stated if per else loose).add((name, int(count) * (1000 if thousands else 1)))
        # "s", "min" and "an" are also a plural, a minimum and an article, so they need a "per".
        lead = rf"(?:{PER}|l(?! s\b)|(?:{CHIP}|{NODE}|an?|und|et)(?! (?:s|min|an \w+)\b))"
        if has(rf"{lead} (?:{spelling})", re.sub(block, ";", plain)):
            stated.add((name, 1))
    stated = stated or {(name, 1) for name, word in _RECURRING.items() if has(word, plain)}
    # As in on_demand_hr and "Price (USD, hour)".
    if not stated and has(
        r"(?<!\d )(?:hr|hour)(?= ?$| (?:usd|eur|gbp|[$€£]|rate|price|cost))", plain
    ):
        stated = {("hour", 1)}
    months_hours = stated == {("month", 1)} and any(672 <= hours <= 744 for _, hours in loose)
    return loose if months_hours or not stated else stated


@lru_cache(maxsize=4096)
def plan_in(text: str) -> Plan | None:
    plain = words(text)
    lengths = {float(n.replace("p", ".")) * (1 if m else 12) for n, m in _TERM.findall(plain)}
    if len(lengths) > 1 or _TERM_RANGE.search(text):
        raise Doubt(
            f"“{text[:60]}” gives several lengths. Keep only the term that the price is for."
        )
    months = max(lengths, default=None)
    named = next((plan for pattern, plan in _PLANS if has(pattern, plain)), None)
    if months and named not in (SPOT, ON_DEMAND, PURCHASE):
        length = commitment(months)
        if named:
            return Plan(
                f"{named.id}_{length.months}m", f"{named.name}, {length.name}", length.months
            )
        return length
    return named


@lru_cache(maxsize=4096)
def billed_as_plan(text: str, *, heading: bool = False) -> Plan | None:
    """Where the unit is known apart, "Monthly" and "Annual" name the term.

    In a price's `heading`, "billed monthly" does not.
    """
    plain = words(text)
    if heading:
        plain = _BILLING.sub(";", plain)
    if has(f"{_RECURRING['month']}|month to month", plain):
        return commitment(1)
    if has(_RECURRING["year"], plain):
        return commitment(12)
    return ON_DEMAND if has(f"{_RECURRING['hour']}|none|keine|aucune?", plain) else None


@lru_cache(maxsize=4096)
def prepaid_in(text: str) -> float | None:
    plain = words(text)
    ahead = r"up ?front|prepa\w+|in advance|vorab|voraus\w*|vorkasse|d avance|acompte|anzahlung"
    percent = r"\b(100|\d\d?(?:p\d\d?)?) %"
    for wording in (rf"{percent} (?:paid |payable |due )?(?:{ahead})", rf"(?:{ahead}) {percent}"):
        if share := re.search(wording, plain):
            return float(share[1].replace("p", ".")) / 100
    if has(rf"(all|full|fully|paid) ({ahead})", plain):
        return 1
    return 0 if has(rf"no ({ahead})", plain) else None


@lru_cache(maxsize=4096)
def is_add_on(name: str) -> bool:
    """As "Support for H200" is, and "H200 with support" is not."""
    plain = words(name)
    extra = rf"{SERVICES}|add ?on|surcharge|aufpreis|(?:infiniband|power|warranty) for"
    return has(extra, plain) and not has(r"with|incl\w*|mit|inkl\w*|avec", plain)


@lru_cache(maxsize=4096)
def includes_tax(text: str) -> bool:
    tax = r"(?:vat|gst|tax|taxes|mwst|ust|tva)"
    included = r"(?:in[ck]l?|includ(?:es?|ed|ing)|in[ck]lusive|enthalten|comprises?|incluses?)"
    return any(
        has(rf"{included}(?: of)?(?: \w+ %| sales)? {tax}|{tax} {included}|ttc", plain)
        and not has(r"no|not|nicht|non|ht|ex|excl\w*|net|netto", plain)
        for plain in map(words, re.split(r"[;,] |\. (?=[A-Z][a-z]+ )", text))
    )


def mentions_reduction(text: str) -> bool:
    plain = words(text)
    return has(r"months? free|free months?|freimonate?|mois offerts?", plain) or (
        "%" in plain and has(r"discount|rebate|% off|rabatt|nachlass|remise", plain)
    )


@lru_cache(maxsize=4096)
def is_no_price(text: str) -> bool:
    """What stands in a price's place where none is offered."""
    said = (
        r"(contact|call|ask)( us| sales)?( for (a )?(pric\w+|quote))?|(price )?(up)?on (request|application)"
        r"|poa|unavailable|not (available|offered)|sold out|coming soon|(preis )?auf anfrage"
        r"|nicht verfugbar|sur (devis|demande)|nous (contacter|consulter)|indisponible"
    )
    return bool(re.fullmatch(said, words(text)))


@lru_cache(maxsize=4096)
def is_only_a_period(text: str) -> bool:
    """Such as "hour", "Monthly" and "per GPU-hour"."""
    unit = rf"(?:{PER} )?(?:(?:{CHIP}|{NODE}) (?:{PER} )?)?(?:{_ANY_PERIOD}|{_ANY_RECURRING})"
    return len(text) > 1 and bool(re.fullmatch(unit, words(text)))


@lru_cache(maxsize=4096)
def without_terms(text: str) -> str:
    """The words of a product's name that say nothing of its plan, unit or size."""
    plain = _TERM.sub(" ", words(text))
    plans = "|".join(pattern for pattern, _ in _PLANS)
    noise = rf"{plans}|{COMMITTED}|{CHIP}|{NODE}|{PER}|{_ANY_PERIOD}|\d+ ?x|x ?\d+|\d+ ?g[bo]|\d+"
    return " ".join(re.sub(rf"\b(?:{noise})\b", " ", plain).split())
