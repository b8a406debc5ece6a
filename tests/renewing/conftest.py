import pytest

from sheetgen.workbook.renewing import renew


@pytest.fixture(autouse=True)
def _no_fault_passes_for_damage(request, monkeypatch):
    if "damaged" not in request.node.name:
        monkeypatch.setattr(renew, "_DAMAGE", ())
