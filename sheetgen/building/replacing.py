"""Builds a roster's workbook into a folder, where it may replace an earlier one only if no edit is lost."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from sheetgen.building import existing, first_memory, losses
from sheetgen.files.new_workbook import NewWorkbook
from sheetgen.files.saving import save_all
from sheetgen.problems import quoted, refusal
from sheetgen.roster.file_names import PLAYERS, is_for_players, is_same_file, without_players
from sheetgen.roster.portraits import Portrait
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import digest_of
from sheetgen.rules.persona import Persona
from sheetgen.sharing.handing_out.players_lines import with_players_lines
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.memory.peeking import memory_at
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.merging import memories_of, merge
from sheetgen.sharing.merge.questions import Asker
from sheetgen.sharing.merge.versions import Kind, Version
from sheetgen.steps import Steps
from sheetgen.workbook.file.seal import is_untouched
from sheetgen.workbook.layout import FORMAT

_MOST_NAMED = 3
_INPUT_IS_EDITED = (
    "this workbook is your input and has been edited, so nothing was written. Either write "
    "to another folder with -o, or add --force to renew it and keep it as a backup."
)


class Replacement:
    """The workbook that a build is to write at `path`. Raises `SheetgenError` if that would lose anything.

    With `force` it goes ahead, and keeps the old workbook as a backup.
    """

    def __init__(
        self, path: Path, roster: Roster, portraits: Mapping[Persona, Portrait], force: bool
    ) -> None:
        self._path = path
        self._roster = roster
        self._force = force
        self._for_group = is_for_players(roster.stem)
        # The referee's workbook if this is the group's, and the other way round.
        self._twin = path.with_stem(without_players(path.stem) if self._for_group else path.stem + PLAYERS)

        self._old_data = existing.bytes_at(path)
        is_input = any(is_same_file(path, file) for file in roster.files)
        if is_input and self._old_is_edited and not force:
            raise refusal(path, _INPUT_IS_EDITED)
        is_in_the_way = self._old_data is not None and not is_input
        old = existing.workbook_at(path) if is_in_the_way else None
        old_memory = old.memory if old else None
        latest = _latest_of(old_memory, memory_at(self._twin))

        self._merged = _merged_inputs(roster, latest)
        self._old = old.aligned_with(self._merged.texts) if old else None
        self._renewed = self._workbook_to_renew()
        self._losses = self._find_losses() if is_in_the_way else []
        self._refuse(self._losses)

        ids = [self._merged.ids[persona.file, persona.row] for persona in roster.personas]
        roster = replace(roster, ids=ids)
        base = self._merged.base_of(self._renewed, roster) if self._renewed else None
        self._new = NewWorkbook(path, roster, portraits, base)
        self._memory = self._new_memory(old_memory, latest)

    def files(self, steps: Steps) -> dict[Path, bytes]:
        """The workbook and its portraits. Only now is it known whether every mark could be carried."""
        files = self._new.files(self._memory.as_json(FORMAT), steps)
        self._refuse(self._not_carried)
        return files

    def save(self, files: Mapping[Path, bytes]) -> Iterator[str]:
        """Saves its `files` with any others, and gives the notes."""
        # Even one with no edits may have been given a colour or a wider column.
        needs_a_backup = self._old_is_edited or self._losses or self._not_carried
        as_read = {self._path: None if self._old_data is None else digest_of(self._old_data)}
        backups = save_all(files, [self._path] if needs_a_backup else [], as_read=as_read)
        for backup in backups.values():
            yield f"The workbook that was there is kept as {backup}."
        yield from self._new.remarks(backups)
        if not self._for_group:
            yield from self._tabs_left_in_other_inputs()

    @property
    def _old_is_edited(self) -> bool:
        return self._old_data is not None and not is_untouched(self._old_data)

    @property
    def _not_carried(self) -> list[str]:
        """What the renewal had to leave in the very file that is replaced."""
        if self._renewed and is_same_file(self._renewed.path, self._path):
            return list(self._new.written.lost)
        return []

    def _workbook_to_renew(self) -> Version | None:
        """The workbook whose tabs and formats go on: an input, or the one that is replaced."""
        inputs = [version for version in self._merged.versions if version.snapshot.format]
        inputs.sort(key=lambda version: not is_same_file(version.path, self._path))
        replaced = [self._old] if self._old and not self._force else []
        if self._for_group:
            candidates = [version for version in (*replaced, *inputs) if version.kind is Kind.GROUPS]
        else:
            candidates = [*inputs, *replaced]
        return candidates[0] if candidates else None

    def _find_losses(self) -> list[str]:
        if self._old is None:
            return ["contents that sheetgen did not write, or cannot read"]
        found = list(losses.lost_edits(self._old, self._merged, self._for_group))
        if self._renewed is not self._old:
            found += losses.lost_tabs_and_formulas(self._old, self._merged)
        return found

    def _new_memory(self, replaced: Memory | None, latest: Memory | None) -> Memory:
        roster = self._new.roster
        number = first_memory.number_of(roster, self._merged, replaced, latest)
        if self._for_group:
            return first_memory.for_the_group(roster, self._merged, number, replaced)
        return first_memory.for_the_referee(roster, self._merged, number, replaced, bool(self._losses))

    def _tabs_left_in_other_inputs(self) -> Iterator[str]:
        for snapshot in self._roster.snapshots:
            if self._renewed and snapshot.path == self._renewed.path:
                continue
            for tab in snapshot.own_tabs:
                yield f"The tab {quoted(tab)} is not carried into {self._path}, and stays in {snapshot.path}."

    def _refuse(self, lost: list[str]) -> None:
        if self._force or not lost:
            return
        named = lost[:_MOST_NAMED]
        if len(lost) > _MOST_NAMED:
            named.append(f"{len(lost) - _MOST_NAMED} more")
        if self._for_group and self._twin.exists():
            way_on = f'take its edits in (sheetgen sync "{self._twin}")'
        else:
            way_on = f'build from it (sheetgen build "{self._path}")'
        message = (
            f"this workbook holds what the new one would lack, so nothing was written: {'; '.join(named)}. "
            f"Either {way_on}, or add --force to replace it and keep it as a backup."
        )
        raise refusal(self._path, message)


def _latest_of(*memories: Memory | None) -> Memory | None:
    return max(filter(None, memories), key=lambda memory: memory.number, default=None)


def _merged_inputs(roster: Roster, latest: Memory | None) -> Merged:
    """The roster's files again, now with the ids that its personas have in the `latest` workbook."""
    memories = with_players_lines(memories_of(roster.snapshots))
    merged = merge(memories, Asker(roster.prefer), earlier=latest)
    if latest and not merged.main.memory and latest.sources.keys() & merged.memory.sources.keys():
        merged.memory.builds.extend(latest.builds)  # it is the same campaign, built again
    return merged
