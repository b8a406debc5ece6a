"""Three game nights, with every edit made and saved in LibreOffice."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from tests.pages.typing_on import cell_of
from tests.sharing.editing import CSV, GROUPS, REFEREES
from tests.sharing.workbooks import all_text, cells, sync
from tests.support.engines import in_libreoffice
from tests.support.pages import bookmarks
from tests.support.rosters import roster_column

HERS = "hers.xlsx"


def on_pages(path, *edits):
    book = openpyxl.load_workbook(path)
    steps = [("type", name, cell_of(book[name], header).coordinate, text) for name, header, text in edits]
    saved(path, *steps)


def saved(path, *steps):
    in_libreoffice(Path(path), *steps, ("save", "saved.xlsx"))
    shutil.move("saved.xlsx", path)


def changes(*copies, answers=()):
    report = sync(*copies, answers=answers)
    assert report.warnings == []
    assert report.notices == []
    assert "Not carried" not in str(report.notes)
    assert "secret" not in all_text(GROUPS).lower()
    return [str(change) for change in report.changes]


@pytest.mark.usefixtures("campaign")
def test_three_game_nights():
    # Pat takes a copy home half-way through the first night, and the group goes on.
    on_pages(GROUPS, ("Ada", "EXPS", "=2800+11200"), ("Ada", "HPS", "7"), ("Bo", "Attacks", "1/3"))
    shutil.copy(GROUPS, HERS)
    assert changes()[0] == f"Ada: EXPS 2,800 to 14,000, now level 5 (from {GROUPS})"
    assert [name for name, _ in bookmarks("game-changed-sheets.pdf")] == ["Ada", "Bo"]

    # The referee sorts her Roster, notes a secret, and corrects Ada's EXPS.
    saved(
        REFEREES,
        ("type", "Roster", f"{roster_column('Referee Notes')}4", "secret traitor"),
        ("type", "Roster", f"{roster_column('EXPS')}3", "13000"),
        ("sort down", "A3:CZ6", 0),
    )
    assert len(changes(HERS)) == 2

    # Ada has healed in Pat's copy, which knows nothing of the correction. It might be from before the wound.
    on_pages(HERS, ("Ada", "HPS", ""), ("Ada", "Luck", "4"))
    assert len(changes(HERS, answers=[2])) == 2
    everything = HERS, GROUPS, REFEREES, CSV
    assert [cells(header, *everything)["Ada"] for header in ("EXPS", "HPS", "Luck")] == [13000, None, 4]
    assert cells("Referee Notes")["Bo"] == "secret traitor"


@pytest.mark.usefixtures("campaign")
def test_what_a_sync_cannot_carry_is_named_with_the_backup_that_has_it():
    book = openpyxl.load_workbook(REFEREES)
    book.copy_worksheet(book["Bo"])["A250"] = "Owes Ada money"
    book.save(REFEREES)
    on_pages(GROUPS, ("Ada", "HPS", "7"))
    [note] = [
        note for note in sync().notes if note.startswith(f"Not carried into {REFEREES}: the tab Bo Copy")
    ]
    backup = note.rpartition(" It is still in ")[2].removesuffix(".")
    assert openpyxl.load_workbook(backup)["Bo Copy"]["A250"].value == "Owes Ada money"
