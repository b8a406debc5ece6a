"""Where the group's workbook is, even after the referee has renamed, moved or copied her own."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from sheetgen.problems import SheetgenError, refusal
from sheetgen.roster.file_names import PLAYERS, is_for_players, is_same_file
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.memory.peeking import group_workbooks_in
from sheetgen.sharing.merge.contents import digest

_SAY_WHERE = "Say where the group's workbook is, or is to be, with --group PATH."


@dataclass(frozen=True)
class GroupLocation:
    """The group's workbook is to be at `path`. Any that are in `former` places may still hold edits."""

    referee_path: Path
    path: Path
    former: list[Path]

    @property
    def to_retire(self) -> list[Path]:
        """One that stayed beside the referee's would go stale, and could be handed out by mistake."""
        return [path for path in self.former if is_same_file(path.parent, self.referee_path.parent)]

    def remembered_in(self, memory: Memory) -> Memory:
        """The usual place needs no remembering."""
        if self.path == _beside(self.referee_path):
            return replace(memory, group_path="", own_path="")
        return replace(
            memory, group_path=str(_absolute(self.path)), own_path=str(_absolute(self.referee_path))
        )


def locate(referee_path: Path, memory: Memory | None, given: Path | None) -> GroupLocation:
    """`given` is what --group names: a folder or a file. Raises `SheetgenError` if the place is not sure."""
    beside = _beside(referee_path)
    try:
        last = _last_place(referee_path, memory)
    except SheetgenError:
        if given is None:
            raise
        last = beside
    path = last if given is None else _given_place(given, last.name, memory)
    if path.name == beside.name and is_same_file(path.parent, beside.parent):
        path = beside

    former: list[Path] = []
    for place in (last, beside):
        if place.exists() and not any(is_same_file(place, known) for known in (path, *former)):
            former.append(place)
    return GroupLocation(referee_path, path, former)


def _beside(referee_path: Path) -> Path:
    return referee_path.with_name(f"{referee_path.stem}{PLAYERS}.xlsx")


def _given_place(given: Path, name: str, memory: Memory | None) -> Path:
    """In a folder it keeps its `name`, unless it is there already under the one that it was built with."""
    path = given
    if given.is_dir():
        path = given / name
        if memory and not path.exists():
            path = next(iter(_under_its_first_name(given, memory)), path)
    if path.suffix.lower() != ".xlsx" or not path.parent.is_dir():
        raise refusal(given, "--group must name a folder that exists, or an .xlsx file in one.")
    return path


def _last_place(referee_path: Path, memory: Memory | None) -> Path:
    if memory and memory.group_path:
        return _remembered_place(referee_path, memory)
    beside = _beside(referee_path)
    if beside.exists() or not (memory and memory.players):
        return beside
    is_renamed = digest(referee_path.stem) not in memory.stems
    return _after_a_renaming(referee_path, memory) if is_renamed else beside


def _under_its_first_name(folder: Path, memory: Memory) -> list[Path]:
    """The group's workbooks in this folder that still have the name that the campaign was built under."""
    found = group_workbooks_in(folder, memory)
    return [
        path
        for path in found
        if digest(path.stem.removesuffix(PLAYERS)) in memory.stems and is_for_players(path.stem)
    ]


def _after_a_renaming(referee_path: Path, memory: Memory) -> Path:
    candidates = _under_its_first_name(referee_path.parent, memory)
    if len(candidates) == 1:
        return candidates[0]
    message = (
        "this workbook has been renamed, and the group's cannot be told by its name. Nothing was written."
    )
    raise refusal(referee_path, f"{message} {_SAY_WHERE}")


def _remembered_place(referee_path: Path, memory: Memory) -> Path:
    remembered = Path(memory.group_path)
    folder = _absolute(referee_path).parent
    if not memory.own_path:
        _refuse_a_namesake(referee_path, remembered)
    elif not is_same_file(Path(memory.own_path).parent, folder):
        came_along = _moved_with(Path(memory.own_path).parent, folder, remembered)
        if came_along:
            return came_along
        if Path(memory.own_path).exists():
            message = f"this is a copy of {memory.own_path}, which uses {remembered}. Nothing was written."
            raise refusal(referee_path, f"{message} {_SAY_WHERE}")

    if remembered.exists():
        return remembered
    if remembered.parent == folder and _beside(referee_path).exists():
        return _beside(referee_path)  # she has now renamed the group's too
    advice = "Connect its drive, or say where it is to be with --group PATH."
    raise refusal(remembered, f"the group's workbook is gone from here, so nothing was written. {advice}")


def _moved_with(old_folder: Path, new_folder: Path, remembered: Path) -> Path | None:
    """Another file, which lies as near the referee's workbook now as the `remembered` one did then."""
    if old_folder.anchor != remembered.anchor:
        return None  # no relative path leads to another drive
    path = _absolute(new_folder / os.path.relpath(remembered, old_folder))
    return path if path.exists() and not is_same_file(path, remembered) else None


def _refuse_a_namesake(referee_path: Path, remembered: Path) -> None:
    """A workbook of format 3 does not know where it was, so it cannot tell that its folder is a copy."""
    folder = _absolute(referee_path).parent
    endings = [Path(*remembered.parts[start:]) for start in range(1, len(remembered.parts))]
    for path in (home / ending for home in (folder, folder.parent) for ending in endings):
        is_known = is_same_file(path, remembered) or is_same_file(path, _beside(referee_path))
        if path.exists() and not is_known:
            message = f"the group's workbook could be {remembered} or {path}. Nothing was written."
            raise refusal(referee_path, f"{message} {_SAY_WHERE}")


def _absolute(path: Path) -> Path:
    """With no "..", but with its links, since a link may be the tie to a shared drive."""
    return Path(os.path.normpath(path.absolute()))
