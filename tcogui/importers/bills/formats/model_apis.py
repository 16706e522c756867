"""OpenAI's and Anthropic's exports. Each gives tokens in one file, and their cost in another."""

import re
from dataclasses import replace

from tcogui.importers.bills.charges import Charge, Format, Kind, LikeRows, Token
from tcogui.importers.findings import Findings

_NOT_TEXT = re.compile(r"image|embedding|tts|whisper|transcri|sora|training", re.I)
_NOTHING = "A date with no usage"


def token_counts(group: LikeRows, _: Findings) -> list[Charge]:
    """`input` includes what was cached, and `uncached` does not. Writes to a cache are uncached."""
    cached = group.amount("cached")
    uncached = sum(map(group.amount, ("uncached", "written", "written_1h")))
    if "input" in group.numbers:
        uncached = group.amount("input") - cached
    counts = {Token.INPUT: uncached, Token.CACHED: cached, Token.OUTPUT: group.amount("output")}
    if not any(counts.values()):
        return [Charge(Kind.NO_CHARGE, _NOTHING)]
    charge = Charge(Kind.TOKENS, group.text("description") or "All models", tokens=counts)
    if min(counts.values()) < 0:
        charge.doubt = "It has more cached tokens than input tokens, or a count below zero."
    return [charge]


def _openai_counts(group: LikeRows, findings: Findings) -> list[Charge]:
    """What is left out of the cost of tokens must be left out of their count."""
    if _NOT_TEXT.search(group.text("description")):
        return [Charge(Kind.NO_CHARGE, "Tokens of images, speech and embeddings")]
    return token_counts(group, findings)


def _anthropic_counts(group: LikeRows, findings: Findings) -> list[Charge]:
    if group.word("tier") == "priority":
        findings.warn(
            "Anthropic's cost report leaves out Priority Tier, whose tokens are counted here, so "
            "prices worked out from it are too low. Add that commitment as a cost of its own."
        )
    return token_counts(group, findings)


def _cost(name: str, cost: float, token: Token | None) -> list[Charge]:
    if token is None:
        return [Charge(Kind.OTHER, name, cost, cost)]
    return [Charge(Kind.TOKENS, name, cost, cost, pays_for=token)]


def _token_in(text: str) -> Token | None:
    if re.search(r"cached input|cache.?(?:read|hit)|input.?cached", text, re.I):
        return Token.INPUT if "uncached" in text.lower() else Token.CACHED
    if re.search("input|cache", text, re.I):
        return Token.INPUT
    return Token.OUTPUT if "output" in text.lower() else None


def _openai_cost(group: LikeRows, _: Findings) -> list[Charge]:
    if group.numbers["billed"] is None:
        return [Charge(Kind.NO_CHARGE, _NOTHING)]
    item, cost = group.text("description"), group.amount("billed")
    if not item:
        return _cost("All models", cost, Token.ANY)
    token = None if _NOT_TEXT.search(item) else _token_in(item)
    if token is None and not _NOT_TEXT.search(item) and re.match(r"(?:chat)?gpt|o\d", item, re.I):
        token = Token.ANY
    return _cost(item.rpartition(",")[0] or item if token else item, cost, token)


def _anthropic_cost(group: LikeRows, _: Findings) -> list[Charge]:
    kind, cost = group.text("category").strip("-"), group.amount("billed")
    if kind and not kind.lower().startswith("token") and not _token_in(group.text("token")):
        return _cost(kind.replace("_", " ").capitalize(), cost, None)
    token = _token_in(group.text("token")) or Token.ANY
    return _cost(group.text("description").strip("-") or "All models", cost, token)


_OPENAI_DAY = "starttimeiso starttime timestamp"
_OPENAI = {"account": "organizationid", "resource": "projectid"}
_ANTHROPIC = {"account": "workspace workspaceid", "resource": "apikey apikeyid"}
OPENAI_USAGE = Format(
    "OpenAI usage export",
    "OpenAI",
    texts={"date": _OPENAI_DAY, "description": "model snapshotid"},
    numbers={
        "output": "outputtokens ngeneratedtokenstotal",
        "input": "inputtokens ncontexttokenstotal",
        "cached": "inputcachedtokens ncachedcontexttokenstotal",
    },
    signs=("date", "input", "output", "sign"),
    needs={},
    charges=_openai_counts,
    details={**_OPENAI, "sign": "nummodelrequests inputcachedtokens ncontexttokenstotal"},
    counts_tokens=True,
)
OPENAI_COST = Format(
    "OpenAI cost export",
    "OpenAI",
    texts={
        "date": _OPENAI_DAY,
        "currency": "amountcurrency currency",
        "description": "lineitem name",
    },
    numbers={"billed": "amountvalue costinmajor"},
    signs=("date", "billed"),
    needs={},
    charges=_openai_cost,
    details=_OPENAI,
    counts_tokens=True,
)
ANTHROPIC_USAGE = Format(
    "Anthropic usage export",
    "Anthropic",
    texts={
        "date": "usagedateutc startingat",
        "description": "modelversion model",
        "tier": "servicetier",
    },
    numbers={
        "output": "usageoutputtokens outputtokens",
        "uncached": "usageinputtokensnocache uncachedinputtokens",
        "cached": "usageinputtokenscacheread cachereadinputtokens",
        "written": "usageinputtokenscachewrite5m usageinputtokenscachewrite "
        "cachecreationephemeral5minputtokens cachecreationinputtokens",
        "written_1h": "usageinputtokenscachewrite1h cachecreationephemeral1hinputtokens",
    },
    signs=("date", "uncached", "output"),
    needs={},
    charges=_anthropic_counts,
    details=_ANTHROPIC,
    counts_tokens=True,
)
ANTHROPIC_COST = Format(
    "Anthropic cost export",
    "Anthropic",
    texts={
        "date": "usagedateutc",
        "description": "model",
        "token": "tokentype",
        "category": "costtype",
    },
    numbers={"billed": "costusd"},
    signs=("date", "billed"),
    needs={},
    charges=_anthropic_cost,
    details=_ANTHROPIC,
    counts_tokens=True,
)
# The cost report of Anthropic's Admin API is in cents.
ANTHROPIC_REPORT = replace(
    ANTHROPIC_COST,
    texts={**ANTHROPIC_COST.texts, "date": "startingat", "currency": "currency"},
    numbers={"billed": "amount"},
    signs=("date", "billed", "currency"),
    scales={"billed": 0.01},
)
FORMATS = (OPENAI_USAGE, OPENAI_COST, ANTHROPIC_USAGE, ANTHROPIC_COST, ANTHROPIC_REPORT)
