"""What was decided, why, and who signed."""

from typing import Annotated

from tcogui.scenario.declare import Choice, Day, Group, Id, Record, Reference, Text, money

# The file keeps it with the decision, but the window has it on the In place page.
INVOICE = "record.last_invoice"
STATUSES = {"draft": "Draft", "in_review": "In review", "approved": "Approved"}


class Approver(Record):
    name: Annotated[str, Text("Name", "The person who signs.")] = ""
    role: Annotated[str, Text("Role", "In what capacity they sign.")] = ""
    signed: Annotated[
        str | None,
        Day("Signed on", "The day of their approval, like 2027-03-31.", absent="not yet"),
    ] = None


Rejection = Annotated[
    str,
    Text("Why not", "Why this option was not chosen. Left empty, its cost speaks.", longest=2000),
]


class DecisionRecord(Record):
    author: Annotated[str, Text("Author", "Who prepared the comparison.")] = ""
    status: Annotated[str, Choice("Status", "How far the decision has come.", STATUSES)] = "draft"
    review_date: Annotated[
        str | None, Day("Review on", "When the decision is looked at again, like 2027-09-30.")
    ] = None
    decision: Annotated[
        str | None,
        Reference(
            "Decision",
            "The option chosen. It may differ from the recommendation, with a reason.",
            "options",
            absent="Follow the recommendation",
        ),
    ] = None
    last_invoice: Annotated[
        float | None,
        money(
            "Last month's invoice",
            "For chips and tokens alone. It changes no cost: the baseline's first month is checked against it.",
        ),
    ] = None
    reasons: Annotated[
        str, Text("Reasons", "Why this is the right choice.", longest=10_000, multiline=True)
    ] = ""
    comments: Annotated[
        str,
        Text(
            "Reviewers' comments",
            "One on each line. Delete those that are settled.",
            longest=50_000,
            multiline=True,
            since=3,
        ),
    ] = ""
    rejections: Annotated[dict[Id, Rejection], Group("Options rejected", keyed_by="options")] = {}
    approvers: Annotated[dict[Id, Approver], Group("Approvers", "approver")] = {}
