"""sheetgen as a real process: workers, signals, terminals and a missing Pango."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

import sheetgen
from tests.support.pages import bookmarks
from tests.support.rosters import ROOT, random_rows, row, write

SHEETGEN = [sys.executable, "-m", "sheetgen"]
SHADOWED = os.pathsep.join(["shadow", str(ROOT)])
linux = pytest.mark.skipif(sys.platform != "linux", reason="watches processes through /proc")


def call(*arguments, **environment):
    return subprocess.run(
        [*SHEETGEN, *arguments], capture_output=True, encoding="utf-8", env=os.environ | environment
    )


def test_an_unguarded_script_runs_once_under_spawn_and_gets_the_same_bytes():
    write([row("Weapon 1=Sling"), row(Name="Bo", Player="Ana")])
    Path("script.py").write_text(
        "import gc, multiprocessing, sheetgen\n"
        "multiprocessing.set_start_method('spawn')\n"
        "sheetgen.build(sheetgen.load('roster.csv'), 'with2', outputs=['sheets', 'cards'], workers=2)\n"
        "print('ran', gc.isenabled() and gc.get_threshold()[0] < 100_000)\n"
    )
    result = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert result.stdout == "ran True\n"
    assert result.stderr == ""
    assert call("sheets", "roster.csv").stderr == ""  # and so no progress bar in a pipe
    sheetgen.build(sheetgen.load("roster.csv"), "with0", outputs=["sheets", "cards"], workers=0)
    for path in (*Path("with2").iterdir(), *Path("handouts").iterdir()):
        assert path.read_bytes() == Path("with0", path.name).read_bytes()
    assert bookmarks("with2/roster-sheets.pdf") == [("Ada", 0), ("Bo", 1)]


def test_a_worker_imports_the_font_tools_only_when_it_needs_them():
    script = """
import sys
from sheetgen.pdf.workers.quick_start import load_weasyprint_quickly
load_weasyprint_quickly()
from weasyprint.pdf import fonts
assert "fontTools.subset" not in sys.modules
print(fonts.subset.Options(hinting="as given").hinting)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "as given"


def test_no_library_is_left_changed_in_a_callers_process():
    write([row(Player="Ana")])
    script = """
import ctypes.util, gc, sys, types
import sheetgen
from sheetgen.pdf.layout.pango import load_weasyprint
load_weasyprint()
import jinja2, openpyxl, PIL.Image

def settings():
    libraries = ("weasyprint", "openpyxl", "jinja2", "PIL", "ctypes", "pydyf")
    modules = [module for name, module in sys.modules.items() if name.startswith(libraries)]
    return {
        (module.__name__, name): value
        for module in modules
        for name, value in vars(module).items()
        if callable(value) or name == "MAX_IMAGE_PIXELS"
    } | {"gc": (gc.isenabled(), gc.get_threshold()), "numpy": sys.modules["numpy"]}

before = settings()
sheetgen.build(sheetgen.load("roster.csv"), workers=0)
workbook = openpyxl.load_workbook("handouts/roster.xlsx")
workbook["Roster"]["A3"] = "Adelaide"
workbook.save("handouts/roster.xlsx")
report = sheetgen.sync("handouts/roster.xlsx", workers=0)
assert any(path.suffix == ".pdf" for path in report.files)
after = settings()
print([name for name in before if before[name] != after[name]])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_nothing_is_left_in_the_temporary_folder():
    Path("temporary").mkdir()
    write([row()])
    assert call("build", "roster.csv", TMPDIR=str(Path("temporary").resolve())).returncode == 0
    assert list(Path("temporary").iterdir()) == []


@linux
def test_a_file_in_the_place_of_jinjas_cache_does_no_harm():
    Path("temporary").mkdir()
    Path(f"temporary/_jinja2-cache-{os.getuid()}").touch()
    write([row()])
    assert call("workbook", "roster.csv", TMPDIR=str(Path("temporary").resolve())).returncode == 0


def is_running(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().split()[2] != "Z"


@linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_stopping_leaves_no_worker_and_no_file(name):
    how = getattr(signal, name)
    command = [*SHEETGEN, "build", write(random_rows(500, seed=9))]
    with Path("errors").open("w") as errors:
        process = subprocess.Popen(
            command,
            stderr=errors,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    while not (workers := Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()):
        assert process.poll() is None
        time.sleep(0.05)
    time.sleep(0.8)
    os.killpg(process.pid, how)
    assert process.wait(30) == (130 if how == signal.SIGINT else -how)
    deadline = time.monotonic() + 30
    while any(map(is_running, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert "Traceback" not in Path("errors").read_text()
    assert not Path("handouts").exists()


@linux
@pytest.mark.parametrize("command", ["sheets", "workbook"])
def test_a_terminal_gets_a_progress_bar(command):
    ours, theirs = os.openpty()
    subprocess.run([*SHEETGEN, command, write([row()])], stderr=theirs, check=True)
    assert b"100%" in os.read(ours, 9999)


def test_without_pango_only_the_pdfs_fail():
    Path("shadow").mkdir()
    Path("shadow/weasyprint.py").write_text("print('noise')\nraise OSError('cannot load library pango')")
    write([row()])
    result = call("cards", "roster.csv", PYTHONPATH=SHADOWED)
    assert result.returncode == 1
    assert result.stdout == ""
    assert "could not be loaded: cannot load library pango" in result.stderr
    assert "Traceback" not in result.stderr
    for arguments in (["show", "roster.csv"], ["workbook", "roster.csv"]):
        assert call(*arguments, PYTHONPATH=SHADOWED).returncode == 0


@linux
@pytest.mark.parametrize("command", ["workbook", "sheets"])
def test_a_disk_that_takes_only_small_files(command):
    resource = pytest.importorskip("resource")
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (20_000, 20_000))
    write([row()])
    result = subprocess.run(
        [*SHEETGEN, command, "roster.csv"], capture_output=True, text=True, preexec_fn=limit
    )
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "cannot write" in line
    assert list(Path().glob("handouts/*")) == []
