"""Makes the README's pictures from the example rosters. The page needs LibreOffice, Xvfb and xdotool."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import pdfplumber
from PIL import Image, ImageChops, ImageGrab, ImageOps

import sheetgen

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs/pictures"
GROUND, GAP, DPI = "#d8dce0", 16, 120
# The cells on the screen, without the program around them: all three panels, and the left one.
LAPTOP, PHONE = (37, 124, 1178, 743), (37, 124, 353, 743)


def page(path: str, showing: str, dpi: int = DPI) -> Image.Image:
    """The first page that has this text, without its footer or its margins."""
    with pdfplumber.open(path) as pdf:
        found = next(each for each in pdf.pages if showing in each.extract_text())
        image = found.to_image(resolution=dpi, antialias=True).original.convert("RGB")
    image = image.crop((0, 0, image.width, image.height * 92 // 100))
    return ImageOps.expand(image.crop(ImageChops.invert(image).getbbox()), GAP, "white")


def top(image: Image.Image, inches: float) -> Image.Image:
    return image.crop((0, 0, image.width, min(image.height, int(inches * DPI))))


def first_card(path: str) -> Image.Image:
    with pdfplumber.open(path) as pdf:
        sheet = pdf.pages[0]
        edge = min(
            (each for each in sheet.rects if each["stroke"] and each["height"] > 240),
            key=lambda each: each["x0"],
        )
        card = sheet.crop((edge["x0"], edge["top"], edge["x1"], edge["bottom"]))
        return card.to_image(resolution=DPI * 1.4, antialias=True).original.convert("RGB")


def playing_from_her_page(workbook: Path) -> tuple[Image.Image, Image.Image]:
    """A laptop's screen and a phone's, on which a player has just typed two wounds and some healing."""
    screen = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x800x24", "-dpi", "96"], stdout=subprocess.PIPE
    )
    display = f":{int(screen.stdout.readline())}"
    environment = os.environ | {"DISPLAY": display, "SAL_USE_VCLPLUGIN": "gen"}
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"

    def xdotool(line: str) -> None:
        subprocess.run(["xdotool", *line.split()], env=environment, check=True, timeout=120)
        time.sleep(4)

    subprocess.Popen(["soffice", profile, "--norestore", "--nologo", workbook], env=environment)
    try:
        xdotool(f"search --sync --name {workbook.name} windowmove 0 0 windowsize 1366 800")
        xdotool("mousemove 700 400 key Escape")  # closes the tip of the day
        xdotool("key shift+F7")  # turns the spelling marks off
        xdotool("key 7 Return 1 2 Return minus 4 Return mousemove 1366 800")
        whole = ImageGrab.grab(xdisplay=display)
    finally:
        screen.terminate()  # and LibreOffice goes down with its screen
    return whole.crop(LAPTOP), whole.crop(PHONE)


def save(name: str, *images: Image.Image) -> None:
    size = sum(each.width + GAP for each in images) + GAP, max(each.height for each in images) + 2 * GAP
    picture, left = Image.new("RGB", size, GROUND), GAP
    for each in images:
        picture.paste(each, (left, GAP))
        left += each.width + GAP
    picture.quantize(128).save(PICTURES / name, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        Path("party.csv").write_text(
            re.findall(r"```csv\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[0]
        )
        roster = sheetgen.load("party.csv")
        sheetgen.build(roster, ".")
        sheetgen.build_encounter(roster, roster.encounter([("Toll Raider", 2)]), ".")
        campaign = sheetgen.load(shutil.copy(ROOT / "examples/campaign.csv", "."))
        [groups] = sheetgen.build(campaign.players(), ".", outputs=["workbook"]).files

        save("sheet.png", top(page("party-sheets.pdf", "Tamsin"), 6.9), first_card("party-cards.pdf"))
        save("encounter.png", page("party-encounter.pdf", "Tamsin"))
        laptop, phone = playing_from_her_page(groups)
        save("page.png", laptop)
        save("phone.png", phone)


if __name__ == "__main__":
    main()
