"""A benchmark's runs as a preview, and the chosen one as a speed with its test record."""

from dataclasses import dataclass
from typing import Any

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.instances import chips_named
from tcogui.catalog.spellings import chip_id, chips_of
from tcogui.common.errors import InputError
from tcogui.importers.benchmarks.run import BenchmarkRun
from tcogui.importers.findings import Findings, chosen_workload, printable
from tcogui.importers.preview import Preview, State
from tcogui.scenario.editing import Changes, about, as_id, new_id
from tcogui.scenario.keys import chip_name, name_of
from tcogui.scenario.schema import Scenario
from tcogui.text.display import number, significant

_NO_SPEED = (
    "It gives no output tokens a second for the whole system. Total tokens and the speed of one "
    "user cannot stand in for that."
)
_LATENCIES = {
    "median_ttft_ms": "Half of the answers began within {}.",
    "p99_ttft_ms": "99% began within {}.",
    "p99_tpot_ms": "99% took at most {} a token.",
}
_SLOW_MS = 10_000


@dataclass(frozen=True)
class _Result:
    run: BenchmarkRun
    findings: Findings
    chip: str | None = None
    chips: float | None = None
    workload: str | None = None

    @property
    def speed(self) -> float | None:
        whole = None if self.run.unusable else self.run.tokens_per_second
        return whole / self.chips if whole and self.chips else None

    def in_words(self) -> str:
        run, parts = self.run, []
        if run.tokens_per_second:
            whole = number(run.tokens_per_second, 1)
            parts.append(f"{whole} output tokens a second from the whole system.")
        elif samples := run.other_rates.get("samples_per_second"):
            parts.append(f"{significant(samples)} samples a second from the whole system.")
        if self.speed and self.chips:
            chips = f"{number(self.chips)} × {chip_name(self.chip or '') or 'chip'}"
            parts.append(f"On {chips}, that is {number(self.speed, 1)} a chip.")
        for key, sentence in _LATENCIES.items():
            if (wait := run.conditions.get(key)) and not run.unusable:
                said = f"{number(wait / 1000)} seconds" if wait > _SLOW_MS else f"{number(wait)} ms"
                parts.append(sentence.format(said))
        return " ".join([*parts, run.unusable]).strip()

    def changes(self, scenario: Scenario) -> Changes:
        if self.run.unusable:
            raise InputError(self.run.unusable)
        workload = chosen_workload(scenario, self.workload, "inference")
        if not self.speed or not self.chip:
            raise InputError("Say which chip it ran on, and on how many.")
        key = f"workloads.{workload}.speed.{self.chip}"
        earlier = [
            test_id
            for test_id, test in scenario.tests.items()
            if (test.workload, test.accelerator) == (workload, self.chip)
        ]
        name = f"{name_of(scenario, 'workloads', workload)[:200]} on {chip_name(self.chip)}"
        note = " ".join([f"{self.run.format}.", self.in_words(), *self.run.flags])
        return {
            key: self.speed,
            about("sources", key): self.findings.source(self.run.conditions.get("date"), note),
            **{f"tests.{test_id}": None for test_id in earlier},
            f"tests.{earlier[-1] if earlier else new_id(name, scenario.tests)}": {
                "name": name,
                "workload": workload,
                **self._record(),
            },
        }

    def _record(self) -> dict[str, Any]:
        known = self.run.conditions

        def shown(**phrases: str) -> list[str]:
            # Not in the user's locale, since records are compared as text.
            return [text.format(known[key]) for key, text in phrases.items() if known.get(key)]

        lengths = shown(input_tokens="{:.0f} in", output_tokens="{:.0f} out")
        load = shown(
            scenario="MLPerf {}", concurrency="{:g} at once", request_rate="{:g} requests a second"
        )
        return {
            "accelerator": self.chip,
            "model_version": known.get("model"),
            "precision": known.get("precision"),
            "sequence_lengths": ", ".join(lengths),
            "batch_construction": ", ".join(load),
            "cluster_topology": ", ".join([f"{self.chips:g} chips", *shown(system="{}")]),
            "software": known.get("software"),
            "throughput": self.speed,
            "time_to_first_token": known.get("median_ttft_ms"),
            "date": known.get("date"),
            "run_by": known.get("run_by"),
        }


def preview_of(runs: list[BenchmarkRun], findings: Findings) -> Preview:
    for run in runs:
        run.unusable = run.unusable or ("" if run.tokens_per_second else _NO_SPEED)
    chosen = _chosen(runs, findings)
    for run in (run for run in runs if run.place):
        if run.unusable or chosen is None:
            reason = run.unusable or "Choose one of the runs."
            findings.note(run.place, State.IN_DOUBT, _label(run), reason)
        elif run is chosen:
            findings.note(run.place, State.UNDERSTOOD, _label(run))
        else:
            findings.note(run.place, State.SKIPPED, _label(run), "Another run was chosen.")
    run = chosen or BenchmarkRun(runs[0].format, unusable=f"It holds {len(runs)} runs. Choose one.")
    result = _completed(run, findings)
    if (run.conditions.get("median_ttft_ms") or 0) > _SLOW_MS:
        wait = number(run.conditions["median_ttft_ms"] / 1000)
        run.flags.append(f"Half of the requests waited over {wait} seconds for their first token.")
    findings.warnings += run.flags
    if run.unusable and not run.place:
        findings.warn(run.unusable)
    samples = run.other_rates.get("samples_per_second")
    data = {
        "speed": result.speed,
        "accelerator": result.chip,
        "chips": result.chips,
        "output_tokens_per_second": run.tokens_per_second,
        "total_tokens_per_second": run.other_rates.get("total_tokens_per_second"),
        "samples_per_second": samples,
        "samples_per_second_per_chip": samples / result.chips if samples and result.chips else None,
        "conditions": {key: value for key, value in run.conditions.items() if value is not None},
        "runs": [{"output_tokens_per_second": one.tokens_per_second} for one in runs],
    }
    return findings.preview(run.format, run.format, result.in_words(), data, result.changes)


def _label(run: BenchmarkRun) -> str:
    known = run.conditions
    parts = (
        known.get("model"),
        run.chip and run.chips and f"{number(run.chips)} × {run.chip[:30]}",
        known.get("precision"),
        run.tokens_per_second and f"{number(run.tokens_per_second, 1)} output tokens a second",
        known.get("concurrency") and f"{number(known['concurrency'])} at once",
        known.get("request_rate") and f"{known['request_rate']:g} requests a second",
    )
    return ", ".join(str(part) for part in parts if part) or "No speed"


def _chosen(runs: list[BenchmarkRun], findings: Findings) -> BenchmarkRun | None:
    if len(runs) == 1:
        return runs[0]
    numbered = {str(run.number): run for run in runs}
    labels = {key: f"{run.place}: {_label(run)}" for key, run in numbered.items()}
    return numbered.get(findings.ask("run", "Which run is most like your work?", labels) or "")


def _completed(run: BenchmarkRun, findings: Findings) -> _Result:
    """With what only the user can say."""
    chip = _chip(run, findings)
    chips = findings.ask_number("chips", "On how many chips did it run?", run.chips)
    if run.unusable:
        # No answer would make it a speed.
        if not run.other_rates.get("samples_per_second"):
            for key in ("accelerator", "chips"):
                if findings.questions[key].answer is None:
                    del findings.questions[key]
        if "model" not in findings.request.answers:
            return _Result(run, findings, chip, chips)
    model = findings.ask("model", "Which model did it run?", usual=run.conditions.get("model"))
    run.conditions["model"] = model and printable(model)
    workload = findings.ask_workload("Which workload's speed is it?", "inference")
    return _Result(run, findings, chip, chips, workload)


def _chip(run: BenchmarkRun, findings: Findings) -> str | None:
    scenario = findings.request.scenario
    in_use = chips_of(scenario) if scenario else []
    named, found = chips_named(run.chip), None
    if len(named) == 1:
        # The scenario may call it h100 where the file says H100 SXM.
        alike = [chip for chip in in_use if named[0] in chips_named(chip)]
        found = chip_id(named[0], in_use)
        found = alike[0] if found not in in_use and len(alike) == 1 else found
    known = [*in_use, *([found] if found else []), *(chip_id(c, in_use) for c in accelerators())]
    choices = {chip: chip_name(chip) for chip in known} if scenario else None
    said = f" The file says “{run.chip[:60]}”." if run.chip else ""
    answer = findings.ask("accelerator", f"Which chip did it run on?{said}", choices, found)
    chip = chip_id(answer, in_use) if answer and as_id(answer) else None
    if scenario and chip and chip not in in_use:
        findings.warn(f"Nothing is priced on {chip_name(chip)} yet. Add an offer for it.")
    return chip
