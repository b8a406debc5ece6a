"""The zip, unpacked in a Windows on which nothing is installed, and used through its window."""

import os
import re
import select
import shutil
import subprocess
import time
import tty

import pytest
from build_zip import NAME, ZIP
from wine import PATIENCE

import sheetgen
from tests.pages.typing_on import type_on_page
from tests.support.pages import pages

CLOSING = "Press Enter to close this window."
_STEERING = re.compile(r"\x1b\[[?\d;]*[A-Za-z]|\s")


@pytest.fixture(scope="module")
def app(windows):
    shutil.unpack_archive(ZIP, folder := windows.home / "Downloads" / NAME)
    return folder


@pytest.fixture
def drop(windows, app):
    def drop(*paths, answers=(), code=0):
        """Types each answer once the window shows its prompt. The window must then stay open until Enter."""
        ours, theirs = os.openpty()
        tty.setraw(theirs)  # or an Enter that is typed before Wine listens would turn into a line feed
        command = windows.command(app / "Drop files here.exe", *paths)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        window = subprocess.Popen(
            command, cwd=windows.drive / "windows", env=windows.environment, start_new_session=True, **streams
        )
        shown, deadline = b"", time.monotonic() + PATIENCE

        def shows(text):
            """A console breaks its lines anywhere, and draws spaces by moving the cursor."""
            return _STEERING.sub("", text) in _STEERING.sub("", shown.decode(errors="replace"))

        for prompt, answer in (*answers, (CLOSING, "")):
            while not shows(prompt):
                assert window.poll() is None and time.monotonic() < deadline and not shows(CLOSING), shown
                if select.select([ours], [], [], 1)[0]:
                    shown += os.read(ours, 9999)
            os.write(ours, f"{answer}\r".encode())
        assert window.wait(PATIENCE) == code, shown
        os.close(ours)
        os.close(theirs)
        return shows

    return drop


def test_a_campaign_is_run_by_dropping_files(windows, drop):
    (folder := windows.home / "D&D").mkdir()
    drop(folder)
    drop(folder / "roster.csv")
    hers, groups = folder / "handouts/roster.xlsx", folder / "handouts/roster-players.xlsx"
    sheets = pages(folder / "handouts/roster-players-sheets.pdf")
    assert [{"+Sheet" in char["fontname"] for char in page.chars} for page in sheets] == [{True}, {True}]

    def hit_points():
        return next(persona.hps for persona in sheetgen.load(hers).personas if persona.name == "Brakka")

    mailed = windows.home / "Downloads/Łoś (2).xlsx"
    type_on_page(groups, "Brakka", {"HPS": 12}, to=mailed)
    type_on_page(groups, "Brakka", {"HPS": 31})
    shows = drop(
        mailed, answers=[("Drag your own workbook", f'"{windows.path(hers)}"'), ("Your answer", "2")]
    )
    assert (hit_points() in (12, 31), shows(f"2. {hit_points()} in")) == (True, True)

    type_on_page(groups, "Brakka", {"HPS": 7})
    assert drop(hers)("Brakka")
    assert hit_points() == 7


def test_the_window_stays_open_on_an_error(windows, drop):
    (path := windows.home / "empty.csv").touch()
    assert drop(path, code=1)("Error:")


def test_the_command_ignores_another_python(windows, app):
    result = windows.run(app / "sheetgen.exe", "lookup", "pistol", PYTHONHOME="C:\\", PYTHONPATH="C:\\")
    assert "Lazer Pistol" in result.stdout


def test_the_licences_are_there(app):
    texts = {path.stem.lower().partition("-")[0] for path in (app / "licences").rglob("*")}
    assert {"python", "sheetgen", "weasyprint", "font", "pango", "freetype", "lgpl", "distlib"} <= texts
