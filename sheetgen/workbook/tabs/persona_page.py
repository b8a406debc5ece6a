"""A page for one persona, laid out like the book's attack table. Its name picker chooses who."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from sheetgen.fights.lists import NAMES, Lists, every
from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, guarded, named
from sheetgen.formula.evaluate import Program
from sheetgen.formula.nodes import Expr, Input, Rule
from sheetgen.formula.spreadsheet import Reference, formula
from sheetgen.formula.values import BLANK
from sheetgen.rules.persona import Persona
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.rules.topics import armour, body, identity, levels, load, movement
from sheetgen.rules.topics import combat_ratio as ratio
from sheetgen.rules.topics.attack_table import FAMILY_TABLE, HAS_TOOL_TABLE, TABLE_IN_USE, TOOL_TABLE, Row
from sheetgen.rules.topics.attacks import ATTACK_LINES
from sheetgen.rules.topics.attributes import ATTRIBUTES, SOC
from sheetgen.rules.topics.mutations import MUTATIONS
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.titles import free_title
from sheetgen.workbook.layout import HEADER_ROW, PAGE_HINT, PERSONA_NAMES, ROSTER

MOST_PAGES = 40
PICKER_PAGE = "Any Persona"
_COLUMNS = 8

_PICKED = f.typed_text(Input("Picker"))
_PLACE = named("Place", f.when(f.is_blank(_PICKED), 0, f.search(_PICKED, NAMES)), "Page")
_LINK = f.when(_PLACE > 0, f.link(f.join(f"#{ROSTER}!A", _PLACE + HEADER_ROW), "Edit her on the Roster"))
_NOBODY = "Nobody on the Roster has this name. Pick one from the list."


@dataclass(frozen=True)
class PageCell:
    content: Expr | str
    style: str
    span: int = 1


def _cells(style: str, *contents: Expr | str) -> list[PageCell]:
    return [PageCell(content, style) for content in contents]


def _attack_table(title: Expr | str, table: dict[str, Row]) -> Iterator[list[PageCell]]:
    yield []
    yield [PageCell(title, "section", _COLUMNS)]
    components = "Attribute component", "Level component"
    yield [
        *_cells("header", "Type", "Skilled", "Raw", "Max", "Force"),
        PageCell("", "body"),
        *_cells("header", *components),
    ]
    for name, row in table.items():
        working = _cells("result", row.attribute_component, row.level_component)
        yield [PageCell(name, "label"), *_cells("big", *row.figures), PageCell("", "body"), *working]


def _rows() -> Iterator[list[PageCell]]:
    vocation = f.when(identity.NO_VOCATION, BLANK, f.join(" ", identity.VOCATION.value))
    player = f.when(f.is_filled(identity.PLAYER), f.join(", played by ", identity.PLAYER))
    level, family = levels.LEVEL, identity.FAMILY.value
    summary = given(level, family, then=f.join("Level ", level, " ", family, vocation, player))
    yield [PageCell(summary, "section", _COLUMNS)]
    yield [PageCell(MESSAGE, "long alert", _COLUMNS)]
    attributes = [*ATTRIBUTES.values(), SOC]
    yield _cells("header", *(field.header for field in attributes))
    yield _cells("result", *(field.value for field in attributes))
    yield from _attack_table("Attack table", FAMILY_TABLE)

    yield []
    yield [
        PageCell("Weapon", "header", 2),
        *_cells("header", "Type", "Skilled", "Raw", "Max", "Damage", "Per unit"),
    ]
    for line in ATTACK_LINES:
        figures = line.weapon.type, line.skilled, line.raw, line.max, line.damage, line.per_unit
        yield [PageCell(line.weapon.name, "label", 2), *_cells("result", *figures)]

    yield []
    vitals = [armour.DEF, *movement.MOVE_FIELDS]
    hpm = f.when(body.HPM_ESTIMATED, "HPM (estimate)", "HPM")
    yield _cells(
        "header", *(field.header for field in vitals), hpm, "HPS", "Wate allowance", "Next level at EXPS"
    )
    yield _cells(
        "result",
        *(field.value for field in (*vitals, body.HPM, body.HPS)),
        load.WATE_ALLOWANCE,
        levels.NEXT_LEVEL_EXPS,
    )
    in_use = f.when(TABLE_IN_USE.holds("Tool"), "Tool table (in use)", "Tool table")
    yield from _attack_table(
        f.when(f.is_filled(HAS_TOOL_TABLE), in_use, "Tool table (she has none)"), TOOL_TABLE
    )

    yield []
    yield [PageCell("Combat Ratio", "section")]
    yield [
        PageCell("CR", "header", 2),
        PageCell("Fair fight", "header", 4),
        PageCell("EXPS for defeating her", "header", 2),
    ]
    yield [
        PageCell(ratio.CR_TEXT, "big", 2),
        PageCell(ratio.FAIR_FIGHT, "result", 4),
        PageCell(ratio.EXPS, "thousands", 2),
    ]
    yield [
        PageCell("Factor", "header", 2),
        PageCell("Value", "header", 3),
        *_cells("header", "Row", "Pluses", "Multiplier"),
    ]
    for each in ratio.FACTORS:
        working = _cells("result", "" if each.row is None else each.row, each.pluses, each.multiplier)
        yield [PageCell(each.name, "label", 2), PageCell(each.value, "result", 3), *working]
    yield [PageCell("Total", "label", 6), *_cells("result", ratio.PLUSES, ratio.MULTIPLIER)]
    for mutation in MUTATIONS.lines:
        parts = f.join("of which ", mutation.value), mutation.pluses, mutation.multiplier
        name, *shares = (f.when(f.is_filled(mutation.value), part) for part in parts)
        yield [PageCell(name, "body", 6), *_cells("figure", *shares)]


@cache
def page_cells() -> dict[tuple[int, int], PageCell]:
    """Everything under the picker, by row and column."""
    placed = {}
    for row, cells in enumerate(_rows(), 3):
        at = 1
        for cell in cells:
            placed[row, at] = cell
            at += cell.span
    return placed


def choose(personas: Sequence[Persona], taken: Sequence[str]) -> dict[str, int]:
    """Tab titles, each with the place in the roster of the persona that it shows."""
    places = list(range(len(personas)))
    crowded = len(personas) > MOST_PAGES
    if crowded:
        places = [at for at in places if personas[at].player][:MOST_PAGES]
    pages: dict[str, int] = {}
    for at in places:
        pages[free_title(personas[at].name, [*taken, PICKER_PAGE, *pages])] = at
    return pages | ({PICKER_PAGE: 0} if crowded else {})


def write(book: Book, pages: dict[str, int], personas: Sequence[Persona], lists: Lists) -> None:
    def locate(node: Reference) -> str:
        if node is _PLACE:
            return "$J$1"
        if isinstance(node, Rule):
            return f"INDEX({book.locate(every(node))},$J$1)"
        return "$A$1" if isinstance(node, Input) else book.locate(node)

    formulas = {
        at: formula(
            f.when(_PLACE > 0, guarded(cell.content), _NOBODY if cell.content is MESSAGE else BLANK), locate
        )
        for at, cell in page_cells().items()
        if isinstance(cell.content, Expr)
    }
    picker = Program(lists)
    for title, place in pages.items():
        tab, persona = book.tabs[title], personas[place]
        picked = picker.run({"Picker": persona.name})
        tab.put(1, 1, persona.name, "picker", span=6)
        tab.accept("A1", PERSONA_NAMES)
        tab.put_formula(1, 7, formula(_LINK, locate), picked[_LINK], "link", span=2)
        tab.put_formula(1, 10, formula(_PLACE.body, locate), picked[_PLACE], "note")
        tab.put(2, 1, PAGE_HINT, "note")
        for (row, at), cell in page_cells().items():
            if isinstance(cell.content, Expr):
                tab.put_formula(
                    row, at, formulas[row, at], persona.figures[cell.content], cell.style, cell.span
                )
            else:
                tab.put(row, at, cell.content, cell.style, cell.span)
            if cell.content in ("Level component", "Wate allowance"):
                tab.sheet.row_dimensions[row].height = 27
        tab.set_widths(*[13.5] * _COLUMNS)
        tab.column(10, 6).hidden = True
        tab.sheet.freeze_panes = "A2"
        tab.set_print(_COLUMNS, max(page_cells())[0], pages_tall=1)
        tab.protect()
