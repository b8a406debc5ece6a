"""The format that this sheetgen writes."""

from sheetgen.roster.table.header import Live
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import CATALOGUES, TABLES
from sheetgen.workbook import layout
from sheetgen.workbook.formats.record import Format

CURRENT = Format(
    layout.FORMAT,
    layout.TABS,
    [tab.title for tab in layout.RESULT_TABS if tab.shown],
    layout.PAGE_HINT,
    Live(
        {text.strip(): c.header for c in FIELDS.values() for text in (c.header, *c.also) if text.strip()},
        [c.header for c in FIELDS.values() if not c.kind.prose and c.header not in ("Genus", "Portrait")],
        list(layout.ROSTER_RESULTS),
    ),
    TABLES + CATALOGUES,
)
