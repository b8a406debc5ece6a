"""The figures and the lines of the panel that she fights from."""

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.tables.catalogues import ARMOURS
from sheetgen.rules.topics import armour, body, identity, levels, load, movement, rolls
from sheetgen.rules.topics.attacks import ATTACK_LINES, AttackLine
from sheetgen.rules.topics.remarks import REMARKS
from sheetgen.workbook.page.wording import steps
from sheetgen.workbook.page.wording.load import IS_SLOWED, LOAD
from sheetgen.workbook.page.wording.steps import DOT, NEW_LINE, any_of, decimal, flag, says, signed, step

# Hit points

_HPS, _HPM = body.HPS.value, body.HPM.value
HEALTH = any_of(
    DOT,
    says("of ", f.when(body.HPM_ESTIMATED, "about "), _HPM),
    says("dead at ", body.DEAD_AT),
    f.when(body.RESTARTS_WITH > 0, f.join("restarts with ", body.RESTARTS_WITH), "destroyed at 0"),
)
_BLOCKS = 42
_FULL_BLOCKS = step(f.when(_HPM > 0, f.lowest(_BLOCKS, f.highest(0, f.round_up(_BLOCKS * _HPS / _HPM)))))
BAR = f.join(steps.repeated("█", _FULL_BLOCKS), steps.repeated("░", _BLOCKS - _FULL_BLOCKS))
HURT_FLAG = flag(_HPS * 2 <= _HPM)
BADLY_HURT_FLAG = flag(_HPS * 4 <= _HPM)

# Move and initiative

MOVE = load.move_under(LOAD)
INITIATIVE = load.initiative_under(LOAD)
_PLAIN_MOVE = f.when(f.is_filled(movement.MOVE.value), f.join(f.decimal_text(movement.MOVE.value), " and "))
_PACES = any_of(
    DOT,
    says("run ", movement.RUN),
    says("bolt ", movement.BOLT),
    says("air ", decimal(movement.MOVE_AIR.value)),
    says("water ", decimal(movement.MOVE_WATER.value)),
)
PACES = f.when(IS_SLOWED, f.join(LOAD, " (plain ", _PLAIN_MOVE, signed(rolls.INITIATIVE), ")"), _PACES)

# Rolls

RAW_AND_FORCE = "Raw is for unskilled attacks. Damage includes Force."
HOW_TO_HIT = "Roll 1d1000 + To hit, cap it at Max, and beat DEF."
_SAVES = {"ambush": rolls.AMBUSH, "poison": rolls.POISON_SAVE, "psionic": rolls.PSIONIC_SAVE}
SAVES = f.join(
    "Add to 1d20",
    *(f.when(f.is_filled(save), f.join(DOT, name, " ", signed(save))) for name, save in _SAVES.items()),
)

# Experience

NEXT_LEVEL = f.when(
    f.is_filled(levels.NEXT_LEVEL_EXPS),
    f.join("level ", levels.LEVEL + 1, " at ", steps.thousands(f.round_up(levels.NEXT_LEVEL_EXPS))),
)
GAINED_IS_FULL = f.when(steps.AWARDS_TYPED < steps.AWARDS, BLANK, "Full? Add to a cell: =500+250")

# Weapons


def _facts(line: AttackLine) -> Rule:
    return any_of(
        DOT,
        line.weapon.type,
        f.when(~line.per_unit.equals(1), f.join(f.decimal_text(line.per_unit), " attacks a unit")),
        says("range ", step(line.reach)),
        says("shots: ", step(line.weapon.listed_text("Shots"))),
        f.when(line.skill.equals(0), "unskilled"),
        f.when(line.weapon.is_tool, "with tools"),
    )


FACTS = {line: _facts(line) for line in ATTACK_LINES}


def if_listed(line: AttackLine, figure: Expr) -> Expr:
    """Blank unless she has typed a weapon in this slot."""
    return f.when(line.weapon.fields.is_listed, figure)


def of_her_unlisted_attack(figures: list[Expr]) -> Expr:
    """Of a figure for each slot, that of the attack which she has without typing it, such as a fist."""
    is_unlisted = [f.is_filled(line.weapon.used) & ~line.weapon.fields.is_listed for line in ATTACK_LINES]
    return f.first(*zip(is_unlisted, figures, strict=True))


def _weapon_note(line: AttackLine) -> Rule:
    remarks = f.when(f.is_filled(line.remarks), f.join(DOT, line.remarks))
    return says(line.weapon.name, ": ", FACTS[line], remarks)


ARMS = any_of(
    NEW_LINE,
    *map(_weapon_note, ATTACK_LINES),
    REMARKS["combat"],
    REMARKS["rolls"],
    *(says(worn.name, ": ", step(ARMOURS.text(worn.entry, "Note"))) for worn in armour.WORN),
)
UNDER_HPM = f.when(f.is_blank(_HPM) & ~identity.IS_ANTHRO, "Type her HPM.", "A blank HPS is all of her HPM.")
