"""The commands that the benchmark times. Each function prepares its files, and gives a `Job`."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).resolve().parent
RELEASES = {"0.2.0": "6ad7a5f", "0.3.0": "9a227c1"}  # with the commit of each
SYSTEM_PYTHON = "/usr/bin/python3"  # the one that Debian's python3-uno is for


@dataclass(frozen=True)
class Job:
    command: list[str]
    reset: Callable[[], object] = lambda: shutil.rmtree("handouts", ignore_errors=True)
    times_itself: bool = False  # it prints its seconds
    environment: Mapping[str, str] = field(default_factory=dict)

    def measure(self) -> tuple[float, float]:
        """Seconds, and the peak megabytes of the largest process, workers included."""
        self.reset()
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        environment |= self.environment
        with Path("output").open("w") as output:
            start = time.perf_counter()
            process = subprocess.Popen(self.command, stdout=output, stderr=output, env=environment)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        if status:
            sys.exit(f"failed: {' '.join(self.command)}\n{Path('output').read_text()[-2000:]}")
        return float(Path("output").read_text()) if self.times_itself else seconds, usage.ru_maxrss / 1024


def python(*arguments: object) -> Job:
    return Job([sys.executable, *map(str, arguments)])


def sheetgen(line: str, *more: str) -> Job:
    return python("-m", "sheetgen", *line.split(), *more)


def api(statement: str) -> Job:
    return python("-c", f"from sheetgen import load; import sheetgen; {statement}")


def forecast(roster: str, player: str, foes: list[str]) -> Job:
    return Job(python(HERE / "forecast.py", roster, player, *foes).command, times_itself=True)


def office(*arguments: str) -> Job:
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    return Job(["soffice", profile, "--headless", *arguments])


def workbook(roster: object, *options: str, release: str = "") -> Path:
    """With a `release`, that sheetgen makes it, from this repository's history."""
    folder = f"made{release}"
    arguments = "-m", "sheetgen", "workbook", f"{roster}.csv", "-o", folder, "--force", *options
    environment = {"PYTHONPATH": str(_source_of(release))} if release else {}
    replace(python(*arguments), environment=environment).measure()
    return Path(folder, f"{roster}{'-players' if options else ''}.xlsx")


@cache
def _source_of(release: str) -> Path:
    command = ["git", "-C", HERE.parent, "archive", "-o", Path("release.tar").resolve(), RELEASES[release]]
    subprocess.run(command, check=True)
    shutil.unpack_archive("release.tar", release)
    return Path(release).resolve()


def recalculation(path: Path) -> Job:
    """LibreOffice loads a copy that has no stored results, and works out every formula."""
    profile = Path("profile").resolve().as_uri()
    command = [SYSTEM_PYTHON, str(HERE / "recalculate.py"), profile, _without_results(path)]
    return Job(command, times_itself=True)


def plain_openpyxl(count: int) -> Job:
    python(HERE / "plain_openpyxl.py", workbook(count), "cells").measure()
    return python(HERE / "plain_openpyxl.py", "cells")


def saved_by_office(count: int) -> str:
    office("--convert-to", "xlsx", "--outdir", "saved", str(workbook(count))).measure()
    return f"saved/{count}.xlsx"


def sync(count: int, job: Job, nights_before: int = 0) -> Job:
    """A player has recorded an award in the group's workbook, and saved it in LibreOffice.

    The group's sheets are in the folder, so they are renewed too.
    """
    folder = Path(f"campaign-{count}-{nights_before}")
    if not folder.exists():
        groups = folder / f"{count}-players.xlsx"
        for command in ("workbook", "workbook --players", "sheets --players"):
            sheetgen(f"{command} {count}.csv -o {folder}").measure()
        python(HERE / "nights.py", folder / f"{count}.xlsx", nights_before).measure()
        office("--convert-to", "xlsx", "--outdir", "saved", str(groups)).measure()
        Path("saved", groups.name).replace(groups)

    def reset() -> None:
        job.reset()
        shutil.copytree(folder, "handouts", ignore=shutil.ignore_patterns("backups"))

    return Job(job.command, reset)


def _without_results(path: Path) -> str:
    name = f"bare-{path.parent.name}-{path.name}"
    with ZipFile(path) as source, ZipFile(name, "w", ZIP_DEFLATED, compresslevel=1) as bare:
        for part in source.namelist():
            bare.writestr(
                part,
                re.sub(
                    rb'(?: t="str")?>(<f[^>]*>[^<]*</f>|<f [^>]*/>)<v[^>]*>[^<]*</v>',
                    rb">\1",
                    source.read(part),
                ),
            )
    return name
