"""Other systems are mocked: `make windows-check` runs Windows Python, but no Mac has run this."""

import os
import sys
import tempfile
from pathlib import Path

import pytest

from sheetgen import SheetgenError
from sheetgen.pdf.layout import pango, windows

SEARCH_PATH = "DYLD_FALLBACK_LIBRARY_PATH"
CAUSE = "cannot load library 'libgobject-2.0-0': incompatible architecture"


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Loads on a mock system that has Pango in these Homebrews. Gives the search path that the import saw."""

    def load(system, machine="arm64", homebrews=(), fails=False):
        seen = []

        def import_module(_name):
            seen.append(
                os.environ.get(SEARCH_PATH, "").replace(f"{tmp_path}{os.sep}", "").replace(os.sep, "/")
            )
            if fails:
                raise OSError(f"{CAUSE}.  Additionally, ctypes.util.find_library() did not manage")

        for prefix in homebrews:
            (tmp_path / prefix / "lib").mkdir(parents=True)
            (tmp_path / prefix / "lib/libpango-1.0.dylib").touch()
        with monkeypatch.context() as patch:
            patch.delitem(sys.modules, "weasyprint", raising=False)
            patch.setattr(pango, "import_module", import_module)
            patch.setattr(pango, "_HOMEBREW", (str(tmp_path / "silicon"), str(tmp_path / "intel")))
            patch.setattr("platform.machine", lambda: machine)
            patch.setattr("sys.platform", system)
            pango.load_weasyprint()
        return seen[0]

    monkeypatch.setenv(SEARCH_PATH, "mine")
    monkeypatch.setenv("HOMEBREW_PREFIX", str(tmp_path / "elsewhere"))
    return load


@pytest.mark.parametrize(
    ("system", "machine", "homebrews", "path"),
    [
        ("darwin", "arm64", ["silicon"], "silicon/lib:mine"),
        ("darwin", "arm64", ["intel", "silicon"], "silicon/lib:intel/lib:mine"),
        ("darwin", "x86_64", ["intel", "silicon"], "intel/lib:silicon/lib:mine"),
        ("darwin", "arm64", ["elsewhere"], "elsewhere/lib:mine"),
        ("darwin", "arm64", [], "mine"),
        ("linux", "arm64", ["silicon"], "mine"),
    ],
)
def test_a_mac_looks_in_homebrews_folder(load, system, machine, homebrews, path):
    assert load(system, machine, homebrews) == path
    assert os.environ[SEARCH_PATH] == "mine"


@pytest.mark.parametrize(
    ("system", "homebrews", "advice"),
    [
        ("darwin", [], "brew install"),
        ("darwin", ["silicon"], "same processor"),
        ("linux", [], "apt install"),
    ],
)
def test_a_failure_gives_its_cause_and_only_this_systems_advice(load, system, homebrews, advice):
    with pytest.raises(SheetgenError) as caught:
        load(system, homebrews=homebrews, fails=True)
    message = str(caught.value)
    assert message.splitlines()[0].endswith(CAUSE)
    assert [each for each in ("brew install", "same processor", "apt install") if each in message] == [advice]


def test_windows_without_its_wheel_says_so(load, monkeypatch):
    monkeypatch.setattr(windows, "find_spec", lambda _name: None)
    with pytest.raises(SheetgenError, match=r"gstreamer-libs is not installed\n.*install or unzip"):
        load("win32")


@pytest.mark.parametrize(
    ("usual", "short", "shared", "chosen"),
    [
        ("Zoe", "ZOE", "Public", "Zoe"),
        ("Zoë", "ZO~1", "Public", "ZO~1/sheetgen"),
        ("Zoë", "Zoë", "Public", "Public/sheetgen"),
        ("Zoë", "Zoë", "Verboten", None),
        ("Zoë", "Zoë", "Öffentlich", None),
    ],
)
def test_windows_keeps_fonts_where_no_accent_is_in_the_path(monkeypatch, usual, short, shared, chosen):
    for name in ("Zoë", "ZO~1", "Public", "Öffentlich"):
        Path(name).mkdir()
    monkeypatch.setattr(os, "environ", {"PUBLIC": shared})
    monkeypatch.setattr(tempfile, "tempdir", usual)
    monkeypatch.setattr(windows, "_short_form", lambda _path: short)
    monkeypatch.setattr("sys.platform", "win32")
    if chosen:
        assert Path(windows.temporary_folder()) == Path(chosen)
    else:
        with pytest.raises(SheetgenError, match="set the environment variable TMPDIR"):
            windows.temporary_folder()
