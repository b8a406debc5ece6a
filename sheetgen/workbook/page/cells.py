"""Where everything stands on a persona's page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.rules.topics import armour, body, movement, rolls, tasks
from sheetgen.rules.topics import combat_ratio as ratio
from sheetgen.rules.topics.attack_table import FAMILY_TABLE, HAS_TOOL_TABLE, TABLE_IN_USE, TOOL_TABLE
from sheetgen.rules.topics.attacks import ATTACK_LINES, AttackLine
from sheetgen.rules.topics.attributes import ATTRIBUTES, SOC
from sheetgen.workbook.page import wording

WIDTHS = (15, *[11.5] * 8)
_ALL, _LEFT, _RIGHT = len(WIDTHS), 4, 5  # spans
_FIRST_ROW = 3  # under the picker and its hint


@dataclass(frozen=True)
class PageCell:
    content: Expr | str
    style: str
    span: int = 1
    only_if: Rule | None = None  # while this is blank, the cell is blank and white
    spare_lines: int | None = None  # for text that wraps: the room to leave for what is typed later


def _cells(style: str, *contents: Expr | str, only_if: Rule | None = None) -> list[PageCell]:
    return [PageCell(content, style, only_if=only_if) for content in contents]


def _who() -> Iterator[list[PageCell]]:
    yield [PageCell(wording.SUMMARY, "section", _ALL)]
    yield [PageCell(wording.LOOKS, "box", _ALL, spare_lines=0)]
    yield [PageCell(MESSAGE, "long alert", _ALL, spare_lines=1)]


def _attributes() -> Iterator[list[PageCell]]:
    fields = [*ATTRIBUTES.values(), SOC]
    saves = {"AWE": rolls.AMBUSH, "CON": rolls.POISON_SAVE, "MND": rolls.PSIONIC_SAVE}
    uses = (
        given(saves[name], then=saves[name].name.lower()) if name in saves else BLANK for name in ATTRIBUTES
    )
    yield [PageCell("Attributes", "section"), PageCell(wording.ROLL_HINT, "note", _ALL - 1)]
    yield _cells("header", BLANK, *(field.header for field in fields))
    yield [PageCell("Score", "label"), *_cells("big", *(field.value for field in fields))]
    yield [PageCell("Roll", "label"), *_cells("bonus", *rolls.ROLLS.values(), BLANK)]
    yield _cells("caption", BLANK, *uses)


def _tables() -> Iterator[list[PageCell]]:
    hint = "Roll 1d1000 + To hit, cap at Max, and beat DEF."
    tools = f.when(TABLE_IN_USE.holds("Tool"), "With tools (in use)", "With tools")
    yield [
        PageCell("Combat", "section"),
        PageCell(hint, "note", 4),
        PageCell(given(HAS_TOOL_TABLE, then=tools), "section", 4),
    ]
    headers = "Skilled", "Raw", "Max", "Force"
    yield [*_cells("header", BLANK, *headers), *_cells("header", *headers, only_if=HAS_TOOL_TABLE)]
    for name, row in FAMILY_TABLE.items():
        with_tools = _cells("big", *TOOL_TABLE[name].figures, only_if=HAS_TOOL_TABLE)
        yield [PageCell(name, "label"), *_cells("big", *row.figures), *with_tools]


def _vitals() -> Iterator[list[PageCell]]:
    vitals: list[tuple[str, Expr, str, Expr | str, int]] = [
        ("DEF", armour.DEF.value, "big", wording.WEARS, 2),
        ("Move", movement.MOVE.value, "big", wording.PACES, 2),
        ("Hit points", body.HPS.value, "big", wording.HEALTH, 2),
        ("Initiative", rolls.INITIATIVE, "big bonus", "1d20", 1),
        ("Tasks", tasks.TASK_BONUS, "big bonus", "1d100", 1),
        ("CR", ratio.CR_TEXT, "big", BLANK, 1),
    ]
    yield []
    yield [PageCell(title, "header", span) for title, _, _, _, span in vitals]
    yield [PageCell(figure, style, span) for _, figure, style, _, span in vitals]
    yield [PageCell(caption, "caption", span, spare_lines=0) for _, _, _, caption, span in vitals]


def _weapons() -> Iterator[list[PageCell]]:
    def columns(line: AttackLine) -> list[tuple[str, Expr, str, int]]:
        return [
            ("Weapon", wording.weapon_name(line), "label", 2),
            ("Type", line.weapon.type, "result", 1),
            ("To hit", line.bonus, "bonus", 1),
            ("Max", line.max, "result", 1),
            ("Damage", line.damage, "result", 1),
            ("Range", wording.reach(line), "result", 2),
            ("Shots", line.weapon.listed_text("Shots"), "result", 1),
        ]

    rows = {line.weapon.used: columns(line) for line in ATTACK_LINES}
    yield []
    yield [PageCell(title, "header", span) for title, _, _, span in next(iter(rows.values()))]
    for used, row in rows.items():
        yield [PageCell(content, style, span, only_if=used) for _, content, style, span in row]


def _boxes(own_columns: Mapping[str, str]) -> Iterator[list[PageCell]]:
    """The box that may be empty comes last, where it leaves no gap."""
    title, extras = wording.extras(own_columns)
    yield _pair("section", "Tasks", "Gear")
    yield _pair("box", wording.TASKS, wording.GEAR, spare_lines=3)
    yield _pair("section", given(ratio.CR, then="Combat Ratio"), title)
    yield _pair("box", wording.COMBAT_RATIO, extras, spare_lines=8)


def _pair(style: str, left: Expr | str, right: Expr | str, spare_lines: int | None = None) -> list[PageCell]:
    return [
        PageCell(text, style, span, spare_lines=spare_lines)
        for text, span in ((left, _LEFT), (right, _RIGHT))
    ]


@cache
def page_cells(own_columns: tuple[tuple[str, str], ...] = ()) -> dict[tuple[int, int], PageCell]:
    """Everything under the picker, by row and column. Each own column is a header and a number format."""
    rows = [*_who(), *_attributes(), *_tables(), *_vitals(), *_weapons(), *_boxes(dict(own_columns))]
    placed = {}
    for row, cells in enumerate(rows, _FIRST_ROW):
        at = 1
        for cell in cells:
            placed[row, at] = cell
            at += cell.span
    return placed
