"""Makes the README's picture from examples/campaign.csv. Needs LibreOffice for the workbook."""

import subprocess
import tempfile
from pathlib import Path

import pdfplumber
from PIL import Image, ImageChops, ImageOps

import sheetgen

ROOT = Path(__file__).resolve().parent.parent
GROUND, GAP = "#d8dce0", 16


def page(path: Path, showing: str, dpi: int) -> Image.Image:
    with pdfplumber.open(path) as pdf:
        found = next(each for each in pdf.pages if showing in each.extract_text())
        return found.to_image(resolution=dpi, antialias=True).original.convert("RGB")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        book, sheets, cards = sheetgen.build(sheetgen.load(ROOT / "examples/campaign.csv"), folder).files
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        subprocess.run(
            ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder, book], check=True
        )
        tabs = book.with_suffix(".pdf")
        pages = [
            page(sheets, "Tamsin", 70),
            page(cards, "Tamsin", 70),
            page(tabs, "Edit her on the Roster", 70),
        ]
        roster = page(tabs, "Roster Check", 180)

    width, height = sum(each.width + GAP for each in pages) - GAP, min(each.height for each in pages)
    roster = roster.crop(ImageChops.invert(roster).getbbox())
    roster = ImageOps.contain(roster, (width, 10 * height)).crop((0, 0, width, 318))
    picture = Image.new("RGB", (width + 2 * GAP, height + roster.height + 3 * GAP), GROUND)
    left = GAP
    for each in pages:
        picture.paste(each.crop((0, 0, each.width, height)), (left, GAP))
        left += each.width + GAP
    picture.paste(roster, (GAP, height + 2 * GAP))
    picture.quantize(96).save(ROOT / "docs/sheetgen.png", optimize=True)


if __name__ == "__main__":
    main()
