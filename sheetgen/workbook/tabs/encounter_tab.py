"""The Encounter tab: list the fights, pick one, and see its totals and the party's shares."""

from collections.abc import Mapping, Sequence
from functools import partial

from sheetgen.fights import guide, sides, totals
from sheetgen.fights.lists import FOES, NAMES, PARTY, PLACE, TOTALS, Lists, every
from sheetgen.fights.plans import APART_LIMITS, COUNT_LIMITS, Plans
from sheetgen.formula.addresses import letter
from sheetgen.formula.nodes import Rule
from sheetgen.formula.spreadsheet import Reference, formula
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.sheet_xml import ROW
from sheetgen.workbook.file.style import PICKED
from sheetgen.workbook.file.tab import Tab
from sheetgen.workbook.layout import ALERT, ENCOUNTER, PERSONA_NAMES, SPARE_ROWS
from sheetgen.workbook.tabs.encounter_layout import (
    FIGURE_SPAN,
    FIRST_ROW,
    HEADER_ROW,
    HIDDEN,
    HOMES,
    LABEL_SPAN,
    LABELLED,
    PICKER_COLUMN,
    PICKER_ROW,
    SHOWN,
    STARTS,
    WIDTHS,
)

_LEAST_ROWS = 60
_WATCHED_ROWS = 200  # under each list, where anything typed draws an alert


def write(book: Book, rows: Sequence[Persona], rulebook: Rulebook, plans: Plans) -> None:
    """`rows` has the Roster's spare rows too, any of which may join the party."""
    members = sum(bool(persona.in_party) for persona in rows)
    lengths = {
        FOES: max(_LEAST_ROWS, len(plans.rows) + SPARE_ROWS),
        PARTY: max(len(plans.party), min(len(rows), max(_LEAST_ROWS, members + SPARE_ROWS))),
        TOTALS: 1,
    }
    lists = sides.lists_of(rows, rulebook, plans, lengths[FOES], lengths[PARTY])
    for rule, (row, at) in HOMES.items():
        book.place(every(rule), ENCOUNTER, at, row, row + lengths[rule.scope] - 1)
    book.define(PERSONA_NAMES, book.locate(NAMES))

    tab = book.tabs[ENCOUNTER]
    _put_labels(tab)
    _put_inputs(book, lists, plans.picked)
    _put_results(book, lists)
    _set_looks(book, lengths)


def _put_labels(tab: Tab) -> None:
    tab.put(1, 1, ENCOUNTER, "title")
    printing = "To print every fight with its forecast, save and run: sheetgen encounter THIS-FILE.xlsx"
    tab.put(2, 1, printing, "note")
    tab.put(PICKER_ROW, STARTS[FOES], sides.PICKER.name, "label", LABEL_SPAN)
    limits = "The guide weighs hit points and mean damage, face to face. It leaves out luck and mutations."
    tab.put(HOMES[guide.FAVOURS][0] + 1, STARTS[FOES], limits, "note")
    for scope, title, advice in (
        (FOES, "Fights", "One kind of foe a row. A blank Fight continues the one above. Apart is in hexes."),
        (PARTY, "Party", "It follows Player and In Party on the Roster, unless you pick names here."),
    ):
        tab.put(HEADER_ROW - 2, STARTS[scope], title, "section")
        tab.put(HEADER_ROW - 1, STARTS[scope], advice, "note")


def _put_inputs(book: Book, lists: Lists, picked: str) -> None:
    tab = book.tabs[ENCOUNTER]
    names = {sides.FOE_CELLS: PERSONA_NAMES, sides.PICK_CELLS: PERSONA_NAMES}
    numbers = {sides.COUNT_CELLS: COUNT_LIMITS, sides.APART_CELLS: APART_LIMITS}
    for scope, columns in sides.TYPED.items():
        for at, (header, column) in enumerate(columns.items(), STARTS[scope]):
            last = HEADER_ROW + len(lists[column])
            book.place(column, ENCOUNTER, at, HEADER_ROW, last + _WATCHED_ROWS)
            tab.put(HEADER_ROW, at, header, "input header")
            for row, value in enumerate(lists[column], FIRST_ROW):
                tab.put(row, at, value, "number" if column in numbers else "text")
            if allowed := numbers.get(column) or names.get(column):
                tab.accept(f"{letter(at)}{FIRST_ROW}:{letter(at)}{last}", allowed)
    tab.put(PICKER_ROW, PICKER_COLUMN, picked, "text", FIGURE_SPAN)
    tab.accept(
        f"{letter(PICKER_COLUMN)}{PICKER_ROW}",
        book.define("Fight_names", book.locate(every(sides.FIGHT_NAMES))),
    )


def _put_results(book: Book, lists: Lists) -> None:
    tab = book.tabs[ENCOUNTER]
    for rule, (first, at) in HOMES.items():
        text = formula(rule.body, partial(_locate, book))
        if rule is totals.PROBLEM:
            text = f'IF({ALERT}="",{text},{ALERT})'
        elif rule in LABELLED:
            tab.put(first, at - LABEL_SPAN, rule.name, "label", LABEL_SPAN)
        else:
            tab.put(first - 1, at, rule.name, "header")
        look, span = SHOWN.get(rule, "body"), FIGURE_SPAN if rule in LABELLED else 1
        for row, result in enumerate(lists[every(rule)], first):
            tab.put(row, at, result, look, span, formula=text.replace(ROW, str(row)))


def _locate(book: Book, node: Reference) -> str:
    if node is PLACE:
        return f"(ROW()-ROW($A${HEADER_ROW}))"
    if node is sides.PICKER:  # not a direct reference, which would follow a cut and paste
        return f"INDEX($A${PICKER_ROW}:${letter(STARTS[PARTY] - 1)}${PICKER_ROW},1,{PICKER_COLUMN})"
    if isinstance(node, Rule):
        row, at = HOMES[node]
        return f"${letter(at)}${row}" if node.scope == TOTALS else f"${letter(at)}{ROW}"
    return book.locate(node)


def _set_looks(book: Book, lengths: Mapping[str, int]) -> None:
    tab, last_row = book.tabs[ENCOUNTER], HEADER_ROW + max(lengths.values())
    tab.set_widths(*WIDTHS)
    for rule in HIDDEN:
        tab.column(HOMES[rule][1], 12).hidden = True
    for row in (*(HOMES[rule][0] for rule in LABELLED), *range(FIRST_ROW, last_row + 1)):
        tab.heights[row] = 21
    tab.heights[HEADER_ROW] = 28
    tab.sheet.freeze_panes = f"A{FIRST_ROW}"

    is_picked = _locate(book, sides.IS_PICKED).replace(ROW, str(FIRST_ROW))
    typed = f"A{FIRST_ROW}:{letter(len(sides.TYPED[FOES]))}{HEADER_ROW + lengths[FOES]}"
    tab.shade(typed, f"{is_picked}=1", PICKED)
    tab.set_print(len(WIDTHS), last_row, landscape=True)
    tab.protect()
