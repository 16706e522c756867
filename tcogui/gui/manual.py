from PySide6.QtWidgets import QWidget


def show_manual(parent: QWidget, page: str, heading: str = "") -> None:
    raise NotImplementedError
