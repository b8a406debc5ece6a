"""Her weapons, one a row. The row runs on from the left panel into the middle one."""

from sheetgen.formula.values import BLANK
from sheetgen.rules.topics.attacks import ATTACK_LINES
from sheetgen.workbook.page.cells import Cell, Panel
from sheetgen.workbook.page.parts.subject import Subject
from sheetgen.workbook.page.wording import fight
from sheetgen.workbook.page.wording.fight import if_listed, of_her_unlisted_attack

WEAPON_HEIGHT = 22.5  # two lines, for a long name
_FACTS_SPAN = 5
_ADVICE = "Blank takes the book's figure."


def add_weapons(left: Panel, middle: Panel, subject: Subject) -> None:
    """All that a homemade weapon needs is typed in the left panel, which a phone shows.

    Dice must not share a column with Hits: LibreOffice would complete a wound of 2 to the 2d6 below it.
    """
    middle.row = left.row
    left.start("Weapons")
    middle.start("Weapon details")
    labels = ("To hit", "Max", "Damage", "Dice", "Type")
    left.add(Cell("Weapon", "heading", 2), *(Cell(label, "band label") for label in labels))
    middle.add(
        *(Cell(label, "band label") for label in ("Skill", "Accuracy", "Range")),
        Cell("How it attacks", "band label", _FACTS_SPAN),
    )
    for line in ATTACK_LINES:
        fields, slot = line.weapon.fields, line.weapon.slot
        left.page.heights[left.row] = WEAPON_HEIGHT
        left.add(
            subject.input(fields.name, 2, "weapon"),
            Cell(if_listed(line, line.bonus), "figure bonus", name=f"To hit {slot}"),
            Cell(if_listed(line, line.max), "table figure", name=f"Max {slot}"),
            Cell(if_listed(line, line.damage), "figure", name=f"Damage {slot}"),
            subject.input(fields.damage),
            subject.input(fields.type, style="small entry"),
        )
        middle.add(
            *map(subject.input, (fields.skill, fields.accuracy, fields.range)),
            Cell(if_listed(line, fight.FACTS[line]), "fact", _FACTS_SPAN),
        )
    _add_unlisted_attack(left, middle, subject)


def _add_unlisted_attack(left: Panel, middle: Panel, subject: Subject) -> None:
    """A Spie's martial arts, or the fist of one who has no weapon.

    The ranges that read the weapons end in this row, so no formula may stand under an input.
    The name is in the second column, and runs over into the empty first one.
    """
    lines = ATTACK_LINES
    left.add(
        Cell(BLANK, "hint"),
        Cell(of_her_unlisted_attack([line.weapon.name for line in lines]), "unlisted name"),
        Cell(of_her_unlisted_attack([line.bonus for line in lines]), "unlisted bonus"),
        Cell(of_her_unlisted_attack([line.max for line in lines]), "unlisted max"),
        Cell(of_her_unlisted_attack([line.damage for line in lines]), "unlisted bonus"),
    )
    middle.add(
        Cell(_ADVICE if subject.typed else BLANK, "left hint", middle.span - _FACTS_SPAN),
        Cell(of_her_unlisted_attack([fight.FACTS[line] for line in lines]), "left hint", _FACTS_SPAN),
    )
