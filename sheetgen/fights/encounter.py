"""One encounter, worked out for a roster."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.fights import sides, totals
from sheetgen.fights.lists import FOES, PARTY, TOTALS
from sheetgen.fights.plans import FightPlan, Plans
from sheetgen.formula.values import Number
from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.tables.persona_tables import CONSTANTS

KILO_DIE = 1000


@dataclass(frozen=True)
class Foe:
    persona: Persona
    count: int


@dataclass(frozen=True)
class Member:
    persona: Persona
    share: int | None
    percent: Number
    scaled_share: int | None


@dataclass(frozen=True)
class Encounter:
    """A total is None when nobody on its side has a CR. `notes` names anyone left out of one."""

    name: str
    apart: bool  # it is one of several, so by itself it is printed under its own name
    foes: list[Foe]
    party: list[Member]
    cr: Number | None
    cr_text: str
    fair_fight: str
    exps: int | None
    party_cr: Number | None
    party_cr_text: str
    notes: list[str]
    hex_defence: Number

    @property
    def sides(self) -> tuple[list[Persona], list[Persona]]:
        """The foes' personas, and the party's."""
        return [foe.persona for foe in self.foes], [member.persona for member in self.party]

    def chance(self, attack: Attack, target: Persona) -> Fraction | None:
        """The chance to hit with the Skilled bonus; None with no attack roll, or no DEF to beat."""
        defence = self.hex_defence if attack.is_area else target.defence
        if attack.skilled is None or defence is None:
            return None
        if attack.max is not None and attack.max <= defence:
            return Fraction(0)
        misses = min(max(int(defence - attack.skilled), 0), KILO_DIE)
        return Fraction(KILO_DIE - misses, KILO_DIE)


def work_out(
    personas: Sequence[Persona], rulebook: Rulebook, plan: FightPlan, picks: Sequence[str], apart: bool
) -> Encounter:
    """The plan and the picks must name personas on the roster, with sound counts."""
    seats = sum(persona.player is not None for persona in personas)
    lists = sides.lists_of(personas, rulebook, Plans((plan,), party=tuple(picks)), 0, seats)
    foes = lists.rows(FOES, [totals.FOE_NOTE])
    party = lists.rows(PARTY, [totals.SHARE, totals.SCALED_SHARE])
    [total] = lists.rows(TOTALS, [totals.FAIR_FIGHT, totals.TOTAL_EXPS, totals.PARTY_CR])
    return Encounter(
        name=plan.name,
        apart=apart,
        foes=[Foe(personas[row[sides.FOE_PLACE] - 1], row[sides.COUNT]) for row in foes],
        party=[
            Member(
                personas[place - 1], row.get(totals.SHARE), row[totals.PERCENT], row.get(totals.SCALED_SHARE)
            )
            for row in party
            if (place := row.get(sides.MEMBER_PLACE))
        ],
        cr=total.get(totals.TOTAL_CR),
        cr_text=total[totals.TOTAL_CR_TEXT],
        fair_fight=total[totals.FAIR_FIGHT],
        exps=total.get(totals.TOTAL_EXPS),
        party_cr=total.get(totals.PARTY_CR),
        party_cr_text=total[totals.PARTY_CR_TEXT],
        notes=[note for row in foes if (note := row[totals.FOE_NOTE])],
        hex_defence=Fraction(rulebook.value(CONSTANTS.constant("Hex DEF"))),
    )
