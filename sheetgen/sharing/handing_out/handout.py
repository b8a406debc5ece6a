"""What of the referee's a sync hands to the group: only what they have already, or what she says they may."""

from collections.abc import Collection
from dataclasses import replace

from sheetgen.problems import Problem, SheetgenError, did_you_mean, quoted
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import NOTE, Notes, is_secret, with_notes
from sheetgen.sharing.memory.memory import KEPT_BACK, NOTES, SHARED, UNDECIDED
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import COLUMNS
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Answer, Ask, Question
from sheetgen.sharing.merge.versions import Kind, Version
from sheetgen.workbook.renewing.catalogues import catalogue_headers

_ANSWERS = {
    Answer("no", None, "keep it back"): KEPT_BACK,
    Answer("yes", None, "hand it to the group"): SHARED,
}


class Handout:
    """`theirs` is the group's workbook, and `share` has the headers that she has named."""

    def __init__(
        self, merged: Merged, roster: Roster, theirs: Version | None, share: Collection[str], ask: Ask | None
    ) -> None:
        self._merged, self._sharing, self._ask = merged, merged.memory.sharing, ask
        self.notices: list[Problem] = []
        hers = catalogue_headers(merged.main.as_base(()))
        known = [
            header
            for header in (*roster.own_columns, *hers, NOTE)
            if not is_secret(header, roster.hidden_columns)
        ]
        self._wanted = {header.casefold() for header in share}
        for header in (header for header in share if header.casefold() not in map(str.casefold, known)):
            message = "you have no column of your own with this header, or it is hidden or marked as secret."
            raise SheetgenError(Problem(message + did_you_mean(header, known), "--share", value=header))

        shared = self._roster_columns(roster)
        private = [header for header in roster.own_columns if header not in shared]
        players = replace(roster, private_columns=private, shared_notes=None).players()
        notes = self._groups_notes(roster, theirs)
        if with_notes(players.rulebook, notes) != players.rulebook and not self._is_shared(NOTES, NOTE, True):
            players = replace(players, shared_notes=notes).players()
        self.roster = replace(players, own_columns=shared)
        groups = catalogue_headers(theirs.as_base(())) if theirs and hers else []
        self.catalogue_columns = [
            header
            for header in hers
            if header in known and self._is_shared(f"|{header.casefold()}", header, header not in groups)
        ]

    def _roster_columns(self, roster: Roster) -> list[str]:
        merged, sharing = self._merged, self._sharing
        groups = [version for version in merged.versions if version.kind is Kind.GROUPS]
        handed_out = {key for version in groups for key in (version.base or version.texts).get(COLUMNS, ())}
        added = {key for version in groups for key in version.texts[COLUMNS]} - handed_out
        players = [id for id, persona in zip(roster.ids, roster.personas, strict=True) if persona.player]
        # A later column that takes the header of a deleted one has not been shared.
        sharing.update(
            {key: UNDECIDED for key in sharing if contents.is_own(key) and key not in merged.own_columns}
        )
        shared = []
        for key, header in merged.own_columns.items():
            origins = {merged.origin((id, key)).kind for id in players if merged.text((id, key))}
            if is_secret(header, roster.hidden_columns):
                sharing[key] = UNDECIDED
                continue
            if (key in handed_out and key not in sharing) or (key in added and origins <= {Kind.GROUPS}):
                sharing[key] = SHARED
            if self._is_shared(key, header, bool(origins)):
                shared.append(header)
        return shared

    def _groups_notes(self, roster: Roster, theirs: Version | None) -> Notes:
        """Those in the catalogues that the group has written, or else has had."""
        had = theirs.snapshot.house_rules if theirs else {}
        written = {
            row: cells
            for row, cells in roster.rulebook.differences.items()
            if self._merged.origin(("|".join(row), NOTE)).kind is Kind.GROUPS
        }
        return {row: cells[NOTE] for row, cells in {**had, **written}.items() if cells and NOTE in cells}

    def _is_shared(self, key: str, header: str, is_missed: bool) -> bool:
        """She is asked only about a column that `is_missed`. With nobody to ask, it is left open."""
        what = "what you wrote under Note in a catalogue" if key == NOTES else f"your column {quoted(header)}"
        before = self._sharing.get(key)
        if header.casefold() in self._wanted:
            self._sharing[key] = SHARED
        elif is_missed and before not in (SHARED, KEPT_BACK):
            question = Question(f"Column {header}", "", f"the group does not have {what}.", tuple(_ANSWERS))
            answer = self._ask(question) if self._ask else None
            self._sharing[key] = _ANSWERS[answer] if answer else UNDECIDED
        self._merged.has_news |= self._sharing.get(key) != before
        if is_missed and self._sharing.get(key) != SHARED:
            self.notices.append(
                Problem(f"{what} is kept back. To hand it to the group, add --share {quoted(header)}.")
            )
        return self._sharing.get(key) == SHARED
