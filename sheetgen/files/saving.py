"""Writes a command's files whole or not at all, and never over somebody's work."""

import os
import secrets
import shutil
import time
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from sheetgen.problems import CLOSE_IT, Problem, SheetgenError

_TEMPORARY = ".sheetgen-{}.tmp"
_LONGEST_SAVE = 1.0  # seconds for which a living run leaves a temporary file unchanged


def save_all(files: Mapping[Path, bytes], back_up: Collection[Path] = ()) -> dict[Path, Path]:
    """Nothing is replaced until everything is on the disk. Returns the copy kept of each of `back_up`."""
    backups = {path: _unused_backup_name(path) for path in back_up}
    staged: dict[Path, Path] = {}
    originals: dict[Path, Path] = {}
    replaced: list[Path] = []
    path = None
    try:
        clear_leftovers({each.parent for each in files})
        for path, backup in backups.items():
            staged[backup] = _temporary_name(backup)
            shutil.copy2(path, staged[backup])
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists():
                _refuse_if_open(path)
                originals[path] = _temporary_name(path)
                shutil.copy2(path, originals[path])
            staged[path] = _temporary_name(path)
            _write(staged[path], data)
        for path, temporary in staged.items():
            replaced.append(path)
            temporary.replace(path)
        replaced.clear()
    except OSError as error:
        advice = f" {CLOSE_IT}" if isinstance(error, PermissionError) else ""
        message = f"cannot write this file: {error.strerror}.{advice}"
        raise SheetgenError(Problem(message, str(path))) from error
    finally:
        _roll_back([each for each in replaced if not staged[each].exists()], originals)
        for temporary in (*staged.values(), *originals.values()):
            temporary.unlink(missing_ok=True)
    return backups


def save_new(files: Mapping[Path, bytes]) -> None:
    if taken := [path for path in files if os.path.lexists(path)]:
        raise SheetgenError(
            *(
                Problem("already exists, and is left as it is. Choose another name.", str(path))
                for path in taken
            )
        )
    save_all(files)


def _write(path: Path, data: bytes) -> None:
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _roll_back(replaced: list[Path], originals: Mapping[Path, Path]) -> None:
    """Backups were put in place first. So they go last, and stay if an original cannot be put back."""
    with suppress(OSError):
        for path in reversed(replaced):
            if path in originals:
                originals[path].replace(path)
            else:
                path.unlink()


def _refuse_if_open(path: Path) -> None:
    """Windows locks an open file. Elsewhere, Excel and LibreOffice only leave a marker beside it."""
    path.open("r+b").close()
    for marker in (path.with_name(f"~${path.name}"), path.with_name(f".~lock.{path.name}#")):
        if marker.exists():
            message = (
                "this file is open in a spreadsheet program: close it there. "
                f"If it is not, delete the hidden file {marker.name} beside it."
            )
            raise SheetgenError(Problem(message, str(path)))


def clear_leftovers(folders: Iterable[Path]) -> None:
    """Removes the temporary files of a run that was killed, after giving a living run time to finish."""
    for folder in folders:
        for path in sorted(folder.glob(_TEMPORARY.format("*"))):
            with suppress(OSError):
                age = max(0.0, time.time() - path.stat().st_ctime)
                time.sleep(max(0.0, _LONGEST_SAVE - age))
                path.unlink()


def _temporary_name(path: Path) -> Path:
    return path.with_name(_TEMPORARY.format(secrets.token_hex(6)))


def _unused_backup_name(path: Path) -> Path:
    """Dated, so that a name is not used again even after its file has been moved away."""
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")[:-3]
    names = (
        path.with_name(f"{path.stem}.backup-{stamp}{'' if number == 1 else f'-{number}'}{path.suffix}")
        for number in count(1)
    )
    return next(name for name in names if not os.path.lexists(name))
