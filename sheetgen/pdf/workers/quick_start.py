"""Loads WeasyPrint in half the time. It changes the process that it runs in, so only a worker calls it."""

import ctypes.util
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any

from sheetgen.pdf.layout.pango import load_weasyprint

# Needed only for variable fonts, and on a machine without HarfBuzz-Subset.
_SELDOM_NEEDED = ("fontTools.subset", "fontTools.varLib.instancer")


class _ImportedWhenCalled(ModuleType):
    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *values, **named: getattr(import_module(self.__name__), name)(*values, **named)


def load_weasyprint_quickly() -> None:
    with suppress(OSError):
        # Where Linux's file name finds Pango, WeasyPrint needs no searches, which each run a program.
        ctypes.CDLL("libpangoft2-1.0.so.0")
        ctypes.util.find_library = lambda name: None
    sys.modules.update({name: _ImportedWhenCalled(name) for name in _SELDOM_NEEDED})
    load_weasyprint()
    for name in _SELDOM_NEEDED:
        del sys.modules[name]
