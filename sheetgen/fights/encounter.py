"""One fight, worked out for a roster."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from sheetgen.fights import guide, sides, totals
from sheetgen.fights.distance import FACE_TO_FACE
from sheetgen.fights.fighters import Breakdown, Entrant, robot_of
from sheetgen.fights.forecast import SEED, Forecast, play, play_farther
from sheetgen.fights.left_out import left_out_by_fighter, left_out_sentences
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
    share: int | None  # each member's equal share of the EXPS for one of her kind
    seed: Sequence[int] = field(repr=False)

    @property
    def wounded(self) -> bool:
        """Whether she is rated, and fights, at fewer hit points than her HPM."""
        return self.persona.hpm is not None and self.persona.rated_hps < self.persona.hpm

    @cached_property
    def demolition_tables(self) -> list[list[Breakdown]]:
        """One for each of her kind, if she is a robot who breaks down."""
        if not (robot := robot_of(self.persona)):
            return []
        from sheetgen.fights.robots import demolition_tables

        return demolition_tables(robot, self.persona.rated_hps, self.count, self.seed)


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
    apart: int | None  # the hexes between the sides at the start, if the referee has set them
    own_file: bool  # it is one of several, so by itself it is printed under its own name
    foes: list[Foe]
    party: list[Member]
    cr: Number | None
    cr_text: str
    fair_fight: str
    exps: int | None
    party_cr: Number | None
    party_cr_text: str
    uncounted: list[str]  # a sentence for each foe without a CR, and for those who are out of the party
    figures: Figures = field(repr=False, compare=False)

    @property
    def sides(self) -> tuple[list[Persona], list[Persona]]:
        """The foes' personas, and the party's."""
        return [foe.persona for foe in self.foes], [member.persona for member in self.party]

    @property
    def notes(self) -> list[str]:
        """Sentences on who is left out of the party, the totals or the forecast, or cannot move."""
        absent = [entrant.absence for side in self._entrants for entrant in side if entrant.absence]
        still = [
            f"{entrant.persona.name} has no Move: in the forecast she stays where she starts."
            for side in self._fighting
            for entrant in side
            if not entrant.persona.moves and self.apart != FACE_TO_FACE
        ]
        return list(dict.fromkeys(self.uncounted + absent + still))

    @cached_property
    def forecast(self) -> Forecast | None:
        """Played when it is first asked for. None unless each side has somebody who can fight."""
        party, foes = self._fighting
        return play(party, foes, self.apart or FACE_TO_FACE) if party and foes else None

    @cached_property
    def farther(self) -> list[Forecast]:
        """The same fight from 10 and from 30 hexes, unless its distance is set."""
        return play_farther(*self._fighting, self.forecast) if self.forecast and not self.apart else []

    @cached_property
    def left_out_lines(self) -> list[str]:
        """What is in this fight and not in its forecast: a line for each fighter who has any of it."""
        if not self.forecast:
            return []
        party, foes = ([entrant.persona for entrant in side] for side in self._fighting)
        return left_out_by_fighter(foes, party, self.forecast)

    @property
    def left_out(self) -> str:
        """The same as sentences."""
        return left_out_sentences(self.left_out_lines) if self.forecast else ""

    @property
    def live_guide(self) -> Number | None:
        """The party's strength over the foes', face to face, as on the Encounter tab."""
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
            [Entrant(member.persona, member.persona.hps) for member in self.party],
            [Entrant(foe.persona, foe.persona.rated_hps or None, foe.count) for foe in self.foes],
        )

    @property
    def _fighting(self) -> tuple[list[Entrant], list[Entrant]]:
        party, foes = ([entrant for entrant in side if not entrant.absence] for side in self._entrants)
        return party, foes


def work_out(
    personas: Sequence[Persona], rulebook: Rulebook, plan: FightPlan, picks: Sequence[str], own_file: bool
) -> Encounter:
    """The plan and the picks must name personas on the roster, with sound counts and distance."""
    named = {*picks, *(name for name, _ in plan.foes)}
    expected = [persona for persona in personas if (persona.name in picks if picks else persona.player)]
    # Only these are looked at, so that a long roster costs little.
    personas = [persona for persona in personas if persona.name in named or persona.in_party]
    lists = sides.lists_of(personas, rulebook, Plans((plan,), party=tuple(picks)), 0, len(personas))
    foes, party, [total] = map(lists.rows, (FOES, PARTY, TOTALS))
    members = [
        Member(personas[place - 1], *map(row.get, (totals.SHARE, totals.PERCENT, totals.SCALED_SHARE)))
        for row in party
        if (place := row.get(sides.MEMBER_PLACE))
    ]

    def foe(at: int, row: Figures) -> Foe:
        exps = row.get(totals.FOE_EXPS)
        share = math.ceil(Fraction(exps, len(members))) if members and exps is not None else None
        seed = (SEED, at, *map(ord, plan.name))
        return Foe(personas[row[sides.FOE_PLACE] - 1], row[sides.COUNT], share, seed)

    present = [member.persona for member in members]
    return Encounter(
        name=plan.name,
        apart=int(plan.apart) if plan.apart else None,
        own_file=own_file,
        foes=[foe(at, row) for at, row in enumerate(foes)],
        party=members,
        cr=total.get(totals.TOTAL_CR),
        cr_text=total[totals.TOTAL_CR_TEXT],
        fair_fight=total[totals.FAIR_FIGHT],
        exps=total.get(totals.TOTAL_EXPS),
        party_cr=total.get(totals.PARTY_CR),
        party_cr_text=total[totals.PARTY_CR_TEXT],
        uncounted=[
            *(note for row in foes if (note := row[totals.FOE_NOTE])),
            *_out_of_the_party([persona for persona in expected if persona not in present]),
        ],
        figures=total,
    )


def _out_of_the_party(personas: Sequence[Persona]) -> list[str]:
    names = ", ".join(persona.name + (" (dead)" if persona.dead else "") for persona in personas)
    return [f"Not in the party, so with no share: {names}."] if names else []
