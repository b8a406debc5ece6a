"""One encounter, worked out for a roster."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.fights import totals as rules
from sheetgen.formula.evaluate import Figures, Program
from sheetgen.formula.functions import Values
from sheetgen.formula.nodes import Column, Expr
from sheetgen.formula.values import BLANK, Number, Value
from sheetgen.rules.persona import RULES, Attack, Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.tables.persona_tables import CONSTANTS

KILO_DIE = 1000


@dataclass(frozen=True)
class Picks:
    """Who is chosen, as typed. With no party picked, the party is the player personas."""

    foes: tuple[tuple[str, Value], ...] = ()
    party: tuple[str, ...] = ()


class Lists(dict[Column, Values]):
    """The encounter's lists beside the roster. A column of results is worked out when a rule asks for it."""

    def __init__(self, personas: Sequence[Persona], rulebook: Rulebook, picks: Picks, seats: int) -> None:
        super().__init__(rulebook.columns)
        self._roster = [persona.cells for persona in personas]
        party = [*picks.party, *[BLANK] * (seats - len(picks.party))]
        self._inputs: dict[str, Sequence[Mapping[str, Value]]] = {
            rules.FOES: [{"Foe": name, "Count": count} for name, count in picks.foes],
            rules.PARTY: [{"Pick": name} for name in party],
            rules.TOTALS: [{}],
        }
        self._personas = personas

    def rows(self, topic: str, roots: Sequence[Expr]) -> list[Figures]:
        program = Program(roots, self)
        inputs = self._inputs.get(topic, self._roster)
        return [program.run({**cells, rules.PLACE.name: place}) for place, cells in enumerate(inputs, 1)]

    def __missing__(self, column: Column) -> Values:
        if (rule := column.of) is None:
            raise KeyError(column)
        known = rule in RULES
        rows = [persona.figures for persona in self._personas] if known else self.rows(rule.topic, [rule])
        self[column] = Values(row[rule] for row in rows)
        return self[column]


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

    foes: list[Foe]
    party: list[Member]
    cr: Number | None
    cr_text: str
    fair_fight: str
    exps: int | None
    party_cr: Number | None
    party_cr_text: str
    odds: Number | None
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


def work_out(personas: Sequence[Persona], rulebook: Rulebook, picks: Picks) -> Encounter:
    """The picks must name personas on the roster, with sound counts."""
    lists = Lists(personas, rulebook, picks, seats=sum(persona.player is not None for persona in personas))
    foes = lists.rows(rules.FOES, rules.FOE_RESULTS)
    party = lists.rows(rules.PARTY, rules.MEMBER_RESULTS)
    [totals] = lists.rows(rules.TOTALS, rules.TOTAL_RESULTS)
    notes = [row[rules.FOE_NOTE] for row in foes] + [row[rules.MEMBER_NOTE] for row in party]
    return Encounter(
        foes=[Foe(personas[row[rules.FOE_PLACE] - 1], row[rules.COUNT]) for row in foes],
        party=[
            Member(personas[place - 1], row.get(rules.SHARE), row[rules.PERCENT], row.get(rules.SCALED_SHARE))
            for row in party
            if (place := row.get(rules.MEMBER_PLACE))
        ],
        cr=totals.get(rules.TOTAL_CR),
        cr_text=totals[rules.TOTAL_CR_TEXT],
        fair_fight=totals[rules.FAIR_FIGHT],
        exps=totals.get(rules.TOTAL_EXPS),
        party_cr=totals.get(rules.PARTY_CR),
        party_cr_text=totals[rules.PARTY_CR_TEXT],
        odds=totals.get(rules.ODDS),
        notes=list(filter(None, notes)),
        hex_defence=Fraction(rulebook.value(CONSTANTS.constant("Hex DEF"))),
    )
