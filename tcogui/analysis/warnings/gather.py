"""Everything worth checking in a scenario that has an answer."""

from tcogui.analysis.warnings.books import books_warnings
from tcogui.analysis.warnings.estimates import estimate_warnings
from tcogui.analysis.warnings.fairness import find_warnings
from tcogui.analysis.warnings.mismatches import mismatch_warnings
from tcogui.analysis.warnings.record import comment_warnings, record_warnings, version_warnings
from tcogui.analysis.warnings.terms import terms_warnings
from tcogui.common.errors import Problem
from tcogui.model.results import Results


def things_to_check(results: Results) -> list[Problem]:
    return [
        *comment_warnings(results.scenario),
        *books_warnings(results),
        *find_warnings(results),
        *terms_warnings(results),
        *mismatch_warnings(results),
        *estimate_warnings(results),
        *record_warnings(results),
        *version_warnings(results),
    ]
