"""Builds a roster's workbook into a folder, where it may replace an earlier one only if no edit is lost."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sheetgen.files.new_workbook import NewWorkbook
from sheetgen.files.reading import read
from sheetgen.files.saving import save_all
from sheetgen.problems import CLOSE_IT, SheetgenError, quoted, refusal
from sheetgen.roster.file_names import PLAYERS, Location, is_for_players, is_same_file, without_players
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.portraits import Portrait
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import digest_of
from sheetgen.rules.persona import Persona
from sheetgen.sharing.memory import remembering
from sheetgen.sharing.memory.decoding import decode
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import EXISTS, HIDDEN, PLANS, Place, text_at
from sheetgen.sharing.merge.merging import memories_of, merge, same_campaign
from sheetgen.sharing.merge.questions import Asker
from sheetgen.sharing.merge.versions import Kind, Version, kind_of, read_version
from sheetgen.steps import Steps
from sheetgen.workbook.file.packed_text import read_packed
from sheetgen.workbook.file.seal import is_untouched
from sheetgen.workbook.layout import FORMAT, MEMORY

_MOST_NAMED = 3


class Replacement:
    def __init__(
        self,
        path: Path,
        roster: Roster,
        portraits: Mapping[Persona, Portrait],
        force: bool,
        paper: str,
        templates: Location | None,
    ) -> None:
        self._path, self._roster, self._force = path, roster, force
        self._for_group = is_for_players(roster.stem)
        self._twin = path.with_stem(without_players(path.stem) if self._for_group else path.stem + PLAYERS)
        self._data = _bytes_at(path)
        is_input = any(is_same_file(path, file) for file in roster.files)
        if self._data and is_input and not (force or is_untouched(self._data)):
            message = (
                "this workbook is your input and has been edited, so nothing was written. Either write "
                "to another folder with -o, or add --force to renew it and keep it as a backup."
            )
            raise refusal(path, message)

        self._old = None if is_input or self._data is None else _read_existing(path)
        old, twin = self._old.memory if self._old else None, _memory_at(self._twin)
        earlier = max(filter(None, (old, twin)), key=lambda memory: memory.number, default=None)
        self._merged = merged = merge(memories_of(roster.snapshots), Asker(roster.prefer), earlier=earlier)
        if earlier and not merged.main.memory and earlier.sources.keys() & merged.memory.sources.keys():
            merged.memory.builds.extend(earlier.builds)
        self._old = self._old and self._old.aligned_with(merged.texts)
        self._losses = [] if is_input or self._data is None else list(self._find_losses())
        self._refuse(self._losses)

        roster = replace(roster, ids=[merged.ids[persona.file, persona.row] for persona in roster.personas])
        renewed = self._renewed()
        self._new = NewWorkbook(path, roster, portraits, merged.base_of(renewed, roster) if renewed else None)
        numbers = (memory.number + 1 for memory in (earlier, merged.main.memory) if memory)
        number = -1 if roster.part else max(numbers, default=0)  # a part is never the latest
        if old and old.base == remembering.contents_of(self._new.roster, merged):
            number = old.number
        self._memory = (
            self._groups_memory(number)
            if self._for_group
            else self._referees_memory(number, paper, templates)
        )

    def files(self, steps: Steps) -> dict[Path, bytes]:
        files = self._new.files(self._memory.as_json(FORMAT), steps)
        self._refuse(self._left_behind)
        return files

    def save(self, files: Mapping[Path, bytes]) -> Iterator[str]:
        """Saves its `files` with any others, and gives the notes."""
        # Even one with no edits may have been given a colour or a wider column.
        is_kept = self._data is not None and (
            self._losses or self._left_behind or not is_untouched(self._data)
        )
        as_read = {self._path: None if self._data is None else digest_of(self._data)}
        backups = save_all(files, [self._path] if is_kept else [], as_read=as_read)
        yield from (f"The workbook that was there is kept as {backup}." for backup in backups.values())
        yield from self._new.remarks(backups)
        renewed = self._new.base and self._new.base.snapshot.path
        for snapshot in () if self._for_group else self._roster.snapshots:
            for tab in snapshot.own_tabs if snapshot.path != renewed else ():
                yield f"The tab {quoted(tab)} is not carried into {self._path}, and stays in {snapshot.path}."

    @property
    def _left_behind(self) -> list[str]:
        old = self._new.base and self._new.base.snapshot
        return list(self._new.written.lost) if old and is_same_file(old.path, self._path) else []

    def _renewed(self) -> Version | None:
        """The workbook whose tabs and formats go on: an input, or else the one that is replaced."""
        inputs = [version for version in self._merged.versions if version.snapshot.format]
        inputs.sort(key=lambda version: not is_same_file(version.path, self._path))
        old = [self._old] if self._old and not self._force else []
        if self._for_group:
            return next((version for version in (*old, *inputs) if version.kind is Kind.GROUPS), None)
        return next(iter([*inputs, *old]), None)

    def _referees_memory(self, number: int, paper: str, templates: Location | None) -> Memory:
        merged, roster = self._merged, self._new.roster
        memory, old = merged.memory, self._old and self._old.memory
        if not merged.main.memory and old and old.sources.keys() & memory.sources.keys():
            # It is built again from its roster file, and the group's copies still belong to it.
            old = replace(old, copies=[], taken=[]) if self._losses else old
            memory = replace(old, edited=memory.edited, sources=memory.sources, sheets={})
        if not memory.sheets and any(persona.player for persona in roster.personas):
            memory = replace(memory, sheets=remembering.sheet_digests(roster.players()))
            memory = memory.printing_with(paper, templates)
        return remembering.for_the_referee(roster, merged, memory, number)

    def _groups_memory(self, number: int) -> Memory:
        """What the referee's workbook does not hold yet stays an edit in it, for a sync to find."""
        merged, main = self._merged, self._merged.main
        if main.kind is Kind.GROUPS and main.memory:
            base = {
                subject: texts
                for subject, texts in main.base.items()
                if not self._roster.part or subject in self._new.roster.ids
            }
            return replace(main.memory, base=base)
        last = self._old.memory if self._old and self._old.kind is Kind.GROUPS else None
        number = main.memory.number if main.memory and not self._roster.part else number
        memory = remembering.for_the_group(self._new.roster, merged, number, last)
        for place, version in merged.origins.items():
            if main.memory and version.kind is Kind.GROUPS and place[0] in memory.base:
                memory.base[place[0]][place[1]] = text_at(version.base, place)
        return replace(memory, base=contents.as_texts(memory.base))

    def _find_losses(self) -> Iterator[str]:
        """What the existing workbook holds that the new one would lack."""
        old, merged = self._old, self._merged
        if old is None:
            yield "contents that sheetgen did not write, or cannot read"
            return
        edits = self._edits_in(old)
        whole = {subject for subject, column in edits if column == EXISTS}
        for place in (place for place in edits if place[1] == EXISTS or place[0] not in whole):
            if not merged.holds(place, text := text_at(old.texts, place)):
                yield _in_words(place, text, *contents.describe(place, old.texts, old.base, merged.texts))
        if self._renewed() is not old:
            kept = {tab for version in merged.versions for tab in version.snapshot.own_tabs}
            yield from (f"the tab {quoted(tab)}" for tab in old.snapshot.own_tabs if tab not in kept)
            formulas = {header for record in old.snapshot.records for header in record.formulas}
            formulas -= {header for record in merged.records for header in record.formulas}
            yield from (f"a formula under {header}" for header in sorted(formulas))
        yield from (f"a cell in row {error.row} that sheetgen cannot place" for error in old.snapshot.errors)

    def _edits_in(self, old: Version) -> list[Place]:
        """What came from a roster file is no loss, nor is what a later workbook among the inputs has seen."""
        main, memory = self._merged.main, old.memory
        unsynced = contents.changes_between(old.base, old.texts)
        if main.kind is Kind.GROUPS and not self._for_group:
            return list(contents.changes_between({}, old.texts))
        memories = {main.snapshot: main.memory, old.snapshot: memory}
        is_later = main.memory and memory and (main.memory.number >= memory.number or self._for_group)
        if is_later and same_campaign(main.snapshot, old.snapshot, memories):
            return [] if old.snapshot.digest in self._merged.memory.taken else list(unsynced)
        return [*unsynced, *sorted(memory.edited - unsynced.keys() if memory else ())]

    def _refuse(self, losses: list[str]) -> None:
        if self._force or not losses:
            return
        more = [f"{len(losses) - _MOST_NAMED} more"] if len(losses) > _MOST_NAMED else []
        if self._for_group and self._twin.exists():
            way_on = f'take its edits in (sheetgen sync "{self._twin}")'
        else:
            way_on = f'build from it (sheetgen build "{self._path}")'
        message = (
            "this workbook holds what the new one would lack, so nothing was written: "
            f"{'; '.join([*losses[:_MOST_NAMED], *more])}. "
            f"Either {way_on}, or add --force to replace it and keep it as a backup."
        )
        raise refusal(self._path, message)


def _in_words(place: Place, text: str, subject: str, header: str) -> str:
    if place[0] == PLANS:
        return "the fights on its Encounter tab"
    if place[0] == HIDDEN:
        return f"the {'hiding' if text else 'unhiding'} of {subject}"
    if not header:
        return subject if text else f"the deletion of {subject}"
    return f"{subject}, {header} {quoted(text) if text else 'cleared'}"


def _bytes_at(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        message = f"cannot check this file before replacing it: {error.strerror}. {CLOSE_IT}"
        raise refusal(path, message) from error


def _read_existing(path: Path) -> Version | None:
    """None unless it is one of ours, and can be read."""
    with suppress(SheetgenError):
        if (snapshot := read(path)).format:
            memory = decode(snapshot.memory, snapshot.outdated)
            return read_version(snapshot, memory, kind_of(snapshot, memory), memory.base if memory else {})
    return None


def _memory_at(path: Path) -> Memory | None:
    """The file may be anything, or be open in Excel: it is not in the way."""
    with suppress(OSError, SheetgenError):
        return decode(read_packed(Xlsx(path, path.read_bytes()), MEMORY))
    return None
