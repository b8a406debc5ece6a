"""The format that this sheetgen writes."""

from sheetgen.fights.lists import steps_behind
from sheetgen.formula.nodes import Expr
from sheetgen.roster.table.header import Live
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import CATALOGUES, TABLES
from sheetgen.workbook import layout
from sheetgen.workbook.formats.record import Format
from sheetgen.workbook.page.page_map import COMPARED
from sheetgen.workbook.page.wording import fight, load, powers, top_line
from sheetgen.workbook.tabs.encounter_layout import SHOWN

_INPUTS = [FIELDS[header] for header in layout.ROSTER_HEADERS if header in FIELDS]

CURRENT = Format(
    layout.FORMAT,
    layout.TABS,
    {tab.title: [rule.name for rule in tab.rules] for tab in layout.RESULT_TABS if tab.shown},
    layout.PAGE_MARK,
    Live(
        {text: field.header for field in _INPUTS for text in (field.header, *field.also)},
        layout.COUNTED,
        list(layout.ROSTER_RESULTS),
    ),
    TABLES + CATALOGUES,
)
# Every kind of result that a workbook stores. The stamp of the rules is a digest of their formulas.
STORED_RESULTS: list[Expr] = [
    *COMPARED,
    *steps_behind(SHOWN),
    *(
        text
        for wording in (top_line, fight, load, powers)
        for text in vars(wording).values()
        if isinstance(text, Expr)
    ),
]
