"""All files or none."""

import errno
import os
from pathlib import Path

import pytest

from sheetgen import SheetgenError
from sheetgen.files import saving
from sheetgen.roster.file_names import name_ending
from sheetgen.roster.snapshot import digest_of

NEW = {Path(name): b"new" for name in ("a.xlsx", "fresh.pdf", "b.xlsx")}


def files():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def before(monkeypatch):
    monkeypatch.setattr(saving, "_PAUSE", 0)
    for name in ("a.xlsx", "b.xlsx"):
        Path(name).write_text(f"old {name}")
    return files()


def failing(monkeypatch, owner, name, trouble, when):
    real = getattr(owner, name)

    def fake(*arguments, **options):
        if when(*arguments):
            raise trouble
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, fake)


def test_a_full_disk_leaves_the_old_files(before, monkeypatch):
    calls = iter(range(9))
    failing(monkeypatch, os, "fsync", OSError(errno.ENOSPC, "No space left"), lambda _: next(calls) == 2)
    with pytest.raises(SheetgenError, match="No space left"):
        saving.save_all(NEW, [Path("a.xlsx")])
    assert files() == before


@pytest.mark.parametrize("trouble", [PermissionError(errno.EACCES, "In use"), KeyboardInterrupt()])
def test_a_failure_half_way_puts_the_old_files_back(before, monkeypatch, trouble):
    failing(monkeypatch, Path, "replace", trouble, lambda _, target: target.name == "b.xlsx")
    with pytest.raises((SheetgenError, KeyboardInterrupt)):
        saving.save_all(NEW, [Path("a.xlsx")])
    assert files() == before


def test_a_file_that_windows_has_locked(before, monkeypatch):
    locked = PermissionError(errno.EACCES, "Permission denied")
    failing(
        monkeypatch, Path, "open", locked, lambda path, mode="r", *_: path.name == "b.xlsx" and "+" in mode
    )
    with pytest.raises(SheetgenError, match=r"b\.xlsx.*close it there"):
        saving.save_all(NEW)
    assert files() == before


@pytest.mark.parametrize("marker", ["~$b.xlsx", ".~lock.b.xlsx#"])
def test_a_file_that_a_spreadsheet_program_has_marked_as_open(before, marker):
    Path(marker).touch()
    with pytest.raises(SheetgenError, match="close it there"):
        saving.save_all(NEW)
    assert files() == before | {marker: b""}


def test_a_file_that_is_held_for_a_moment(before, monkeypatch):
    calls = iter(range(99))
    failing(monkeypatch, Path, "replace", PermissionError(), lambda *_: next(calls) < 3)
    saving.save_all(NEW)
    assert set(files().values()) == {b"new"}


@pytest.mark.parametrize("saved", ["b.xlsx", "fresh.pdf"])
@pytest.mark.parametrize("moment", [(os, "fsync"), (Path, "replace")])
def test_a_save_made_meanwhile_is_kept(before, monkeypatch, saved, moment):
    as_read = {path: digest_of(path.read_bytes()) if path.exists() else None for path in NEW}
    failing(monkeypatch, *moment, None, lambda *_: not Path(saved).write_bytes(b"hers"))
    with pytest.raises(SheetgenError, match=f"{saved}.*Run the command again"):
        saving.save_all(NEW, [Path("a.xlsx")], as_read=as_read)
    assert files() == before | {saved: b"hers"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and links need special rights")
def test_a_link_and_a_mode_are_kept_and_backups_stay_off_the_shared_drive():
    shared, link = Path("drive/group.xlsx"), Path("a.xlsx")
    shared.parent.mkdir()
    shared.write_bytes(b"old")
    shared.chmod(0o664)
    link.symlink_to(shared)
    backup = saving.save_all({link: b"new"}, [link], Path("backups"))[link]
    assert (link.is_symlink(), shared.stat().st_mode & 0o777, backup.parent.name) == (True, 0o664, "backups")
    assert files() == {"a.xlsx": b"new", "drive/group.xlsx": b"new", backup.as_posix(): b"old"}


def test_what_a_killed_run_left_is_cleared(monkeypatch):
    monkeypatch.setattr(saving, "_LONGEST_SAVE", 0)
    for name in (".sheetgen-0123456789ab.tmp", "mine.tmp"):
        Path(name).touch()
    saving.save_all(NEW)
    assert set(files()) == {"mine.tmp", *map(str, NEW)}


def test_every_name_has_a_file_name_of_its_own():
    groups = [
        ["R2 D2"],
        ["R2-D2"],
        ["R2", "D2"],
        ["R2+D2"],
        ["???"],
        ["!!!"],
        ["../x"],
        ["x" * 99],
        ["x" * 98],
        ["Players"],
    ]
    endings = [name_ending(*names).casefold() for names in groups]
    assert (endings[0], len(set(endings))) == ("-r2-d2", len(groups))
    assert [each for each in endings if "/" in each or "-players" in each or len(each) > 50] == []
