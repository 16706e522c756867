"""The question that a speed was estimated from, kept so that it can be asked again."""

from typing import Annotated

from tcogui.scenario import declare
from tcogui.scenario.declare import Choice, Number, Record, Switch, Text, share

TASKS = {
    "inference": "Serving users",
    "training": "Training from scratch",
    "fine_tuning": "Full fine-tuning",
    "lora": "Fine-tuning with LoRA",
}
PRECISIONS = {
    "bf16": "BF16 (16-bit)",
    "fp8": "FP8 (8-bit)",
    "int8": "INT8 (8-bit)",
    "fp4": "FP4 (4-bit)",
}
CACHES = {"bf16": "16-bit", "fp8": "FP8 (8-bit)"}


class Estimate(Record):
    task: Annotated[str, Choice("Work", "What the chips do with the model.", TASKS)] = "inference"
    model: Annotated[str, Text("Model", "The open model that is most like yours.")] = ""
    input_tokens: Annotated[
        float, Number("Prompt", "A typical request's length.", "tokens", minimum=1)
    ] = 1024
    output_tokens: Annotated[
        float, Number("Answer", "A typical answer's length.", "tokens", minimum=1)
    ] = 1024
    user_speed: Annotated[
        float,
        Number(
            "Response speed",
            "How fast each user's answer appears; 0 for batch work.",
            "tokens a second",
        ),
    ] = 30
    billion_parameters: Annotated[
        float | None,
        Number(
            "Size",
            "The size of your model, if none on the list is like it.",
            "billion parameters",
            above_minimum=True,
            maximum=100_000,
        ),
    ] = None
    billion_active: Annotated[
        float | None,
        Number(
            "Active size",
            "For a mixture of experts, the part that works on each token.",
            "billion parameters",
            above_minimum=True,
            maximum=100_000,
            absent="all",
        ),
    ] = None
    precision: Annotated[
        str | None,
        Choice(
            "Precision",
            "How finely the model's weights are held. Fewer bits are faster, and can cost quality.",
            PRECISIONS,
            absent="Usual",
        ),
    ] = None
    cache: Annotated[
        str | None,
        Choice(
            "Cache",
            "How finely each conversation is held in memory.",
            CACHES,
            absent="To suit the precision",
        ),
    ] = None
    chips: Annotated[
        int | None,
        declare.chips("Replica", "The chips that hold one copy of the model.", 1, absent="fastest"),
    ] = None
    max_users: Annotated[
        float | None,
        Number(
            "Most users",
            "A known limit on the users that one replica serves at once.",
            "at once",
            minimum=1,
            absent="no limit",
        ),
    ] = None
    sequence_length: Annotated[
        float, Number("Sequence", "The length of one training sample.", "tokens", minimum=1)
    ] = 4096
    fill: Annotated[
        float | None,
        share(
            "Fill",
            "The share of each sequence that is real text and not padding. Packed data is 100%.",
            minimum=0.001,
            absent="unknown",
        ),
    ] = None
    mfu: Annotated[
        float | None,
        share(
            "Share of peak",
            "For chips with no published figure: how much of their peak arithmetic training uses (MFU).",
            minimum=0.001,
            absent="as published",
        ),
    ] = None
    run_factor: Annotated[
        float,
        share(
            "Whole-run pace",
            "A whole run's speed against a benchmark's, after restarts and less tuned code.",
            minimum=0.001,
        ),
    ] = 0.71
    goodput: Annotated[
        float,
        share(
            "Goodput charged apart",
            "The goodput that the scenario already charges for, which the speed leaves out.",
            above_minimum=True,
        ),
    ] = 1
    formula_only: Annotated[
        bool, Switch("Ignore published runs", "Use the formula even where a published run matches.")
    ] = False

    @property
    def serves(self) -> bool:
        return self.task == "inference"

    @property
    def follows_value(self) -> bool:
        return True
