from pathlib import Path

import pikepdf
from PIL import Image

from tests.support.links import link
from tests.support.pages import ink, pages
from tests.support.rosters import row, run, write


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
    run("build", write([row(Portrait="art\\ada.jpg", Description="Tall and thin. " * 13)]))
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


def test_each_refused_portrait_draws_one_warning():
    refused = ["missing.png", "../outside.png", "link.png", "roster.csv", "https://example.invalid/a.png"]
    photo("outside.png", size=(9, 9))
    Path("game").mkdir()
    link("game/link.png", "../outside.png")
    rows = [row(Name=f"Ada {at}", Portrait=portrait) for at, portrait in enumerate(refused)]
    warnings = run("build", write(rows, "game/roster.csv")).stderr
    assert [warnings.count(f"{each['Name']} gets no portrait") for each in rows] == [1] * len(rows)
    assert (images("handouts/roster-sheets.pdf"), len(list(Path("handouts").iterdir()))) == ([], 3)
