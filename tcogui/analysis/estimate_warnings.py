from tcogui.model.results import Results
from tcogui.scenario.errors import Problem


def estimate_warnings(results: Results) -> list[Problem]:
    return []
