"""One fight, worked out for a roster."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from sheetgen.fights import guide, sides, totals
from sheetgen.fights.fighters import Entrant, fighters
from sheetgen.fights.forecast import Forecast, play
from sheetgen.fights.lists import FOES, PARTY, TOTALS
from sheetgen.fights.plans import FightPlan, Plans
from sheetgen.formula.evaluate import Figures
from sheetgen.formula.values import Number
from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.tables.persona_tables import CONSTANTS
from sheetgen.rules.topics.levels import EXPS


@dataclass(frozen=True)
class Foe:
    persona: Persona
    count: int

    @property
    def wounded(self) -> bool:
        """Whether she is rated, and fights, at fewer hit points than her HPM."""
        return self.persona.hpm is not None and self.persona.rated_hps < self.persona.hpm


@dataclass(frozen=True)
class Progress:
    exps: int
    new_level: int | None  # None if she gains none


@dataclass(frozen=True)
class Member:
    persona: Persona
    share: int | None
    percent: Number
    scaled_share: int | None

    @property
    def after(self) -> Progress | None:
        """With her equal share. None when it, or what she had before, is not known."""
        return self._with(self.share)

    @property
    def scaled_after(self) -> Progress | None:
        return self._with(self.scaled_share)

    def _with(self, share: int | None) -> Progress | None:
        persona = self.persona
        if share is None or (persona.exps is None and persona.level > 1):
            return None
        exps = (persona.exps or 0) + share
        level = persona.changed({EXPS.header: exps}).level or persona.level
        return Progress(exps, level if level > persona.level else None)


@dataclass(frozen=True)
class Encounter:
    """A total is None when nobody on its side has a CR."""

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
    unrated: list[str]  # a sentence for each foe without a CR
    figures: Figures = field(repr=False, compare=False)

    @property
    def sides(self) -> tuple[list[Persona], list[Persona]]:
        """The foes' personas, and the party's."""
        return [foe.persona for foe in self.foes], [member.persona for member in self.party]

    @property
    def notes(self) -> list[str]:
        """A sentence for each persona who is left out of the totals or of the forecast."""
        absent = [each.absence for side in self._entrants for each in side if each.absence]
        return list(dict.fromkeys(self.unrated + absent))

    @cached_property
    def forecast(self) -> Forecast | None:
        """Played when it is first asked for. None unless each side has somebody who can fight."""
        party, foes = ([each for each in side if not each.absence] for side in self._entrants)
        return play(fighters(party, foes), fighters(foes, party)) if party and foes else None

    @property
    def live_guide(self) -> Number | None:
        """The party's strength over the foes', as on the Encounter tab."""
        ratio: Number | None = self.figures.get(guide.GUIDE)
        return ratio

    @property
    def hex_defence(self) -> Number:
        defence: Number = self.figures[CONSTANTS.constant("Hex DEF")]
        return defence

    def chance(self, attack: Attack, target: Persona) -> Fraction | None:
        """The chance to hit; None with no attack roll, or no DEF to beat."""
        return attack.chance(target.defence)

    @property
    def _entrants(self) -> tuple[list[Entrant], list[Entrant]]:
        return (
            [Entrant(each.persona, each.persona.hps) for each in self.party],
            [Entrant(each.persona, each.persona.rated_hps or None, each.count) for each in self.foes],
        )


def work_out(
    personas: Sequence[Persona], rulebook: Rulebook, plan: FightPlan, picks: Sequence[str], apart: bool
) -> Encounter:
    """The plan and the picks must name personas on the roster, with sound counts."""
    named = {*picks, *(name for name, _ in plan.foes)}
    personas = [each for each in personas if each.name in named or each.player]  # a long roster costs nothing
    lists = sides.lists_of(personas, rulebook, Plans((plan,), party=tuple(picks)), 0, len(personas))
    foes, party, [total] = map(lists.rows, (FOES, PARTY, TOTALS))
    return Encounter(
        name=plan.name,
        apart=apart,
        foes=[Foe(personas[row[sides.FOE_PLACE] - 1], row[sides.COUNT]) for row in foes],
        party=[
            Member(personas[place - 1], *map(row.get, (totals.SHARE, totals.PERCENT, totals.SCALED_SHARE)))
            for row in party
            if (place := row.get(sides.MEMBER_PLACE))
        ],
        cr=total.get(totals.TOTAL_CR),
        cr_text=total[totals.TOTAL_CR_TEXT],
        fair_fight=total[totals.FAIR_FIGHT],
        exps=total.get(totals.TOTAL_EXPS),
        party_cr=total.get(totals.PARTY_CR),
        party_cr_text=total[totals.PARTY_CR_TEXT],
        unrated=[note for row in foes if (note := row[totals.FOE_NOTE])],
        figures=total,
    )
