"""What every reader of prices collects: the prices, a verdict on each row, and the questions."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from tcogui.catalog.offers import PLAN_NAMES
from tcogui.importers.preview import Question, Request
from tcogui.scenario.declare import FURTHEST_MONTH, LARGEST
from tcogui.scenario.records.offer import PLAN_MONTHS

# Clouds reckon a reserved year at 8,760 hours.
HOURS_A_MONTH = 730


class Doubt(Exception):
    """Why something cannot come in yet."""


class Skip(Exception):
    """Why a row holds no price of a chip."""


@dataclass(frozen=True)
class Plan:
    id: str
    name: str
    months: int | None = None


ON_DEMAND, SPOT, FLEX, BLOCK = (
    Plan(plan, PLAN_NAMES[plan]) for plan in ("on_demand", "spot", "flex", "capacity_block")
)
PURCHASE, TOKENS = Plan("purchase", "Purchase"), Plan("token_price", "Tokens")


def commitment(months: float) -> Plan:
    if months != int(months) or not 1 <= months <= FURTHEST_MONTH:
        raise Doubt(f"A term must be from 1 to {FURTHEST_MONTH} whole months. Correct it.")
    whole = int(months)
    for plan, length in PLAN_MONTHS.items():
        if length == whole:
            return Plan(plan, PLAN_NAMES[plan], whole)
    return Plan(f"commit_{whole}m", f"{whole} month{'s' * (whole > 1)}", whole)


@dataclass(frozen=True)
class Product:
    """Prices of equal products share a row of the pricing table."""

    accelerator: str | None
    provider: str
    currency: str
    region: str = ""
    node_chips: int = 1
    # What else sets it apart, such as an instance type.
    label: str = ""


@dataclass(frozen=True)
class Price:
    product: Product
    plan: Plan
    # For a chip-hour, a bought chip or a million tokens, with any upfront payment spread over it.
    amount: float
    # What sets it apart from the same plan's other prices, such as "all upfront".
    variant: str = ""
    prepaid: float = 0
    upfront_a_node: float = 0
    without_host: float | None = None
    chips: int | None = None
    expires: str | None = None
    date: str | None = None
    note: str = ""

    def __post_init__(self) -> None:
        if not 0 < self.amount <= LARGEST:
            raise Doubt("Its price is zero, negative or too large. Correct it in the file.")


@dataclass(frozen=True)
class Fee:
    name: str
    amount: float
    currency: str


@dataclass
class Entry:
    """A row of the file."""

    place: str
    text: str
    prices: list[Price] = field(default_factory=list)
    fees: list[Fee] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    skipped: str = ""
    # Why a row without a price of its own was needed.
    used: str = ""

    @contextmanager
    def trying(self) -> Iterator[None]:
        try:
            yield
        except Doubt as doubt:
            self.doubts += [] if str(doubt) in self.doubts else [str(doubt)]
        except Skip as skip:
            self.skipped = str(skip)


class Findings:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.format, self.layout, self.basis = "", "", "published"
        self.entries: list[Entry] = []
        self.questions: dict[str, Question] = {}
        self.warnings: dict[str, None] = {}
        self.currencies: set[str] = set()
        self.passed_over: Counter[str] = Counter()
        self.first_passed_over: dict[str, str] = {}

    def entry(self, place: str, text: str) -> Entry:
        self.entries.append(Entry(place, " ".join(text[:120].split())))
        return self.entries[-1]

    def pass_over(self, place: str, reason: str) -> None:
        """Counts a row of a long list, without keeping it."""
        self.passed_over[reason] += 1
        self.first_passed_over.setdefault(reason, place)

    def warn(self, warning: str) -> None:
        self.warnings[warning] = None

    def ask(
        self,
        question_id: str,
        text: str,
        choices: Mapping[str, str] | None = None,
        usual: str | None = None,
        *,
        warning: str = "",
        remembered: bool = True,
    ) -> str:
        """The user's answer, or else the usual one with its warning. Without either, Doubt."""
        if question_id not in self.questions:
            asked = Question(question_id, text, choices or {}, None, remembered)
            asked = asked.answered(self.request.answers)
            if asked.answer is None and usual is not None and warning:
                self.warn(warning)
            self.questions[question_id] = replace(asked, answer=asked.answer or usual)
        answer = self.questions[question_id].answer
        if answer is None:
            raise Doubt(text)
        return answer
