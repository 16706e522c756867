"""The currency that a price sheet names, and the multiple of it that amounts are in."""

import re
import unicodedata
from functools import lru_cache

from tcogui.importers.prices.wording import has, words
from tcogui.importers.tables.numbers import currency_codes

_SIGNS = {
    "US$": "USD",
    "CA$": "CAD",
    "AU$": "AUD",
    "NZ$": "NZD",
    "HK$": "HKD",
    "SG$": "SGD",
    "MX$": "MXN",
    "NT$": "TWD",
    "CN¥": "CNY",
    "C$": "CAD",
    "A$": "AUD",
    "S$": "SGD",
    "R$": "BRL",
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "₩": "KRW",
    "₪": "ILS",
    "₺": "TRY",
    "₽": "RUB",
    "฿": "THB",
    "₫": "VND",
    "zł": "PLN",
}
# Signs that several currencies share, the usual one first.
SHARED_SIGNS = {
    "$": ("USD", "CAD", "AUD", "SGD", "NZD", "HKD", "MXN"),
    "¥": ("JPY", "CNY"),
    "kr": ("SEK", "NOK", "DKK"),
}
UNREADABLE = "?"
# What is left of a sign such as € in a file that was saved in two encodings, or in one without it.
_GARBLED = re.compile(
    r"â[‚\x82]|[(\[] ?(?:[?\ufffd]+|ï¿½) ?[)\]/]|(?<!\w)(?:[?\ufffd]|ï¿½) ?[\d/]|\d ?(?:\ufffd|ï¿½)"
)
_NAMES = {
    "(canadian|kanadische[nr]?) dollars?|dollars? canadiens?": "CAD",
    "(australian|australische[nr]?) dollars?|dollars? australiens?": "AUD",
    "singapore dollars?": "SGD",
    "new zealand dollars?": "NZD",
    "hong kong dollars?": "HKD",
    "taiwan dollars?": "TWD",
    "dollars?": "$",
    "in pounds|sterling": "GBP",
    "swiss francs?|franken|francs? suisses?": "CHF",
    "rupees?": "INR",
    "yen": "JPY",
    "yuan|rmb": "CNY",
    "kr|kron(or|er|en)": "kr",
}
_ALSO_WORDS = {"AMD", "ALL", "TOP", "CUP", "TRY", "MAD", "PEN", "GEL", "SOS", "BOB", "SSP", "SDD"}
_COMMON_CODES = r"usd|eur|gbp|chf|jpy|cad|aud|inr|sek|nok|dkk|sgd|cny|pln"
SCALES = {
    "0.01": "Cents",
    "1": "Whole units",
    "1000": "Thousands",
    "100000": "Lakhs",
    "1000000": "Millions",
    "10000000": "Crores",
}
# Each scale as a word, and as letters beside a currency.
_SCALE_WORDS = (
    ("0.01", "cents?|ct|centimes|pence", "ct"),
    ("1000", "thousands|tsd|tausend|milliers|teur", "k|t|000s?|thousand"),
    ("100000", "lakhs?|lacs?", "lakh"),
    ("1000000", "in millions|en millions|in mio|in millionen", "m|mn|mio|millions?"),
    ("10000000", "crores?", "cr"),
)


@lru_cache(maxsize=4096)
def currency_in(text: str) -> str | None:
    """A code, one of SHARED_SIGNS, or UNREADABLE."""
    if not text.strip("0123456789., "):
        return None
    for code in re.findall(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])", text):
        if code in currency_codes() and (code not in _ALSO_WORDS or text.strip() == code):
            return str(code)
    if common := re.search(rf"(?<![a-z])[kmt]?({_COMMON_CODES})(?:os?)?(?![a-z])", text.lower()):
        return common[1].upper()
    # Not the "kr" of a region such as kr-central-1.
    plain = re.sub(r"\d|kr-\w+", " ", text.lower())
    if named := next((code for name, code in _NAMES.items() if has(name, plain)), None):
        return named
    signs = {**_SIGNS, "$": "$", "¥": "¥"}
    is_odd = any(unicodedata.category(sign) == "Sc" and sign != "¢" for sign in text)
    # In UTF-8 read as Windows' encoding, ¤ is the second half of ä.
    unknown = UNREADABLE if _GARBLED.search(text) or (is_odd and "Ã" not in text) else None
    return next((code for sign, code in signs.items() if sign in text), unknown)


@lru_cache(maxsize=4096)
def scale_in(text: str) -> str | None:
    """What words such as "Price (k€)" say that amounts are to be multiplied by."""
    plain, money = words(text), rf"(?:[$€£₹]|{_COMMON_CODES})"
    # A count of tokens or hours, as in "$ million tokens", is no scale.
    plain = re.sub(r"\w+ (?:(?:input|output|of) )?(?:tok\w*|jetons|hours)\b", "", plain)
    for scale, spelt, letter in _SCALE_WORDS:
        beside = rf"(?<!\S)(?<!per )(?:(?:{letter}) ?{money}|{money} ?(?:{letter}))(?!\S)"
        if has(spelt, plain) or re.search(beside, plain):
            return scale
    return "0.01" if "¢" in text else None
