"""What a sync changes, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sheetgen.parsing.cells import Formatted
from sheetgen.roster.roster import Roster
from sheetgen.sharing.memory.memory import SHARED, Memory
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import COLUMNS, EXISTS, EXPS, Contents, Place, shown, text_at
from sheetgen.sharing.merge.merged import Merged


@dataclass(frozen=True)
class Change:
    """`subject` is a persona's name, or a row of the rules. `column` is blank when it comes or goes."""

    subject: str
    column: str
    before: str
    after: str
    file: Path | None  # where it was made
    words: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.words}{f' (from {self.file})' if self.file else ''}"


def list_changes(merged: Merged, roster: Roster) -> Iterator[Change]:
    """Since the referee's workbook was written."""
    main, personas = merged.main, dict(zip(roster.ids, roster.personas, strict=True))
    before = main.base if main.memory else main.texts
    changes = contents.changes_between(before, merged.texts)
    for place, now in changes.items():
        (subject, column), was = place, text_at(before, place)
        if (column != EXISTS and (subject, EXISTS) in changes) or merged.holds(place, was):
            continue
        title, header = merged.describe(place)
        words = _in_words(place, header, was, now)
        if isinstance(value := merged.values.get(subject, {}).get(column), Formatted):
            words = f"{header} is now {value}"  # the base has only the number behind a date
        if column == EXISTS and subject in personas and not personas[subject].player:
            words += ", as a referee persona"
        if column == EXPS and subject in personas:
            exps = merged.tidier.tidy({EXPS: was or 0}, False).cells.get(EXPS, "")
            if personas[subject].changed({EXPS: exps}).level != personas[subject].level:
                words += f", now level {personas[subject].level}"
        yield Change(title, header, was, now, merged.origin(place).path, words)


def comings_and_goings(merged: Merged, old: Contents, new: Contents) -> Iterator[Change]:
    """The personas and own columns that join or leave the group's workbook, and are not added or deleted."""
    # The group's file may be an old one, so what the referee's remembers of it comes first.
    memory = merged.main.memory or Memory()
    had = {key: state == SHARED for key, state in memory.sharing.items()}
    for place in (
        *((id, EXISTS) for id in merged.main.records),
        *((COLUMNS, key) for key in merged.own_columns),
    ):
        is_persona = place[1] == EXISTS
        was_in = (
            place[0] in (memory.sheets or old) if is_persona else had.get(place[1], bool(text_at(old, place)))
        )
        if was_in != bool(text_at(new, place)) and merged.text(place) and text_at(merged.main.base, place):
            words = f"{'leaves' if was_in else 'joins'} the group's workbook"
            yield Change(merged.describe(place)[0], "", "", "", None, words)


def _in_words(place: Place, header: str, was: str, now: str) -> str:
    subject, column = place
    if column == contents.REMOVED:
        return "deleted" if now else "restored"
    if column == EXISTS or subject == COLUMNS:
        return "deleted" if not now else f"renamed from {shown(place, was)}" if was else "added"
    if subject == contents.HIDDEN:
        return "is hidden, and so is the referee's" if now else "is no longer hidden"
    if subject == contents.PLANS:
        return f"now {shown(place, now)}" if now else "cleared"
    return f"{header} {shown(place, was)} to {shown(place, now)}"
