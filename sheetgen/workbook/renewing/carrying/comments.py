"""Carries the comments on sheetgen's tabs. A thread becomes one plain comment, which every program shows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from openpyxl.comments import Comment as Box
from openpyxl.comments.shape_writer import ShapeWriter

from sheetgen.workbook.file.style import lines
from sheetgen.workbook.file.xml_tree import Element, dump, new_element
from sheetgen.workbook.renewing.old.workbook import OldWorkbook
from sheetgen.workbook.renewing.open_xml.parts import LINKS
from sheetgen.workbook.renewing.open_xml.references import address_of, cell_at
from sheetgen.workbook.renewing.renewal import Renewal

_BOXES_TYPE = "application/vnd.openxmlformats-officedocument.vmlDrawing"
_BOX_WIDTH, _BOX_MARGIN, _LINE_HEIGHT = 260, 30, 18  # in pixels
_LETTERS_A_LINE, _MOST_LINES = 36, 30
# For older programs, Excel repeats a thread as a comment, after a preamble. In any language it ends in this
# link, and is followed by a heading such as "Comment:".
_PREAMBLE = re.compile(r".*linkid=870924\s*(?:[^\n:]+:\s*\n)?\s*", re.DOTALL)
_SPACES_MATTER = "{http://www.w3.org/XML/1998/namespace}space"


@dataclass(frozen=True)
class _Comment:
    address: str
    author: str
    text: Element


def carry_comments(renewal: Renewal) -> None:
    """Those of all our tabs at once, since a comment may go from the Roster to a page."""
    found: dict[str, dict[str, _Comment]] = defaultdict(dict)  # by new title and new address
    for tab in renewal.old.our_tabs:
        for comment in _comments_on(renewal.old, tab):
            home = renewal.moves.home(tab, cell_at(comment.address))
            if home is None or address_of(home.place) in found[home.title]:
                renewal.lost.add("a comment", tab, comment.address)
            else:
                found[home.title][address_of(home.place)] = comment
    for title, comments in found.items():
        _write_texts(renewal, title, comments)
        _write_boxes(renewal, title, comments)


def _comments_on(old: OldWorkbook, tab: str) -> Iterator[_Comment]:
    threads = _threads_on(old, tab)
    for address, thread in threads.items():
        yield _Comment(address, "", _plain_text(thread))
    for part in old.parts.of_kind(old.part_of(tab), "comments"):
        root = old.parts.tree(part)
        authors = {str(number): name.text or "" for number, name in enumerate(root.iterfind("{*}authors/*"))}
        for comment in root.iterfind("{*}commentList/*"):
            if comment.get("ref") in threads:
                continue
            author = authors.get(comment.get("authorId"), "")
            names_a_thread = author.startswith("tc=")
            text = _without_preamble(comment.find("{*}text"))
            yield _Comment(comment.get("ref"), "" if names_a_thread else author, text)


def _threads_on(old: OldWorkbook, tab: str) -> dict[str, str]:
    """By address, each thread as lines such as "Pat: Is this right?"."""
    names: dict[str, str] = {}
    for part in old.parts.of_kind(old.main, "person"):
        names |= {person.get("id"): person.get("displayName") for person in old.parts.tree(part)}
    threads: dict[str, list[str]] = defaultdict(list)
    for part in old.parts.of_kind(old.part_of(tab), "threadedComment"):
        for message in old.parts.tree(part).iterfind("{*}threadedComment[@ref]"):
            name, text = names.get(message.get("personId")), message.findtext("{*}text", "")
            threads[message.get("ref")].append(f"{name}: {text}" if name else text)
    return {address: "\n".join(messages) for address, messages in threads.items()}


def _without_preamble(text: Element) -> Element:
    """A program that knows no threads keeps only the comment that repeats one."""
    words = "".join(text.itertext())
    preamble = _PREAMBLE.match(words)
    return _plain_text(words[preamble.end() :]) if preamble else text


def _plain_text(words: str) -> Element:
    run = new_element("t", **{_SPACES_MATTER: "preserve"})
    run.text = words
    text = new_element("text")
    text.append(run)
    return text


def _write_texts(renewal: Renewal, title: str, comments: dict[str, _Comment]) -> None:
    root, authors, listed = new_element("comments"), new_element("authors"), new_element("commentList")
    root.extend([authors, listed])
    for number, (address, comment) in enumerate(comments.items()):
        author = new_element("author")
        author.text = comment.author
        authors.append(author)
        entry = new_element("comment", ref=address, authorId=number)
        entry.append(comment.text)
        listed.append(entry)
    part = renewal.parts.free_name("xl/comments{}.xml")
    renewal.parts.write(part, dump(root), "comments")
    renewal.parts.link(renewal.new_tabs[title].part, f"{LINKS}/comments", f"/{part}")


def _write_boxes(renewal: Renewal, title: str, comments: dict[str, _Comment]) -> None:
    """They are drawn anew, since a comment may have come from another cell or tab."""
    boxes = []
    for address, comment in comments.items():
        line_count = min(lines("".join(comment.text.itertext()), _LETTERS_A_LINE), _MOST_LINES)
        boxes.append((address, Box("", "", _BOX_MARGIN + _LINE_HEIGHT * line_count, _BOX_WIDTH)))
    part = renewal.parts.free_name("xl/drawings/vmlDrawing{}.vml")
    renewal.parts.write(part, cast(bytes, ShapeWriter(boxes).write(None)), _BOXES_TYPE)
    renewal.new_tabs[title].settings.add(renewal.link_to(title, part, "vmlDrawing", "legacyDrawing"))
