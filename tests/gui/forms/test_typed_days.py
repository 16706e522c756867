from tcogui.gui.forms.details import DetailsDialog
from tcogui.gui.forms.fields.kinds import field_for


def test_fields_cells_and_sources_take_a_date_in_words(user):
    user.opens("migration")
    user.types_in_cell("gpu", "expires", "Nov 30, 2027")
    assert user.value("offers.gpu.expires") == "2027-11-30"

    field = field_for(user.document, "offers.gpu.expires")
    user.types_over(field.editor, "1 Dec 2027")
    field.commit()
    assert user.value("offers.gpu.expires") == "2027-12-01"

    dialog = DetailsDialog(user.document, "offers.tpu.on_demand", user.window)
    dialog.editors["date"].setText("Nov 2026")
    dialog.accept()
    assert user.document.scenario.sources["offers.tpu.on_demand"].date == "2026-11"
