"""Tells that a page which was handed back has been followed up in another file.

A group that edits one online sheet never opens the workbook that a sync writes. Their page is mended in the
next download, while the one that was handed back still shows the error.
"""

from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge.contents import EXISTS, PLAYER, Texts
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.versions import Kind, Version
from sheetgen.sharing.waiting import fingerprints
from sheetgen.sharing.waiting.pages import WaitingPage


def is_followed_up(page: WaitingPage, merged: Merged) -> bool:
    """Whether another file has a later state of the same page, mended or not."""
    memory = merged.main.memory or Memory()
    for file in merged.versions:
        if file.kind is not Kind.GROUPS or file.snapshot.digest in memory.taken:
            continue
        for id, record in file.records.items():
            is_new_typing = fingerprints.fingerprint(record, file.memory) not in memory.waiting
            if is_new_typing and _follows_up(file, id, page):
                return True
    return False


def _follows_up(file: Version, id: str, page: WaitingPage) -> bool:
    record = file.records[id]
    if fingerprints.first_handout(record, file.memory) != page.first_handout:
        return False

    typed = _edits(page.file, page.id)
    if page.is_new:  # her id changes with her name, so she is known by her cells
        return id not in file.base and (id == page.id or _holds_half(file.texts[id], typed))
    keeps_her_awards = record.gained[: len(page.record.gained)] == page.record.gained
    keeps_her_hits = record.hits[: len(page.record.hits)] == page.record.hits
    if id != page.id or not keeps_her_awards or not keeps_her_hits:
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
