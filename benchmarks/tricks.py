"""Times what each trick on a library saves, and prints a Markdown table. A trick must save a tenth to stay.

For each, a copy of the source has that trick edited out, and one row of the benchmark is run on both.
"""

import argparse
import random
import shutil
import statistics
import tempfile
from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path

from jobs import HERE
from run import ROWS, write_rosters


@dataclass(frozen=True)
class Trick:
    name: str
    row: str  # of the benchmark
    file: str
    edits: dict[str, str]  # each text that is replaced to turn it off


SEARCHING_FOR_PANGO = {"ctypes.util.find_library = lambda name: None": "pass"}
IMPORTING_ALL_OF_FONTTOOLS = {'("fontTools.subset", "fontTools.varLib.instancer")': "()"}
TRICKS = [
    Trick(
        "Reused pieces are laid out once",
        "`sheets`, 200",
        "pdf/layout/weasyprint_adapter.py",
        {"share: bool = True": "share: bool = False"},
    ),
    Trick(
        "Of that: a slot's text is shaped once",
        "`sheets`, 200",
        "pdf/layout/slot_texts.py",
        {
            "if key not in self._lines:": "if True:",
            "def reactivate": "def unused",
            "def deactivate": "def also_unused",
            "if id(style) not in self._layouts or": "if True or",
        },
    ),
    Trick(
        "A worker collects garbage seldom",
        "`sheets`, 200",
        "pdf/workers/process.py",
        {"gc.disable()": "pass", "gc.freeze()": "pass"},
    ),
    Trick(
        "A worker starts quickly",
        "`sheets`, 1",
        "pdf/workers/quick_start.py",
        SEARCHING_FOR_PANGO | IMPORTING_ALL_OF_FONTTOOLS,
    ),
    Trick("Of that: no search for Pango", "`sheets`, 1", "pdf/workers/quick_start.py", SEARCHING_FOR_PANGO),
    Trick(
        "Of that: two parts of fontTools wait until called",
        "`sheets`, 1",
        "pdf/workers/quick_start.py",
        IMPORTING_ALL_OF_FONTTOOLS,
    ),
    Trick(
        "sheetgen collects garbage seldom while it works",
        "`sync`, 16, one changed",
        "garbage.py",
        {"= 1_000_000": "= 700"},
    ),
    Trick(
        "The command line collects no garbage as it exits",
        "`show`, a workbook of 12",
        "cli/commands.py",
        {"atexit.register(gc.freeze)": "pass"},
    ),
    Trick(
        "The command line hides NumPy from openpyxl",
        "`show`, a workbook of 12",
        "cli/commands.py",
        {'"numpy" not in sys.modules': "False"},
    ),
]


def source_without(trick: Trick, folder: Path) -> Path:
    for part in ("sheetgen", "templates"):
        shutil.copytree(HERE.parent / part, folder / part)
    path = folder / "sheetgen" / trick.file
    source = path.read_text("utf-8")
    for old, new in trick.edits.items():
        assert old in source, f"{trick.file} no longer has: {old}"
        source = source.replace(old, new)
    path.write_text(source, "utf-8")
    return folder.resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--pairs", type=int, default=5, help="runs with each trick and without it")
    options = parser.parse_args()
    work_of = {name: work for name, work, _, _ in ROWS}

    print(f"Seed {options.seed}, median of {options.pairs} pairs.\n")
    print("| Trick | Work, personas | Seconds | Without it | Saved |")
    print("|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        write_rosters(options.seed)
        for number, trick in enumerate(TRICKS):
            job = work_of[trick.row]()
            source = source_without(trick, Path(f"source-{number}"))
            plain_job = replace(job, environment={"PYTHONPATH": str(source)})
            plain_job.measure()  # fills the byte-code cache
            pairs = [(job.measure()[0], plain_job.measure()[0]) for _ in range(options.pairs)]
            quick, plain = (statistics.median(seconds) for seconds in zip(*pairs, strict=True))
            saved = statistics.median(1 - with_it / without for with_it, without in pairs)
            print(f"| {trick.name} | {trick.row} | {quick:.2f} | {plain:.2f} | {saved:.0%} |", flush=True)


if __name__ == "__main__":
    main()
