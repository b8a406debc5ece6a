"""Puts the waiting pages into the group's new workbook, as they were typed."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.problems import Problem
from sheetgen.roster.roster import Roster, Waiting
from sheetgen.roster.snapshot import Record
from sheetgen.roster.tidying import Tidier
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.persona import Persona
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import COLUMNS
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.versions import Version
from sheetgen.sharing.waiting.mended import is_followed_up
from sheetgen.sharing.waiting.pages import WaitingPage

# What the referee's memory has for the fingerprint of each page that has been handed back.
_OPEN, _SETTLED = "open", "settled"


class HandingBack:
    """Chooses at most one of the waiting `pages` for each persona, and has the `warnings` about them all.

    `players` is the group's new roster, and `group_workbook` is the file that is about to be replaced.
    """

    def __init__(
        self, pages: Sequence[WaitingPage], merged: Merged, players: Roster, group_workbook: Version | None
    ) -> None:
        self._merged = merged
        self._players = players
        self._group_workbook = group_workbook
        self.pages: dict[str, WaitingPage] = {}  # by id
        self.warnings: list[Problem] = []
        # The group's own workbook comes first, since what is left out of it would be left only in a backup.
        for page in sorted(pages, key=lambda page: page.file is not group_workbook):
            is_known = page.fingerprint in self.fingerprints.values()  # the same typing, in another file
            if not is_known and not self._is_over(page):
                self.warnings.append(page.warning(self._place(page)))

    @property
    def fingerprints(self) -> dict[str, str]:
        """Of the pages that are handed back, by id."""
        return {id: page.fingerprint for id, page in self.pages.items()}

    def put_into(self, players: Roster) -> Roster:
        """A waiting page takes the place of the one with her last good values. A new persona's comes last."""
        personas = dict(zip(players.ids, players.personas, strict=True))
        records = {id: self._as_the_group_may_see(page) for id, page in self.pages.items()}
        personas |= {id: _persona(record, players) for id, record in records.items()}
        ids = list(personas)
        waiting = {ids.index(id): Waiting(records[id], page.advice) for id, page in self.pages.items()}
        return replace(players, personas=list(personas.values()), ids=ids, waiting=waiting)

    def in_group_memory(self, memory: Memory) -> Memory:
        """Each page keeps the base that it was typed against, so that its edits are still edits."""
        base = dict(memory.base)
        for id, page in self.pages.items():
            if page.is_new:
                del base[id]
            else:
                old = page.file.base[id]
                base[id] = {column: text for column, text in old.items() if _is_public(column, memory)}
        return replace(
            memory,
            base=base,
            players=[id for id in memory.players if id in base],
            waiting=self.fingerprints,
            page_handouts={id: page.first_handout for id, page in self.pages.items()},
        )

    def in_referee_memory(self, memory: Memory) -> Memory:
        """A page that is no longer handed back is settled, and an old copy cannot bring it back."""
        settled = dict.fromkeys(memory.waiting, _SETTLED)
        return replace(memory, waiting=settled | dict.fromkeys(self.fingerprints.values(), _OPEN))

    def _is_over(self, page: WaitingPage) -> bool:
        """It was handed back before, and its player has since mended it, or typed more, in another file."""
        if page.file is self._group_workbook and not page.is_as_handed_back:
            return False  # this typing is in no other file
        state = self._merged.memory.waiting.get(page.fingerprint)
        if state == _OPEN:
            return is_followed_up(page, self._merged)
        return state == _SETTLED

    def _place(self, page: WaitingPage) -> str:
        """Hands it back if that can be done, and says what has become of it."""
        is_in_a_copy = page.file is not self._group_workbook
        left = "It stays in that file." if is_in_a_copy else "It is left in the backup of that file."
        if not page.is_new and page.id not in self._players.ids:
            return f"She is no longer a player persona. {left}"
        if page.id in self.pages:
            return f"The group's workbook has another unfinished page of hers. {left}"
        self.pages[page.id] = page
        return "The group's workbook keeps it as it was typed."

    def _as_the_group_may_see(self, page: WaitingPage) -> Record:
        """Without a column that the referee has taken back, and with the headers that she has renamed."""
        own = {}
        for key, old_header in page.file.texts[COLUMNS].items():
            header = self._merged.own_columns.get(key)
            if old_header in page.record.own and header and header in self._players.own_columns:
                own[header] = page.record.own[old_header]
        cells = {header: value for header, value in page.record.cells.items() if not FIELDS[header].secret}
        return replace(page.record, cells=cells, own=own)


def _persona(record: Record, players: Roster) -> Persona:
    """With her errors in her, so that her page shows what was typed."""
    figures = players.rulebook.program.run(Tidier(players.rulebook).tidy(record.cells, True, False).cells)
    return Persona(record.cells, figures, record.own, record.file, record.row)


def _is_public(column: str, group_memory: Memory) -> bool:
    return not contents.is_own(column) or column in group_memory.base[COLUMNS]
