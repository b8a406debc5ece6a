"""The Roster: the only place where a persona is typed.

It has no filter buttons. A spare row's results are empty text, which a descending sort puts above every
number, so a button over them would make the Roster look wiped.
"""

from collections.abc import Mapping, Sequence
from itertools import count, cycle

from sheetgen.formula.addresses import letter
from sheetgen.formula.limits import Limits
from sheetgen.formula.nodes import Rule
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.persona import Persona
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.rows import NAME
from sheetgen.rules.topics.combat_ratio import CR
from sheetgen.workbook import layout
from sheetgen.workbook.file import style
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.tab import Tab, as_number
from sheetgen.workbook.layout import FIRST_ROW, HEADER_ROW, ROSTER, ROSTER_RESULTS, ROSTER_SHIFT

_BAND_ROW = HEADER_ROW - 1
_RESULT_LOOKS = {CR: ("ratio", 8), MESSAGE: ("message", 32)}


def write(book: Book, rows: Sequence[Persona], roster: Roster, dropdowns: Mapping[Field, str]) -> None:
    tab, columns = book.tabs[ROSTER], book.roster_columns
    fields = {header: field for header, field in FIELDS.items() if not (field.secret and book.for_group)}
    tab.put(_BAND_ROW, columns[NAME.name], ROSTER, "title")
    results = {columns[header] for header in ROSTER_RESULTS}
    side_by_side = next(span for span in count(1) if min(results) + span not in results)
    tab.put(_BAND_ROW, min(results), BLANK, "long alert", formula=layout.ALERT, span=side_by_side)
    for header, rule in ROSTER_RESULTS.items():
        result_column(book, header, rule, rows)
    for header, field in fields.items():
        _input_column(
            book, field, [persona.cells.get(header, BLANK) for persona in rows], dropdowns.get(field)
        )
    _id_column(tab, columns[ID_HEADER], roster.ids)
    for header in roster.own_columns:
        values = [persona.own.get(header, BLANK) for persona in rows]
        _own_column(tab, columns[header], header, values, header in roster.hidden_columns)
    _bands(book, {header for persona in roster.personas for header in persona.cells}, roster.own_columns)
    secrets = [header for header in (*fields, *roster.own_columns) if roster.is_secret(header)]
    for header in secrets if not book.for_group else ():
        _mark_as_secret(tab, columns[header], header)
    hide_gaps(book, [*fields, *ROSTER_RESULTS, *roster.own_columns])

    sheet, name_at, message_at = tab.sheet, letter(columns[NAME.name]), letter(columns[MESSAGE.name])
    tab.heights[HEADER_ROW] = 30
    for row, persona in enumerate(rows, FIRST_ROW):
        tab.heights[row] = max(23, min(4, style.lines(persona.figures[MESSAGE], 42)) * 11)
    # Only her name stays in view, to leave a phone room for typing. So it shows that there is a message.
    sheet.freeze_panes = f"{letter(columns[NAME.name] + 1)}{FIRST_ROW}"
    names = f"{name_at}{FIRST_ROW}:{name_at}"
    past_the_end = f'AND(ROW()>{book.last_row},${name_at}{FIRST_ROW}<>"")'
    tab.shade(f"{names}{book.last_row + 1000}", past_the_end, style.PINK)
    tab.shade(f"{names}{book.last_row}", f'${message_at}{FIRST_ROW}<>""', style.AMBER)
    sheet.print_title_rows, sheet.print_title_cols = f"{HEADER_ROW}:{HEADER_ROW}", f"{name_at}:{name_at}"
    tab.set_print(max(columns.values()), book.last_row, landscape=True, pages_wide=4)


def _mark_as_secret(tab: Tab, at: int, header: str) -> None:
    """So that the referee can see what the players will not get."""
    tab.put(_BAND_ROW, at, "Secret", "private band")
    tab.put(HEADER_ROW, at, header, "private header")


def hide_gaps(book: Book, headers: Sequence[str]) -> None:
    """A column that is gone, or is the referee's, leaves a gap, so that the others keep their numbers."""
    used = {book.roster_columns[header] for header in (*headers, ID_HEADER)}
    for at in set(range(1, max(book.roster_columns.values()) + 1)) - used:
        book.tabs[ROSTER].column(at, 8).hidden = True


def _bands(book: Book, used: set[str], own_columns: Sequence[str]) -> None:
    """Unused columns are folded if they are rare, or follow the first of a topic that nobody uses."""
    tab, columns = book.tabs[ROSTER], book.roster_columns
    folded: set[int] = set()
    looks = cycle(("band", "other band"))
    for name, fields in layout.BANDS.items():
        idle = not any(field.header in used or field.nightly for field in fields)
        spare = [field for at, field in enumerate(fields) if field.rare or (idle and at)]
        folded |= {columns[field.header] for field in spare if field.header not in used}
        places = [columns[field.header] for field in fields]
        shown = [at for at in places if at not in folded]
        _band(tab, name, places, (shown or places)[0], next(looks) if shown else "band")
    if own := [columns[header] for header in own_columns]:
        _band(tab, "Your own", own, own[0], next(looks))
    tab.fold(folded)


def _band(tab: Tab, name: str, places: Sequence[int], named_at: int, look: str) -> None:
    """Not merged, since merged cells stop a sort."""
    for at in places:
        tab.put(_BAND_ROW, at, name if at == named_at else BLANK, look)
    if named_at == places[-1] or len(places) == 1:
        dimension = tab.sheet.column_dimensions[letter(named_at)]
        dimension.width = max(dimension.width, len(name) + 1)


def result_column(book: Book, header: str, rule: Rule, rows: Sequence[Persona]) -> None:
    tab, at = book.tabs[ROSTER], book.roster_columns[header]
    look, width = _RESULT_LOOKS.get(rule, ("result", 8))
    tab.put(HEADER_ROW, at, header, "header")
    tab.explain(f"{letter(at)}{HEADER_ROW}", header, "This is worked out. Type in the cream cells.")
    tab.column(at, width)
    # By row number, so that sorting cannot part a figure from its persona. The +0*n makes each formula
    # different: LibreOffice stops updating a run of identical ones once some of them are cut and pasted.
    column, her_row = layout.whole_column(*layout.HOMES[rule]), f"ROW()-{ROSTER_SHIFT}"
    outside = f"OR({her_row}<{FIRST_ROW},{her_row}>{book.last_row})"
    for row, persona in enumerate(rows, FIRST_ROW):
        text = f'IF({outside},"",INDEX({column},{her_row}+0*{row}))'
        tab.put(row, at, persona.figures[rule], look, formula=text)


def _input_column(book: Book, field: Field, values: list[Value], dropdown: str | None) -> None:
    tab, at, kind = book.tabs[ROSTER], book.roster_columns[field.header], field.kind
    look = "fraction" if kind.fraction else "number" if kind.numeric else "text"
    tab.put(HEADER_ROW, at, field.header, "input header")
    help = f"{field.help} Type {kind.accepts}." if isinstance(kind.accepts, Limits) else field.help
    tab.explain(f"{letter(at)}{HEADER_ROW}", field.header, help)
    if accepts := kind.accepts if isinstance(kind.accepts, Limits | tuple) else not kind.is_list and dropdown:
        tab.accept(f"{letter(at)}{FIRST_ROW}:{letter(at)}{book.last_row}", accepts, kind.enforced)
    # The column's own style covers blank cells, and rows that are inserted later.
    tab.column(at, _width(field.width, [*field.header.split(), *values]), look)
    for row, value in enumerate(values, FIRST_ROW):
        if value is not BLANK:
            tab.put(row, at, value, "text" if kind.numeric and isinstance(value, str) else look)


def _id_column(tab: Tab, at: int, ids: Sequence[str]) -> None:
    tab.put(HEADER_ROW, at, ID_HEADER, "header")
    tab.column(at, 14, "text").hidden = True
    for row, id in enumerate(ids, FIRST_ROW):
        tab.put(row, at, id, "text")


def _own_column(tab: Tab, at: int, header: str, values: list[Value], hidden: bool) -> None:
    tab.put(HEADER_ROW, at, header, "input header")
    tab.explain(f"{letter(at)}{HEADER_ROW}", "Your own column", "sheetgen keeps it as it is.")
    tab.column(at, _width(12, [header, *values]), "any").hidden = hidden
    for row, value in enumerate(map(as_number, values), FIRST_ROW):
        if value is not BLANK:
            tab.put(row, at, value, "text" if isinstance(value, str) else "any")


def _width(least: int, values: Sequence[Value]) -> int:
    longest = max(len(value) if isinstance(value, str) else len(as_text(value)[:12]) for value in values)
    return max(least, min(longest + 2, 30))
