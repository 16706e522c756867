"""What a move takes: its tasks, its dates and its people. All of it is assumed, and marked so."""

from tcogui.catalog.accelerators import PLATFORMS, accelerators
from tcogui.catalog.other_costs import other_costs
from tcogui.catalog.tables import read_table
from tcogui.guide.draft import DATA_VOLUME, SALARIES, Draft
from tcogui.scenario.records.profile import Profile

_TASK_NOTE = "A planning assumption, sized from your answers about the software. Ask engineering."
_DESTINATIONS = {
    **PLATFORMS,
    "supplier": "a new supplier",
    "generation": "a newer chip",
    "tokens": "pay per token",
}


def route_between(before: str | None, after: str) -> str:
    """The list of tasks that a move to a chip needs. None is a pay-per-token service."""
    if before == after:
        return "supplier"
    old, new = (
        getattr(accelerators().get(chip or ""), "platform", "cuda") for chip in (before, after)
    )
    return "generation" if old == new and before is not None else new


def months_needed(routes: list[str]) -> int:
    """From the start of the work to go-live."""
    return 6 if any(route in (*PLATFORMS, "owned") for route in routes) else 3


def effort(task: dict[str, str], profile: Profile) -> float:
    porting = float(task["person_months"]) + float(task["each_further_model"]) * (
        profile.models - 1
    )
    return (
        porting * float(task[profile.framework or "pytorch"])
        + float(task["custom_operations"]) * profile.custom_operations
        + float(task["cuda_extensions"]) * profile.cuda_extensions
    )


def add_migration(
    draft: Draft, option: str, routes: list[str], go_live: int, *, stays_on_both: bool
) -> None:
    key, start = f"{option}.migration", max(1, go_live - months_needed(routes))
    draft.propose_month(f"{key}.start", start, "Early enough to go live on time.")
    group = f"Effort of moving to {_DESTINATIONS[routes[0]]}"
    for task in (task for task in read_table("migration_tasks") if task["route"] in routes):
        size = effort(task, draft.scenario.profile)
        if size:
            row = draft.add(f"{key}.tasks", task["name"])
            draft.assume_around(f"{row}.person_months", size, (0.6, 2.5), _TASK_NOTE, group)
            draft.cite(f"{row}.yearly_cost", "ml_engineer_loaded_us", group=SALARIES)
    draft.assume(
        f"{key}.contingency",
        0.2,
        0.1,
        0.4,
        "A usual allowance for what the tasks leave out.",
        "Contingency on migration",
    )
    # Or chance alone would part two options that differ only in how they are paid for.
    late = "installing servers" if "owned" in routes else f"moving to {_DESTINATIONS[routes[0]]}"
    why = "On time, though moves often run late."
    draft.assume(f"{key}.slip_months", 0, 0, months_needed(routes), why, f"Delay in {late}")
    if routes[0] in PLATFORMS or stays_on_both:
        why = "Two platforms mean two sets of tools, alerts and releases."
        name, group = "Running two platforms at once", "Staff for running two platforms"
        team = draft.assume_team(f"{option}.staff", name, (0.5, 0.25, 1.5), why, group)
        draft.propose_month(f"{team}.first_month", start, "From the start of the migration.")
        if not stays_on_both:
            draft.propose_month(
                f"{team}.last_month", go_live + 2, "Until the old platform is shut down."
            )


def add_data_move(draft: Draft, option: str, go_live: int) -> None:
    """Copying what is stored to another supplier, once."""
    key = draft.add(f"{option}.costs", "Copying the data out", category="transfer")
    dollars = 100_000 * other_costs()["egress_aws_10_to_50tb"].typical * draft.dollar()
    why = "100 TB at a large cloud's price for sending data out. Many smaller suppliers charge nothing."
    draft.assume_around(f"{key}.once", dollars, (0, 2), why, DATA_VOLUME)
    draft.propose_month(f"{key}.month", max(0, go_live - 2), "Before the parallel run.", earliest=0)
