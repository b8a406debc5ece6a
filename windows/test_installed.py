"""The wheel, installed on Windows Python, follows the guide and gives what Linux gives."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import numpy as np
import pdfplumber
import pytest
from build_zip import WHEELS
from wine import USER

import sheetgen
from tests.pages.typing_on import type_on_page
from tests.support.rosters import CAMPAIGN

TODAY = {"SOURCE_DATE_EPOCH": "1800000000"}
BACKUP_TIME = re.compile(r"(?<=\.backup)[-0-9]+")
BEFORE_THE_NIGHT = [
    "init",
    "lookup pistol",
    "show roster.csv",
    "build roster.csv",
    "build roster.csv --players",
    "sync handouts/roster.xlsx --group Shared",
]
AFTER_THE_NIGHT = [
    "sync handouts/roster.xlsx",
    "encounter handouts/roster.xlsx --foe 'Gutter Maw:2-4'",
    "encounter handouts/roster.xlsx --foe 'Gutter Maw:3' --name Łoś",
    "show campaign.csv --format json",
    "sheets campaign.csv --paper a4",
    "blank",
]


def follow_the_guide(folder, run):
    """What each command printed."""
    (folder / "Shared").mkdir(parents=True)
    shutil.copy(CAMPAIGN, folder)
    printed = {line: run(shlex.split(line), folder) for line in BEFORE_THE_NIGHT}
    type_on_page(folder / "Shared/roster-players.xlsx", "Brakka", {"HPS": 31, "Notes": "Żółć, Ωμέγα, Жук"})
    return printed | {line: run(shlex.split(line), folder) for line in AFTER_THE_NIGHT}


@pytest.fixture(scope="module")
def scripts(windows):
    return windows.install(WHEELS)


@pytest.fixture(scope="module")
def on_windows(windows, scripts):
    def run(arguments, folder):
        return windows.run(scripts / "sheetgen.exe", *arguments, cwd=folder, **TODAY)

    folder = windows.home / USER
    return folder, follow_the_guide(folder, run)


@pytest.fixture(scope="module")
def on_linux(tmp_path_factory):
    def run(arguments, folder):
        command = [sys.executable, "-m", "sheetgen", *arguments]
        options = {"input": "", "capture_output": True, "encoding": "utf-8", "check": True}
        return subprocess.run(command, cwd=folder, env=os.environ | TODAY, **options)

    folder = tmp_path_factory.mktemp("linux") / USER
    return folder, follow_the_guide(folder, run)


def assert_same_pages(path, model):
    """The two systems have different releases of Pango, which may move a letter by a fraction of a pixel."""
    with pdfplumber.open(path) as ours, pdfplumber.open(model) as theirs:
        for page, expected in zip(ours.pages, theirs.pages, strict=True):
            assert letters(page) == letters(expected), page
            one, other = (np.asarray(side.to_image().original.convert("L"), int) for side in (page, expected))
            assert (abs(one - other) > 128).mean() < 0.001, page


def letters(page):
    """Each with its font, less the tag of the subset."""
    return [(char["text"], char["fontname"].partition("+")[2]) for char in page.chars]


@pytest.mark.parametrize("line", [*BEFORE_THE_NIGHT, *AFTER_THE_NIGHT])
def test_a_command_prints_the_same_into_a_pipe(windows, on_windows, on_linux, line):
    def text(result, folder):
        streams = (BACKUP_TIME.sub("", stream) for stream in (result.stdout, result.stderr))
        return [stream.replace(folder, ".").replace("\\", "/") for stream in streams]

    assert text(on_windows[1][line], windows.path(on_windows[0])) == text(on_linux[1][line], str(on_linux[0]))


def test_every_file_has_the_same_pages_or_figures(on_windows, on_linux):
    ours, theirs = (folder / "handouts" for folder, _ in (on_windows, on_linux))
    assert {path.name for path in ours.iterdir()} == {path.name for path in theirs.iterdir()}
    assert (ours / "roster-encounter-Łoś.pdf").exists()
    for path in ours.glob("*.pdf"):
        assert_same_pages(path, theirs / path.name)
    for name in ("roster.xlsx", "../Shared/roster-players.xlsx"):
        one, other = (sheetgen.load(folder / name).personas for folder in (ours, theirs))
        assert [persona.results for persona in one] == [persona.results for persona in other]
        assert [persona.hps for persona in one if persona.name == "Brakka"] == [31]


@pytest.mark.parametrize(("workers", "short_names"), [(0, True), (0, False), (1, False)])
def test_a_script_prints_in_the_right_font(windows, scripts, on_windows, workers, short_names):
    """Wine always has short names, so the script stands in for a disk that has none."""
    out = f"script-{workers}-{short_names}"
    script = f"""
import sheetgen, sheetgen.pdf.layout.windows as windows
if not {short_names}:
    windows._short_form = lambda path: path
sheetgen.build(sheetgen.load('roster.csv'), '{out}', outputs=['sheets'], workers={workers})
print(windows.temporary_folder())
"""
    result = windows.run(scripts / "python.exe", "-c", script, cwd=on_windows[0], **TODAY)
    assert (result.stderr, "~" in result.stdout) == ("", short_names)
    with pdfplumber.open(on_windows[0] / out / "roster-sheets.pdf") as pdf:
        assert {font for _, font in letters(pdf.pages[0])} == {"Sheet", "Sheet-Bold", "Sheet-Heavy"}
