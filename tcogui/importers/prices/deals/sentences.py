"""The lines of a quote as clauses: what each is about, and the figures in it."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from tcogui.importers.findings import Doubt
from tcogui.importers.prices.currencies import currency_in
from tcogui.importers.prices.wording import (
    CHIP,
    ONE_OFF,
    RECURRING_SERVICES,
    has,
    mentions_reduction,
    words,
)
from tcogui.importers.tables.numbers import Ambiguous, Mark, currency_codes, read_number
from tcogui.importers.tables.sheets import ExactNumber
from tcogui.text.dates import month_in


class Topic(StrEnum):
    EXIT = "exit right"
    PREPAYMENT = "prepayment"
    SPEND = "spend commitment"
    CREDITS = "credits"
    FREE = "free months"
    BUYOUT = "buyout"
    STEP = "price step"
    RAMP = "ramp"
    START = "start"
    SERVICE = "service"
    OTHER = "term"


_MONTHS = r"(?:months?|monat\w*|mois)"
_GRATIS = r"free|gratis|kosten ?(?:los|frei)\w*|offerts?|gratuits?|waived?|no (?:charge|cost)|unbilled|complimentary"
BUYOUT = (
    r"buy ?out|purchase option|option to (buy|purchase)|kaufoption|restwert|option d achat|balloon"
)
# Tried in order.
_TOPICS = {
    None: r"sla|uptime|availability credits?|service level|^\D*service credits?\D*$|credit (cards?|check|approval)"
    r"|for cause|(material )?breach|late payments?",
    Topic.EXIT: r"terminat\w*|\w*cancel\w*|exit|break (clause|option|fee|right)|walk away"
    r"|\w*kundig\w*|\w*kundbar|ausstieg\w*|resili\w*",
    Topic.BUYOUT: BUYOUT,
    Topic.PREPAYMENT: r"pre ?pa(y|id)\w*|up ?front|deposit|down ?payment|advance payment|anzahlung"
    r"|voraus ?zahlung|vorkasse|acompte|kaution|^advance|reservation fee.* (credited|deducted|offset)"
    r"|\d+ %(?!.* credits?\b).* (in advance|im voraus|d avance|(due|payable|paid) \w+ sign(ing|ature))",
    Topic.SPEND: r"spend\w*|shortfall|mindest ?(um satz|abnahme)\w*|um satzzusage|depenses?"
    r"|(minimum|annual|yearly|monthly|revenue|consumption) (\w+ )?(commit|commitment|consumption)"
    r"(?! (term|period|length|of \d\d? |\d\d?\b|price|rate))|engagement (minimum|annuel)"
    r"|(take or pay|commitment|commit)( of)? ([$€£]|usd|eur|gbp) \d+\w*|commit(ment)? (year |y)\d",
    Topic.CREDITS: r"credits?|\w*guthaben|gutschrift\w*",
    Topic.FREE: rf"{_MONTHS}\b.*\b({_GRATIS}|not (be )?(billed|charged|invoiced))"
    rf"|({_GRATIS})\b.*\b{_MONTHS}|freimonat\w*|free period|(rent|payment) holiday",
    Topic.STEP: r"escalat\w*|uplift|indexation|indexed|cpi|preis ?(anpassung|erhohung|senkung)"
    r"|price step|step (down|up)|(prices?|rates?|fees?|preise?|prix) (\w+ ){0,4}(drops?|falls?"
    r"|rises?|increase\w*|decrease\w*|reduc\w*|steigt|sinkt|augmente|baisse)"
    r"|(from month|year) \d+ (the )?(price|rate)|(price|rate) (from month|in year) \d+",
    Topic.RAMP: rf"ramp\w*|hochlauf|\d+ {CHIP} (from|in|for|ab) {_MONTHS}",
    Topic.START: r"start\w*|commenc\w*|begin\w*|\w*beginn|debut|go live|effective (date|from)"
    r"|ready for service|(delivery|service|liefer) ?(date|termin|datum)|available from"
    r"|(delivery|lieferung|livraison|(contract|service) (period|term))\b.* 20\d\d",
    Topic.SERVICE: f"{RECURRING_SERVICES}|{ONE_OFF}",
    Topic.OTHER: r"auto\w* renew\w*|renews|verlanger\w*|reconduction|rebate|penalt\w*|surcharge"
    r"|true up|claw ?back|exclusiv(ity|ely)|take or pay",
}
_SENTENCE_END = re.compile(
    r"(?<=[^\W\d]{2}|\d\d|\d%|\d[kKmM]|.\))(?<!Mio)(?<!Tsd)\.\s+(?=[A-Z(\d$€£])|\n"
)
_PAUSE = re.compile(r"([;,]\s+|\s+(?:and|und|et|with|plus)\s+)")
_DATE = re.compile(
    r"\b\d{4}-\d\d(?:-\d\d)?\b(?:[ T]00:00(?::00)?)?|\b\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d)\b"
    r"|\b\d\d?[./]20\d\d\b"
    r"|\b(?:\d\d?(?:st|nd|rd|th|er|\.)?[ -])?(?P<name>[^\W\d]{3,})\.?"
    r"(?: \d\d?(?:st|nd|rd|th)?,?)?[ -]20\d\d\b(?![-./]\d)"
)
_YEAR = re.compile(r"20[2-4]\d")
_MULTIPLES = {"k|tsd|thousand": 1e3, "m|mm|mn|mio|millions?|millionen": 1e6, "bn|billion": 1e9}
_SIGN = r"[A-Z]{0,2}[$€£¥₹]|\b[A-Z]{3}(?![A-Za-z])|(?i:\b(?:usd|eur|gbp|chf|euros?|dollars?)\b)"
_FIGURE = re.compile(
    rf"(?:(?P<before>{_SIGN}) ?)?(?<![^\W\d])(?<![\d.,])"
    r"(?P<digits>\d{1,3}(?:[ \u00a0\u202f'’]\d{3})+(?:[.,]\d+)?|\d(?:[\d.,]*\d)?)(?!\d)"
    rf"(?: ?(?P<multiple>(?i:{'|'.join(_MULTIPLES)}))\b\.?)?"
    rf"(?: ?(?P<percent>%|(?i:per ?cent|prozent))| ?(?P<after>{_SIGN})(?! ?\d))?"
)
_SAME_WORDS = {
    r"monat(e|en|s)?|mois|mos?|mths?|months": "month",
    r"(vertrags)?jahr(e|en|es)?|ans?(?<=\d an)|ans|annees?|yrs?|years|annum": "year",
    r"1st|erste[nmrs]?|premier(e|s)?|initial|opening": "first",
    r"final|letzte[nmrs]?|dernier(e|s)?|closing": "last",
    r"nach|apres|following": "after",
    r"ab|a partir du": "from",
    r"pro|je|par|each|every": "per",
    r"the|de[mnr]|die|das|les?|la|full|calendar": "",
    r"bis|through|thru|until": "to",
    r"und|et": "and",
    **{"second|2nd": "2", "third|3rd": "3", "seven": "7", "eight": "8", "nine": "9", "ten": "10"},
    **{"twelve|twelfth|zwolf|douze": "12", "eighteen": "18", "twenty 4": "24", "sechs": "6"},
}
LONGEST_CLAUSE = 350


@lru_cache(maxsize=4096)
def topic_of(text: str) -> Topic | None:
    plain = words(text)
    # "Support: 5% of spend" promises no spend.
    if re.match(rf"(\w+ )?({RECURRING_SERVICES})\b.* % of\b", plain) and not has("credits?", plain):
        return Topic.SERVICE
    return next((topic for topic, pattern in _TOPICS.items() if has(pattern, plain)), None)


@lru_cache(maxsize=4096)
def clauses_in(text: str) -> list[tuple[Topic | None, str]]:
    """Words with no topic of their own go on with the one before, as "Each expires…" does."""
    clauses: list[tuple[Topic | None, str]] = []
    for sentence in _SENTENCE_END.split(text[:4000]):
        parts = _PAUSE.split(sentence)
        # A pause may cut a topic's words apart.
        parts = parts if any(map(topic_of, parts[::2])) else [sentence]
        for pause, part in zip([". ", *parts[1::2]], parts[::2], strict=True):
            topic = topic_of(part)
            before, said = clauses[-1] if clauses else (None, "")
            if not clauses or _begins_anew(before, topic, pause, part):
                clauses.append((topic, part))
            else:
                clauses[-1] = before or topic, said + pause + part
    return clauses


def _begins_anew(before: Topic | None, topic: Topic | None, pause: str, part: str) -> bool:
    if topic is None:
        other = (
            r"quot\w+|offer|proposal|angebot|offre|prices|preise|vat|tax\w*|net \d+|sla"
            r"|^(contract )?(term|laufzeit) \d+"
        )
        return before is not None and has(other, words(part))
    if before is None:
        # "Minimum term 12 months, thereafter cancellable" is one clause.
        if has("thereafter|danach", words(part)):
            return False
        return pause == ". " or (pause[0] in ",;" and topic is not Topic.PREPAYMENT)
    if topic is before:
        return topic is Topic.SERVICE and bool(re.search(r"\d", part))
    if before is Topic.EXIT and has(r"penalt\w*", words(part)):
        return False
    # "…and released at the start" says more of the same term.
    return topic is not Topic.START or bool(_DATE.search(part))


def may_be_a_term(text: str) -> bool:
    """Words of no known topic with a sum, a share or a month of the term in them."""
    plain = words(text)
    harmless = (
        r"^(\w+ )?(totals?|tcv|contract value|\w*summe)|exchange|kurs|capital|prices? (are )?in|000s?|vat|gst"
        r"|tax\w*|mwst|ust|tva|sla|uptime|availability|verfugbarkeit|renewable|late|utili[sz]ation"
    )
    money = re.search(r"(?:[$€£]|USD|EUR|GBP) ?\d|\d ?(?:[$€£]|USD|EUR|GBP)", text)
    when = rf"(first|last|final|after) (\d+ )?({_MONTHS}|years?|invoices?)|(month|year) \d\d?"
    in_words = (
        r"(half|third|quarter|fifth|tenth)s? of|(weeks?|days?) (are |is )?free|free (weeks?|days?)"
        r"|(due|payable|pays?)\b.* (at|on|upon) sign(ing|ature)"
    )
    figure = money or "%" in plain or has(f"{when}|{in_words}", plain)
    return mentions_reduction(text) or bool(figure and not has(harmless, plain))


def labelled(label: str, value: str) -> str:
    """A heading and its cell as a sentence: "Exit after (months)" and 12 as "Exit after: 12 months"."""
    unit = re.search(r"[(\[](.*?)[)\]]|%.*|\b(?:USD|EUR|GBP|CHF)$", label)
    if not re.fullmatch(r"[\d.,' ]+%?", value):
        return f"{label}: {value}"
    # A spreadsheet's own 1.234 is no thousand.
    value += "0" if isinstance(value, ExactNumber) and re.search(r"\.\d{3}$", value) else ""
    if unit is None:
        counts_months = has(_MONTHS + r"|freimonat\w*", words(label)) and len(value) < 4
        return f"{label}: {value}{' months' * (counts_months and '%' not in value)}"
    name = label.replace(unit[0], "").strip()
    return f"{name}: {value} {(unit[1] or unit[0]).lstrip('%' * value.endswith('%'))}"


@dataclass(frozen=True)
class Money:
    amount: float
    # A code, a sign that several share, or None.
    currency: str | None


@dataclass
class Clause:
    """In folded English words, with its figures as money0, share0 and date0.

    A reader takes out what it understands, so a figure that is left was not understood.
    """

    text: str
    mark: Mark | None = None
    rest: str = field(init=False)
    amounts: list[Money] = field(default_factory=list)
    shares: list[float] = field(default_factory=list)
    dates: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        text = re.sub(r"^(?:\w+: )?\W*\d\d?[.)]\s+", "", self.text)
        text = re.sub(r"(?i)\b[a-z]+ \((\d+%?)\)", r"\1", text)
        text = re.sub(r"(?i)\bhalf\b|\bdie hälfte\b|\bla moitié\b", "50%", text)
        text = _FIGURE.sub(self._figure, _DATE.sub(self._date, text))
        plain = words(re.sub(r"(?<=\d) ?[-–] ?(?=\d)", " to ", text))
        plain = re.sub(r"\b(\d+)(?:th|st(?<!\b1st))\b|\bm(?=\d\d?\b)", _spelt_out, plain)
        for spellings, word in _SAME_WORDS.items():
            plain = re.sub(rf"\b(?:{spellings})\b", word, plain)
        self.rest = self.plain = " ".join(plain.split())

    def _date(self, found: re.Match[str]) -> str:
        if found["name"] and not month_in(found["name"]):
            return found[0]
        self.dates.append(found[0])
        return f" date{len(self.dates) - 1} "

    def _figure(self, found: re.Match[str]) -> str:
        signs = [sign for sign in (found["before"], found["after"]) if sign]
        known = [s for s in signs if not re.fullmatch("[A-Z]{3}", s) or s in currency_codes()]
        currency = currency_in(" ".join(known))
        large = len(re.sub(r"\D", "", found["digits"])) > 3 and not _YEAR.fullmatch(found["digits"])
        if not (found["percent"] or currency or found["multiple"] or large):
            return found[0]
        value = self._number(found["digits"], is_scaled=bool(found["multiple"]))
        words_kept = " ".join(sign for sign in signs if sign not in known)
        if found["percent"]:
            self.shares.append(value / 100)
            return f" {words_kept} share{len(self.shares) - 1} "
        for spellings, multiple in _MULTIPLES.items():
            value *= multiple if re.fullmatch(spellings, found["multiple"] or "", re.I) else 1
        self.amounts.append(Money(round(value, 6), currency))
        return f" money{len(self.amounts) - 1} {words_kept} "

    def _number(self, digits: str, *, is_scaled: bool) -> float:
        try:
            try:
                return read_number(digits, None)
            except Ambiguous:
                grouped = digits.endswith("000") or ("," in digits and self.mark != ",")
                if grouped and not is_scaled:
                    return float(re.sub(r"\D", "", digits))
                return read_number(digits, self.mark)
        except ValueError:
            raise Doubt(f"“{digits[:30]}” is not one plain number. Write it out in full.") from None

    def says(self, pattern: str) -> bool:
        return has(pattern, self.plain)

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(rf"\b(?:{pattern})\b", self.rest)
        if found:
            self.rest = f"{self.rest[: found.start()]};{self.rest[found.end() :]}"
        return found

    def take_all(self, pattern: str) -> list[re.Match[str]]:
        return list(iter(lambda: self.take(pattern), None))

    def take_money(self) -> Money | None:
        found = self.take(r"money(\d+)")
        return self.amounts[int(found[1])] if found else None

    def take_share(self, pattern: str = r"share(\d+)") -> float | None:
        if (found := self.take(pattern)) is None:
            return None
        if (share := self.shares[int(found[found.lastindex or 1])]) > 1:
            raise Doubt("It has a share above 100%. Correct it.")
        return share

    @property
    def has_figures(self) -> bool:
        return has(r"(money|share|date)?\d+(p\d+)?", self.rest)


def _spelt_out(found: re.Match[str]) -> str:
    return found[1] or "month "
