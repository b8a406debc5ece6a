"""Workbooks as their users' programs save them, and ways to renew and inspect them."""

import json
import shutil
import subprocess
import tarfile
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import xlsxwriter
from openpyxl.utils import get_column_letter
from PIL import Image

import sheetgen
from sheetgen.files.reading import read
from sheetgen.steps import Steps
from sheetgen.workbook.renewing.base import Base
from sheetgen.workbook.renewing.renew import write_workbook
from tests.support.engines import need, stored, without_working
from tests.support.rosters import ROOT, roster_cell, row, write

ADA, BO, CY = ROWS = [
    row(Name=name, Player="Pat", EXPS=exps, Credits=exps // 10, Equipment="Rope; Lamp")
    for name, exps in (("Ada", 100), ("Bo", 2000), ("Cy", 30000))
]


def base_and_roster(path, rows=None, players=False, **more):
    """The new roster holds these rows, or else the workbook's own."""
    snapshot = read(Path(path), None)
    roster = sheetgen.load(write(rows, "new.csv") if rows else path)
    roster = roster.players() if players else roster
    names = [persona.name for persona in roster.personas]
    old_names = enumerate(record.cells["Name"] for record in snapshot.records)
    places = {at: names.index(name) for at, name in old_names if name in names}
    return Base(snapshot, Path(path).read_bytes(), places, **more), roster


def renewed(path, rows=None, name="new.xlsx", **more):
    """The new file, and what was said about it."""
    base, roster = base_and_roster(path, rows, **more)
    written = write_workbook(roster, Steps(), base)
    Path(name).write_bytes(written.data)
    return Path(name), [*written.lost, *written.notes]


def format_3(players=False):
    """A workbook of Ada, Bo and Cy as 0.3.0 wrote it and LibreOffice saved it."""
    with tarfile.open(ROOT / "tests/sharing/format-3.tar.xz") as archive:
        name = "game-players.xlsx" if players else "game.xlsx"
        [member] = [member for member in archive if Path(member.name).name == name]
        Path(name).write_bytes(archive.extractfile(member).read())
    return Path(name)


def digits(book, colour):
    """Six hex digits, even for a colour of the workbook's palette."""
    if colour is None or colour.type == "theme":
        return None
    return str(book._colors[colour.indexed] if colour.type == "indexed" else colour.rgb)[-6:].upper()


def as_shown(path):
    """What each visible tab has: its cells with their looks, and how many rules and links."""
    book, found = openpyxl.load_workbook(path), set()
    for sheet in book:
        if sheet.sheet_state != "visible":
            continue
        counts = len(sheet.conditional_formatting), sheet.data_validations.count, len(sheet._hyperlinks)
        found.add((sheet.title, *counts))
        for cell in sheet._cells.values():
            is_hidden = (
                sheet.row_dimensions[cell.row].hidden
                or sheet.column_dimensions[get_column_letter(cell.column)].hidden
            )
            if cell.has_style and not is_hidden:
                looks = (
                    digits(book, cell.fill.fgColor),
                    digits(book, cell.font.color),
                    cell.font.b,
                    cell.font.i,
                )
                found.add((sheet.title, cell.coordinate, cell.value is None, *looks))
    return found


def column(book, header):
    return roster_cell(book, 3, header).column_letter


def parts(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_xml(path, change):
    """A copy with `change` applied to its XML, the links between its parts included."""
    found = parts(path)
    with ZipFile("changed.xlsx", "w") as archive:
        for name, data in found.items():
            archive.writestr(name, change(data.decode()) if name.endswith((".xml", ".rels")) else data)
    return Path("changed.xlsx")


def picture(name="map.png", colour="red"):
    Image.new("RGB", (8, 8), colour).save(name)
    return name


def saved_by_xlsxwriter(path, add, name="hers.xlsx"):
    """XlsxWriter writes what Excel does, but opens no file. So our labels and inputs are typed in again."""
    source, book, looks = openpyxl.load_workbook(without_working(path)), xlsxwriter.Workbook(name), {}
    for old in source:
        new = book.add_worksheet(old.title)
        for cell in old._cells.values():
            if cell.value is not None and cell.data_type != "f":
                if cell.style_id not in looks:
                    look = {"font_color": "#" + cell.font.color.rgb[2:], "locked": cell.protection.locked}
                    look |= {"bg_color": "#" + cell.fill.fgColor.rgb[2:]} if cell.fill.fill_type else {}
                    looks[cell.style_id] = book.add_format(look)
                write_cell = new.write_string if cell.data_type == "s" else new.write_number
                write_cell(cell.row - 1, cell.column - 1, cell.value, looks[cell.style_id])
    add(book)
    book.close()
    return Path(name)


def shown_by_libreoffice(path):
    """As it opens the file. It echoes each stored result, and works out only the others."""
    need(shutil.which("soffice"), "LibreOffice")
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "shown", path]
    subprocess.run(command, check=True, capture_output=True)
    return stored(Path("shown") / path.name)


def schema_errors(*paths):
    """What Microsoft's Open XML SDK finds wrong."""
    need(command := shutil.which("ooxml-validator"), "ooxml-validator")
    reports = (
        subprocess.run([command, path], capture_output=True, encoding="utf-8").stdout for path in paths
    )
    return [error for report in reports for error in json.loads(report)["errors"]]
