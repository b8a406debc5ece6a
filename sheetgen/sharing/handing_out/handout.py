"""What of the referee's a sync hands to the group: only what they have already, or what she says they may."""

from collections.abc import Collection
from dataclasses import replace

from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import NOTE, Notes, check_shareable, is_secret, with_notes
from sheetgen.sharing.handing_out.choices import Choices
from sheetgen.sharing.memory.memory import KEPT_BACK, NOTES, SHARED, UNDECIDED
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import COLUMNS
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Ask
from sheetgen.sharing.merge.versions import Kind, Version
from sheetgen.workbook.renewing.catalogues import catalogue_headers


class Handout:
    """Gives the group's `roster`, and the referee's own `catalogue_columns` that go with it.

    `group_workbook` is the one that they have now, and `share` has the headers that the referee has named.
    Her choices are put into the merge's memory.
    """

    def __init__(
        self,
        merged: Merged,
        roster: Roster,
        group_workbook: Version | None,
        share: Collection[str],
        ask: Ask | None,
    ) -> None:
        self._merged = merged
        self._whole_roster = roster
        self._group_workbook = group_workbook
        self._group_files = [version for version in merged.versions if version.kind is Kind.GROUPS]
        self._states = merged.memory.sharing
        self._choices = Choices(self._states, share, ask)

        catalogue_columns = catalogue_headers(merged.main.as_base(()))
        check_shareable(share, [*roster.shareable_columns, *catalogue_columns, NOTE])
        self.roster = self._players_roster()
        self.catalogue_columns = self._shared_catalogue_columns(catalogue_columns)
        self.notices = self._choices.notices
        if self._choices.have_changed:
            merged.has_news = True

    def _players_roster(self) -> Roster:
        self._forget_deleted_columns()
        shared = [header for key, header in self._merged.own_columns.items() if self._is_shared(key, header)]
        private = [header for header in self._whole_roster.own_columns if header not in shared]
        whole = replace(self._whole_roster, group_columns=shared, private_columns=private, shared_notes=None)
        players = whole.players()

        group_notes = self._notes_that_the_group_has()
        has_referees_notes = with_notes(players.rulebook, group_notes) != players.rulebook
        what = "what you wrote under Note in a catalogue"
        if has_referees_notes and not self._choices.is_shared(NOTES, NOTE, True, what):
            players = replace(players, shared_notes=group_notes).players()
        return replace(players, own_columns=shared)  # even those in which no player has typed yet

    def _forget_deleted_columns(self) -> None:
        """A later column that takes the header of a deleted one has not been shared."""
        for key in self._states:
            if contents.is_own(key) and key not in self._merged.own_columns:
                self._states[key] = UNDECIDED

    def _is_shared(self, key: str, header: str) -> bool:
        """Of one of the Roster's own columns."""
        typed_in = self._kinds_of_file_that_filled(key)
        is_named = self._choices.is_named(header)
        if not is_named and self._is_secret(key, header):
            self._states[key] = UNDECIDED
            return False

        is_undecided = key not in self._states
        is_open = header.casefold() in self._merged.memory.open_headers
        is_the_groups_own = self._is_added_by_the_group(key) and typed_in <= {Kind.GROUPS}
        if is_open or is_the_groups_own or (is_undecided and self._was_handed_out(key)):
            self._states[key] = SHARED
        elif is_undecided and self._was_refused_at_the_build(key):
            self._states[key] = KEPT_BACK
        return self._choices.is_shared(key, header, is_missed=bool(typed_in))

    def _is_secret(self, key: str, header: str) -> bool:
        if self._whole_roster.is_secret(header):
            return True
        # Her CSV has gained a secret column with the name of a player's line, and she may not know of that.
        return is_secret(header) and any(
            self._is_new_in_a_roster_file(key, file) for file in self._merged.versions
        )

    def _is_new_in_a_roster_file(self, key: str, file: Version) -> bool:
        return (
            file.kind is Kind.ROSTER_FILE
            and key in file.texts[COLUMNS]
            and key not in file.base.get(COLUMNS, {})
        )

    def _kinds_of_file_that_filled(self, key: str) -> set[Kind]:
        """Those from which the player personas' cells in this column come."""
        roster, merged = self._whole_roster, self._merged
        player_ids = [id for id, persona in zip(roster.ids, roster.personas, strict=True) if persona.player]
        return {merged.origin((id, key)).kind for id in player_ids if merged.text((id, key))}

    def _was_handed_out(self, key: str) -> bool:
        # A file that has lost its memory has no base, so all of its columns count.
        return any(key in (file.base or file.texts).get(COLUMNS, {}) for file in self._group_files)

    def _is_added_by_the_group(self, key: str) -> bool:
        is_in_a_group_file = any(key in file.texts[COLUMNS] for file in self._group_files)
        return is_in_a_group_file and not self._was_handed_out(key)

    def _was_refused_at_the_build(self, key: str) -> bool:
        """`build --players` has asked about each column that was then filled for a player persona."""
        group_memory = self._group_workbook.memory if self._group_workbook else None
        referee_memory = self._merged.main.memory
        if not (group_memory and referee_memory and group_memory.columns_were_chosen):
            return False
        return any(key in referee_memory.base.get(id, {}) for id in group_memory.players)

    def _notes_that_the_group_has(self) -> Notes:
        """Those in the catalogues that the group has written, or else has been given."""
        rows = dict(self._group_workbook.snapshot.house_rules) if self._group_workbook else {}
        for row, cells in self._whole_roster.rulebook.differences.items():
            if self._merged.origin(("|".join(row), NOTE)).kind is Kind.GROUPS:
                rows[row] = cells
        return {row: cells[NOTE] for row, cells in rows.items() if cells and NOTE in cells}

    def _shared_catalogue_columns(self, referees_columns: list[str]) -> list[str]:
        if not referees_columns:
            return []
        group_has = catalogue_headers(self._group_workbook.as_base(())) if self._group_workbook else []
        shared = []
        for header in referees_columns:
            key = f"|{header.casefold()}"
            is_open = self._choices.is_named(header) or (
                header in group_has and self._states.get(key) == SHARED
            )
            if self._whole_roster.is_secret(header) and not is_open:
                continue
            if self._choices.is_shared(key, header, is_missed=header not in group_has):
                shared.append(header)
        return shared
