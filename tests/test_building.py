"""Nothing lost, nothing leaked."""

import errno
import os
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.support.pages import bookmarks, texts
from tests.support.rosters import ROOT, edited, roster_cell, row, run, shown, workbook, write

WORKBOOK = Path("handouts/roster.xlsx")


def folder():
    return {path.name: path.read_bytes() for path in Path("handouts").iterdir()}


def level_up():
    edited(WORKBOOK, lambda book: setattr(roster_cell(book, 3, "Level"), "value", 5), WORKBOOK)


def test_the_minimal_example_gives_all_three_files():
    result = run("build", ROOT / "examples/roster.csv")
    assert (sorted(folder()), result.stderr) == (["roster-cards.pdf", "roster-sheets.pdf", "roster.xlsx"], "")


def test_an_untouched_workbook_is_replaced_without_fuss():
    run("workbook", write([row()]))
    run("workbook", write([row(Level=2)]), "--force")
    run("workbook", write([row(Level=3)]))
    assert (list(folder()), shown(WORKBOOK)[0]["level"]) == (["roster.xlsx"], 3)


CHANGES = {
    "a cell": level_up,
    "somebody else's file": lambda: WORKBOOK.write_text("mine"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_workbook_stops_the_build(change):
    run("workbook", write([row()]))
    CHANGES[change]()
    before = folder()
    error = run("build", "roster.csv", code=1).stderr
    assert (folder(), "--force" in error, f'sheetgen build "{WORKBOOK}"' in error) == (before, True, True)


def test_force_keeps_every_backup():
    run("workbook", write([row()]))
    for text in ("first", "second"):
        WORKBOOK.write_text(text)
        assert "is kept as" in run("workbook", "roster.csv", "--force").stdout
    assert sorted(data for name, data in folder().items() if "backup" in name) == [b"first", b"second"]


def test_building_from_the_workbook_leaves_it_as_it_is():
    run("workbook", write([row()]))
    level_up()
    before = WORKBOOK.read_bytes()
    result = run("build", WORKBOOK.resolve(), write([row(Name="Foe")], "foes.csv"), "--no-first-level-bonus")
    assert "foes.csv are in the PDFs, but not in that workbook" in result.stdout
    assert "change it on its Rules tab" in result.stdout
    assert "Level 5" in texts("handouts/roster-sheets.pdf")[0]
    run("workbook", WORKBOOK, code=1)
    assert WORKBOOK.read_bytes() == before


@pytest.mark.parametrize(
    "trouble",
    [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()],
    ids=["full disk", "Ctrl-C"],
)
def test_a_failure_on_the_last_file_leaves_the_previous_ones(trouble, monkeypatch):
    run("build", write([row()]))
    before, outcomes = folder(), [None, None, trouble]

    def fsync(_descriptor):
        if outcome := outcomes.pop(0):
            raise outcome

    monkeypatch.setattr(os, "fsync", fsync)
    full = isinstance(trouble, OSError)
    error = run("build", write([row(Level=2)]), code=1 if full else 130).stderr
    assert (folder(), ("No space left" if full else "Stopped") in error) == (before, True)


def test_a_locked_file_leaves_the_others_too(monkeypatch):
    run("build", write([row()]))
    before, real = folder(), Path.open

    def windows_open(path, mode="r", *arguments, **options):
        if path.name == "roster-cards.pdf" and "+" in mode:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", windows_open)
    assert "close it there" in run("build", write([row(Level=2)]), code=1).stderr
    assert folder() == before


def test_an_output_folder_that_is_a_file():
    Path("taken").write_text("mine")
    assert "cannot write" in run("workbook", write([row()]), "-o", "taken", code=1).stderr


def test_players_files_hold_no_trace_of_the_referees_personas():
    for name, colour in (("ada.png", "red"), ("secret.png", "blue")):
        Image.new("RGB", (9, 9), colour).save(name)
    rows = [
        row("Player=Pat, Portrait=ada.png"),
        row("Name=Secret Foe, Notes=secret plan, Secret column=x, Portrait=secret.png"),
    ]
    source = edited(
        workbook(write(rows, "game.csv"), "first"),
        lambda book: book["Encounter"].cell(13, 2, "Secret Foe"),
        "out/game.xlsx",
    )
    assert "use --players" in run("workbook", source, "-o", "all").stdout

    result = run("build", source, "--players")
    assert sorted(folder()) == [
        "ada.png",
        "game-players-cards.pdf",
        "game-players-sheets.pdf",
        "game-players.xlsx",
    ]
    with ZipFile("handouts/game-players.xlsx") as archive:
        assert not any(b"secret" in archive.read(part).lower() for part in archive.namelist())
    printed = [texts(path) + bookmarks(path) for path in Path("handouts").glob("*.pdf")]
    assert "secret" not in f"{printed} {result.output}".lower()

    # Just the same bytes as if the referee's persona had never been there.
    run("build", write(rows[:1], "game.csv"), "--players", "-o", "alone")
    assert all(Path("alone", name).read_bytes() == data for name, data in folder().items())
