"""Files that need no roster: a blank sheet, a starter roster and a copy of the templates."""

from codecs import BOM_UTF8
from importlib.resources import files
from pathlib import Path

from sheetgen.api.build import Report
from sheetgen.api.settings import DEFAULT_PAPER
from sheetgen.files.saving import save_all, save_new
from sheetgen.pdf.printing import printing
from sheetgen.pdf.resources import BUILT_IN
from sheetgen.problems import either, refusal
from sheetgen.roster.file_names import Location
from sheetgen.rules.rulebook import Rulebook

FAMILIES = ("anthro", "alien", "robot")


def build_blank(
    out: Location = "handouts",
    *,
    paper: str | None = None,
    templates: Location | None = None,
    family: str = "anthro",
) -> Report:
    """Write a character sheet to fill in by pencil, for an anthro, an alien or a robot."""
    from sheetgen.pdf import documents

    if family.lower() not in FAMILIES:
        raise ValueError(f"family must be {either(FAMILIES)}, and not {family!r}.")
    report = Report([Path(out) / "blank-sheet.pdf"])
    with printing(1, Rulebook(), paper or DEFAULT_PAPER, templates, report.warnings) as printer:
        save_all({report.files[0]: documents.blank(printer, family.title())})
    return report


def init(file: Location | None = None, *, bestiary: bool = False) -> Report:
    """Write a starter roster, or the book's published personas as foes. Never overwrites."""
    name = "bestiary.csv" if bestiary else "roster.csv"
    path = Path(name if file is None else file)
    if path.suffix.lower() != ".csv":
        raise refusal(path, "a starter roster is a CSV file: end its name with .csv.")
    # Without the byte-order mark, Excel saves letters that are not in the system's code page as "?".
    save_new({path: BOM_UTF8 + (files("sheetgen.roster") / "starters" / name).read_bytes()})
    return Report([path])


def copy_templates(folder: Location) -> Report:
    """Copy the built-in templates, to edit. Never overwrites."""
    sources = sorted(path for path in BUILT_IN.iterdir() if path.suffix in (".html", ".css"))
    copies = {Path(folder) / path.name: path.read_bytes() for path in sources}
    save_new(copies)
    return Report(list(copies))
