"""Real spreadsheet engines. Each recalculates a workbook and gives {(tab, row, column): value}."""

import json
import math
import os
import re
import shutil
import subprocess
import tempfile
import warnings
from pathlib import Path
from zipfile import ZipFile

import formualizer
import ironcalc
import openpyxl
import pytest

SYSTEM_PYTHON = "/usr/bin/python3"  # the one that Debian's python3-uno is for
_FORMULA = r"<f\b[^>]*(?:/>|>[^<]*</f>)"


def need(present, name):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def rewritten(path, change, name):
    """A copy with `change` applied to the XML of each part."""
    with ZipFile(path) as source, ZipFile(name, "w") as target:
        for part in source.namelist():
            data = source.read(part)
            target.writestr(part, change(data.decode()) if part.endswith(".xml") else data)
    return Path(name)


def without_working(path):
    """A copy without our formulas, which openpyxl edits several times faster."""
    return rewritten(
        path, lambda xml: re.sub(rf"<c [^>]*>{_FORMULA}<v[^>]*>[^<]*</v></c>", "", xml), "light.xlsx"
    )


def _without_results(xml):
    """Engines echo a stored result, even a wrong one."""
    return re.sub(rf'(?: t="str")?>({_FORMULA})<v[^>]*>[^<]*</v>', r">\1", xml)


def stored(path):
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(path, read_only=True, data_only=True)
        values = {
            (sheet.title, row, column): value
            for sheet in book
            for row, cells in enumerate(sheet.iter_rows(min_row=1, min_col=1, values_only=True), 1)
            for column, value in enumerate(cells, 1)
            if value not in (None, "")
        }
    book.close()
    return values


def pypi_engine(path):
    def bounded(xml):  # formualizer gives #REF! for an empty cell under the last filled one of a whole column
        return re.sub(r"!\$([A-Z]+):\$\1\b", r"!$\1$1:$\1$1000", _without_results(xml))

    book = formualizer.load_workbook(str(rewritten(path, bounded, "bounded.xlsx")))
    book.evaluate_all()
    sheets = openpyxl.load_workbook(path, read_only=True)
    places = [
        (sheet.title, row, column)
        for sheet in sheets
        for row in range(1, sheet.max_row + 1)
        for column in range(1, sheet.max_column + 1)
    ]
    sheets.close()
    return {place: value for place in places if (value := book.get_value(*place)) not in (None, "")}


def iron_calc(path):
    """It saves the workbook with its own results."""
    model = ironcalc.load_from_xlsx(str(rewritten(path, _without_results, "bare.xlsx")), "en", "UTC")
    model.evaluate()
    Path("iron.xlsx").unlink(missing_ok=True)
    model.save_to_xlsx("iron.xlsx")
    return stored("iron.xlsx")


def saved_by_libreoffice(path):
    need(shutil.which("soffice"), "LibreOffice")
    source = rewritten(path, _without_results, "bare.xlsx")
    with tempfile.TemporaryDirectory() as profile:
        command = ["soffice", f"-env:UserInstallation={Path(profile).as_uri()}", "--headless"]
        subprocess.run(
            [*command, "--convert-to", "xlsx", "--outdir", "office", source], check=True, capture_output=True
        )
    return Path("office") / source.name


def saved_by_gnumeric(path):
    need(shutil.which("ssconvert"), "Gnumeric")
    source = rewritten(path, _without_results, "bare.xlsx")
    subprocess.run(["ssconvert", "--recalc", source, "gnumeric.xlsx"], check=True, capture_output=True)
    return Path("gnumeric.xlsx")


def libreoffice(path):
    return stored(saved_by_libreoffice(path))


def gnumeric(path):
    return stored(saved_by_gnumeric(path))


ENGINES = [pypi_engine, libreoffice, gnumeric]


def in_libreoffice(path, *steps):
    """Does what a user would, through UNO. See office_steps.py. Gives what each "read" step read."""
    need(shutil.which("soffice") and Path(SYSTEM_PYTHON).exists(), "LibreOffice")
    need(not subprocess.run([SYSTEM_PYTHON, "-c", "import uno"]).returncode, "python3-uno")
    script = Path(__file__).with_name("office_steps.py")
    command = [SYSTEM_PYTHON, script, path.resolve(), json.dumps(steps)]
    done = subprocess.run(command, check=True, timeout=900, stdout=subprocess.PIPE, text=True)
    return json.loads(done.stdout.splitlines()[-1])


def alike(one, other):
    if isinstance(one, int | float) and isinstance(other, int | float):
        return math.isclose(one, other, rel_tol=1e-12)
    return one == other


def differences(one, other):
    places = sorted(one.keys() | other.keys())
    return [
        (place, one.get(place), other.get(place))
        for place in places
        if not alike(one.get(place), other.get(place))
    ]


def records(values, tab):
    """A tab of personas, as {row: {header: value}} for the rows that have a name."""
    headers = {column: value for (title, row, column), value in values.items() if (title, row) == (tab, 2)}
    rows = sorted(row for title, row, column in values if (title, column) == (tab, 1) and row > 2)
    return {
        row: {header: values.get((tab, row, column)) for column, header in headers.items()} for row in rows
    }


def by_name(values, tab):
    return {record["Name"]: record for record in records(values, tab).values()}
