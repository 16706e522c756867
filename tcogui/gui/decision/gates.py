"""Each option's gates."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt

from tcogui.analysis.decision.gates import GateState, gates_of
from tcogui.gui.charts.names import shortened
from tcogui.gui.document import Document
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import FormPage
from tcogui.gui.widgets import ComboBox, Growing, column, icon_button, label, row
from tcogui.scenario.editing import Changes, adding
from tcogui.scenario.keys import name_of, split_key, value_at


class GatesTab(FormPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.option: str | None = None
        self.chooser = ComboBox("Option")
        self.chooser.activated.connect(self._chosen)
        top = row(label("Conditions of"), Growing(self.chooser), margin=(12, 10, 12, 0))
        self.setLayout(column(top, self.form, spacing=0))
        document.opened.connect(self._forget)

    def refresh(self) -> None:
        scenario, results = self.scenario, self.document.results
        options = list(scenario.options)
        if self.option not in options:
            by_cost = [option.id for option in results.ranked()] if results else []
            gated = (option for option in (*by_cost, *options) if gates_of(scenario, option))
            self.option = next(gated, options[0] if options else None)
        self.chooser.clear()
        self.chooser.addItems([self._tally(option) for option in options])
        self.chooser.setCurrentIndex(options.index(self.option) if self.option else -1)
        super().refresh()

    def reveal(self, key: str) -> None:
        self.option = split_key(key)[1]
        self.refresh()
        super().reveal(key)

    def outline(self) -> object:
        return self.option, [state.id for state in self._states()]

    def build(self, page: Block) -> None:
        if self.option is None:
            return
        collection = f"options.{self.option}.gates"
        page.note(
            "A failed condition rules the option out, however cheap. While one is open, choosing it is conditional."
            if self._states()
            else "This option moves no work, so it needs no standard conditions. You can add your own."
        )
        numbered = [(state.key, (at, state)) for at, state in enumerate(self._states(), start=1)]
        for number, state in page.some_of(collection, numbered):
            item = page.item()
            if state.standard:
                heading, name = row(), label(f"{number}. {state.name}", "heading")
                heading.addWidget(name, 0, Qt.AlignmentFlag.AlignTop)
                heading.addWidget(label(state.standard.passes_when, "muted", wrap=True), 1)
                item.add(heading)
            else:
                item.field(f"{state.key}.name", span=2)
                remove = partial(self.form.apply, {state.key: None}, "Remove condition")
                item.add(
                    column(
                        None, row(None, icon_button("trash-2", "Remove this condition", remove))
                    ),
                    1,
                )
            item.field(
                f"{state.key}.status",
                setter=partial(self._setting, state, "status"),
                fallback="open",
            )
            for field in ("owner", "date"):
                item.field(f"{state.key}.{field}", setter=partial(self._setting, state, field))
            evidence = item.field(
                f"{state.key}.evidence",
                "",
                setter=partial(self._setting, state, "evidence"),
                span=3,
            )
            evidence.editor.setProperty("placeholderText", "Evidence: a report, a test or a letter")
        page.action(
            "Add a condition of your own",
            lambda: adding(self.scenario, collection, "Our own condition")[1],
        )

    def _states(self) -> list[GateState]:
        return gates_of(self.scenario, self.option) if self.option else []

    def _setting(self, state: GateState, field: str, value: Any) -> Changes:
        # A standard gate enters the file when something is first said about it.
        if value_at(self.scenario, state.key) is None:
            return {state.key: {"name": state.name, field: value}}
        return {f"{state.key}.{field}": value}

    def _tally(self, option: str) -> str:
        statuses = [state.gate.status for state in gates_of(self.scenario, option)]
        words = {"fail": "failed", "open": "open", "pass": "passed"}
        counts = [
            f"{statuses.count(status)} {word}"
            for status, word in words.items()
            if status in statuses
        ]
        name = shortened(name_of(self.scenario, "options", option), 72)
        return f"{name} ({', '.join(counts) or 'none'})"

    def _chosen(self, place: int) -> None:
        self.option = list(self.scenario.options)[place]
        self.refresh()

    def _forget(self) -> None:
        self.option = None
