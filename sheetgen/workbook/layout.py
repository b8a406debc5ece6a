"""Which tab and column each input and each rule lives in. The list of topics decides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from sheetgen.fights.lists import PLAYER_PLACE
from sheetgen.formula.addresses import letter
from sheetgen.formula.nodes import Input, Rule, nodes_behind
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.rules.all_topics import FIELDS, RESULTS, TOPICS
from sheetgen.rules.columns import RULES
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.rules.rulebook import CATALOGUES
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.rows import NAME
from sheetgen.rules.schema.shapes import FilledOnly
from sheetgen.rules.topics import combat_ratio as ratio
from sheetgen.rules.topics.armour import DEF
from sheetgen.rules.topics.attack_table import FIGURES, TABLE_IN_USE
from sheetgen.rules.topics.even_match import EVEN_MATCH
from sheetgen.rules.topics.levels import LEVEL
from sheetgen.rules.topics.movement import MOVE
from sheetgen.workbook.file.titles import tab_prefix

FORMAT = 4
FORMAT_LABEL = "sheetgen workbook format"
FAULT_LABEL = "The first fault"
ON_PAGES_LABEL = "Players type on their pages"  # beside the format's label
PAGE_MARK = "sheetgen page row "  # each row of a page has this and its number, in a hidden column

START, ROSTER, ENCOUNTER, RULES_TAB = "Start", "Roster", "Encounter", "Rules"
FIGURES_TAB, ATTACK_TABLES, COMBAT_RATIO = "Figures", "Attack Tables", "Combat Ratio"
INPUTS, WORKING, PAGE_STEPS, DROPDOWNS, CHECKS = "Inputs", "Working", "Page steps", "Dropdowns", "Checks"
STAMP, MEMORY, BLUEPRINT = "sheetgen Rules", "sheetgen Memory", "sheetgen Blueprint"

# As written, a persona has the same row on the Roster and on every tab of results.
HEADER_ROW = 2
FIRST_ROW = HEADER_ROW + 1
SPARE_ROWS = 30
CONSTANTS_AT = 5  # a column of the Checks tab

# Defined names. The Checks tab works out all but the first.
PERSONA_NAMES = "Persona_names"
ALERT = "Workbook_alert"  # a sentence about an edit that the formulas cannot follow, or blank
ROSTER_HEADER = "Roster_header_row"
ROSTER_SHIFT = "Roster_shift"  # how many rows the Roster has moved down since it was written
ROSTER_END = "Roster_end"  # the last row of results that has a row on the Roster

# The Roster

ROSTER_RESULTS = {
    "Worked Level": LEVEL,
    "Worked DEF": DEF.value,
    "Worked Move": MOVE.value,
    "CR": ratio.CR,
    "Roster Check": MESSAGE,
}
_NIGHTLY = [field for field in FIELDS.values() if field.nightly]
_BY_TOPIC = {
    topic.name: [field for field in topic.fields if not field.nightly and field.header != NAME.name]
    for topic in TOPICS
}
BANDS: dict[str, list[Field]] = {
    name: fields for name, fields in {"Each night": _NIGHTLY, **_BY_TOPIC}.items() if fields
}
# The hidden id stands early, so that it is inside any cells that are selected to move or sort personas.
ROSTER_HEADERS = [NAME.name, *ROSTER_RESULTS, *(field.header for band in BANDS.values() for field in band)]
ROSTER_HEADERS.insert(ROSTER_HEADERS.index(_NIGHTLY[-1].header) + 1, ID_HEADER)
_READ = {node.name for node in nodes_behind(RULES) if isinstance(node, Input)}
COUNTED = [header for header in ROSTER_HEADERS if header in _READ]  # the inputs that figures come from


def roster_columns(own: Sequence[str] = (), earlier: Mapping[str, int] | None = None) -> dict[str, int]:
    """Each header's column. One that an `earlier` Roster had stays where it was, and new ones follow.

    A formula such as VLOOKUP counts columns, and would give another's value if one were put in between.
    """
    headers = [*ROSTER_HEADERS, *own]
    kept = {header: at for header, at in (earlier or {}).items() if header in headers}
    new = (header for header in headers if header not in kept)
    return kept | dict(zip(new, count(max(kept.values(), default=0) + 1), strict=False))


def whole_column(title: str, column: str) -> str:
    return f"{tab_prefix(title)}${column}:${column}"


# The tabs of results


@dataclass(frozen=True)
class ResultTab:
    title: str
    rules: list[Rule]
    shown: bool  # for players to read, not only for other formulas


def _simple_results() -> Iterator[Rule]:
    """Every result that is a rule, or a few rules by name."""
    for shape in RESULTS.values():
        parts = shape.parts if isinstance(shape, FilledOnly) else shape
        for part in parts.values() if isinstance(parts, Mapping) else [parts]:
            if isinstance(part, Rule):
                yield part


def _result_tabs() -> list[ResultTab]:
    placed = {NAME}

    def tab(title: str, *rules: Rule, shown: bool = True) -> ResultTab:
        new = [rule for rule in dict.fromkeys(rules) if rule not in placed]
        placed.update(new)
        return ResultTab(title, [NAME, *new], shown)

    attack_tables = tab(ATTACK_TABLES, *FIGURES, TABLE_IN_USE)
    summary = ratio.CR, ratio.EXPS, ratio.PLUSES, ratio.MULTIPLIER, EVEN_MATCH
    combat_ratio = tab(COMBAT_RATIO, *summary, *ratio.WORKING, ratio.NEEDS)
    figures = tab(FIGURES_TAB, *_simple_results())
    inputs = tab(INPUTS, *filter(reads_the_roster, RULES), shown=False)
    return [attack_tables, combat_ratio, figures, inputs, tab(WORKING, *RULES, PLAYER_PLACE, shown=False)]


def reads_the_roster(rule: Rule) -> bool:
    return any(isinstance(child, Input) for child in rule.body.children)


RESULT_TABS = _result_tabs()
# Every tab starts with the name; the first one's is the rule's own cell.
HOMES = {
    rule: (tab.title, letter(at)) for tab in reversed(RESULT_TABS) for at, rule in enumerate(tab.rules, 1)
}

# The persona pages stand after the front tabs.
FRONT_TABS = [START, ROSTER, *(tab.title for tab in RESULT_TABS if tab.shown), ENCOUNTER]
BOOK_TABS = [RULES_TAB, *(table.title for table in CATALOGUES)]
BACK_TABS = [*(tab.title for tab in RESULT_TABS if not tab.shown), PAGE_STEPS, DROPDOWNS, CHECKS]
TABS = [*FRONT_TABS, *BOOK_TABS, *BACK_TABS, STAMP, MEMORY, BLUEPRINT]
