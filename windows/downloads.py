"""Windows Python and the Windows wheels, fetched on Linux into build/windows."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build/windows"
PACKAGE_CACHE = WORK / "conda"
PYTHON_VERSION = "3.11"  # later ones call functions that Debian's Wine 8 lacks, so they could not be checked
FOR_WINDOWS = ("--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary", ":all:")


def run_module(*arguments: object, **environment: str) -> str:
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.check_output(command, cwd=ROOT, env=os.environ | environment, encoding="utf-8")


def requirements(platform: str, python: str, *options: str, **environment: str) -> list[str]:
    """What an installer would choose on another system. pip would read the markers for this one."""
    target = ["--python-platform", platform, "--python-version", python]
    plain = ["--quiet", "--no-header", "--no-annotate"]
    return run_module(
        "uv", "pip", "compile", "pyproject.toml", *target, *plain, *options, **environment
    ).split()


def fetch_python() -> Path:
    """conda-forge's build, which has Microsoft's C runtimes beside python.exe."""
    folder = WORK / "python"
    if not folder.exists():
        if not shutil.which("micromamba"):
            sys.exit("Windows Python is fetched with micromamba. Install that, and try again.")
        shutil.rmtree(unfinished := WORK / "python.part", ignore_errors=True)
        places = ["--root-prefix", PACKAGE_CACHE, "--prefix", unfinished, "--always-copy"]
        source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        subprocess.run(
            ["micromamba", "create", "--yes", "--quiet", *places, *source, f"python={PYTHON_VERSION}"],
            env=os.environ | {"CONDA_OVERRIDE_WIN": "10", "CONDA_PKGS_DIRS": str(PACKAGE_CACHE / "pkgs")},
            check=True,
        )
        unfinished.rename(folder)
    return folder


def fetch_uv() -> bytes:
    """The program, uv.exe."""
    shutil.rmtree(folder := WORK / "uv", ignore_errors=True)
    run_module("pip", "download", "--quiet", *FOR_WINDOWS, "--dest", folder, "-c", "constraints.txt", "uv")
    with ZipFile(next(folder.iterdir())) as wheel:
        return wheel.read(next(name for name in wheel.namelist() if name.endswith("/uv.exe")))


def fetch_wheels(folder: Path, *options: str) -> None:
    """sheetgen's own wheel, and those that it needs at the versions in constraints.txt."""
    shutil.rmtree(folder, ignore_errors=True)
    pinned = requirements("windows", PYTHON_VERSION, "--constraint", "constraints.txt", *options)
    run_module("pip", "download", "--quiet", "--no-deps", *FOR_WINDOWS, "--dest", folder, *pinned)
    run_module("uv", "build", "--quiet", "--wheel", "--out-dir", folder)
