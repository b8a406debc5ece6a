"""What a sync changes, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sheetgen.parsing.cells import Formatted
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
from sheetgen.sharing.memory.memory import SHARED, Memory
from sheetgen.sharing.merge import contents, lists
from sheetgen.sharing.merge.contents import COLUMNS, EXISTS, EXPS, HPS, Contents, Place, shown, text_at
from sheetgen.sharing.merge.merged import Merged

_LONG_TEXT = 30  # characters. Two texts that are longer may look alike once they are cut.


@dataclass(frozen=True)
class Change:
    """`subject` is a persona's name, or a row of the rules. `column` is blank when it comes or goes."""

    subject: str
    column: str
    before: str
    after: str
    file: Path | None  # where it was made
    line: str  # all but the file, in words

    def __str__(self) -> str:
        return f"{self.line} (from {self.file.name})" if self.file else self.line


def list_changes(merged: Merged, roster: Roster) -> Iterator[Change]:
    """Since the referee's workbook was written. `roster` is the merged one."""
    personas = dict(zip(roster.ids, roster.personas, strict=True))
    before = merged.main.base if merged.main.memory else merged.main.texts
    changes = contents.changes_between(before, merged.texts)
    for place, now in changes.items():
        subject, column = place
        was = text_at(before, place)
        comes_or_goes_whole = column != EXISTS and (subject, EXISTS) in changes
        if comes_or_goes_whole or merged.holds(place, was):
            continue
        title, header = merged.describe(place)
        persona = personas.get(subject)
        if persona and column in lists.LISTS:
            items = ", ".join(map(str, lists.differences(column, was, now)))
            line = f"{title}, {header}: {items or 'in another order'}"
        elif persona:
            line = f"{title}: {_about_a_persona(merged, persona, place, was)}"
        else:
            line = f"{title}: {_in_words(merged, place, was)}"
        yield Change(title, header, was, now, merged.origin(place).path, line)


def comings_and_goings(merged: Merged, old: Contents, new: Contents) -> Iterator[Change]:
    """The personas and own columns that join or leave the group's workbook, and are not added or deleted."""
    # The group's file may be an old one, so what the referee's remembers of it comes first.
    memory = merged.main.memory or Memory()
    was_with_the_group = {(id, EXISTS): id in (memory.sheets or old) for id in merged.main.records}
    for key in merged.own_columns:
        state = memory.sharing.get(key)
        was_with_the_group[COLUMNS, key] = state == SHARED if state else key in old.get(COLUMNS, {})

    for place, was_there in was_with_the_group.items():
        stays_in_the_roster = merged.text(place) and text_at(merged.main.base, place)
        if stays_in_the_roster and was_there != bool(text_at(new, place)):
            title = merged.describe(place)[0]
            line = f"{title}: {'leaves' if was_there else 'joins'} the group's workbook"
            yield Change(title, "", "", "", None, line)


def _about_a_persona(merged: Merged, persona: Persona, place: Place, was: str) -> str:
    """With what follows from the change: a new level, a fall or a death."""
    column = place[1]
    if column == EXISTS:
        return "added" if persona.player else "added, as a referee persona"
    if column not in (EXPS, HPS):
        return _in_words(merged, place, was)

    old_cell = merged.tidier.tidy({column: was}, False).cells.get(column, "") if was else ""
    before = persona.changed({column: old_cell})
    if column == HPS and isinstance(before.hps, int) and isinstance(persona.hps, int):
        return f"HPS {before.hps:,} to {persona.hps:,}{_fate(before, persona)}"
    new_level = f", now level {persona.level}" if before.level != persona.level else ""
    return _in_words(merged, place, was) + new_level


def _fate(before: Persona, now: Persona) -> str:
    if now.dead:
        return "" if before.dead else ", and has died"
    if now.hps <= 0:
        return ", and is down"
    return ", and is up again" if before.hps <= 0 else ""


def _in_words(merged: Merged, place: Place, was: str) -> str:
    subject, column = place
    now, header = merged.text(place), merged.describe(place)[1]
    if column == contents.REMOVED:
        return "deleted" if now else "restored"
    if column == EXISTS or subject == COLUMNS:
        if not now:
            return "deleted"
        return f"renamed from {shown(place, was)}" if was else "added"
    if subject == contents.HIDDEN:
        return "is hidden, and so is the referee's" if now else "is no longer hidden"
    if subject == contents.PLANS:
        return f"now {shown(place, now)}" if now else "cleared"

    value = merged.values.get(subject, {}).get(column)
    if isinstance(value, Formatted):
        return f"{header} is now {value}"  # the base has only the number behind a date
    if len(was) > _LONG_TEXT and now.startswith(was):
        return f"{header} gains {shown(place, now.removeprefix(was).strip())}"
    return f"{header} {shown(place, was)} to {shown(place, now)}"
