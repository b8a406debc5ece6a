"""sheetgen makes many objects and keeps most, so looking for garbage would waste a tenth of its time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Afterwards the collector is as it was, since the process may be a caller's."""
    before = gc.get_threshold()
    if before[0] == OBJECTS_BETWEEN_COLLECTIONS:  # an outer call, or another thread's, will put it back
        yield
        return
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
