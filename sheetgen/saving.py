"""Writes a command's files whole or not at all, and never over somebody's work."""

import os
import re
import secrets
import shutil
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import count
from pathlib import Path

from sheetgen.problems import Problem, SheetgenError


def save_all(files: Mapping[Path, bytes], back_up: Path | None = None) -> Path | None:
    """Nothing is replaced until everything is on the disk. Returns the copy that was kept of `back_up`."""
    staged: dict[Path, Path] = {}
    path = backup = None
    try:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists():
                path.open("r+b").close()  # fails now, not half-way, for a file that Excel has locked
            staged[path] = _staging_name(path)
            with staged[path].open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        if path := back_up:
            backup = _unused_backup_name(path)
            staged = {backup: _staging_name(backup), **staged}
            shutil.copy2(path, staged[backup])
        for path, temporary in staged.items():
            temporary.replace(path)
    except OSError as error:
        advice = (
            " If it is open in another program, close it there." if isinstance(error, PermissionError) else ""
        )
        raise SheetgenError(
            Problem(f"cannot write this file: {error.strerror}.{advice}", str(path))
        ) from error
    finally:
        for temporary in staged.values():
            temporary.unlink(missing_ok=True)
    return backup


def save_new(files: Mapping[Path, bytes]) -> None:
    if taken := [path for path in files if os.path.lexists(path)]:
        raise SheetgenError(
            *(
                Problem("already exists, and is left as it is. Choose another name.", str(path))
                for path in taken
            )
        )
    save_all(files)


def file_names(names: Iterable[str]) -> list[str]:
    """A safe piece of a file name for each, all different on any file system."""
    used: set[str] = set()
    result = []
    for name in names:
        safe = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", name))[:40].strip("-")
        options = (safe if number == 1 else f"{safe}-{number}" for number in count(1))
        result.append(next(option for option in options if option.casefold() not in used))
        used.add(result[-1].casefold())
    return result


def _staging_name(path: Path) -> Path:
    return path.with_name(f".sheetgen-{secrets.token_hex(6)}.tmp")


def _unused_backup_name(path: Path) -> Path:
    """Dated, so that a name is not used again even after its file has been moved away."""
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")[:-3]
    names = (
        path.with_name(f"{path.stem}.backup-{stamp}{'' if number == 1 else f'-{number}'}{path.suffix}")
        for number in count(1)
    )
    return next(name for name in names if not os.path.lexists(name))
