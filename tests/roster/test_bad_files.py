from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

import sheetgen
from sheetgen.roster import limits
from tests.support.engines import rewritten
from tests.support.rosters import errors, row, run, write

HEADER = "Name,Vocation,AWE,DEX,INT,STR,Notes\n"
LINE = "Ada,Nomad,9,9,9,9,\n"


def test_every_problem_comes_in_one_report_and_nothing_is_written():
    rows = [
        row(Vocation="Mercenery"),
        row("Level=0, DEX=ten"),
        row("INT=, STR=160, Attack Type 1=Shoot, Damage 1=2d"),
        row(),
    ]
    lines = run("build", write(rows), code=1).stderr.splitlines()
    assert [line.split("expected")[0] for line in lines] == [
        'Error: roster.csv, row 2, Vocation: "Mercenery": ',
        'Error: roster.csv, row 3, Level: "0": ',
        'Error: roster.csv, row 3, DEX: "ten": ',
        "Error: roster.csv, row 4, INT: is blank; ",
        'Error: roster.csv, row 4, STR: "160": ',
        'Error: roster.csv, row 4, Damage 1: "2d": ',
    ]
    assert lines[0].endswith('Did you mean "Mercenary"?')
    assert not Path("handouts").exists()


def test_a_row_that_formulas_would_pass_over_is_still_judged():
    rows = [row(), {"Notes": "left over", "Level": 2}, row(AWE="AWE")]
    found = [(each.row, each.column) for each in errors(write(rows))]
    assert sorted(found) == [(3, "AWE"), (3, "DEX"), (3, "INT"), (3, "Name"), (3, "STR"), (4, "AWE")]


def test_the_report_stops_at_fifty_and_counts_the_rest():
    lines = run("show", write([row(AWE="x")] * 70), code=1).stderr.splitlines()
    assert (len(lines), lines[-1]) == (51, "Error: ... and 20 more (70 in all)")


def test_rows_are_numbered_as_a_spreadsheet_numbers_them():
    Path("r.csv").write_text(f'sep=,\nTitle\n\n{HEADER}Ada,Nomad,9,9,9,9,"two\nlines"\n\nBo,Nomad,x,9,9,9\n')
    assert errors("r.csv")[0].row == 6


FILES = {
    "empty": ("r.csv", b"", "is empty"),
    "only blank lines": ("r.csv", b" \n,,\n", "is empty"),
    "no rows": ("r.csv", HEADER, "no persona under it"),
    "no header": ("r.csv", LINE, "no header row"),
    "picture": ("r.csv", b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
    "binary": ("r.csv", bytes(range(256)) * 3, "not a text file"),
    "damaged": ("r.xlsx", b"PK\x03\x04 and no more", "damaged"),
    "password": ("r.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password"),
    "xls": ("r.xls", b"\xd0\xcf\x11\xe0", "old Excel"),
    "ods": ("r.ods", b"PK\x03\x04", "OpenDocument"),
    "numbers": ("r.numbers", b"PK\x03\x04", "Numbers"),
    "in columns": (
        "r.csv",
        "Name,Ada,Bo\nVocation,Spie,Spie\nAWE,9,9\nDEX,9,9\nINT,9,9\nSTR,9,9\n",
        "in columns",
    ),
    "missing column": ("r.csv", HEADER.replace("DEX", "DXE") + LINE, 'DEX is missing. Is "DXE"'),
    "same column twice": ("r.csv", HEADER.replace("Notes", "PSTR") + LINE, 'same as "STR"'),
    "too many cells": ("r.csv", HEADER + "Ada,Nomad,9,9,9,9,rope,lantern\n", "no header above it"),
    "open quote": ("r.csv", HEADER + 'Ada,Nomad,9,9,9,9,"rope\n' + LINE, "never closed"),
    "open quote, then another": (
        "r.csv",
        HEADER + 'Ada,Nomad,9,9,9,9,"rope\nBo,Nomad,9,9,9,9,"tent"\n',
        "never closed",
    ),
    "two headers": ("r.csv", "Name,Vocation,STR,INT,DEX,AWE\n" + LINE + HEADER + LINE, "header differs"),
    "too many personas": ("r.csv", HEADER + LINE * 5001, "5,000 personas"),
    "too many columns": (
        "r.csv",
        HEADER.strip() + "".join(f",c{at}" for at in range(194)) + "\n" + LINE,
        "200 columns",
    ),
    "too many lines": ("r.csv", HEADER + " ,\n" * 1_100_000 + LINE, "1,100,000 lines"),
    "too many records": ("r.jsonl", "\n" * 100_000 + "{}", "100,000 lines"),
    "long cell": ("r.csv", HEADER + LINE.strip() + "x" * 32_768, "32,767 characters"),
    "very long cell": ("r.csv", HEADER + LINE.strip() + "x" * 200_000, "32,767 characters"),
}


@pytest.mark.parametrize("case", FILES)
def test_each_kind_of_bad_file_has_its_own_message(case):
    name, data, message = FILES[case]
    Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())
    problem = errors(name)[0]
    assert (problem.file, message in problem.message) == (name, True), problem


def test_a_folder_and_a_missing_file_are_reported_together():
    Path("party").mkdir()
    folder, missing = errors("party", "nope.csv")
    assert ("a folder" in folder.message, missing.file) == (True, "nope.csv")


def test_input_at_the_limits_is_read():
    Path("r.csv").write_text(
        HEADER + LINE.strip() + "x" * 32_767 + "\n" + "".join(f"P{at},Nomad,9,9,9,9\n" for at in range(4999))
    )
    assert len(sheetgen.load("r.csv").personas) == 5000
    assert "with the other files" in errors("r.csv", write([row()]))[0].message


def test_a_large_file_is_refused():
    with Path("r.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert "50 MB" in errors("r.csv")[0].message


def test_a_workbook_that_unpacks_too_far_is_refused():
    with ZipFile("r.xlsx", "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", "x")
        archive.infolist()[0].file_size = limits.UNPACKED_BYTES + 1
    assert "unpacks to more than" in errors("r.xlsx")[0].message


def test_a_persona_is_found_under_a_million_formatted_rows():
    book = openpyxl.Workbook()
    for each in (row(), row().values()):
        book.active.append(list(each))
    book.active.append(list(row(Name="Last").values()))
    book.save("small.xlsx")
    empty = "".join(f'<row r="{at}"><c r="A{at}" s="0"/></row>' for at in range(3, 1_000_003))

    def padded(xml):
        head, found, last = xml.partition('<row r="3"')
        return head + empty + (found + last).replace('3"', '1000003"') if found else xml

    personas = sheetgen.load(rewritten("small.xlsx", padded, "r.xlsx")).personas
    assert [(each.name, each.row) for each in personas] == [("Ada", 2), ("Last", 1_000_003)]


@pytest.mark.parametrize(
    "junk", ["<row><c><v></v></c></row>" * 1000, f"<row><c>{'<x/>' * 1000}</c></row>"], ids=["cells", "tags"]
)
def test_a_tab_of_endless_empty_cells_is_refused(monkeypatch, junk):
    monkeypatch.setattr(limits, "EMPTY_CELLS", 1000)
    openpyxl.Workbook().save("small.xlsx")
    rows = "<sheetData>" + junk
    padded = rewritten("small.xlsx", lambda xml: xml.replace("<sheetData>", rows), "r.xlsx")
    assert "formatted but empty" in errors(padded)[0].message


def test_a_near_header_is_kept_with_a_warning():
    roster = sheetgen.load(write([row(Mutatoins="Wings", Luck="31")]))
    assert [str(each) for each in roster.warnings] == [
        'roster.csv, row 1, column J: "Mutatoins": kept as a column of your own. Did you mean "Mutations"?'
    ]
    assert roster.personas[0].own == {"Mutatoins": "Wings", "Luck": "31"}
