"""Which files a build writes."""

from pathlib import Path

import sheetgen
from tests.sharing.editing import edit
from tests.support.pages import texts
from tests.support.rosters import row, run, workbook, write


def test_building_from_the_workbook_leaves_it_as_it_is():
    path = edit(workbook([row()], "handouts"), "Ada", Level=5)
    before = path.read_bytes()
    result = run("build", path.resolve(), write([row(Name="Foe")], "foes.csv"), "--no-first-level-bonus")
    assert "foes.csv are in the PDFs, but not in that workbook" in result.stdout
    assert "change it on its Rules tab" in result.stdout
    assert ("Level 5" in texts("handouts/roster-sheets.pdf")[0], path.read_bytes()) == (True, before)


def test_a_part_has_files_of_its_own_and_stale_sheets_are_named():
    roster = sheetgen.load(write([row(), row(Name="Bo")]))
    report = sheetgen.build(roster.only("bo"), outputs=["sheets", "cards"], workers=0)
    assert [path.name for path in report.files] == ["roster-sheets-Bo.pdf", "roster-cards-Bo.pdf"]
    Path("handouts/roster-sheet-Gone.pdf").touch()
    [note] = sheetgen.build(roster, outputs=["sheets"], split=True, workers=0).notes
    assert "roster-sheet-Gone.pdf is left from an earlier run" in note


def test_an_output_folder_that_is_a_file():
    Path("taken").write_text("mine")
    assert "cannot write" in run("workbook", write([row()]), "-o", "taken", code=1).stderr
