"""Loads WeasyPrint without two slow steps that pages seldom need.

It changes the process that it runs in for good, so only a worker may call it.
"""

import ctypes.util
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any

from sheetgen.pdf.layout.pango import load_weasyprint

# WeasyPrint calls these only for a variable font, and on a machine without HarfBuzz-Subset.
_SELDOM_NEEDED = ("fontTools.subset", "fontTools.varLib.instancer")


def load_weasyprint_quickly() -> None:
    """Like `load_weasyprint`, it raises a SheetgenError if Pango is missing."""
    _skip_searches_for_libraries()
    for name in _SELDOM_NEEDED:
        sys.modules[name] = _ImportedWhenCalled(name)
    load_weasyprint()
    for name in _SELDOM_NEEDED:
        del sys.modules[name]


def _skip_searches_for_libraries() -> None:
    """WeasyPrint tries each system's name for Pango, and on Linux each miss runs a compiler."""
    with suppress(OSError):
        ctypes.CDLL("libpangoft2-1.0.so.0")  # Linux's name finds it, so no search is needed
        ctypes.util.find_library = lambda name: None


class _ImportedWhenCalled(ModuleType):
    """Stands in for a module, and imports it when one of its functions is first called."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("__"):
            raise AttributeError(name)

        def call(*values: Any, **named: Any) -> Any:
            function = getattr(import_module(self.__name__), name)
            return function(*values, **named)

        return call
