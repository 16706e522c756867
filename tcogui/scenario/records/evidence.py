"""The record of a test that a speed rests on."""

from typing import Annotated

from tcogui.scenario.declare import Day, Number, Record, Reference, Text, share

# Two speeds compare fairly only if their tests agree on these. Topology and software may differ.
SHOULD_BE_EQUAL = (
    "model_version",
    "data_pipeline",
    "sequence_lengths",
    "precision",
    "loss_calculation",
    "batch_construction",
    "utilisation",
)


class SpeedTest(Record):
    workload: Annotated[
        str | None, Reference("Workload", "The work whose speed it backs.", "workloads")
    ] = None
    accelerator: Annotated[
        str | None, Reference("Chip", "The chip that it ran on.", "accelerators")
    ] = None
    model_version: Annotated[str, Text("Model version", "The exact model and checkpoint.")] = ""
    data_pipeline: Annotated[str, Text("Data pipeline", "The data, and how it was fed in.")] = ""
    sequence_lengths: Annotated[
        str, Text("Sequence lengths", "Tokens in and out, or in a training sample.")
    ] = ""
    precision: Annotated[str, Text("Precision", "The number format, such as BF16 or FP8.")] = ""
    loss_calculation: Annotated[
        str, Text("Loss calculation", "For training: which tokens the model is scored on.")
    ] = ""
    batch_construction: Annotated[
        str, Text("Batch construction", "Batch size, packing and padding, or users at once.")
    ] = ""
    utilisation: Annotated[
        float | None, share("Utilisation", "The share of the test's time that the chips were busy.")
    ] = None
    cluster_topology: Annotated[
        str, Text("Cluster topology", "How many chips, and how they were connected.")
    ] = ""
    software: Annotated[str, Text("Software", "The framework or server, with its version.")] = ""
    throughput: Annotated[
        float | None, Number("Throughput", "What the test measured.", "tokens a second a chip")
    ] = None
    time_to_first_token: Annotated[
        float | None,
        Number("Time to first token", "How long a user waits for an answer to begin.", "ms"),
    ] = None
    quality: Annotated[str, Text("Quality", "The score that the model reached, and on what.")] = ""
    training_duration: Annotated[
        float | None, Number("Training duration", "From start to finish, by the clock.", "hours")
    ] = None
    failure_recovery: Annotated[
        str, Text("Failure recovery", "What happened when a chip failed, and how long it took.")
    ] = ""
    operator_time: Annotated[
        float | None,
        Number("Operator time", "People's time to get it running and keep it so.", "hours"),
    ] = None
    date: Annotated[str | None, Day("Date", "When it was run.", exact=False)] = None
    run_by: Annotated[
        str, Text("Run by", "Who ran it: your team, the supplier or a third party.")
    ] = ""
