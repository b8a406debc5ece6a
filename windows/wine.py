"""A fresh Windows under Wine, whose user has accents in her name."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from downloads import fetch_python, fetch_uv

USER = "Zoë Łódź"
PATIENCE = 300  # seconds for one command, on a slow and busy machine
_PROGRAMS = Path("/usr/lib/wine")


class Windows:
    def __init__(self, prefix: Path) -> None:
        self.drive = prefix / "drive_c"
        self.home = self.drive / "users" / USER
        self.environment = {
            "PATH": os.defpath,
            "HOME": str(prefix),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # No offer to install .NET or a browser, and no debugger that waits for a click. NumPy needs a
            # function that only Microsoft's own C runtime has, so the one beside python.exe comes first.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=;winemenubuilder.exe=;ucrtbase=native,builtin",
        }

    def path(self, path: Path) -> str:
        """As Windows programs know it."""
        inside = path.is_relative_to(self.drive)
        return (f"C:/{path.relative_to(self.drive)}" if inside else f"Z:{path}").replace("/", "\\")

    def command(self, *arguments: str | Path) -> list[str]:
        return [str(_PROGRAMS / "wine64"), *(self.path(a) if isinstance(a, Path) else a for a in arguments)]

    def run(
        self, *arguments: str | Path, cwd: Path | None = None, code: int = 0, **environment: str
    ) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            self.command(*arguments),
            cwd=cwd or self.home,
            env=self.environment | environment,
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
        )
        assert result.returncode == code, result.stdout + result.stderr
        return result

    def install(self, wheels: Path, extras: str = "") -> Path:
        """Installs Python, and then sheetgen as the README says. Gives the folder of its programs."""
        self._add_random_bytes_library()
        python = shutil.copytree(fetch_python(), self.home / "Python") / "python.exe"
        (uv := self.home / "uv.exe").write_bytes(fetch_uv())
        options = ["--python", python, "--offline", "--no-index", "--find-links", wheels]
        tools = self.home / "tools"
        self.run(uv, "tool", "install", *options, f"sheetgen{extras}", UV_TOOL_DIR=self.path(tools))
        return tools / "sheetgen/Scripts"

    def _add_random_bytes_library(self) -> None:
        """uv and some of the tests' tools call a function that Wine 8 has only under an older name."""
        exports, library = self.drive / "exports.def", self.drive / "windows/system32/bcryptprimitives.dll"
        exports.write_text("EXPORTS ProcessPrng = advapi32.SystemFunction036\n", "ascii")
        subprocess.run(["ld", "-m", "i386pep", "--dll", "--entry=0", "-o", library, exports], check=True)


@contextmanager
def fresh_windows() -> Iterator[Windows]:
    with tempfile.TemporaryDirectory(prefix="wine-", ignore_cleanup_errors=True) as prefix:
        windows = Windows(Path(prefix))
        # Wine's own services start here. They would hold a pipe open while they run, so they get none.
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        options = {"env": windows.environment, "timeout": PATIENCE, **quiet}
        try:
            subprocess.run([_PROGRAMS / "wineserver", f"-p{PATIENCE}"], check=True, **options)
            subprocess.run(windows.command("winecfg", "-v", "win10"), check=True, **options)
            yield windows
        finally:
            for step in ("--kill", "--wait"):  # only this prefix's server
                subprocess.run([_PROGRAMS / "wineserver", step], **options)
