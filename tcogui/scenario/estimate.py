"""The question that a speed was estimated from, kept so that it can be asked again."""

from typing import Annotated

from tcogui.scenario.declare import Choice, Number, Record, Text

TASKS = {
    "inference": "Serving users",
    "training": "Training from scratch",
    "fine_tuning": "Full fine-tuning",
    "lora": "Fine-tuning with LoRA",
}


class Estimate(Record):
    task: Annotated[str, Choice("Work", "What the chips do with the model.", TASKS)] = "inference"
    model: Annotated[str, Text("Model", "The open model that is most like yours.")] = ""
    input_tokens: Annotated[
        float, Number("Prompt", "A typical request's length.", "tokens", above_minimum=True)
    ] = 1024
    output_tokens: Annotated[
        float, Number("Answer", "A typical answer's length.", "tokens", above_minimum=True)
    ] = 1024
    user_speed: Annotated[
        float,
        Number(
            "Response speed",
            "How fast each user's answer appears; 0 for batch work.",
            "tokens a second",
        ),
    ] = 30

    @property
    def follows_value(self) -> bool:
        return True
