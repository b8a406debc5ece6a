import pytest

from sheetgen.workbook.file import package
from sheetgen.workbook.renewing import renew
from tests.renewing.whole import flaws


@pytest.fixture(autouse=True)
def _every_package_is_whole(monkeypatch):
    zipped = package.zipped

    def checked(parts, book):
        data = zipped(parts, book)
        assert flaws(data) == []
        return data

    monkeypatch.setattr(package, "zipped", checked)


@pytest.fixture(autouse=True)
def _no_step_fails(request, monkeypatch):
    """A step that fails is only named, so a test that overlooked the name would pass."""
    if request.path.name != "test_faults.py":
        monkeypatch.setattr(renew, "StepFailed", ())
