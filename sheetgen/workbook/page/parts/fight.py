"""Her hit points, her attack table, her attributes and her experience."""

from sheetgen.formula.values import BLANK
from sheetgen.rules.topics import armour, body, levels, rolls
from sheetgen.rules.topics import combat_ratio as ratio
from sheetgen.rules.topics.attack_table import FAMILY_TABLE, HAS_TOOL_TABLE, TOOL_TABLE
from sheetgen.rules.topics.attributes import ATTRIBUTES
from sheetgen.rules.topics.even_match import EVEN_MATCH_TEXT
from sheetgen.workbook.file import style
from sheetgen.workbook.page.cells import GAINED, HITS, Cell, Highlight, Panel
from sheetgen.workbook.page.parts.subject import Subject
from sheetgen.workbook.page.wording import fight
from sheetgen.workbook.page.wording.load import SLOWED_FLAG
from sheetgen.workbook.page.wording.steps import AWARDS, WOUNDS

_ATTACK_FIGURES = ("Skilled", "Raw", "Max", "Force")
_BADLY_HURT = Highlight(fight.BADLY_HURT_FLAG, style.RED)
_HURT = Highlight(fight.HURT_FLAG, style.ORANGE)
_SLOWED = Highlight(SLOWED_FLAG, style.RED)


def add_vitals(panel: Panel) -> None:
    """Her hit points with their bar, beside DEF, Move and initiative. It takes six columns."""
    panel.add(
        Cell("Hit points", "band label", 3),
        *(Cell(label, "band label") for label in ("DEF", "Move", "Initiative")),
    )
    panel.add(
        Cell(body.HPS.value, "hit points", 3, highlights=[_BADLY_HURT], name="Hit points"),
        Cell(armour.DEF.value, "vital"),
        Cell(fight.MOVE, "vital", highlights=[_SLOWED], name="Move"),
        Cell(fight.INITIATIVE, "vital bonus", highlights=[_SLOWED], name="Initiative"),
        rows=3,
    )
    panel.add(Cell(fight.HEALTH, "caption", 3), Cell(fight.PACES, "caption", 3, highlights=[_SLOWED]))
    panel.add(Cell(fight.BAR, "bar", panel.span, highlights=[_BADLY_HURT, _HURT]))


def add_hits(panel: Panel, subject: Subject) -> None:
    """A column of wounds.

    In a protected tab, Enter can jump to the next unlocked cell below, which would be a lasting input.
    So the column ends in one more cell, which takes no typing.
    """
    panel.add(Cell(HITS, "strong label"))
    *wounds, last = subject.tally(HITS, WOUNDS + 1)
    for wound in wounds:
        panel.add(Cell(BLANK, "number entry", header=HITS, value=wound))
    panel.add(Cell(BLANK, "stop", header=HITS, value=last))


def add_ratio(panel: Panel) -> None:
    """For the referee, in the column where a player has her hits."""
    panel.add(Cell("CR", "band label"))
    panel.add(Cell(ratio.CR_TEXT, "figure", name="CR"), rows=3)
    panel.add(Cell(BLANK, "caption"), rows=2)


def has_tool_table(subject: Subject) -> bool:
    """She is an alien or a robot that fights with tools, or has a vocation."""
    return any(subject.results(HAS_TOOL_TABLE))


def add_attack_table(panel: Panel, subject: Subject) -> None:
    """With her tool table under it, if she has one."""
    span = panel.span - len(_ATTACK_FIGURES)
    rows = dict(FAMILY_TABLE)
    if has_tool_table(subject):
        rows |= {f"Tool {name}": row for name, row in TOOL_TABLE.items()}
    panel.add(
        Cell("Attack table", "heading", span), *(Cell(label, "band label") for label in _ATTACK_FIGURES)
    )
    for name, row in rows.items():
        panel.add(Cell(name, "row name", span), *(Cell(figure, "table figure") for figure in row.figures))
    panel.add(Cell(fight.RAW_AND_FORCE, "hint", panel.span))
    if not has_tool_table(subject):  # which leaves no room for this on a phone's first screen
        panel.add(Cell(fight.HOW_TO_HIT, "hint", panel.span))


def add_spare_tool_table(panel: Panel) -> None:
    """It appears if she comes to fight with tools before her page is renewed."""
    panel.start("Tool table")
    span = panel.span - len(_ATTACK_FIGURES)
    labels = [Cell(label, "grid label", only_if=HAS_TOOL_TABLE) for label in _ATTACK_FIGURES]
    panel.add(Cell("With tools", "grid name", span, only_if=HAS_TOOL_TABLE), *labels)
    for name, row in TOOL_TABLE.items():
        figures = [Cell(figure, "grid figure", only_if=HAS_TOOL_TABLE) for figure in row.figures]
        panel.add(Cell(name, "grid name", span, only_if=HAS_TOOL_TABLE), *figures)


def add_attributes(panel: Panel, subject: Subject) -> None:
    """Each over its roll."""
    panel.start("Attributes")
    panel.add_labelled(*(subject.labelled(field, label="band label") for field in ATTRIBUTES.values()))
    panel.add(*(Cell(roll, "figure bonus") for roll in rolls.ROLLS.values()))
    panel.add(Cell(fight.SAVES, "hint", panel.span))


def add_gained(panel: Panel, subject: Subject) -> None:
    """Her awards, and where they leave her."""
    panel.add(Cell(GAINED, "strong heading", AWARDS))
    awards = subject.tally(GAINED, AWARDS)
    panel.add(*(Cell(BLANK, "number entry", header=GAINED, value=award) for award in awards))
    _add_level(panel)
    panel.add(Cell(fight.GAINED_IS_FULL, "hint", panel.span))


def add_worth(panel: Panel) -> None:
    """For the referee, where a player has her awards."""
    panel.add(Cell("Experience", "heading", panel.span))
    _add_level(panel)
    panel.add(Cell("Worth EXPS", "label cell", panel.span))
    panel.add(Cell(ratio.EXPS, "figure thousands", panel.span))
    panel.add(Cell("Even match", "label cell", panel.span))
    panel.add(Cell(EVEN_MATCH_TEXT, "caption", panel.span, name="Even match"))


def _add_level(panel: Panel) -> None:
    panel.add(Cell(levels.LEVEL, "level"), Cell(levels.EXPS.value, "exps", panel.span - 1))
    panel.add(Cell(fight.NEXT_LEVEL, "caption", panel.span))


def add_body(panel: Panel, subject: Subject) -> None:
    """The inputs that her hit points and her DEF come from."""
    spans = {body.HPM: 1, body.HPS: 1, armour.ARMOUR: 3, armour.SHIELD_FIELD: 3}
    panel.add_labelled(*(subject.labelled(field, span, label="band label") for field, span in spans.items()))
    panel.add(Cell(fight.UNDER_HPM, "left hint", panel.span))
