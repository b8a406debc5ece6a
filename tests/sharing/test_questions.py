"""The questions, through a real terminal."""

import os
import select
import subprocess
import sys

import pytest

from tests.sharing.editing import GROUPS, REFEREES, edit, files
from tests.sharing.workbooks import cells

pty = pytest.importorskip("pty")
pytestmark = pytest.mark.usefixtures("campaign")


def at_a_terminal(*replies):
    """Types each reply once it is prompted for. Gives the exit code, and all that was on the screen."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "sheetgen", "sync", REFEREES]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        screen, typed = b"", 0
        while process.poll() is None or select.select([ours], [], [], 0)[0]:
            screen += os.read(ours, 4096) if select.select([ours], [], [], 0.1)[0] else b""
            if screen.count(b"Your answer") > typed:
                os.write(ours, replies[typed] if typed < len(replies) else b"\x04")
                typed += 1
    os.close(ours)
    os.close(theirs)
    assert typed == len(replies), screen
    return process.returncode, screen.decode()


def test_she_answers_one_question_and_then_the_rest_alike():
    for name in ("Ada", "Bo", "Cy"):
        edit(REFEREES, name, HPS=5, Debts=9)
        edit(GROUPS, name, HPS=6)
    before = files()
    code, screen = at_a_terminal(b"1\n", b"\x04")
    assert code == 1
    assert "Traceback" not in screen
    assert files() == before

    code, screen = at_a_terminal(b"what?\n", b"7\n", b"1\n", b"2 all\n", b"1\n")
    assert "Ada, HPS: How many hit points has Ada now?" in screen
    assert "1. 5 in game.xlsx" in screen
    assert "2. 6 in game-players.xlsx" in screen
    assert code == 0
    assert cells("HPS", GROUPS) == {"Ada": 5, "Bo": 6, "Cy": 6}
    assert cells("Debts", GROUPS)["Ada"] is None  # to share a column is not a question of the same kind
    assert at_a_terminal()[0] == 0
