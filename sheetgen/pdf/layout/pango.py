"""Loads WeasyPrint, which needs the Pango library from outside Python, or says why it cannot."""

import io
import os
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from pathlib import Path

from sheetgen.pdf.layout.windows import bundled_pango
from sheetgen.problems import Problem, SheetgenError

_SEARCH_PATH = "DYLD_FALLBACK_LIBRARY_PATH"
_USUAL_SEARCH_PATH = "/usr/local/lib:/usr/lib"  # which setting the variable would replace
_HOMEBREW = ("/opt/homebrew", "/usr/local")  # on Apple Silicon, and on Intel
_ADVICE = {
    "darwin": "Install Homebrew (brew.sh), then run: brew install pango",
    "win32": "It comes with sheetgen, so install or unzip sheetgen again.",
}
_LINUX_ADVICE = (
    "Install your system's pango package. On Debian or Ubuntu, run: "
    "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
)


def load_weasyprint() -> None:
    if "weasyprint" in sys.modules:
        return
    homebrew = _homebrew_libraries() if sys.platform == "darwin" else []
    finding_pango = bundled_pango() if sys.platform == "win32" else _searching_first(homebrew)
    try:
        with finding_pango, redirect_stdout(io.StringIO()):  # WeasyPrint prints advice of its own
            import_module("weasyprint")
    except OSError as error:
        lines = [
            f"PDFs need the Pango library, which could not be loaded: {_cause(error)}",
            _advice(homebrew),
            "`sheetgen workbook` and `sheetgen show` work without it.",
        ]
        raise SheetgenError(Problem("\n".join(lines))) from error


@contextmanager
def _searching_first(folders: list[str]) -> Iterator[None]:
    """On a Mac, the Pythons of python.org and uv do not look in Homebrew's folders by themselves."""
    before = os.environ.get(_SEARCH_PATH)
    if folders:
        os.environ[_SEARCH_PATH] = ":".join([*folders, before or _USUAL_SEARCH_PATH])
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(_SEARCH_PATH, None)
        else:
            os.environ[_SEARCH_PATH] = before


def _homebrew_libraries() -> list[str]:
    """The folders in which Homebrew has Pango, with the one for this Python's processor first."""
    usual = _HOMEBREW if platform.machine() == "arm64" else reversed(_HOMEBREW)
    folders = (Path(prefix, "lib") for prefix in (os.environ.get("HOMEBREW_PREFIX"), *usual) if prefix)
    return [str(folder) for folder in dict.fromkeys(folders) if (folder / "libpango-1.0.dylib").exists()]


def _cause(error: OSError) -> str:
    """The system's own words, without what cffi adds about its search."""
    return str(error).partition(".  Additionally")[0]


def _advice(homebrew: list[str]) -> str:
    if homebrew:
        return (
            f"Pango is installed in {homebrew[0]}. This Python is built for {platform.machine()}, and "
            "Homebrew must be built for the same processor. If it is, run: brew reinstall glib pango"
        )
    return _ADVICE.get(sys.platform, _LINUX_ADVICE)
