"""Takes in the saves of workbooks that were handed out, oldest first, and remembers them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.memory.saves import Save
from sheetgen.sharing.merge.contents import Changes, Place
from sheetgen.sharing.merge.copies import Ancestry, Family, Habits
from sheetgen.sharing.merge.edits import Comparison, Edit
from sheetgen.sharing.merge.evidence import Seen
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.typed import Typed
from sheetgen.sharing.merge.versions import Version

_THE_REST = "|rest"  # stands for every subject whose page has never waited


@dataclass
class Arrival:
    """A save that has come in, with its file and that file's memory."""

    save: Save
    version: Version
    memory: Memory
    edits: dict[Place, Edit] = field(default_factory=dict)
    parent: Save | None = None  # the one that it carries on from, if there is no doubt


def take_in(merged: Merged, versions: Sequence[Version], renewed: Path | None) -> list[Arrival]:
    """Those of these files' saves that are news, with their edits. The order of the files plays no part.

    `renewed` is the group's own workbook, if a sync is about to replace it.
    """
    incoming = [arrival for version in versions for arrival in _arrivals_in(merged, version, renewed)]
    incoming.sort(key=lambda each: (each.save.time, len(each.save.changes), each.version.snapshot.digest))
    habits = _habits(merged.memory.saves, [arrival.save for arrival in incoming])
    taken: list[Arrival] = []
    for arrival in incoming:
        ancestries = _trace(merged, arrival, habits)
        _find_edits(merged, arrival, ancestries)
        if not arrival.edits and _is_nothing_new(merged, arrival, ancestries):
            continue
        for earlier in taken:
            if earlier.save is arrival.parent and len(ancestries) == 1:
                _take_over(earlier, arrival)
        taken.append(arrival)
        merged.memory.saves.append(arrival.save)
        # If nothing is written, the group's own workbook stays where it is, and is read again next time.
        merged.has_news |= bool(arrival.edits) or arrival.version.path != renewed
    return taken


def _arrivals_in(merged: Merged, version: Version, renewed: Path | None) -> Iterator[Arrival]:
    """The file's own save, and one for each mended page in it that still belongs to an earlier handout."""
    memory = version.memory
    assert memory
    left_out = set(version.waiting)
    for id, record in version.records.items():
        if record.id in memory.page_handouts and not record.waits:
            left_out.add(id)
            page = {place: text for place, text in version.changes.items() if place[0] == id}
            save = Save(memory.page_handouts[record.id], version.time, page, merged.next_number, only_page=id)
            yield Arrival(save, version, memory)

    changes = {place: text for place, text in version.changes.items() if place[0] not in left_out}
    # A file that somebody has saved with no changes says something: she may have undone them all.
    if changes or not (version.snapshot.untouched or left_out):
        save = Save(memory.handout, version.time, changes, merged.next_number, left_out=sorted(left_out))
        yield Arrival(replace(save, was_renewed=version.path == renewed), version, memory)


def _habits(known: Sequence[Save], incoming: Sequence[Save]) -> Habits:
    one_page_a_file = all(len(save.personas) <= 1 for save in (*known, *incoming))
    # One file may heal one persona and wound another, so the new saves are not counted with the known ones.
    pages = max(len({id for save in saves for id in save.personas}) for saves in (known, incoming))
    return Habits(one_page_a_file, a_copy_each=one_page_a_file and pages > 1)


def _trace(merged: Merged, arrival: Arrival, habits: Habits) -> dict[str, Ancestry | None]:
    """Its ancestry under _THE_REST. A page that has ever waited missed some saves, so it has its own."""
    save, version = arrival.save, arrival.version

    def seen(any_save: Save) -> Seen:
        changes: Changes = {
            place: text for place, text in any_save.changes.items() if save.speaks_for(place[0])
        }
        return Seen(any_save, Typed(changes, version.base, merged.items_of))

    known = [seen(old) for old in merged.memory.saves if _has_same_handout(old, arrival)]
    handout = seen(Save(save.handout, math.inf, {}, arrival.memory.number))
    subjects = {_THE_REST, save.only_page}
    for old in known:
        subjects.update(old.save.left_out, [old.save.only_page])

    ancestries = {}
    for subject in sorted(subjects):
        if subject and save.speaks_for(subject):
            relatives = [old for old in known if old.save.speaks_for(subject)]
            family = Family(seen(save), relatives, handout, habits)
            ancestries[subject] = family.ancestry(is_dated=version.snapshot.modified is not None)
    return ancestries


def _has_same_handout(old: Save, arrival: Arrival) -> bool:
    """Format 2 named no handouts. A save of then is of this one if the base has none of its values yet."""
    if old.marks:
        marks = arrival.memory.marks
        return bool(marks) and set(marks).isdisjoint(old.marks)
    return old.handout == arrival.save.handout


def _find_edits(merged: Merged, arrival: Arrival, ancestries: dict[str, Ancestry | None]) -> None:
    typed = Typed(arrival.save.changes, arrival.version.base, merged.items_of)
    for traced, ancestry in ancestries.items():
        if ancestry is None:
            continue
        if not ancestry.possible_parents:
            arrival.parent = ancestry.sure_parent.save
        for edit in Comparison(merged, arrival.version, typed, ancestry).edits():
            subject = edit.place[0]
            if traced == (subject if subject in ancestries else _THE_REST):
                arrival.edits[edit.place] = edit


def _take_over(earlier: Arrival, later: Arrival) -> None:
    """Where two saves of one copy come in together, the later speaks for both."""
    edits = {}
    for place, edit in list(earlier.edits.items()):
        if later.save.speaks_for(place[0]):
            del earlier.edits[place]
            next_edit = later.edits.pop(place, None)
            edits[place] = edit.followed_by(next_edit) if next_edit else replace(edit, version=later.version)
    later.edits = edits | later.edits


def _is_nothing_new(merged: Merged, arrival: Arrival, ancestries: dict[str, Ancestry | None]) -> bool:
    """Whether a save with no edits is a known one over again, or is out of date. The report says which."""
    save, version = arrival.save, arrival.version
    ancestry = ancestries[save.only_page or _THE_REST]
    if ancestry is None:
        reason = "is older than a save of it that has been taken in"
        # With no time of its own it may come again under a newer one, so its digest must be kept.
        merged.has_news |= version.snapshot.modified is None
    elif save.changes and ancestry.parents[0].typed.changes == save.changes:
        reason = "has only edits that have been taken in before"
    else:
        return False
    is_whole_file = not (save.left_out or save.only_page)
    if is_whole_file:
        merged.skipped[version.path] = reason
    return True
