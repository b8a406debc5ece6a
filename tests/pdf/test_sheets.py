import re
from pathlib import Path

import pikepdf
import pytest
from PIL import Image

import sheetgen
from tests.support.pages import MM, PAPERS, bookmarks, ink, margin, overlaps, pages, text, texts
from tests.support.rosters import CAMPAIGN, awkward_rows, fullest_row, random_rows, row, run, write

both_papers = pytest.mark.parametrize("paper", PAPERS)


def sheets(source, **options):
    report = sheetgen.build(sheetgen.load(source), outputs=["sheets"], **options)
    assert report.warnings == []
    return report.files[0]


@both_papers
def test_each_persona_has_her_figures_on_her_own_page(paper):
    path, personas = sheets(CAMPAIGN, paper=paper), sheetgen.load(CAMPAIGN).personas
    assert bookmarks(path) == [(each.name, at) for at, each in enumerate(personas)]
    for page, each in zip(pages(path), personas, strict=True):
        found = text(page.crop((0, 0, page.width - 62 * MM, page.height)), y_tolerance=8)
        for name, line in [*each.attack_table.items(), *(each.tool_table or {}).items()]:
            assert (
                f"{name} {line.skilled} {line.raw} {line.max or 'none'} {line.force}"
                if line
                else f"{name} – –"
            ) in found
        whole = text(page)
        assert all(
            part in whole
            for part in (each.name, str(each.defence), each.combat_ratio.text, each.text("Notes"))
        )
        assert all(
            f"{attack.type} {attack.skilled or 'no roll'}" in whole and attack.damage in whole
            for attack in each.attacks
        )
        assert ("estimated" in whole) == each.hpm_estimated
        assert (
            f"Level {each.level} · Printed 2027-01-15 · EXP, the Game of Technological Chaos, by Hugh MacLeod"
            in whole
        )
        assert (page.width, page.height) == pytest.approx(PAPERS[paper], abs=0.1)
        assert (margin(page) >= 5, overlaps(page)) == (True, [])


def test_a_ready_attack_line_and_the_load():
    [page] = texts(sheets(write([row("Weapon 1=Boomerang, Credits=140")])))
    assert "Boomerang, range 20 Fling 110 28 760 1 1d6+4" in page
    assert "next level at 1,251 EXPS" in page
    assert "15 kg: light under 3.75, normal under 22.5, burdened under 37.5, lift only up to 45" in page
    assert "Credits: 140" in page


def test_random_personas_fit_a_page_each_across_batches():
    roster = write(random_rows(30, seed=7))
    for at, page in enumerate(pages(sheets(roster))):
        assert (f"Persona {at}x" in text(page), overlaps(page)) == (True, [])
    assert at == 29


@both_papers
@pytest.mark.parametrize("family", ["Alien", "Robot"])
def test_nothing_is_cut_from_the_fullest_persona(paper, family):
    full = fullest_row(Family=family)
    found = pages(sheets(write([full]), paper=paper))
    assert len(found) > 3
    for page in found:
        assert (full["Name"] in text(page), margin(page) >= 5, overlaps(page)) == (True, True, [])
    whole = " ".join(text(page.crop((0, 12.5 * MM, page.width, page.height - 13 * MM))) for page in found)
    for word, count in (("note", 2000), ("item", 150), ("skill", 40), ("own", 12)):
        assert re.findall(rf"\b{word}(\d+)", whole) == [str(at) for at in range(count)]
    assert sum(map(len, re.findall("WW+", whole))) == 300
    assert all(name in whole for name in full["Mutations"].split("; "))


def test_users_text_stays_text():
    for page, each in zip(pages(sheets(write(awkward_rows()))), awkward_rows(), strict=True):
        assert (
            each["Name"] in text(page),
            " ".join(each["Notes"].split()) in text(page),
            overlaps(page),
        ) == (True, True, [])


def test_fonts_are_ours_and_embedded_and_the_file_has_a_title():
    with pikepdf.open(sheets(write(awkward_rows()))) as pdf:
        descriptors = [
            each for each in pdf.objects if isinstance(each, pikepdf.Dictionary) and "/FontName" in each
        ]
        assert descriptors
        assert all("/FontFile2" in each and "Sheet" in str(each.FontName) for each in descriptors)
        assert pdf.docinfo.Title == "roster: character sheets"


def test_a_character_that_no_font_has_draws_one_warning():
    report = sheetgen.build(sheetgen.load(write([row(), row(Name="Bo", Genus="\U0010fff0")])))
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
    assert [name for name, _ in bookmarks("handouts/campaign-sheets.pdf")] == ["Brakka", "Ferryman"]
    assert 'Did you mean "Brakka"?' in run("sheets", CAMPAIGN, "--only", "Braka", code=1).stderr


@both_papers
def test_the_blank_sheet_has_reminders_and_no_zeros(paper):
    assert run("blank", "--paper", paper).stderr == ""
    [page] = pages("handouts/blank-sheet.pdf")
    assert "1.5 AWE + 2 DEX + 1.5 INT + 5 STR" in text(page)
    assert not re.search(r"(?<![\d.])0\b", text(page))
    assert (margin(page) >= 5, overlaps(page)) == (True, [])


def test_leftover_space_is_ruled():
    [page] = pages(sheets(write([row()])))
    last_text = max(char["bottom"] for char in ink(page) if char["size"] > 7)
    rules = {round(each["bottom"]) for each in page.rects + page.curves if each["width"] > 180 * MM}
    assert len([at for at in rules if last_text < at < page.height - 14 * MM]) >= 10


def photo(name, colour="red", size=(3000, 2000)):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    exif = Image.Exif()
    exif[274] = 6  # taken with the camera on its side
    Image.new("RGB", size, colour).save(name, exif=exif)


def images(path):
    with pikepdf.open(path) as pdf:
        return [
            (each.Width, each.Height)
            for each in pdf.objects
            if isinstance(each, pikepdf.Stream) and each.get("/Subtype") == "/Image"
        ]


def test_a_portrait_is_scaled_turned_upright_and_kept_with_the_workbook():
    photo("art/ada.jpg")
    run("build", write([fullest_row(Portrait="art\\ada.jpg", Notes="")]))
    run("sheets", "handouts/roster.xlsx", "-o", "again")
    assert images("again/roster-sheets.pdf") == [(360, 540)]
    page = pages("again/roster-sheets.pdf")[0]
    [image] = page.images
    assert not ink(page.crop((image["x0"], image["top"], image["x1"], image["bottom"])))


def test_a_split_sheet_holds_nobody_elses_portrait():
    photo("ada.png", size=(30, 20))
    run("sheets", write([row(Portrait="ada.png"), row(Name="Bo")]), "--split")
    assert [images(f"handouts/roster-sheet-{name}.pdf") for name in ("Ada", "Bo")] == [[(20, 30)], []]


def test_a_copied_portrait_never_replaces_another_picture():
    photo("ada.png", size=(30, 20))
    photo("handouts/ada.png", "blue", size=(10, 10))
    before = Path("handouts/ada.png").read_bytes()
    run("workbook", write([row(Portrait="ada.png")]))
    run("sheets", "handouts/roster.xlsx")
    assert (Path("handouts/ada.png").read_bytes(), images("handouts/roster-sheets.pdf")) == (
        before,
        [(20, 30)],
    )


@pytest.mark.parametrize(
    "portrait", ["missing.png", "../outside.png", "link.png", "roster.csv", "https://example.invalid/a.png"]
)
def test_a_refused_portrait_draws_a_warning(portrait):
    photo("outside.png", size=(9, 9))
    Path("game").mkdir()
    Path("game/link.png").symlink_to("../outside.png")
    result = run("build", write([row(Portrait=portrait)], "game/roster.csv"))
    assert result.stderr.count("Ada gets no portrait") == 1
    assert (images("handouts/roster-sheets.pdf"), len(list(Path("handouts").iterdir()))) == ([], 3)
