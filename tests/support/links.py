"""Symbolic links, which Windows allows only to some users."""

from pathlib import Path

import pytest


def link(path, target):
    """Skips the test where no link can be made."""
    try:
        Path(path).symlink_to(target)
    except OSError as error:
        pytest.skip(f"cannot make a symbolic link: {error}")
    if not Path(path).is_symlink():
        pytest.skip("Wine only pretends to make a symbolic link")
