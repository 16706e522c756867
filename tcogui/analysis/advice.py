"""Everything worth checking in a scenario that has an answer."""

from tcogui.analysis.decision import record_warnings
from tcogui.analysis.estimate_warnings import estimate_warnings
from tcogui.analysis.mismatches import mismatch_warnings
from tcogui.analysis.terms_warnings import terms_warnings
from tcogui.analysis.versions import version_warnings
from tcogui.model.results import Results
from tcogui.model.warnings import find_warnings
from tcogui.scenario.errors import Problem


def things_to_check(results: Results) -> list[Problem]:
    return [
        *find_warnings(results),
        *terms_warnings(results),
        *mismatch_warnings(results),
        *estimate_warnings(results),
        *record_warnings(results),
        *version_warnings(results),
    ]
