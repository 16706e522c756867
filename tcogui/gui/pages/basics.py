"""The Basics page: what holds for the whole comparison."""

from functools import partial

from tcogui.gui.document import Document
from tcogui.gui.forms.currency import CurrencyField
from tcogui.gui.forms.details import edit_details
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import FormPage, counted, page_heading
from tcogui.gui.widgets import column, icon_button, label, row, say
from tcogui.scenario.editing import Changes, about
from tcogui.scenario.keys import place_of, value_at
from tcogui.text.knowledge import range_text

_UNDISCOUNTED = (
    "At a discount rate of 0%, paying early is free, which favours prepaying and buying."
)


class BasicsPage(FormPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setLayout(column(self.form))
        self._undiscounted = label()

    def refresh(self) -> None:
        super().refresh()
        say(self._undiscounted, "" if self.scenario.finance.discount_rate else _UNDISCOUNTED)

    def outline(self) -> object:
        cap = self.scenario.finance.renewal_cap
        return self._currencies(), len(self.scenario.bands), self._ranges(), cap

    def build(self, page: Block) -> None:
        page.add(
            page_heading("Basics", "What is being decided, over which months, in which money.")
        )
        main = page.section("decision", "The decision", opened=True)
        main.field("title", span=2)
        main.field("baseline")
        main.fields("finance", "start", "horizon_months", "discount_rate")
        self._undiscounted = label(role="muted", wrap=True)
        main.add(self._undiscounted)
        main.field("notes", span=3)

        books = page.section("books", "Currency, fiscal year and tax", opened=True)
        books.add(self.form.register(CurrencyField(self.document)), 1)
        books.fields("finance", "fiscal_year_start", "tax_rate")
        rates = [(f"finance.fx.{currency}", currency) for currency in self._currencies()]
        for currency in books.some_of("rates", rates):
            books.field(f"finance.fx.{currency}", f"Exchange rate for {currency}")

        more = page.section(
            "conventions", "Conventions", "wages, hours, after the horizon, used hardware"
        )
        more.the_rest("finance", "renewal_cap")
        cap = "finance.renewal_cap"
        price = "a new contract's" if self.scenario.finance.renewal_cap else "the on-demand"
        later = more.on_request(cap, "Months after the horizon", summary=f"valued at {price} price")
        later.field(cap, "", span=3)
        self._bands(page.section("bands", "Load bands", counted(len(self.scenario.bands), "band")))
        self._range_list(
            page.section(
                "ranges", "Uncertain inputs", counted(len(self.scenario.uncertain), "range")
            )
        )

    def _currencies(self) -> list[str]:
        finance = self.scenario.finance
        rows = self.scenario.rows("offers", "credits", "spend_commitments").values()
        quoted = {each.currency for each in rows if each.currency}
        return sorted((quoted - {finance.currency}) | set(finance.fx))

    def _ranges(self) -> object:
        """Which there are, and the words of those on show."""
        scenario, keys = self.scenario, list(self.scenario.uncertain)
        shown = keys[self.form.shown_of("ranges", len(keys))]
        return keys, [(place_of(scenario, key), range_text(scenario, key)) for key in shown]

    def _bands(self, block: Block) -> None:
        block.note(
            "A month's hours are split into bands, busiest first, so that a workload can be "
            "heavier in some than in others. They add up to 100%."
        )
        block.notice("bands")
        for band in range(len(self.scenario.bands)):
            block.field(
                f"bands.{band}", f"Band {band + 1}" + (", the busiest" if band == 0 else "")
            )
        block.action("Split the last band in two", self._splitting_band)
        if len(self.scenario.bands) > 1:
            block.action("Merge the last two bands", self._merging_bands, "trash-2")

    def _shapes(self) -> dict[str, tuple[float, ...]]:
        workloads = self.scenario.workloads.items()
        return {f"workloads.{key}.shape": item.shape for key, item in workloads if item.shape}

    def _splitting_band(self) -> Changes:
        now = self.scenario.bands
        bands = [*now[:-1], now[-1] / 2, now[-1] / 2] if now else [1]
        return {
            "bands": bands,
            **{key: [*shape, shape[-1]] for key, shape in self._shapes().items()},
        }

    def _merging_bands(self) -> Changes:
        *rest, one, other = self.scenario.bands
        merged = min(1, round(one + other, 12))
        return {
            "bands": [*rest, merged],
            **{key: shape[:-1] for key, shape in self._shapes().items()},
        }

    def _range_list(self, block: Block) -> None:
        block.note("Give any number a low and a high with the … button above its field.")
        for key in block.some_of("ranges", [(key, key) for key in self.scenario.uncertain]):
            line, text = row(), f"{place_of(self.scenario, key)}: {range_text(self.scenario, key)}"
            line.addWidget(label(text, wrap=True), 1)
            if value_at(self.scenario, key) is not None:
                line.addWidget(
                    icon_button(
                        "pencil",
                        "Change this range",
                        partial(edit_details, self.document, key, self),
                    )
                )
            removal = partial(self.form.apply, {about("ranges", key): None}, "Remove range")
            line.addWidget(icon_button("trash-2", "Remove this range", removal))
            block.add(line)
            block.notice(key)
