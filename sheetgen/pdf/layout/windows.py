"""Pango on Windows. It comes in the GStreamer project's wheel, and reads only paths that are all ASCII."""

import atexit
import ctypes
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from sheetgen.problems import refusal

_WHEELS = ("gstreamer_libs", "gstreamer_ext_runtime")  # the second has the C runtime that the first needs
_LONGEST_PATH = 32_768


@contextmanager
def bundled_pango() -> Iterator[None]:
    """While WeasyPrint is imported, it finds these libraries, and never those of another program."""
    folders = [Path(spec.origin).parent for spec in map(find_spec, _WHEELS) if spec and spec.origin]
    if not folders:
        raise OSError("the package gstreamer-libs is not installed")
    settings = str(folders[0] / "etc/fonts")
    if not settings.isascii():
        copy = tempfile.mkdtemp(prefix="sheetgen-", dir=temporary_folder())
        atexit.register(shutil.rmtree, copy, ignore_errors=True)
        settings = shutil.copytree(settings, copy, dirs_exist_ok=True)
    path, libraries = os.environ.get("PATH", ""), os.pathsep.join(str(folder / "bin") for folder in folders)
    os.environ.update(FONTCONFIG_PATH=settings, WEASYPRINT_DLL_DIRECTORIES=libraries, PATH=libraries)
    try:
        yield
    finally:
        os.environ["PATH"] = path


def temporary_folder() -> str:
    """A folder from which Pango can read fonts. The usual one has the user's name in it, such as Zoë."""
    usual = tempfile.gettempdir()
    if sys.platform != "win32" or usual.isascii():
        return usual
    for parent in (_short_form(usual), os.environ.get("PROGRAMDATA"), os.environ.get("PUBLIC")):
        if parent and parent.isascii():
            with suppress(OSError):
                folder = Path(parent, "sheetgen")
                folder.mkdir(exist_ok=True)
                # Without a cache that it can reach, Pango would read all the machine's fonts on every run.
                os.environ.setdefault("XDG_CACHE_HOME", str(folder))
                return str(folder)
    advice = r"Make a folder such as C:\Temp, and set the environment variable TMPDIR to it."
    raise refusal(usual, f"PDFs need a temporary folder with no accent in its path. {advice}")


def _short_form(path: str) -> str:
    """Such as C:\\Users\\ZO~1. On a disk that keeps no short names, it is the path itself."""
    short = ctypes.create_unicode_buffer(_LONGEST_PATH)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetShortPathNameW(path, short, _LONGEST_PATH)
    return short.value
