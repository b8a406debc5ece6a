"""What users have put around the personas in a workbook: tabs of their own, and comments."""

from sheetgen.problems import quoted
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.snapshot import Snapshot


def content_only_in(copy: Snapshot, original: Snapshot | None) -> list[str]:
    """In words, the tabs and comments of `copy` that `original` lacks, or has otherwise."""
    if not copy.data or copy.untouched:
        return []
    copy_xlsx = Xlsx(copy.path, copy.data)
    known_tabs, known_comments = {}, {}
    if original and original.data:
        original_xlsx = Xlsx(original.path, original.data)
        known_tabs = {tab: _typed_cells(original_xlsx, tab) for tab in original.own_tabs}
        known_comments = _comments(original_xlsx)

    found = []
    for tab in copy.own_tabs:
        if tab not in known_tabs:
            found.append(f"the tab {quoted(tab)}")
        elif not _typed_cells(copy_xlsx, tab) <= known_tabs[tab]:
            found.append(f"what was typed on the tab {quoted(tab)}")
    for (tab, cell), text in _comments(copy_xlsx).items():
        if text not in known_comments.values():
            found.append(f"the comment {quoted(text)} ({tab} tab, {cell})")
    return found


def _typed_cells(xlsx: Xlsx, tab: str) -> set[tuple[int, int, str]]:
    """A formula counts by its place alone, since its result changes with the personas."""
    cells = set()
    for row in xlsx.rows(tab):
        for column, text in row.texts.items():
            cells.add((row.number, column, "=" if column in row.formulas else text))
    return cells


def _comments(xlsx: Xlsx) -> dict[tuple[str, str], str]:
    """By tab and cell. Excel keeps a thread twice, and only its second form is free of a preamble."""
    comments = {}
    for tab, part in xlsx.parts.items():
        linked = dict(xlsx.archive.links(part).values())
        if "comments" in linked:
            for note in xlsx.archive.whole(linked["comments"]).iterfind(".//{*}comment"):
                comments[tab, note.get("ref", "")] = " ".join("".join(note.itertext()).split())
        threads: dict[tuple[str, str], list[str]] = {}
        if "threadedComment" in linked:
            for post in xlsx.archive.whole(linked["threadedComment"]).iterfind("{*}threadedComment"):
                threads.setdefault((tab, post.get("ref", "")), []).append(post.findtext("{*}text", ""))
        comments |= {place: " ".join(posts) for place, posts in threads.items()}
    return comments
