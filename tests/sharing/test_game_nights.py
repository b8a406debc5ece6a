"""Three game nights, with every edit made and saved in LibreOffice."""

import shutil
from pathlib import Path

import pytest

import sheetgen
from sheetgen.files.reading import read
from sheetgen.formula.addresses import letter
from sheetgen.workbook.layout import ROSTER_HEADERS, roster_column
from tests.sharing.folders import GROUPS, REFEREES, Files
from tests.support.engines import in_libreoffice
from tests.support.pages import bookmarks

HERS = "hers.xlsx"
LUCK = letter(len(ROSTER_HEADERS) + 1)


def typing(row, header, text):
    return "type", "Roster", f"{roster_column(header)}{row}", text


def sync(*copies):
    report = sheetgen.sync(REFEREES, *copies, workers=0)
    assert (report.warnings, report.notices, [note for note in report.notes if "Not carried" in note]) == (
        [],
        [],
        [],
    )
    assert "secret" not in Files().all_text(GROUPS).lower()
    changes = [str(change) for change in report.changes]
    return changes, [name for name, _ in bookmarks("game-changed-sheets.pdf")]


@pytest.mark.usefixtures("campaign")
def test_three_game_nights():
    # The group levels up, types a formula and sorts its rows. Pat takes a copy home half-way.
    in_libreoffice(
        Path(GROUPS),
        typing(3, "EXPS", "14000"),
        ("save", HERS),
        ("type", "Roster", f"{LUCK}3", f"={roster_column('DEX')}3+1"),
        typing(4, "Attacks", "1/3"),
        ("sort down", "A3:CZ5", 0),
        ("save", "saved.xlsx"),
    )
    shutil.move("saved.xlsx", GROUPS)
    changes, sheets = sync()
    assert (changes[0], len(changes), sheets) == (
        f"Ada: EXPS 2,800 to 14,000, now level 5 (from {GROUPS})",
        3,
        ["Ada", "Bo"],
    )

    # The referee renames a foe who is in a fight, notes a secret, and corrects Ada's EXPS and DEX.
    in_libreoffice(
        Path(REFEREES),
        ("type", "Encounter", "B12", "Secret Foe"),
        typing(6, "Name", "Secret Ogre"),
        typing(4, "Referee Notes", "secret traitor"),
        typing(3, "EXPS", "13000"),
        typing(3, "DEX", "17"),
        ("save", "saved.xlsx"),
    )
    shutil.move("saved.xlsx", REFEREES)
    changes, sheets = sync(HERS)
    assert (len(changes), sheets) == (6, ["Ada"])
    [ada, *_] = read(Path(GROUPS)).records
    assert (ada.own, ada.formulas) == ({"Luck": 18}, {"Luck"})  # worked out in her file, and live in theirs

    # Cy dies. Her player starts anew from a copy of Bo's row, and Pat's old copy comes back again.
    in_libreoffice(
        Path(GROUPS),
        ("copy", "A4:CZ4", "A6"),
        typing(6, "Name", "Dee"),
        typing(6, "Player", "Ro"),
        ("delete", 5),
        ("save", "saved.xlsx"),
    )
    shutil.move("saved.xlsx", GROUPS)
    assert sync(HERS) == ([f"Dee: added (from {GROUPS})", f"Cy: deleted (from {GROUPS})"], ["Dee"])

    roster = sheetgen.load(HERS, GROUPS, REFEREES, "game.csv")
    assert [(each.name, each.cells.get("EXPS"), each.text("Referee Notes")) for each in roster.personas] == [
        ("Ada", 13000, ""),
        ("Bo", None, "secret traitor"),
        ("Secret Ogre", None, ""),
        ("Dee", None, ""),
    ]
    assert roster.encounter().foes[0].persona.name == "Secret Ogre"
