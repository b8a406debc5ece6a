import pytest
from wine import fresh_windows


@pytest.fixture(scope="module")
def windows():
    """Each file of tests has a fresh one."""
    with fresh_windows() as windows:
        yield windows
