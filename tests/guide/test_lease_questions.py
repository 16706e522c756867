import pytest

from tcogui.guide.lease_questions import assess

CONTROLLED = ["Yes", "No", "Yes"]


@pytest.mark.parametrize(
    ("months", "said", "kind"),
    [
        (36, ["No"], None),
        (36, ["Yes", "Yes"], None),
        (36, ["Yes", "No", "No"], None),
        (12, [*CONTROLLED, "Yes"], None),
        (12, [*CONTROLLED, "No", "IFRS"], "finance"),
        (13, [*CONTROLLED, "IFRS"], "finance"),
        *((36, [*CONTROLLED, "US GAAP", *["No"] * n, "Yes"], "finance") for n in range(4)),
        (36, [*CONTROLLED, "US GAAP", *["No"] * 4], "operating"),
    ],
)
def test_nothing_is_suggested_until_the_answers_settle_it(months, said, kind):
    answers = {}
    for answer in said:
        so_far = assess(answers, months)
        question = list(so_far.asked)[-1]
        assert not so_far.suggestion and answer in question.answers
        answers[question] = answer
    settled = assess(answers, months)
    assert settled.suggestion and settled.kind == kind
