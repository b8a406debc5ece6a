import re
from pathlib import Path

import pikepdf

import sheetgen
from tests.support.pages import bookmarks, printed
from tests.support.rosters import CAMPAIGN, row, run, write


def test_fonts_are_ours_and_embedded_and_the_file_has_a_title():
    with pikepdf.open(printed([row(Name="Łukasz Ωμέγα Жанна", Player="Ana", Interests="Covert")])) as pdf:
        descriptors = [
            each for each in pdf.objects if isinstance(each, pikepdf.Dictionary) and "/FontName" in each
        ]
        assert descriptors
        assert all("/FontFile2" in each and "Sheet" in str(each.FontName) for each in descriptors)
        assert pdf.docinfo.Title == "roster: character sheets"


def test_a_character_that_no_font_has_draws_one_warning():
    report = sheetgen.build(
        sheetgen.load(write([row(), row(Name="Bo", Genus="\U0010fff0")])), outputs=["sheets", "cards"]
    )
    assert [(each.value, "no font" in each.message) for each in report.warnings] == [("Bo", True)]


def test_split_gives_safe_distinct_names():
    names = ["../up", "a/b", "A:B", "???", "CON", "é" * 200]
    run("sheets", write([row(Name=name) for name in names]), "--split")
    files = sorted(Path("handouts").iterdir())
    assert all(
        re.fullmatch(r"roster-sheet[\w-]*\.pdf", file.name) and len(file.name.encode()) < 200
        for file in files
    )
    assert len({file.name.lower() for file in files}) == len(names)
    assert sorted(title for file in files for title, _ in bookmarks(file)) == sorted(names)


def test_only_takes_names_and_suggests_for_a_misspelt_one():
    run("sheets", CAMPAIGN, "--only", "brakka", "--only", "Ferryman")
    assert [name for name, _ in bookmarks(*Path("handouts").iterdir())] == ["Brakka", "Ferryman"]
    assert 'Did you mean "Brakka"?' in run("sheets", CAMPAIGN, "--only", "Braka", code=1).stderr
