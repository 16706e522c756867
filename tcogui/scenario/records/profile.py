"""What the software and the team are like. It sizes migrations and porting risk, never a cost."""

from typing import Annotated

from tcogui.formula import Style
from tcogui.scenario.declare import Choice, Number, Record, Switch, Text

FRAMEWORKS = {"pytorch": "PyTorch", "jax": "JAX", "tensorflow": "TensorFlow"}
STAGES = {"research": "Research: it changes often", "production": "Production: it is stable"}
SCALES = {"small": "Under 64 chips", "medium": "64 to 1,000 chips", "large": "Over 1,000 chips"}
MANDATES = {"multi_cloud": "More than one cloud", "data_residency": "Data must stay in a region"}


class Profile(Record):
    model: Annotated[
        str, Text("Model most like yours", "Speeds are estimated for this open model.")
    ] = ""
    models: Annotated[
        int,
        Number(
            "Models in use", "Each has to be ported and checked.", "models", Style.WHOLE, 1, 1000
        ),
    ] = 1
    framework: Annotated[
        str | None,
        Choice("Framework", "What the models are written in.", FRAMEWORKS, absent="Not known"),
    ] = None
    custom_operations: Annotated[
        bool,
        Switch("Custom operations", "Model code beyond what the framework provides."),
    ] = False
    cuda_extensions: Annotated[
        bool,
        Switch("CUDA extensions", "Code or libraries written for NVIDIA's chips alone."),
    ] = False
    dynamic_shapes: Annotated[
        bool,
        Switch(
            "Dynamic shapes or control flow",
            "Sizes or steps that change from one input to the next.",
        ),
    ] = False
    branching: Annotated[
        bool,
        Switch("Branching or high precision", "Much if-then logic, or arithmetic in 64 bits."),
    ] = False
    large_embeddings: Annotated[
        bool,
        Switch("Large embeddings", "Huge look-up tables, as in recommendation and ranking."),
    ] = False
    skills: Annotated[
        str | None,
        Choice(
            "The team knows best",
            "The framework that it has most experience of.",
            FRAMEWORKS,
            absent="Not known",
        ),
    ] = None
    stage: Annotated[
        str | None,
        Choice(
            "Stage",
            "Code that keeps changing has to be ported again and again.",
            STAGES,
            absent="Not known",
        ),
    ] = None
    scale: Annotated[
        str | None, Choice("Scale", "The most chips that run at once.", SCALES, absent="Not known")
    ] = None
    mandate: Annotated[
        str | None,
        Choice(
            "Mandate",
            "A rule of yours that limits the choice of supplier.",
            MANDATES,
            absent="None",
        ),
    ] = None
