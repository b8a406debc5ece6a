"""The Windows zip's launcher: runs the commands that the files dropped on it call for."""

import ctypes
import subprocess
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

import sheetgen
from sheetgen.cli import commands, terminal
from sheetgen.files.reading import read
from sheetgen.problems import SheetgenError
from sheetgen.roster.file_names import PLAYERS, without_players
from sheetgen.sharing.memory.decoding import decode
from sheetgen.sharing.merge.versions import Kind, kind_of

_WHAT_TO_DROP = """\
Drag one of these onto "Drop files here":
  an empty folder    for a starter roster
  your roster        for the workbooks, the sheets and the cards
  your workbook      to take in the group's edits
  a player's copy    to take in her edits"""
_LOCALE_IPAPERSIZE, _A4 = 0x100A, "9"


def main() -> None:
    terminal.pipe_in_utf8()
    try:
        _handle([Path(name).absolute() for name in sys.argv[1:]])
    except click.Abort:
        raise SystemExit(1) from None
    except Exception:  # the window would close on it
        traceback.print_exc()
        raise SystemExit(1) from None
    finally:
        with suppress(EOFError, KeyboardInterrupt):
            input("\nPress Enter to close this window.")


def _handle(dropped: Sequence[Path]) -> None:
    kinds = {path: _kind(path) for path in dropped}
    referee_workbooks = [path for path in dropped if kinds[path] is Kind.REFEREES]
    copies = [path for path in dropped if kinds[path] is Kind.GROUPS]
    if not dropped:
        terminal.say(_WHAT_TO_DROP)
    elif referee_workbooks or copies:
        workbook = _workbook_to_renew(referee_workbooks, copies)
        _run("sync", workbook, *(path for path in dropped if path != workbook))
    elif len(dropped) == 1 and dropped[0].is_dir() and not any(dropped[0].iterdir()):
        sheetgen.init(roster := dropped[0] / "roster.csv")
        terminal.say(f"Wrote {roster}\nEdit it in any spreadsheet program, and drop it here.")
    else:
        _build(dropped)


def _build(rosters: Sequence[Path]) -> None:
    """The party's roster goes first, since the first one names the files."""
    parties = sorted(filter(_has_players, rosters))
    rosters = [*parties, *sorted(path for path in rosters if path not in parties)]
    workbook = rosters[0].parent / "handouts" / f"{without_players(rosters[0].stem)}.xlsx"
    options = ["--out", workbook.parent, "--paper", _paper()]
    try:
        _run("build", *rosters, *options)
        if parties:
            _run("build", *rosters, "--players", *options)
            terminal.say(f"\nGive the group only the files with {PLAYERS} in their names.")
    except SystemExit:  # once play has begun, `build` refuses to lose its edits
        offer = f"\nTake this roster into {workbook.name} instead, and keep everybody's edits?"
        if not (parties and _kind(workbook) is Kind.REFEREES and click.confirm(offer, default=True)):
            raise
        _run("sync", workbook, *rosters)


def _workbook_to_renew(referee_workbooks: Sequence[Path], copies: Sequence[Path]) -> Path:
    """The one that was dropped, or that `build` wrote beside the group's, or that the referee names."""
    if len(referee_workbooks) == 1:
        return referee_workbooks[0]
    for path in referee_workbooks or copies:
        beside = path.with_stem(path.stem.removesuffix(PLAYERS))
        if beside != path and _kind(beside) is Kind.REFEREES:
            return beside
    while True:
        typed = click.prompt("Drag your own workbook, the one to renew, into this window, and press Enter")
        path = Path(typed.strip().strip('"')).absolute()
        if _kind(path) is Kind.REFEREES:
            return path
        terminal.say(f"{path} is not a referee's workbook.")


def _kind(path: Path) -> Kind:
    try:
        snapshot = read(path)
    except SheetgenError:  # the command will say what is wrong with it
        return Kind.ROSTER_FILE
    return kind_of(snapshot, decode(snapshot.memory))


def _has_players(path: Path) -> bool:
    try:
        return any(persona.player for persona in sheetgen.load(path).personas)
    except SheetgenError:
        return False


def _paper() -> str:
    """The usual size in the region that Windows is set to."""
    size = ctypes.create_unicode_buffer(4)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetLocaleInfoEx(None, _LOCALE_IPAPERSIZE, size, len(size))
    return "a4" if size.value == _A4 else "letter"


def _run(*parts: object) -> None:
    """Shows the command, so that she can type it with other options. Exits if it fails."""
    arguments = list(map(str, parts))
    terminal.say(f"\n> sheetgen {subprocess.list2cmdline(arguments)}")
    try:
        commands.main(arguments, prog_name="sheetgen")
    except SystemExit as ending:
        if ending.code:
            raise
