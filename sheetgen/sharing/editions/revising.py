"""Turns what a file holds into versions, by comparing it with what is remembered of it."""

from collections.abc import Mapping
from dataclasses import dataclass

from sheetgen.roster.snapshot import Record
from sheetgen.sharing.history.subjects import EXISTS, Values, text_of
from sheetgen.sharing.history.versions import Author, Cell, Cells, State, edit, text_in


@dataclass(frozen=True)
class Reviser:
    base: State  # what the file itself remembers
    last_seen: State  # the edits that it had when it was last taken in
    author: Author

    def revise(self, contents: Mapping[str, Values], homes: Mapping[str, Record], file: Record) -> State:
        """`homes` are the personas' records. `file` stands in for one, for every other subject."""
        return {
            subject: self._subject(subject, contents.get(subject), homes.get(subject, file))
            for subject in {**contents, **self.base, **self.last_seen}
        }

    def is_another_copy(self, contents: Mapping[str, Values]) -> bool:
        """With none of the edits last seen, it is another player's copy, saved under the same name."""
        if self.author is not Author.GROUP or not self.last_seen:
            return False
        return all(
            text_of(contents.get(subject, {}).get(column, "")) == text_in(self.base.get(subject, {}), column)
            for subject, cells in self.last_seen.items()
            for column in cells
        )

    def _subject(self, subject: str, values: Values | None, home: Record) -> Cells:
        base, seen = self.base.get(subject, {}), self.last_seen.get(subject, {})
        earlier = base | seen
        cells: Cells = {}
        if values is None and EXISTS in earlier:
            cells = {column: cell._replace(text=None) for column, cell in earlier.items()}
            earlier = {EXISTS: earlier[EXISTS]}
        values = values or {}
        for column in {**values, **earlier}:
            value = values.get(column, "")
            if cell := self._version(text_of(value), base.get(column), seen.get(column)):
                cells[column] = Cell(cell.text, cell.mark, cell.author, cell.past, cell.shared, value, home)
        return cells

    def _version(self, text: str, base: Cell | None, seen: Cell | None) -> Cell | None:
        if seen and seen.text == text:
            return seen
        unedited = text == (base.text if base else "")
        version = base if unedited else edit(text, self.author, *filter(None, [base]))
        if not seen:
            return version
        later = edit(text, self.author, seen)
        if unedited and self.author is Author.GROUP:
            # She took her edit back, or this is somebody else's copy. It is for the referee to say which.
            later = later._replace(past=frozenset())
        return later.after(filter(None, [version]))
