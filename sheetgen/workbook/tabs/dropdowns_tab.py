"""The lists behind the dropdowns. Suits and shields share a catalogue, and are parted here.

The group cannot change its catalogues, so its lists are plain names, sorted. They stand on the Checks tab,
since each tab makes a workbook slower to open. The referee's lists follow the rows that she adds.
"""

from sheetgen.formula.addresses import letter
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.named_kinds import ArmourName
from sheetgen.rules.schema.table import Table
from sheetgen.rules.tables.catalogues import ARMOURS, MUTATIONS
from sheetgen.rules.topics import mutations
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.layout import CHECKS, CONSTANTS_AT, DROPDOWNS, FIRST_ROW, HEADER_ROW

_FIRST_SORTED = CONSTANTS_AT + 2  # a column of the Checks tab
_ROOM = 100  # for rows that are added to a catalogue


def write(book: Book, rulebook: Rulebook) -> dict[Field, str]:
    """Gives the defined name of the list for each field that names a row of a catalogue."""
    if not book.for_group:
        book.tabs[DROPDOWNS].put(1, 1, "The names that the dropdowns offer.", "note")
        book.tabs[DROPDOWNS].protect()
    lists = {}
    for field in FIELDS.values():
        table = _catalogue_of(field)
        if table is None:
            continue
        slot = field.kind.slot if isinstance(field.kind, ArmourName) else ""
        if book.for_group:
            lists[field] = _sorted(book, rulebook, table, slot)
        elif slot:
            lists[field] = _of_one_slot(book, rulebook, slot)
        else:
            cells = f"{tab_prefix(table.title)}$A$2:$A${len(rulebook.rows(table)) + _ROOM}"
            lists[field] = book.define(f"{table.name}_names", cells)
    return lists


def _catalogue_of(field: Field) -> Table | None:
    if isinstance(field.kind, ArmourName):
        return ARMOURS
    if field is mutations.FIELD:
        return MUTATIONS
    return field.kind.accepts if isinstance(field.kind.accepts, Table) else None


def _sorted(book: Book, rulebook: Rulebook, table: Table, slot: str) -> str:
    """A catalogue's names, or those that fit one slot, in the next free column."""
    defined_name = f"{slot}_choices" if slot else f"{table.name}_names"
    if defined_name in book.workbook.defined_names:  # the four weapons share a list
        return defined_name
    names = [as_text(name) for name in rulebook.columns[table.keys]]
    if slot:
        slots = rulebook.columns[table["Slot"]]
        names = [name for name, its_slot in zip(names, slots, strict=True) if its_slot in (slot, BLANK)]
    tab = book.tabs[CHECKS]
    at = _FIRST_SORTED + len(tab.cells.get(HEADER_ROW, {}))
    tab.put(HEADER_ROW, at, slot or table.title, "header")
    for row, name in enumerate(sorted(names, key=str.casefold), FIRST_ROW):
        tab.put(row, at, name, "body")
    cells = f"${letter(at)}${FIRST_ROW}:${letter(at)}${HEADER_ROW + max(1, len(names))}"
    return book.define(defined_name, tab_prefix(CHECKS) + cells)


def _of_one_slot(book: Book, rulebook: Rulebook, slot: str) -> str:
    """One column marks the catalogue's rows that fit, and the next lists their names without gaps."""
    tab = book.tabs[DROPDOWNS]
    names, slots = (rulebook.columns[column] for column in (ARMOURS.keys, ARMOURS["Slot"]))
    count, at = len(names) + _ROOM, len(tab.filled) + 1
    marks, listed = (
        f"${letter(column)}${FIRST_ROW}:${letter(column)}${HEADER_ROW + count}" for column in (at, at + 1)
    )
    name, its_slot = (f"INDEX({book.locate(column)},ROW()-1)" for column in (ARMOURS.keys, ARMOURS["Slot"]))
    rows: list[Value] = [row if kind in (slot, BLANK) else BLANK for row, kind in enumerate(slots, 2)]
    for label, text, results in (
        (f"{slot} row", f'IF(AND({name}<>"",OR({its_slot}="{slot}",{its_slot}="")),ROW()-1,"")', rows),
        (
            slot,
            f"INDEX({book.locate(ARMOURS.keys)},SMALL({marks},ROW()-{HEADER_ROW}))",
            [listed for listed, row in zip(names, rows, strict=True) if row],
        ),
    ):
        padded = [*results, *[BLANK] * (count - len(results))]
        tab.fill_down(f'IFERROR({text},"")', padded, "result")
        tab.put(HEADER_ROW, len(tab.filled), label, "header")
        tab.column(len(tab.filled), 26)
    return book.define(f"{slot}_choices", tab_prefix(DROPDOWNS) + listed)
