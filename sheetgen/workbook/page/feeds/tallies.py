"""What a page adds up by itself: her awards, her hits and the wate of her gear."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from sheetgen.formula.nodes import Input, Rule, nodes_behind
from sheetgen.formula.spreadsheet import Reference, formula
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.rules.schema.rows import NAME, READY
from sheetgen.rules.topics import body, gear, levels
from sheetgen.workbook.page.cells import GAINED, HITS, Line
from sheetgen.workbook.page.feeds.inputs import LINES_A_FORMULA
from sheetgen.workbook.page.feeds.ranges import Feeder, Range
from sheetgen.workbook.page.lists import Gear
from sheetgen.workbook.page.wording import steps

SPOILT = "?"  # what the Roster gets from a tally that cannot be added up
_WATES_IN_A_NAME = ("*kg", "*kg)*", "* kg *", "* g)*", "* lb*", "*lb)*", "* oz*", "* kilo*", "* pound*")


class _Tally(NamedTuple):
    """The cells under Gained or Hits, and the hidden inputs that count them."""

    cells: Range
    values: list[Value]
    typed: Input
    mistyped: Input


def feed_tallies(feeder: Feeder) -> None:
    """The Roster gets her EXPS with Gained added, and her HPS with Hits taken off."""
    rules = _RulesOnThePage(feeder)
    _feed_exps(feeder, rules)
    _feed_hit_points(feeder, rules)
    _weigh_gear(feeder)


class _RulesOnThePage:
    """Works a rule out in hidden cells of the page.

    Its result on the other tabs would be circular here, since those read the whole Roster.
    """

    def __init__(self, feeder: Feeder) -> None:
        self._feeder = feeder
        persona = feeder.page.persona
        # The rules give no figures to a row with no name, but these cells do not ask for one.
        self.figures = persona.figures.program.run({**feeder.page.values, NAME.name: "Anyone"})
        self._cells: dict[Rule, str] = {READY: '"yes"'}

    def cell_of(self, rule: Rule) -> str:
        """The address of its result."""
        for node in nodes_behind([rule], lambda node: () if node in self._cells else node.children):
            if isinstance(node, Rule) and node not in self._cells:
                self._cells[node] = self._feeder.hide(self.figures[node], formula(node.body, self._locate))
        return self._cells[rule]

    def _locate(self, node: Reference) -> str:
        if isinstance(node, Rule):
            return self._cells[node]
        if isinstance(node, Input):
            return self._feeder.page.references[node.name]
        return self._feeder.book.locate(node)


def _feed_exps(feeder: Feeder, rules: _RulesOnThePage) -> None:
    page, header = feeder.page, levels.EXPS.header
    [line] = page.page.inputs[GAINED]
    label = page.page.label_of(line[0])
    cells = feeder.watch(label, line[-1])
    awards = _Tally(cells, page.page.values_of(line), steps.AWARDS_TYPED, steps.AWARDS_MISTYPED)

    # The start of the level that she was handed out at holds, or it would jump when she retyped her Level.
    start = rules.figures[levels.STARTING_EXPS]
    start_cell = feeder.hide(start) if start else f"SUM({rules.cell_of(levels.STARTING_EXPS)})"
    typed = page.values[header]
    handed_out = typed if isinstance(typed, int) else start or 0
    page.set_input(feeder.tab, steps.EXPS_HANDED_OUT, "", handed_out)
    _feed_total(feeder, header, start_cell, "+", awards)


def _feed_hit_points(feeder: Feeder, rules: _RulesOnThePage) -> None:
    page = feeder.page
    places = [place for [place] in page.page.inputs[HITS]]
    cells = feeder.watch(page.page.label_of(places[0]), places[-1])
    hits = _Tally(cells, page.page.values_of(places), steps.HITS_TYPED, steps.HITS_MISTYPED)
    _feed_total(feeder, body.HPS.header, rules.cell_of(body.HPM.value), "-", hits)


def _feed_total(feeder: Feeder, header: str, if_blank: str, sign: str, tally: _Tally) -> None:
    """Her input under this header, or else `if_blank`, with the tally added or taken off."""
    page, cells = feeder.page, tally.cells
    numbers = [value for value in tally.values if not isinstance(value, str)]
    page.set_input(feeder.tab, tally.typed, f"COUNT({cells})", len(numbers))
    texts = f"COUNTA({cells})-COUNT({cells})-1"  # less the label
    fractions = f"IF(MOD(SUM({cells}),1)=0,0,1)"
    mistyped = sum(value is not BLANK and not isinstance(value, int) for value in tally.values)
    page.set_input(feeder.tab, tally.mistyped, f"IFERROR(MIN(1,{texts}+{fractions}),1)", min(1, mistyped))

    typed = page.references[header]
    from_blank = f'IF({if_blank}="","",{if_blank}{sign}SUM({cells}))'
    from_typed = f'IF(ISTEXT({typed}),"{SPOILT}",{typed}{sign}SUM({cells}))'
    total = f'IF({typed}="",IF(COUNT({cells})=0,"",{from_blank}),IF(COUNT({cells})=0,{typed},{from_typed}))'
    spoilt = page.references[tally.mistyped.name]
    value = page.persona.cells.get(header, BLANK) if numbers or mistyped else page.values[header]
    feeder.feed(header, f'IF({spoilt}>0,"{SPOILT}",{total})', value)


def _weigh_gear(feeder: Feeder) -> None:
    """SUM of one cell is 0 for a blank or a text. Gnumeric has no N of a blank."""
    page, header = feeder.page, gear.EQUIPMENT.header
    lines = page.page.inputs[header]

    def wate_formula(line: Line) -> str:
        name, count, wate = (feeder.range_of(place).cell(place) for place in line)
        return f'IF({name}="",0,SUM({wate})*IF({count}="",1,SUM({count})))'

    parts, total = [], sum(Gear.wate_of(page.page.values_of(line)) for line in lines)
    for start in range(0, len(lines), LINES_A_FORMULA):
        some = lines[start : start + LINES_A_FORMULA]
        wate = sum(Gear.wate_of(page.page.values_of(line)) for line in some)
        parts.append(feeder.hide(wate, "+".join(map(wate_formula, some))))
    page.set_input(feeder.tab, steps.GEAR_WATE, "+".join(parts), total)

    doubts = "+".join(_doubts_formula(feeder, block[0]) for block in page.page.blocks_of(header))
    has_doubts = any(_names_a_wate_that_is_not_added(page.page.values_of(line)) for line in lines)
    page.set_input(feeder.tab, steps.GEAR_UNWEIGHED, f"MIN(1,{doubts})", int(has_doubts))


def _doubts_formula(feeder: Feeder, line: Line) -> str:
    """Counts the figures that are text, and the names that hold a wate with none under kg each."""
    names, counts, wates = (feeder.range_of(place) for place in line)
    texts = f"COUNTA({counts},{wates})-COUNT({counts},{wates})-2"  # less the two labels
    in_names = [f'COUNTIFS({names},"{pattern}",{wates},"")' for pattern in _WATES_IN_A_NAME]
    return "+".join([texts, *in_names])


def _names_a_wate_that_is_not_added(line: list[Value]) -> bool:
    name, _, wate = line
    return wate is BLANK and any(fnmatchcase(as_text(name).lower(), pattern) for pattern in _WATES_IN_A_NAME)
