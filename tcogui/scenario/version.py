"""A named snapshot of a scenario, kept within it."""

from tcogui.scenario.declare import Record


class Version(Record):
    pass
