"""When a workbook may be replaced, and what the user should hear about it."""

from pathlib import Path

from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster.roster import Roster
from sheetgen.workbook.file.seal import is_untouched


def is_input(workbook: Path, roster: Roster) -> bool:
    return any(_same(workbook, path) for path in roster.files)


def needs_backup(workbook: Path, roster: Roster, force: bool) -> bool:
    """Whether the file there holds anything that sheetgen did not write: an error, without `force`."""
    try:
        if is_untouched(workbook.read_bytes()):
            return False
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        message = (
            f"cannot check this file before replacing it: {error.strerror}. "
            "If it is open in another program, close it there."
        )
        raise SheetgenError(Problem(message, str(workbook))) from error
    if force:
        return True
    way_on = (
        "write to another folder with -o"
        if is_input(workbook, roster)
        else f'build from it (sheetgen build "{workbook}")'
    )
    message = (
        "this workbook has changed since sheetgen wrote it, or is not sheetgen's, so nothing was written. "
        f"Either {way_on}, or add --force to replace it and keep it as a backup."
    )
    raise SheetgenError(Problem(message, str(workbook)))


def left_as_it_is(workbook: Path, roster: Roster) -> list[str]:
    notes = [f"{workbook} is your input, so it is left as it is."]
    if others := [str(path) for path in roster.files if not _same(workbook, path)]:
        notes.append(
            f"The personas of {', '.join(others)} are in the PDFs, but not in that workbook. "
            "For a joined one, use -o with another folder."
        )
    if roster.rules_from_option:
        notes.append(
            "The PDFs have no first-level bonus, but that workbook does: change it on its Rules tab."
        )
    return notes if others else notes + _both_kinds(workbook, roster)


def remarks(workbook: Path, roster: Roster) -> list[str]:
    tabs = [
        f'The tab "{tab}" of {path} is your own, and is not carried into {workbook}.'
        for path, tab in roster.own_tabs
    ]
    return tabs + _both_kinds(workbook, roster)


def _both_kinds(workbook: Path, roster: Roster) -> list[str]:
    if len({persona.player is None for persona in roster.personas}) < 2:
        return []
    return [f"{workbook} holds both player and referee personas. For a copy to share, use --players."]


def _same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)
