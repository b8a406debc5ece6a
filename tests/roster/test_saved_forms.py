"""One roster, as many programs and people save it."""

import csv
import io
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

import sheetgen
from tests.support.rosters import errors, run, shown, write

HEADER = ["Name", "Vocation", "Level", "AWE", "DEX", "INT", "STR", "HPM", "Attacks", "Player", "Notes"]
ROWS = [
    ["Zoë Müller", "Veterinarian", "3", "12", "6", "12", "12", "31", "", "José", "Rope; lantern\nand a map"],
    ['Rex, "Two-Guns"', "Mercenary", "2", "11", "17", "15", "9", "46", "", "", ""],
    ["Søren", "Anti-Knite", "1", "9", "16", "12", "9", "41", "0.5", "", ""],
]


def text(rows=(HEADER, *ROWS), separator=",", ending="\n", **options):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, lineterminator="\r\n", **options).writerows(rows)
    return output.getvalue().replace("\r\n", ending)


def saved(data, name="saved.csv"):
    Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return name


def read(path, **options):
    return [(dict(each.cells), dict(each.own)) for each in sheetgen.load(path, **options).personas]


FORMS = {
    "byte-order mark": text().encode("utf-8-sig"),
    "UTF-16 with tabs": text(separator="\t", ending="\r\n").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + text()).encode("utf-16-be"),
    "Windows-1252, semicolons, decimal commas": text(separator=";", ending="\r\n")
    .replace("0.5", "0,5")
    .encode("cp1252"),
    "sep line": "sep=;\r\n" + text(separator=";"),
    "old Mac line ends": text(ending="\r"),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "title, with commas": "Thursday; night, roster\n\n" + text(),
    "blank rows and columns": text([[], *(["", *each, "", ""] for each in (HEADER, [], *ROWS, []))]),
    "blank column inside": text([[*each[:2], "", *each[2:]] for each in (HEADER, *ROWS)]),
    "repeated header under a title": text(
        [HEADER, ROWS[0], [], ["Foes"], [each.upper() for each in HEADER], *ROWS[1:]]
    ),
    "footnote": text([HEADER, *ROWS, [], ["Updated on Thursday"]]),
    "short rows": text().replace(",,\n", "\n"),
    "stray spaces": text([[f"\u00a0 {cell} " for cell in each] for each in (HEADER, *ROWS)]),
    "spaces around quotes": text().replace(',"Rope', ', "Rope').replace('map"', 'map" '),
    "decomposed accents": text().replace("ë", "e\u0308"),
    "header sorted to the middle": text([ROWS[0], HEADER, *ROWS[1:]]),
    "older names": text(
        [
            [
                "persona_name",
                "CLASS",
                "Lvl",
                "Awareness",
                "dex",
                "Intelligence",
                "PSTR",
                "HP",
                "attacks-per-unit",
                "Player Name",
                "notes",
            ],
            *ROWS,
        ]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_gives_the_same_personas_as_a_clean_file(form):
    assert read(saved(FORMS[form])) == read(saved(text(), "clean.csv"))


@pytest.mark.parametrize("name", ["A−B", "Ã", "Ж", "½", "狼"])
def test_valid_utf_8_is_never_taken_for_another_encoding(name):
    roster = sheetgen.load(saved(text([HEADER, [name, *ROWS[1][1:]]])))
    assert (roster.personas[0].name, roster.warnings) == (name, [])


def test_a_guessed_encoding_is_named_and_can_be_overruled():
    path = saved(text([HEADER, ["Łucja", *ROWS[1][1:]]]).encode("cp1250"))
    assert "--encoding" in run("show", path).stderr
    assert shown(path, "--encoding", "cp1250")[0]["name"] == "Łucja"
    assert "not in the encoding utf-8" in str(errors(path, encoding="utf-8")[0])
    run("show", path, "--encoding", "rot13", code=2)


def test_a_csv_from_excel_for_mac_is_told_its_encoding():
    path = saved(text().encode("mac_roman"))
    assert "--encoding mac_roman" in run("show", path).stderr
    assert read(path, encoding="mac_roman") == read(saved(text(), "clean.csv"))


def own_workbook(*tabs):
    book = openpyxl.Workbook()
    book.active.append(["Campaign notes"])
    for title, rows in tabs:
        sheet = book.create_sheet(title)
        for each in rows:
            sheet.append(
                [float(cell) if str(cell).replace(".", "").isdigit() else cell or None for cell in each]
            )
    book.save("own.xlsx")
    return "own.xlsx"


def test_a_workbook_of_the_users_own():
    assert read(own_workbook(("Party", [["Our party"], [], HEADER, *ROWS]))) == read(saved(text()))


def test_two_tabs_that_could_be_the_roster_are_named():
    assert "Party or Foes" in str(
        errors(own_workbook(("Party", [HEADER, *ROWS]), ("Foes", [HEADER, *ROWS])))[0]
    )


def test_a_date_where_a_half_was_typed():
    dated = [*ROWS[2][:8], datetime(2027, 1, 2)]
    assert "turns 1/2 into one" in errors(own_workbook(("Party", [HEADER, dated])))[0].message


def test_plain_hp_beside_a_maximum_is_the_current_figure():
    cells = dict(zip(HEADER[:7], ROWS[0], strict=False)) | {
        "HP": 5,
        "Max HP": 30,
        "AR": 700,
        "MSTR": 3,
        "XP": 9,
        "Race": "Canine",
    }
    [(found, _)] = read(write([cells]))
    assert [found[header] for header in ("HPS", "HPM", "DEF", "MND", "EXPS", "Genus")] == [
        5,
        30,
        700,
        3,
        9,
        "Canine",
    ]
