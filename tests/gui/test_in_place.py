from PySide6.QtWidgets import QLabel


def test_the_invoice_is_reconciled_without_scrolling(user):
    costs = {f"costs.c{number}": {"once": 1} for number in range(8)}
    user.opens("stranded", {"record.last_invoice": 175_200, **costs})
    labels = user.goes_to("In place").findChildren(QLabel)
    [said] = [label for label in labels if "the same as the invoice" in label.text()]
    assert said.visibleRegion().boundingRect() == said.rect()
