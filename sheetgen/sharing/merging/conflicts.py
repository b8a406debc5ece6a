"""What happens when files differ on a cell and neither version replaces the other."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from sheetgen.problems import Problem, quoted
from sheetgen.roster.secrets import is_secret
from sheetgen.roster.snapshot import Record
from sheetgen.roster.tidying import Tidier
from sheetgen.rules.rulebook import Rulebook
from sheetgen.sharing.editions.edition import Edition
from sheetgen.sharing.history import subjects
from sheetgen.sharing.history.versions import Author, Cell, State


class Judge:
    """Chooses between versions and gathers the problems. `files` are in the order that the user gave."""

    def __init__(self, files: Sequence[Path], prefer: Path | None) -> None:
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self._files, self._prefer = files, prefer
        self._states: list[State] = []

    def know(self, editions: Sequence[Edition]) -> None:
        """Takes the names of personas and columns from these."""
        self._states += [each.state for each in editions]

    def is_secret(self, column: str) -> bool:
        hidden = (state[subjects.HIDDEN].get(column) for state in self._states)
        return any(cell and cell.text for cell in hidden) or is_secret(subjects.heading("", column))

    def prefers(self, file: Path) -> bool:
        """A folder of records stands for the files in it."""
        return self._prefer in (file, *file.parents)

    def choose(self, subject: str, column: str, cells: Sequence[Cell]) -> Cell:
        """Among related files. Two different edits are an error, unless one file is preferred."""
        if not (rivals := _rivals(subject, column, cells)):
            return _agreed(max(cells, key=lambda cell: cell.depth), cells)
        if all(cell.author is Author.ROSTER_FILE and not cell.depth for cell in cells):
            return self.first_wins(subject, column, sorted(cells, key=self._position))
        if preferred := self._preferred(cells):
            return preferred
        places = " and to ".join(map(_place, rivals))
        self._conflict(subject, f"{self._heading(subject, column)} is changed to {places}")
        return cells[0]

    def first_wins(self, subject: str, column: str, cells: Sequence[Cell]) -> Cell:
        """Among files that remember nothing of each other."""
        if not (rivals := _rivals(subject, column, cells)):
            return _agreed(cells[0], cells)
        if preferred := self._preferred(cells):
            return preferred
        places = " but ".join(map(_place, rivals))
        message = (
            f"{self._title(subject)}: {self._heading(subject, column)} is {places}. These files cannot tell "
            "which is newer, so the first is used. To choose, add --prefer FILE."
        )
        self.warnings.append(Problem(message))
        return cells[0]

    def deleted_and_edited(self, subject: str, deleter: Path, column: str, cell: Cell) -> None:
        self._conflict(
            subject,
            f"deleted in {deleter}, but {self._heading(subject, column)} is changed to {_place(cell)}",
        )

    def _conflict(self, subject: str, what: str) -> None:
        advice = "Make the files alike, or choose one with --prefer FILE."
        self.errors.append(Problem(f"{self._title(subject)}: {what}. {advice}"))

    def _preferred(self, cells: Sequence[Cell]) -> Cell | None:
        return next((cell for cell in cells if self.prefers(_home(cell).file)), None)

    def _position(self, cell: Cell) -> int:
        file = _home(cell).file
        return next(at for at, each in enumerate(self._files) if each in (file, *file.parents))

    def _title(self, subject: str) -> str:
        known = (state[subject] for state in self._states if subject in state)
        return subjects.title(subject, next((cells for cells in known if not subjects.is_deleted(cells)), {}))

    def _heading(self, subject: str, column: str) -> str:
        return subjects.heading(subject, column, *self._states)


def meaning(subject: str, column: str, cell: Cell) -> str:
    """The same for "14,000" and 14000, or for "merc" and "Mercenary"."""
    if subject == subjects.COLUMNS:
        return (cell.text or "").casefold()
    if not (cell.record and subjects.is_persona(subject)) or column == subjects.EXISTS:
        return cell.text or ""
    if subjects.is_own(column):
        is_formula = column in map(subjects.own_key, cell.record.formulas)
        return "=" if is_formula else cell.text or ""  # a formula is worked out again from the merged cells
    text = subjects.text_of(_tidier().tidy(cell.record.cells, False).cells.get(column, ""))
    return text.casefold() if column == subjects.PLAYER else text


@cache
def _tidier() -> Tidier:
    return Tidier(Rulebook())


def _agreed(cell: Cell, cells: Sequence[Cell]) -> Cell:
    """What a roster file also holds is no edit to protect, and what the referee has is not the group's."""
    return cell._replace(author=min(each.author for each in cells))


def _rivals(subject: str, column: str, cells: Sequence[Cell]) -> list[Cell]:
    """The first cell of each meaning, or none if they all mean the same."""
    if len({cell.mark for cell in cells}) == 1 or len({cell.text for cell in cells}) == 1:
        return []
    versions: dict[str, Cell] = {}
    for cell in cells:
        versions.setdefault(cell.mark, cell)
    meanings: dict[str, Cell] = {}
    for cell in versions.values():
        meanings.setdefault(meaning(subject, column, cell), cell)
    return list(meanings.values()) if len(meanings) > 1 else []


def _place(cell: Cell) -> str:
    home = _home(cell)
    row = f" (row {home.row})" if home.row else ""
    return f"{quoted(cell.text) if cell.text else 'blank'} in {home.file}{row}"


def _home(cell: Cell) -> Record:
    assert cell.record
    return cell.record
