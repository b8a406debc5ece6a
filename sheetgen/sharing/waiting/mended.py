"""Tells that a page which was handed back has been followed up in another file.

A group that edits one online sheet never opens the workbook that a sync writes. Their page is mended in the
next download, while the one that was handed back still shows the error.
"""

from sheetgen.sharing.merge.contents import EXISTS, PLAYER, Texts
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.versions import Kind, Version
from sheetgen.sharing.waiting import fingerprints
from sheetgen.sharing.waiting.pages import WaitingPage


def is_followed_up(page: WaitingPage, merged: Merged) -> bool:
    """Whether another file has a later state of the same page, mended or not."""
    for file in merged.versions:
        if file is page.file or file.kind is not Kind.GROUPS:
            continue
        if any(_follows_up(file, id, page) for id in file.records):
            return True
    return False


def _follows_up(file: Version, id: str, page: WaitingPage) -> bool:
    record = file.records[id]
    if fingerprints.first_handout(record, file.memory) != page.first_handout:
        return False
    if fingerprints.is_as_handed_back(record, file.memory):
        return False
    if fingerprints.fingerprint(record, file.memory) == page.fingerprint:
        return False  # it is the very save that the page came from

    typed = _edits(page.file, page.id)
    if page.is_new:  # her id changes with her name, so she is known by her cells
        return id not in file.base and (id == page.id or _holds_half(file.texts[id], typed))
    if id != page.id or record.gained[: len(page.record.gained)] != page.record.gained:
        return False
    sound_cells = typed.keys() - page.faulty_headers
    edits = _edits(file, id)
    return bool(edits) and sound_cells <= edits.keys()


def _edits(file: Version, id: str) -> Texts:
    base, now = file.base.get(id, {}), file.texts[id]
    return {column: now.get(column, "") for column in {**base, **now} if base.get(column) != now.get(column)}


def _holds_half(cells: Texts, typed: Texts) -> bool:
    telling = {column: text for column, text in typed.items() if column not in (EXISTS, PLAYER)}
    same = [column for column, text in telling.items() if cells.get(column) == text]
    return bool(same) and 2 * len(same) >= len(telling)
