"""The time that outputs carry."""

import os
from datetime import UTC, datetime

from sheetgen.problems import Problem, SheetgenError


def now() -> datetime:
    """SOURCE_DATE_EPOCH, where it is set, makes the same input give the same bytes."""
    if not (epoch := os.environ.get("SOURCE_DATE_EPOCH")):
        return datetime.now().astimezone()
    try:
        return datetime.fromtimestamp(int(epoch), UTC)
    except (ValueError, OverflowError, OSError) as error:
        raise SheetgenError(
            Problem("expected seconds since 1970.", "SOURCE_DATE_EPOCH", value=epoch)
        ) from error
