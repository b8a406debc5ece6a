"""The Encounter tab: pick foes and a party, and see the totals and the shares."""

from dataclasses import dataclass

from sheetgen.fights import totals as rules
from sheetgen.fights.encounter import Lists, Picks
from sheetgen.formula.nodes import Input, Rule
from sheetgen.formula.spreadsheet import Reference, formula
from sheetgen.formula.values import BLANK
from sheetgen.roster.formats.grid import letter
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.layout import ENCOUNTER

PERSONA_NAMES = "Persona_names"
FOE_ROWS = 12
TOTALS_ROW, FOES_ROW = 4, 13
PARTY_ROW = FOES_ROW + FOE_ROWS + 4
FOE_INPUTS, PARTY_INPUTS = ["Foe", "Count"], ["Pick"]
_VISIBLE = 7
_STYLES = {
    **dict.fromkeys(
        [rules.FOE_CR, rules.FOES_CR, rules.MEMBER_CR, rules.TOTAL_CR, rules.PARTY_CR, rules.ODDS], "ratio"
    ),
    **dict.fromkeys(
        [rules.FOE_EXPS, rules.FOES_EXPS, rules.TOTAL_EXPS, rules.SHARE, rules.SCALED_SHARE], "thousands"
    ),
    **dict.fromkeys([rules.FOE_NOTE, rules.MEMBER_NOTE], "message"),
    rules.MEMBER: "label",
}


@dataclass(frozen=True)
class _List:
    topic: str
    inputs: list[str]
    shown: list[Rule]
    first: int
    rows: int

    @property
    def columns(self) -> dict[Rule, int]:
        """The shown rules, then the steps behind them in hidden columns."""
        return {
            rule: at
            for at, rule in enumerate([*self.shown, *_steps(self.topic, self.shown)], len(self.inputs) + 1)
        }


def _steps(topic: str, shown: list[Rule]) -> list[Rule]:
    return [rule for rule in rules.STEPS if rule.topic == topic and rule not in shown]


def write(book: Book, lists: Lists, picks: Picks, seats: int) -> None:
    tab = book.tabs[ENCOUNTER]
    foes = _List(rules.FOES, FOE_INPUTS, rules.FOE_RESULTS, FOES_ROW, FOE_ROWS)
    party = _List(rules.PARTY, PARTY_INPUTS, rules.MEMBER_RESULTS, PARTY_ROW, seats)
    totals = {rule: (row, 2) for row, rule in enumerate(rules.TOTAL_RESULTS, TOTALS_ROW)}
    totals[rules.PARTY_NOTE] = (PARTY_ROW - 3, 2)
    totals |= {
        rule: (row, _VISIBLE + 1) for row, rule in enumerate(_steps(rules.TOTALS, list(totals)), TOTALS_ROW)
    }
    for each in (foes, party):
        for rule, at in each.columns.items():
            book.place(rules.every(rule), ENCOUNTER, at, each.first, each.first + each.rows - 1)
    for rule, (row, at) in totals.items():
        book.place(rules.every(rule), ENCOUNTER, at, row, row)
    book.define(PERSONA_NAMES, book.locate(rules.NAMES))

    tab.put(1, 1, ENCOUNTER, "title")
    tab.put(
        2,
        1,
        "Pick foes below. To print the page for the fight, save and run: sheetgen encounter THIS-FILE.xlsx",
        "note",
    )
    for row, rule in enumerate(rules.TOTAL_RESULTS, TOTALS_ROW):
        tab.put(row, 1, rule.name, "label")
        tab.sheet.row_dimensions[row].height = 19

    def locate(node: Reference) -> str:
        return (
            f"${letter(totals[node][1])}${totals[node][0]}" if isinstance(node, Rule) else book.locate(node)
        )

    for rule, (row, at) in totals.items():
        look, span = (_STYLES.get(rule, "result"), 2) if rule in rules.TOTAL_RESULTS else ("alert", 1)
        tab.put_formula(row, at, formula(rule.body, locate), lists[rules.every(rule)][0], look, span)

    tab.put(FOES_ROW - 2, 1, "Foes", "section")
    _list(book, foes, lists)
    for row, (name, count) in enumerate(picks.foes, FOES_ROW):
        tab.put(row, 1, name, "text")
        tab.put(row, 2, count, "number")
    tab.accept(f"B{FOES_ROW}:B{FOES_ROW + FOE_ROWS - 1}", rules.COUNT_LIMITS)

    tab.put(PARTY_ROW - 3, 1, "Party", "section")
    tab.put(
        PARTY_ROW - 2,
        1,
        "With nobody picked, the party is every player persona. Pick names to choose another.",
        "note",
    )
    _list(book, party, lists)
    for row, name in enumerate(picks.party, PARTY_ROW):
        tab.put(row, 1, name, "text")

    tab.set_widths(34, 21, 12, 12, 12, 12, 30)
    for at in range(_VISIBLE + 1, max(*foes.columns.values(), *party.columns.values()) + 1):
        tab.column(at, 12).hidden = True
    tab.set_print(_VISIBLE, PARTY_ROW + seats - 1)
    tab.protect()


def _list(book: Book, each: _List, lists: Lists) -> None:
    tab, columns = book.tabs[ENCOUNTER], each.columns
    tab.put_headers(each.first - 1, [*each.inputs, *(rule.name for rule in columns)], len(each.inputs))
    tab.sheet.row_dimensions[each.first - 1].height = 28
    tab.accept(f"A{each.first}:A{each.first + each.rows - 1}", PERSONA_NAMES)
    for place, row in enumerate(range(each.first, each.first + each.rows)):

        def locate(node: Reference, row: int = row, place: int = place) -> str:
            if node is rules.PLACE:
                return str(place + 1)
            if isinstance(node, Input):
                # Not a direct reference, which would follow a pick that is cut and pasted.
                column = letter(each.inputs.index(node.name) + 1)
                return f"INDEX(${column}${each.first - 1}:${column}${each.first + each.rows},{place + 2})"
            return f"${letter(columns[node])}{row}" if isinstance(node, Rule) else book.locate(node)

        for at, look in enumerate(("text", "number")[: len(each.inputs)], 1):
            tab.put(row, at, BLANK, look)
        for rule, at in columns.items():
            tab.put_formula(
                row,
                at,
                formula(rule.body, locate),
                lists[rules.every(rule)][place],
                _STYLES.get(rule, "result"),
            )
        tab.sheet.row_dimensions[row].height = 22


def is_result(row: int, column: int) -> bool:
    if row >= PARTY_ROW:
        return len(PARTY_INPUTS) < column <= _VISIBLE
    if FOES_ROW <= row < FOES_ROW + FOE_ROWS:
        return len(FOE_INPUTS) < column <= _VISIBLE
    return TOTALS_ROW <= row < TOTALS_ROW + len(rules.TOTAL_RESULTS) and column == 2
