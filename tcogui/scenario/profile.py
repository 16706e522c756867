"""What the software and the team are like. It sizes migrations; no result reads it."""

from typing import Annotated

from tcogui.formula import Style
from tcogui.scenario.declare import Choice, Number, Record, Switch, Text

FRAMEWORKS = {"pytorch": "PyTorch", "jax": "JAX", "tensorflow": "TensorFlow"}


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
