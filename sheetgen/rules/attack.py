"""One of a persona's attacks, as plain Python values."""

from dataclasses import dataclass
from fractions import Fraction

from sheetgen.formula.blanks import named
from sheetgen.formula.evaluate import Figures, Program
from sheetgen.formula.nodes import Input
from sheetgen.formula.values import BLANK, Number
from sheetgen.rules import to_hit
from sheetgen.rules.schema.dice import Dice
from sheetgen.rules.schema.shapes import resolve
from sheetgen.rules.topics.attacks import FLOTTO_DIE, FLOTTO_PENALTY, AttackLine

_ROLL = [named(name, Input(name)) for name in ("Bonus", "Max", "DEF")]
_NEEDED, _CHANCE = to_hit.roll_needed(*_ROLL), to_hit.chance_to_hit(*_ROLL)
_PROGRAM = Program({})


@dataclass(frozen=True)
class Attack:
    weapon: str
    type: str
    tool: bool  # an alien or a robot makes it with her tool table
    skilled: int | None  # None for a type that has no attack roll
    raw: int | None
    skill: int  # her rank with it; 0 is unskilled
    accuracy: Number
    expertise: Number  # what a Mercenary's expertise adds to the bonus and to Max
    bonus: int | None  # all that she adds to the roll
    max: int | None
    hex_defence: Number | None  # what an area attack must beat
    damage: str  # with Force added
    per_unit: Number
    rounds: str | None  # how many rounds of a Flotto hit land
    range: Number | None
    range_penalty: Number | None  # for each hex past the range; 1000 is a hard limit
    radius: str | None
    reach: str | None  # the range, what lies past it and the radius, in words
    shots: str | None
    note: str | None
    remarks: str | None  # the note, with all else that the sheet says under the attack
    is_ram: bool  # a robot's, whose damage grows with her speed
    damage_dice: Dice | None
    rounds_dice: Dice | None
    damage_if_all_hit: Number | None  # the mean in one unit; None while it lacks the dice that it needs

    @property
    def is_area(self) -> bool:
        return self.hex_defence is not None

    def roll_needed(self, defence: Number | None) -> int | None:
        """The least roll that hits, above 1000 if none can. None with no attack roll, or no DEF to beat."""
        needed: int | None = self._against(defence).get(_NEEDED)
        return needed

    def chance(self, defence: Number | None) -> Fraction | None:
        """From 0 to 1. None with no attack roll, or no DEF to beat."""
        chance = self._against(defence).get(_CHANCE)
        return None if chance is None else Fraction(chance)

    def _against(self, defence: Number | None) -> Figures:
        values = self.bonus, self.max, self.hex_defence if self.is_area else defence
        return _PROGRAM.run(
            {rule.name: BLANK if value is None else value for rule, value in zip(_ROLL, values, strict=True)}
        )


def attack_of(line: AttackLine, figures: Figures) -> Attack | None:
    """None for an empty slot."""
    if (values := resolve(line.shape, figures)) is None:
        return None
    return Attack(
        **values | {"damage": values["damage"] or ""},
        is_ram=figures[line.weapon.is_ram],
        damage_dice=line.weapon.roll.dice(figures, figures[line.force]),
        rounds_dice=values["rounds"] and Dice(((1, figures[FLOTTO_DIE]),), -figures[FLOTTO_PENALTY]),
        damage_if_all_hit=figures.get(line.damage_if_all_hit),
    )
