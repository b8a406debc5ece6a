"""The user's own columns: her money, her ammunition, and anything else that she counts."""

import re

from sheetgen.formula.values import BLANK, as_text
from sheetgen.workbook.page.cells import OWN, Cell, Panel
from sheetgen.workbook.page.parts.subject import Subject
from sheetgen.workbook.page.wording.steps import on_the_roster

TITLE = "Money and counts"
_SPARE_LINES = 3
_LABEL_SPAN = 2
_SHORT_HEADER, _SHORT_VALUE = 18, 12  # of a column that fits on one line
# A count is formatted as text, or 11/15 would become a date. Money is not, so that a sum shows its result.
_MONEY = re.compile(r"\b(credits?|money|cash|coins?|gold|silver|eps|funds)\b", re.IGNORECASE)


def _is_short(header: str, subject: Subject) -> bool:
    longest = max(len(as_text(value)) for value in subject.own_values(header))
    return len(header) <= _SHORT_HEADER and longest <= _SHORT_VALUE


def _line(header: str, style: str, span: int, subject: Subject) -> tuple[Cell, Cell]:
    value = subject.to_write(subject.own_values(header))
    return (
        Cell(header, "own name", _LABEL_SPAN, header=OWN if subject.typed else "", value=header),
        Cell(on_the_roster(header), style, span, header=OWN if subject.typed else header, value=value),
    )


def add_counts(panel: Panel, subject: Subject) -> None:
    """Those that fit on one line, and spare lines for more."""
    headers = [header for header in subject.own_columns if _is_short(header, subject)]
    if not (headers or subject.typed):
        return
    span = panel.span - _LABEL_SPAN
    panel.add(Cell(TITLE, "heading", panel.span))
    for header in headers:
        panel.add(*_line(header, "number entry" if _MONEY.search(header) else "entry", span, subject))
    for _ in range(_SPARE_LINES if subject.typed else 0):
        panel.add(Cell(BLANK, "short item", _LABEL_SPAN, header=OWN), Cell(BLANK, "entry", span, header=OWN))


def add_long_own_columns(panel: Panel, subject: Subject) -> None:
    """Those that need more room than a count."""
    headers = [header for header in subject.own_columns if not _is_short(header, subject)]
    if not headers:
        return
    span = panel.span - _LABEL_SPAN
    panel.add_heading("More about her")
    for header in headers:
        for_the_value = panel.rows_for(subject.own_values(header), spare_lines=1, span=span)
        for_the_label = panel.rows_for([header], span=_LABEL_SPAN)
        panel.add(*_line(header, "prose", span, subject), rows=max(for_the_value, for_the_label))
    panel.add()
