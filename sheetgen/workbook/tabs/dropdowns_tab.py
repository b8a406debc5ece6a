"""The lists behind the Roster's dropdowns. Suits and shields share a catalogue, and are parted here."""

from sheetgen.formula.addresses import letter
from sheetgen.formula.values import BLANK, Value
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.named_kinds import ArmourName
from sheetgen.rules.schema.table import Table
from sheetgen.rules.tables.catalogues import ARMOURS, MUTATIONS
from sheetgen.rules.topics import mutations
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.layout import DROPDOWNS, FIRST_ROW, HEADER_ROW

_ROOM = 100  # for rows that are added to a catalogue


def write(book: Book, rulebook: Rulebook) -> dict[Field, str]:
    """Gives the defined name of the list for each field that names a row of a catalogue."""
    tab = book.tabs[DROPDOWNS]
    tab.put(1, 1, "The names that the dropdowns offer.", "note")
    lists = {}
    for field in FIELDS.values():
        if isinstance(field.kind, ArmourName):
            lists[field] = _of_one_slot(book, rulebook, field.kind.slot)
        elif isinstance(table := MUTATIONS if field is mutations.FIELD else field.kind.accepts, Table):
            cells = f"{tab_prefix(table.title)}$A$2:$A${len(rulebook.rows(table)) + _ROOM}"
            lists[field] = book.define(f"{table.name}_names", cells)
    tab.protect()
    return lists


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
