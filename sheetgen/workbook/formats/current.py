"""The format that this sheetgen writes."""

from sheetgen.roster.table.header import Live
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import CATALOGUES, TABLES
from sheetgen.workbook import layout
from sheetgen.workbook.formats.record import Format

_INPUTS = [FIELDS[header] for header in layout.ROSTER_HEADERS if header in FIELDS]

CURRENT = Format(
    layout.FORMAT,
    layout.TABS,
    {tab.title: [rule.name for rule in tab.rules] for tab in layout.RESULT_TABS if tab.shown},
    layout.PAGE_HINT,
    Live(
        {text: field.header for field in _INPUTS for text in (field.header, *field.also)},
        layout.COUNTED,
        list(layout.ROSTER_RESULTS),
    ),
    TABLES + CATALOGUES,
)
