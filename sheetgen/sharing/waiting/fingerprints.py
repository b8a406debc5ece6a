"""Tells whether anything has been typed on a waiting page since it was handed back."""

from sheetgen.roster.snapshot import Record
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge.contents import digest, text_of

# A page whose labels were moved may have been misread. Its new layout shows no error, so it is marked.
_MISREAD = "misread "


def fingerprint(record: Record, memory: Memory | None) -> str:
    """The same for the same typing on the same page, in whichever workbook it stands."""
    if memory and is_as_handed_back(record, memory):
        return memory.waiting[record.id]
    typing = _digest_of_typing(record, first_handout(record, memory))
    return _MISREAD + typing if record.errors else typing


def first_handout(record: Record, memory: Memory | None) -> str:
    """The workbook in which the typing on this page began."""
    return memory.page_handouts.get(record.id, memory.handout) if memory else ""


def is_as_handed_back(record: Record, memory: Memory | None) -> bool:
    """Whether it was a waiting page when its workbook was written, and has not been typed on since."""
    if not memory or record.id not in memory.waiting:
        return False
    typing = _digest_of_typing(record, first_handout(record, memory))
    return memory.waiting[record.id].removeprefix(_MISREAD) == typing


def is_still_unchecked(record: Record, memory: Memory | None) -> bool:
    """Whether it may have been misread, and its player has not been back to it."""
    return is_as_handed_back(record, memory) and fingerprint(record, memory).startswith(_MISREAD)


def _digest_of_typing(record: Record, handout: str) -> str:
    cells = sorted((header, text_of(value)) for header, value in record.cells.items())
    own_values = sorted(map(text_of, record.own.values()))  # the referee may have renamed their columns
    tallies = [text_of(value) for tally in sorted(record.tallied) for value in record.tallied[tally]]
    return digest(handout, cells, own_values, [text for text in tallies if text])
