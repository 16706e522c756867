"""A name such as “H100s, from Oct 2027” follows the month in which its row starts."""

from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar


def redated_names(before: Scenario, after: Scenario) -> dict[str, str]:
    """The changes of name that an edit calls for, unless it has changed that name itself."""
    earlier, changes = before.holdings(), {}
    was, now = Calendar.of(before.finance), Calendar.of(after.finance)
    for key, row in after.holdings().items():
        if key in earlier and earlier[key].name == row.name:
            old, new = f"from {was.label(earlier[key].first)}", f"from {now.label(row.first)}"
            if old != new and old in row.name:
                changes[f"{key}.name"] = row.name.replace(old, new)
    return changes
