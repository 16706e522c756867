"""tcogui estimate"""

from __future__ import annotations

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tcogui.commands.common import Commands, add_command, show
from tcogui.common.errors import InputError
from tcogui.scenario.declare import Input, Number, layout
from tcogui.scenario.records.estimate import CACHES, PRECISIONS, TASKS, Estimate

if TYPE_CHECKING:
    from tcogui.catalog.speed.answer import SpeedEstimate

# Given as plain counts, and kept in billions.
_SIZES = {"parameters": "billion_parameters", "active_parameters": "billion_active"}
_SIZE = Number("", "", minimum=1e6, maximum=1e14)
_TOKENS = Number("", "", minimum=1, maximum=1e18)
_SPEED = Number("", "", minimum=1e-6)


def register(commands: Commands) -> None:
    about = "estimate a speed that nobody has measured"
    kinds = commands.add_parser("estimate", help=about, description=about).add_subparsers(
        metavar="{training,inference}", required=True
    )
    training = _add_kind(add_command(kinds, "training", _training, "chip-hours for a whole run"))
    _add_number(training, "tokens", "tokens in the run, such as 15e12", required=True)
    tasks = [task for task in TASKS if task != "inference"]
    training.add_argument(
        "--task", choices=tasks, default="training", help="default: training, from scratch"
    )
    _add_number(training, "sequence-length", "tokens in a sample; default: 4096")
    _add_number(training, "fill", "the share of a sequence that is not padding; 1 for packed data")
    _add_number(training, "mfu", "your own assumption of the share of peak used, such as 0.35")
    _add_number(training, "run-factor", "a whole run's speed against a benchmark's; default: 0.71")

    serving = _add_kind(
        add_command(kinds, "inference", _inference, "output tokens a second a chip")
    )
    _add_number(serving, "input-tokens", "a typical prompt; default: 1024")
    _add_number(serving, "output-tokens", "a typical answer; default: 1024")
    _add_number(
        serving, "user-speed", "tokens a second for each user, 0 for batch work; default: 30"
    )
    _add_number(serving, "chips", "chips in a replica; default: the fastest of 1, 2, 4 and 8")
    _add_number(serving, "max-users", "a known limit on the users of one replica")
    serving.add_argument(
        "--against",
        metavar="ID",
        type=str.lower,
        help="also give its speed as a multiple of this chip's, like for like",
    )
    serving.add_argument(
        "--cache",
        type=str.lower,
        choices=list(CACHES),
        help="default: fp8 with fp8 or fp4 weights, else bf16",
    )


def _add_kind(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument(
        "--accelerator", metavar="ID", type=str.lower, required=True, help="such as h100_sxm"
    )
    model = parser.add_mutually_exclusive_group(required=True)
    model.add_argument("--model", metavar="NAME", help='such as "Llama 3 70B"')
    model.add_argument("--parameters", metavar="N", type=float, help="its size, such as 7e10")
    _add_number(parser, "active-parameters", "for a mixture of experts, those that work on a token")
    parser.add_argument(
        "--precision",
        type=str.lower,
        choices=list(PRECISIONS),
        help="default: bf16 for training, fp8 for inference",
    )
    _add_number(parser, "measured", "tokens a second a chip that you measured, to use instead")
    parser.add_argument("--formula-only", action="store_true", help="ignore published runs")
    return parser


def _add_number(
    parser: argparse.ArgumentParser, name: str, help: str, *, required: bool = False
) -> None:
    parser.add_argument(f"--{name}", metavar="N", type=float, help=help, required=required)


def _checked(arguments: argparse.Namespace, name: str, declaration: Input) -> Any:
    value = getattr(arguments, name, None)
    try:
        return None if value is None else declaration.check(value)
    except ValueError as error:
        raise InputError(str(error), f"--{name.replace('_', '-')}") from None


def _question(arguments: argparse.Namespace) -> Estimate:
    values = {
        name: _checked(arguments, name, slot.item)
        for name, slot in layout(Estimate).items()
        if isinstance(slot.item, Input)
    }
    for flag, name in _SIZES.items():
        if size := _checked(arguments, flag, _SIZE):
            values[name] = size / 1e9
    return Estimate.model_validate(values)


def _estimate(arguments: argparse.Namespace) -> SpeedEstimate:
    from tcogui.catalog.speed.answer import SpeedEstimate
    from tcogui.catalog.speed.estimate import estimate_speed

    question = _question(arguments)
    if speed := _checked(arguments, "measured", _SPEED):
        return SpeedEstimate(
            speed, speed, speed, "measured", ["The speed is used as you measured it."]
        )
    return estimate_speed(arguments.accelerator, question)


def _training(arguments: argparse.Namespace) -> None:
    from tcogui.text.display import significant

    tokens = _checked(arguments, "tokens", _TOKENS)
    found = _estimate(arguments)
    hours, low, high = (tokens / speed / 3600 for speed in (found.speed, found.high, found.low))
    headline = (
        f"{significant(hours)} chip-hours, or between {significant(low)} and {significant(high)}."
    )
    _show(arguments, found, headline, {"chip_hours": hours, "low": low, "high": high})


def _inference(arguments: argparse.Namespace) -> None:
    from tcogui.catalog.speed.estimate import speed_ratio
    from tcogui.text.display import significant

    found = _estimate(arguments)
    speed, low, high = map(significant, (found.speed, found.low, found.high))
    headline = f"{speed} output tokens a second a chip, or between {low} and {high}."
    if found.evidence == "floor":
        headline = f"At least about {speed} output tokens a second a chip. This is only a floor."
    data: dict[str, Any] = {
        "low": found.low,
        "high": found.high,
        "chips": found.chips,
        "replica_chips": found.replica_chips,
        "evidence": None if found.basis == "measured" else found.evidence,
    }
    if arguments.against is not None:
        if found.basis == "measured":
            raise InputError(
                "A measurement cannot be set against an estimate. Leave out --measured.",
                "--against",
            )
        compared = speed_ratio(arguments.accelerator, arguments.against, _question(arguments))
        data |= {
            "ratio": compared.ratio,
            "ratio_low": compared.low,
            "ratio_high": compared.high,
            "ratio_evidence": compared.evidence,
        }
        headline = f"{headline}\n{compared.sentence}"
        found = replace(found, warnings=compared.warnings or found.warnings)
    _show(arguments, found, headline, data)


def _show(
    arguments: argparse.Namespace, found: SpeedEstimate, headline: str, data: dict[str, Any]
) -> None:
    from tcogui.catalog.speed.answer import BASIS_NAMES

    working = [*found.working, *([f"Source: {found.run.url}"] if found.run else [])]
    lines = [headline, "", f"{BASIS_NAMES[found.basis]}:", *(f"  {step}" for step in working)]
    if found.warnings:
        lines += ["", "Check:", *(f"  {warning}" for warning in found.warnings)]
    about = {"basis": found.basis, "working": working, "warnings": found.warnings}
    show(arguments, {"tokens_per_second": found.speed, **data, **about}, "\n".join(lines))
