"""The workbook that travels inside a chart, and opens when its figures are edited."""

from io import BytesIO

from pptx.chart.data import CategoryChartData
from xlsxwriter import Workbook


class ChartData(CategoryChartData):
    """python-pptx's own sheet would turn a name that starts with = into a formula."""

    @property
    def xlsx_blob(self) -> bytes:
        content = BytesIO()
        with Workbook(content, {"in_memory": True}) as book:
            sheet, amount = book.add_worksheet("Sheet1"), book.add_format({"num_format": "#,##0"})
            sheet.set_column(0, len(self), 24)
            for row, category in enumerate(self.categories, 1):
                sheet.write_string(row, 0, category.label)
            for column, series in enumerate(self, 1):
                sheet.write_string(0, column, series.name)
                sheet.write_column(1, column, series.values, amount)
        return content.getvalue()
