"""Which tab and column each rule lives in."""

from dataclasses import dataclass

from sheetgen.fights.lists import PLAYER_PLACE, every
from sheetgen.formula import functions as f
from sheetgen.formula.blanks import named
from sheetgen.formula.nodes import Column, Input, Rule
from sheetgen.formula.values import BLANK
from sheetgen.roster.formats.grid import letter
from sheetgen.roster.table.columns import RESULTS
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.columns import RULES
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.rules.rulebook import CATALOGUES
from sheetgen.rules.schema.rows import NAME, PERSONAS
from sheetgen.rules.topics import combat_ratio as ratio
from sheetgen.rules.topics.attack_table import FAMILY_TABLE, FIGURES, TABLE_IN_USE
from sheetgen.workbook.file.titles import tab_prefix

FORMAT = 2
FORMAT_LABEL = "sheetgen workbook format"
PAGE_HINT = "Pick any name above to see her page."
START, ROSTER, ENCOUNTER, RULES_TAB = "Start", "Roster", "Encounter", "Rules"
ATTACK_TABLES, COMBAT_RATIO = "Attack Tables", "Combat Ratio"
MEMORY = "sheetgen Memory"

# A persona has the same row on the Roster and on every tab of results.
HEADER_ROW = 2
FIRST_ROW = HEADER_ROW + 1
SPARE_ROWS = 30

PERSONA_NAMES = "Persona_names"  # the defined name that pickers list

ROSTER_HEADERS = ["Name", *RESULTS, *list(FIELDS)[1:]]
ROSTER_RESULTS = dict(
    zip(RESULTS, [*(row.skilled for row in FAMILY_TABLE.values()), ratio.CR, MESSAGE], strict=True)
)

ROSTER_NAMES = Column("Roster_names")
_NAME_CELL = named("Name cell filled", f.when(f.is_empty_cell(Input("Name")), BLANK, 1), PERSONAS)
_ABOVE = f.total(*(f.when(f.is_empty_cell(f.pick(ROSTER_NAMES, row)), 0, 1) for row in range(1, FIRST_ROW)))
OVERFLOW = f.when(
    f.count_filled(ROSTER_NAMES) > f.count_numbers(every(_NAME_CELL)) + _ABOVE,
    "A persona is below the last spare row, and has no figures here. sheetgen still reads her: "
    "build a new workbook.",
)


@dataclass(frozen=True)
class ResultTab:
    title: str
    rules: list[Rule]
    shown: bool = False  # for players to read, not only for other formulas


def _result_tabs() -> list[ResultTab]:
    shown = [
        ResultTab(ATTACK_TABLES, [NAME, *FIGURES, TABLE_IN_USE], shown=True),
        ResultTab(
            COMBAT_RATIO,
            [NAME, ratio.CR, ratio.EXPS, ratio.PLUSES, ratio.MULTIPLIER, *ratio.WORKING, ratio.NEEDS],
            shown=True,
        ),
    ]
    placed = {each for tab in shown for each in tab.rules}
    rest = [each for each in (*RULES, PLAYER_PLACE, _NAME_CELL) if each not in placed]
    return [*shown, ResultTab("Working", [NAME, *rest])]


RESULT_TABS = _result_tabs()
TABS = [
    START,
    ROSTER,
    ENCOUNTER,
    RULES_TAB,
    MEMORY,
    *(table.title for table in CATALOGUES),
    *(tab.title for tab in RESULT_TABS),
]
# Every tab starts with the name; the first one's is the rule's own cell.
HOMES = {
    each: (tab.title, letter(at)) for tab in reversed(RESULT_TABS) for at, each in enumerate(tab.rules, 1)
}


def whole_column(title: str, column: str) -> str:
    return f"{tab_prefix(title)}${column}:${column}"


def roster_column(header: str) -> str:
    return letter(ROSTER_HEADERS.index(header) + 1)
