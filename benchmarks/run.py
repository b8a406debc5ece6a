"""Times whole commands, each in turn with its baseline, and prints a Markdown table. For Linux."""

import argparse
import os
import random
import shutil
import statistics
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import jobs
from jobs import HERE, Job, api, python, sheetgen
from rosters import write_roster

Named = tuple[str, Callable[[], Job]]

SIX_AGAINST_NINE = ["Persona 6:4", "Persona 7:3", "Persona 8:2"]
IMPORTS: Named = "the imports", lambda: python("-c", "import weasyprint, openpyxl")
WRITING: Named = "writing it", lambda: sheetgen("workbook 2000.csv")


def fpdf(roster: str) -> Named:
    return "baseline.py", lambda: python(HERE / "baseline.py", roster, "baseline.pdf")


def encounter(roster: str, foes: list[str]) -> Job:
    return sheetgen(f"encounter {roster}", *(part for foe in foes for part in ("--foe", foe)))


def sync(count: int, nights_before: int = 0) -> Job:
    return jobs.sync(count, sheetgen(f"sync handouts/{count}.xlsx"), nights_before)


def recalculation(roster: object, *options: str, against: str = "0.2.0") -> tuple[Callable[[], Job], Named]:
    """LibreOffice's work on today's workbook, and on that of an earlier release."""

    def job(release: str) -> Job:
        return jobs.recalculation(jobs.workbook(roster, *options, release=release))

    return lambda: job(""), (f"{against}'s", lambda: job(against))


ROWS: list[tuple[str, Callable[[], Job], Named, str]] = [
    ("`sheets`, 12", lambda: sheetgen("sheets 12.csv"), IMPORTS, "1.35; goal 1"),
    ("`sheets`, 12 fully equipped", lambda: sheetgen("sheets equipped12.csv"), IMPORTS, ""),
    ("`sheets`, 1", lambda: sheetgen("sheets 1.csv"), IMPORTS, ""),
    ("`build`, 12", lambda: sheetgen("build 12.csv"), IMPORTS, "1.9; goal 1.5"),
    ("`show`, 12", lambda: sheetgen("show 12.csv"), IMPORTS, "0.5"),
    ("`show`, a workbook of 12", lambda: sheetgen(f"show {jobs.workbook(12)}"), IMPORTS, ""),
    ("`--help`", lambda: sheetgen("--help"), IMPORTS, "0.5"),
    ("`sync`, 16, one changed", lambda: sync(16), IMPORTS, "2.5; goal 1.8"),
    ("The 200th `sync`, 16", lambda: sync(16, 199), ("its first", lambda: sync(16)), "1.5; goal 1.1"),
    (
        "`encounter`, six against nine, three distances",
        lambda: encounter("fight.csv", SIX_AGAINST_NINE),
        IMPORTS,
        "2.5; goal 1.6",
    ),
    (
        "Its forecast alone",
        lambda: jobs.forecast("fight.csv", "numpy", SIX_AGAINST_NINE),
        ("the plain player", lambda: jobs.forecast("fight.csv", "plain", SIX_AGAINST_NINE)),
        "0.1; goal 0.05",
    ),
    (
        "`encounter`, 12 kinds of 99",
        lambda: encounter("fight.csv", [f"Persona {at}:99" for at in range(6, 18)]),
        IMPORTS,
        "",
    ),
    ("`sheets`, 200", lambda: sheetgen("sheets 200.csv"), fpdf("200.csv"), "1.25; goal 1.08, then 0.9"),
    (
        "`sheets`, 200 fully equipped",
        lambda: sheetgen("sheets equipped200.csv"),
        fpdf("equipped200.csv"),
        "2.7; goal 2",
    ),
    ("`cards`, 200", lambda: sheetgen("cards 200.csv"), fpdf("200.csv"), "1.3; goal 0.9"),
    ("Python: sheets, 12", lambda: api("sheetgen.build(load('12.csv'), outputs=['sheets'])"), IMPORTS, ""),
    ("Python: build, 12", lambda: api("sheetgen.build(load('12.csv'))"), IMPORTS, ""),
    ("Python: sync, 16", lambda: jobs.sync(16, api("sheetgen.sync('handouts/16.xlsx')")), IMPORTS, ""),
    (
        "Python: sheets, 200",
        lambda: api("sheetgen.build(load('200.csv'), outputs=['sheets'])"),
        fpdf("200.csv"),
        "",
    ),
    ("`workbook`, 2,000", WRITING[1], ("plain openpyxl", lambda: jobs.plain_openpyxl(2000)), "1.5"),
    ("`show` on it, once saved", lambda: sheetgen(f"show {jobs.saved_by_office(2000)}"), WRITING, ""),
    (
        "`build`, 1,000",
        lambda: sheetgen("build 1000.csv"),
        ("the same, 100", lambda: sheetgen("build 100.csv")),
        "10",
    ),
    ("`sync`, 1,000", lambda: sync(1000), ("the same, 100", lambda: sync(100)), "10"),
    (
        "`build`, 2,000",
        lambda: sheetgen("build 2000.csv"),
        ("the same, 200", lambda: sheetgen("build 200.csv")),
        "500 MB",
    ),
    ("`sync`, 2,000", lambda: sync(2000), ("the same, 200", lambda: sync(200)), "500 MB"),
    ("LibreOffice, the group's for six", *recalculation("fight", "--players"), "0.5; goal 0.25"),
    ("LibreOffice, the example's group", *recalculation("campaign", "--players", against="0.3.0"), "1"),
    # Last, since preparing it swells this process, and a child's peak starts from its parent's size.
    ("LibreOffice, 2,000 personas", *recalculation(2000), "1; goal 0.33"),
    (
        "LibreOffice, 2,000, by size",
        recalculation(2000)[0],
        ("the same, 200", recalculation(200)[0]),
        "12",
    ),
]


def write_rosters(seed: int) -> None:
    """Those that the rows name, in the current folder."""
    for count in (1, 12, 16, 100, 200, 1000, 2000):
        write_roster(Path(f"{count}.csv"), count, seed + count)
    for count in (12, 200):
        write_roster(Path(f"equipped{count}.csv"), count, seed - count, equipped=True)
    write_roster(Path("fight.csv"), 18, seed, equipped=True, players=6)
    shutil.copy(HERE.parent / "examples/campaign.csv", "campaign.csv")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--pairs", type=int, default=3, help="runs of each command and of its baseline")
    parser.add_argument("--only", nargs="+", default=[""], help="only the rows whose name has such text")
    parser.add_argument("--roster", type=lambda text: Path(text).resolve(), help="a CSV in place of the 200")
    options = parser.parse_args()

    print(f"Seed {options.seed}, median of {options.pairs} pairs, {os.cpu_count()} cores.\n")
    print("| Work, personas | Seconds | Against | Seconds | Ratio | At most | Peak MB | Its peak MB |")
    print("|---|--:|---|--:|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        write_rosters(options.seed)
        if options.roster:
            shutil.copy(options.roster, "200.csv")
        sheetgen("build 12.csv").measure()  # fills the byte-code and font caches
        for name, work, (against, baseline), target in ROWS:
            if not any(text in name for text in options.only):
                continue
            both = work(), baseline()
            pairs = [[job.measure() for job in both] for _ in range(options.pairs)]
            ours, theirs = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
            ratio = statistics.median(one[0] / other[0] for one, other in pairs)
            peaks = (f"{max(pair[side][1] for pair in pairs):.0f}" for side in (0, 1))
            cells = name, f"{ours:.2f}", against, f"{theirs:.2f}", f"{ratio:.2f}", target, *peaks
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
