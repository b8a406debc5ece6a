"""Times whole commands, each in turn with its baseline, and prints a Markdown table. For Linux."""

import argparse
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from rosters import write_roster

HERE = Path(__file__).resolve().parent
Command = list[str]


def python(*arguments: object) -> Command:
    return [sys.executable, *map(str, arguments)]


def sheetgen(line: str) -> Command:
    return python("-m", "sheetgen", *line.split())


def api(roster: str, options: str = "") -> Command:
    return python("-c", f"import sheetgen; sheetgen.build(sheetgen.load({roster!r}), {options})")


def measure(command: Command) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process, workers included."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def recalculation(count: int) -> Command:
    """LibreOffice loads a copy that has no stored results, and writes out the tab of CRs."""
    measure(sheetgen(f"workbook {count}.csv"))
    with ZipFile(f"handouts/{count}.xlsx") as source, ZipFile(f"bare{count}.xlsx", "w") as bare:
        for part in source.namelist():
            bare.writestr(
                part, re.sub(rb'(?: t="str")?>(<f>[^<]*</f>)<v>[^<]*</v>', rb">\1", source.read(part))
            )
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    to_csv = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,4"
    return ["soffice", profile, "--headless", "--convert-to", to_csv, f"bare{count}.xlsx"]


def plain_openpyxl() -> Command:
    measure(sheetgen("workbook 2000.csv"))
    measure(python(HERE / "plain_openpyxl.py", "handouts/2000.xlsx", "cells"))
    return python(HERE / "plain_openpyxl.py", "cells")


def show_workbook(edited: bool) -> Command:
    """An edited workbook is also searched for results that were typed over."""
    measure(sheetgen("workbook 2000.csv"))
    shutil.copy("handouts/2000.xlsx", "shown.xlsx")
    if edited:
        with ZipFile("shown.xlsx", "a") as archive:
            archive.comment = b""
    return sheetgen("show shown.xlsx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--pairs", type=int, default=3, help="runs of each command and of its baseline")
    parser.add_argument("--only", default="", help="only the rows whose name has this text")
    options = parser.parse_args()

    fpdf = "baseline.py", lambda: python(HERE / "baseline.py", "200.csv", "baseline.pdf")
    imports = "the imports", lambda: python("-c", "import weasyprint, openpyxl")
    writing = "writing it", lambda: sheetgen("workbook 2000.csv")
    foes = [part for at in range(1, 5) for part in ("--foe", f"Persona {at}:3")]
    smaller = {count: (f"`build`, {count}", partial(sheetgen, f"build {count}.csv")) for count in (100, 200)}
    office = "the same, 200", lambda: recalculation(200)
    rows = [
        ("`sheets`, 200", lambda: sheetgen("sheets 200.csv"), fpdf, "1.8; goal 0.9"),
        ("`build`, 12", lambda: sheetgen("build 12.csv"), imports, "2.5"),
        ("`show`, 12", lambda: sheetgen("show 12.csv"), imports, "0.5"),
        ("`--help`", lambda: sheetgen("--help"), imports, "0.5"),
        ("`workbook`, 2,000", writing[1], ("plain openpyxl", plain_openpyxl), "1.5"),
        ("`show` on that workbook", lambda: show_workbook(False), writing, "0.5"),
        ("`show` on it, once edited", lambda: show_workbook(True), writing, "0.5"),
        ("`build`, 1,000", lambda: sheetgen("build 1000.csv"), smaller[100], "10"),
        ("`build`, 2,000", lambda: sheetgen("build 2000.csv"), smaller[200], "500 MB"),
        ("`cards`, 200", lambda: sheetgen("cards 200.csv"), fpdf, ""),
        ("`sheets --split`, 200", lambda: sheetgen("sheets 200.csv --split"), fpdf, ""),
        ("`encounter`, 12", lambda: sheetgen("encounter 12.csv") + foes, imports, ""),
        ("Python: sheets, 200", lambda: api("200.csv", "outputs=['sheets']"), fpdf, ""),
        ("Python: build, 12", lambda: api("12.csv"), imports, ""),
        # Last, since preparing it swells this process, and a child's peak starts from its parent's size.
        ("LibreOffice recalculating 2,000", lambda: recalculation(2000), office, "12"),
    ]

    print(f"Seed {options.seed}, median of {options.pairs} pairs, {os.cpu_count()} cores.\n")
    print(
        "| Work, personas | Seconds | Against | Seconds | Ratio | At most | Peak MB "
        "|\n|---|--:|---|--:|--:|---|--:|"
    )
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for count in (12, 100, 200, 1000, 2000):
            write_roster(Path(f"{count}.csv"), count, options.seed + count)
        measure(sheetgen("build 12.csv"))  # fills the byte-code and font caches
        for name, work, (against, baseline), target in rows:
            if options.only not in name or ("LibreOffice" in name and not shutil.which("soffice")):
                continue
            commands = work(), baseline()
            pairs = [[measure(command) for command in commands] for _ in range(options.pairs)]
            ours, theirs = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
            ratio = statistics.median(one[0] / other[0] for one, other in pairs)
            peak = max(one[1] for one, _ in pairs)
            print(
                f"| {name} | {ours:.2f} | {against} | {theirs:.2f} | {ratio:.2f} | {target} | {peak:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
