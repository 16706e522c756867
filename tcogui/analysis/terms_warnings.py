from tcogui.model.results import Results
from tcogui.scenario.errors import Problem


def terms_warnings(results: Results) -> list[Problem]:
    return []
