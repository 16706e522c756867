"""The work that every option has to do."""

import math
from typing import Annotated

from tcogui.formula import Style
from tcogui.scenario.declare import (
    Choice,
    Group,
    Id,
    Lasts,
    Number,
    Record,
    Reference,
    Role,
    Switch,
    chips,
    month,
    months,
    phases,
    share,
    yearly_change,
)

MOST_BANDS = 24
KINDS = {
    "usage": "Chip-hours, as on a bill",
    "inference": "Inference (serving users)",
    "training": "Training runs",
    "fine_tuning": "Fine-tuning runs",
}
_RUN_INPUTS = ("billion_tokens", "runs", "duration_months", "every_months")
# The inputs that only one kind of workload has. The first is its amount of work.
KIND_INPUTS = {
    "usage": ("chip_hours",),
    "inference": ("million_tokens",),
    "training": _RUN_INPUTS,
    "fine_tuning": _RUN_INPUTS,
}

Speed = Annotated[
    float,
    Number(
        "Speed",
        "How fast one chip does this work. For work counted in chip-hours it is relative: 1 is "
        "the chip they were counted on, 2 is twice as fast. Otherwise it is tokens a second a "
        "chip, counting output tokens only for inference.",
        "tokens a second a chip",
        above_minimum=True,
        role=Role.SPEED,
    ),
]
Load = Annotated[
    float,
    Number(
        "Relative load",
        "How heavy the load is in this part of the month. Only the proportions matter.",
    ),
]
MinimumChips = Annotated[
    int,
    chips(
        "Fewest chips",
        "The smallest group of these chips that can run this work at all.",
        when_absent=0,
    ),
]


class DemandPhase(Record):
    months: Lasts = None
    amount: Annotated[
        float | None,
        Number(
            "Amount",
            "The work in its first month, counted as the workload's own figure is.",
            absent="goes on from the month before",
            noun=True,
            rare=True,
        ),
    ] = None
    growth: Annotated[
        float,
        yearly_change(
            "Growth", "How fast the work grows during it.", role=Role.GROWTH, noun=True, rare=True
        ),
    ] = 0


class Workload(Record):
    kind: Annotated[
        str | None, Choice("Kind", "How the amount of work is counted.", KINDS, required=True)
    ] = None
    runs_on: Annotated[
        str | None,
        Reference("Runs on", "Where it runs unless an option moves it.", "offers", required=True),
    ] = None
    chip_hours: Annotated[
        float | None,
        Number(
            "Chip-hours used",
            "Hours of real work in the first month, without idle time. One chip that is busy all "
            "month is 730.",
            "a month",
        ),
    ] = None
    million_tokens: Annotated[
        float | None,
        Number(
            "Output tokens",
            "Tokens generated in the first month. A token is a fragment of a word.",
            "million a month",
        ),
    ] = None
    billion_tokens: Annotated[
        float | None, Number("Tokens in a run", "How much text one run trains on.", "billion")
    ] = None
    runs: Annotated[float, Number("Runs each time", "How many runs go side by side.", "runs")] = 1
    duration_months: Annotated[
        int, months("A run lasts", "A shorter run needs more chips at once.")
    ] = 1
    every_months: Annotated[
        int | None,
        months("Repeats every", "From the start of one run to that of the next.", absent="once"),
    ] = None
    speed: Annotated[dict[Id, Speed], Group("Speeds", keyed_by="accelerators")] = {}
    growth: Annotated[
        float,
        yearly_change(
            "Growth",
            "How fast the work grows, compounded month by month.",
            role=Role.GROWTH,
            noun=True,
        ),
    ] = 0
    path: Annotated[tuple[DemandPhase, ...], phases("Budget", "period")] = ()
    deviation: Annotated[
        float,
        yearly_change(
            "Drift from the budget",
            "How far the work runs above or below its budget, more so each year. Give it a range "
            "to say how sure the budget is.",
            role=Role.GROWTH,
            noun=True,
            since=3,
            rare=True,
        ),
    ] = 0
    input_ratio: Annotated[
        float,
        Number(
            "Input tokens",
            "The length of the prompts against the answers. A pay-per-token service bills them.",
            "for each output token",
            maximum=1e6,
            since=3,
            rare=True,
        ),
    ] = 0
    cached_share: Annotated[
        float,
        share(
            "Input that is cached",
            "Repeated parts of prompts, billed at the cached price.",
            since=3,
            rare=True,
        ),
    ] = 0
    first_month: Annotated[int, month("First month", "When this work begins.")] = 1
    last_month: Annotated[
        int | None,
        month("Last month", "When this work ends.", absent="goes on", when_absent=math.inf),
    ] = None
    experiments: Annotated[
        float,
        Number(
            "Experiments",
            "Trials and failed attempts, on top of the work itself.",
            "extra",
            Style.PERCENT,
            maximum=1000,
        ),
    ] = 0
    shape: Annotated[tuple[Load, ...], Group("Load shape", "band", most=MOST_BANDS)] = ()
    target_utilisation: Annotated[
        float,
        share(
            "Target utilisation",
            "How full the chips are allowed to run. The rest is headroom, paid for and idle.",
            above_minimum=True,
            noun=True,
        ),
    ] = 1
    min_chips: Annotated[
        dict[Id, MinimumChips], Group("Fewest chips", keyed_by="accelerators")
    ] = {}
    autoscale: Annotated[
        bool,
        Switch(
            "Scales down when quiet",
            "If not, enough chips for the peak are kept all month.",
        ),
    ] = True
    deferrable: Annotated[
        bool,
        Switch(
            "Can wait for spare chips",
            "Batch work that fills the idle hours of committed or owned chips before any are "
            "rented for it. Its load shape is then ignored.",
        ),
    ] = False

    @property
    def size_field(self) -> str:
        """The input that holds its amount of work."""
        return KIND_INPUTS[self.kind or "usage"][0]

    @property
    def trains(self) -> bool:
        return self.kind in ("training", "fine_tuning")
