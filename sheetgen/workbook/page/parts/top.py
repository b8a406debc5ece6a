"""The two rows that stay in view: her name on a banner, and the top line."""

from sheetgen.formula import functions as f
from sheetgen.formula.values import BLANK
from sheetgen.rules.topics import identity
from sheetgen.workbook.file import style
from sheetgen.workbook.page.cells import RIGHT_COLUMN, Cell, Highlight, Panel, Place
from sheetgen.workbook.page.parts.subject import Subject
from sheetgen.workbook.page.wording import top_line
from sheetgen.workbook.page.wording.steps import flag

NAME_ROW, TOP_LINE_ROW = 1, 2
TOP_LINE = Place(TOP_LINE_ROW, 1)
LINK = Place(TOP_LINE_ROW, RIGHT_COLUMN)  # to her row on the Roster, on a page that is only read
_NAME_HEIGHT, _TOP_LINE_HEIGHT = 24, 35.25
_HOW_TO_TYPE = "Cream cells are yours to type in.\nEach wound goes under Hits, and a minus heals."


def add_top(left: Panel, middle: Panel, right: Panel, subject: Subject) -> None:
    """Across all three panels. The top line keeps to the left one, so that a phone shows the whole of it."""
    for panel, section in ((left, "Top left"), (middle, "Top middle"), (right, "Top right")):
        panel.start(section)
    for panel in (left, middle):
        gap = panel.part(panel.span, 1)
        gap.add(Cell(BLANK, "banner"))
        gap.add(Cell(BLANK, "aside"))

    name = subject.input(identity.NAME, left.span - 1, "new name" if subject.is_new else "name entry")
    left.add(Cell(identity.NAME.header, "banner label"), name)
    middle.add(Cell(top_line.SUMMARY, "banner", middle.span))
    right.add(Cell("EXP", "banner mark", right.span))

    highlights = (
        Highlight(flag(f.is_filled(top_line.wrong(subject.typed))), style.RED, style.PINK),
        Highlight(flag(f.is_filled(top_line.FALLEN)), style.WHITE, style.RED),
    )
    line = top_line.top_line(subject.rank_lines, subject.typed)
    left.add(Cell(line, "top line", left.span, highlights=highlights, name="Top line"))
    middle.add(Cell(top_line.ASIDE, "aside", middle.span))
    right.add(Cell(_HOW_TO_TYPE if subject.typed else BLANK, "aside", right.span))
    left.page.heights |= {NAME_ROW: _NAME_HEIGHT, TOP_LINE_ROW: _TOP_LINE_HEIGHT}
