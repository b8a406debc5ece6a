"""Writes a command's files whole or not at all, and never over somebody's work."""

import os
import secrets
import shutil
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from sheetgen.problems import CLOSE_IT, Problem, SheetgenError, refusal
from sheetgen.roster.snapshot import digest_of

_TEMPORARY = ".sheetgen-{}.tmp"
_BACKUP_MARK = ".backup-"
_LONGEST_SAVE = 1.0  # seconds for which a living run leaves a temporary file unchanged
_RETRIES, _PAUSE = 10, 0.2  # seconds


def save_all(
    files: Mapping[Path, bytes],
    back_up: Collection[Path] = (),
    backup_folder: Path | None = None,
    as_read: Mapping[Path, str | None] | None = None,
    retired: Collection[Path] = (),
) -> dict[Path, Path]:
    """Nothing is replaced until everything is on the disk. Returns the copy kept of each of `back_up`.

    Those go beside their files, or into `backup_folder`. `as_read` has the digest that a file must still
    have, or None if it must still be missing. Those of `back_up` that are `retired` are then deleted.
    """
    backups: dict[Path, Path] = {}
    for original in back_up:
        wanted = (backup_folder or original.parent) / original.name
        backups[original] = _unused_backup_name(wanted, backups.values())
    # Replacing a symbolic link itself would cut the tie to a shared drive.
    targets = {path: Path(os.path.realpath(path)) for path in (*backups.values(), *files)}
    staged = {path: _temporary_name(target) for path, target in targets.items()}
    originals: dict[Path, Path] = {}
    replaced: list[Path] = []
    unchecked = dict(as_read or {})

    def put_in_place(path: Path) -> None:
        _refuse_if_changed(unchecked)
        staged[path].replace(targets[path])

    path = None
    try:
        clear_leftovers({target.parent for target in targets.values()})
        for path in targets:
            targets[path].parent.mkdir(parents=True, exist_ok=True)
        for path, data in files.items():
            _write(staged[path], data)
            if path.exists():
                _patiently(_refuse_if_open, targets[path])
                originals[targets[path]] = _temporary_name(targets[path])
                shutil.copy2(path, originals[targets[path]])
                shutil.copymode(path, staged[path])
        for path in retired:
            _patiently(_refuse_if_open, path)
        _refuse_if_changed(unchecked)
        for path, backup in backups.items():
            shutil.copy2(path, staged[backup])
        for path in targets:
            replaced.append(path)
            _patiently(put_in_place, path)
            unchecked.pop(path, None)
        replaced.clear()
        for path in retired:
            with suppress(OSError):  # all else is saved, and the next sync tries again
                path.unlink()
    except OSError as error:
        advice = f" {CLOSE_IT}" if isinstance(error, PermissionError) else ""
        message = f"cannot write this file: {error.strerror}.{advice}"
        raise refusal(path, message) from error
    finally:
        _roll_back([targets[path] for path in replaced if not staged[path].exists()], originals)
        for temporary in (*staged.values(), *originals.values()):
            with suppress(OSError):
                temporary.unlink()
    return backups


def save_new(files: Mapping[Path, bytes]) -> None:
    """Like `save_all`, but refuses if any of the files is there already."""
    taken = [path for path in files if os.path.lexists(path)]
    if taken:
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


def _patiently(action: Callable[[Path], None], path: Path) -> None:
    """A shared drive's client, or a virus scanner, holds a file for a moment after it changes."""
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            return action(path)
        time.sleep(_PAUSE)
    return action(path)


def _refuse_if_changed(as_read: Mapping[Path, str | None]) -> None:
    for path, digest in as_read.items():
        if digest != (digest_of(path.read_bytes()) if path.exists() else None):
            message = "it was saved after sheetgen read it, so nothing was written. Run the command again."
            raise refusal(path, message)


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
            raise refusal(path, message)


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


def is_backup(path: Path) -> bool:
    """Whether it has the name of a backup that sheetgen made."""
    return _BACKUP_MARK in path.name


def _unused_backup_name(path: Path, taken: Collection[Path]) -> Path:
    """Dated, so that a name is not used again even after its file has been moved away."""
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")[:-3]
    names = (
        path.with_name(f"{path.stem}{_BACKUP_MARK}{stamp}{'' if number == 1 else f'-{number}'}{path.suffix}")
        for number in count(1)
    )
    return next(name for name in names if name not in taken and not os.path.lexists(name))
