"""The words on a persona's card. card.py chooses which of them there is room for."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import CombatRatio, FactorLine, Persona
from sheetgen.rules.topics.combat_ratio import CR_ATTRIBUTE
from sheetgen.rules.topics.description import DESCRIPTION
from sheetgen.rules.wording.abilities import EFFECTS
from sheetgen.rules.wording.attacks import FLOTTO_SHOTS, RAM, is_routine_note
from sheetgen.rules.wording.figures import figure, rate, signed
from sheetgen.rules.wording.ratio import OF_THESE_TO

_NO_BREAK = "\N{NO-BREAK SPACE}"
_SHORT_NAMES = {"Hit points": "HPS", "Defence": "DEF"}
_NAMED_BY_VALUE = ("Attack type", "Vocation", "Ability", "Mutation")
_WITHOUT_A_VALUE = ("Flying", "Burrowing", "Referee's call")


@dataclass(frozen=True)
class Line:
    """A paragraph that starts with a name in bold."""

    name: str
    text: str = ""
    figures: str = ""  # in bold too, but apart from a name that may run right to left


@dataclass(frozen=True)
class Factor:
    """One step of her CR, such as "Skilled 365" and "+16 ×2.5"."""

    name: str
    change: str


def fair_fight_sentence(persona: Persona) -> str:
    """The book's fair fight and the even match together, since they differ and a reader must see why."""
    if persona.even_match is None:
        # A CR then says nothing about level-one personas, of whom some may hit her and some not.
        return (
            f"{persona.even_match_text.capitalize()}, so she has no even match"
            if _is_untouchable(persona)
            else ""
        )
    ratio = persona.combat_ratio
    if not ratio:
        return f"A fair fight for {persona.even_match_text} when it is played out"
    if ratio.fair_fight == persona.even_match_text:
        return f"A fair fight for {ratio.fair_fight}, by the book and when it is played out"
    if not ratio.cr and not persona.even_match:
        return "No threat, by the book or when it is played out"
    if not ratio.cr:
        return f"No threat by the book, but a fair fight for {persona.even_match_text} when it is played out"
    played = f"for {figure(persona.even_match)}" if persona.even_match else "no threat"
    return f"A fair fight for {_by_the_book(ratio)} by the book, but {played} when it is played out"


def _is_untouchable(persona: Persona) -> bool:
    """Without an even match, she has words for it only if the typical persona cannot hit her."""
    return bool(persona.even_match_text)


def _by_the_book(ratio: CombatRatio) -> str:
    how_many, takes_several, _ = ratio.fair_fight.partition(OF_THESE_TO)
    return f"1/{how_many} of a level-one persona" if takes_several else ratio.fair_fight


def sum_of_factors(ratio: CombatRatio) -> str:
    pluses = "1 plus" if ratio.pluses == 1 else f"{figure(ratio.pluses)} pluses"
    return f"{pluses} × {figure(ratio.multiplier)} = CR {ratio.text}"


def factors(persona: Persona) -> list[Factor]:
    """Only those that change her CR."""
    found = []
    for line in persona.working:
        changes = []
        if line.pluses:
            changes.append(signed(figure(line.pluses)))
        if line.multiplier != 1:
            changes.append(f"×{figure(line.multiplier)}")
        if changes:
            found.append(Factor(_factor_name(line, persona), _NO_BREAK.join(changes)))
    return found


def run_on(factors: Sequence[Factor]) -> str:
    """The working as one paragraph, whose lines break only between two factors."""
    unbroken = (f"{factor.name} {factor.change}".replace(" ", _NO_BREAK) for factor in factors)
    return f"{_NO_BREAK}· ".join(unbroken)


def _factor_name(line: FactorLine, persona: Persona) -> str:
    value = figure(line.value, 2)
    if line.factor in _NAMED_BY_VALUE:
        return value
    if line.factor in _WITHOUT_A_VALUE:
        return line.factor
    if line.factor == "Attribute":
        return f"{_counted_attribute(line, persona)} {value}"
    return f"{_SHORT_NAMES.get(line.factor, line.factor)} {value}"


def _counted_attribute(line: FactorLine, persona: Persona) -> str:
    """The one that the referee chose, or else the first that has the counted score."""
    chosen = persona.figures[CR_ATTRIBUTE.value]
    if chosen in persona.attributes:
        return str(chosen)
    unchosen = {name: score for name, score in persona.attributes.items() if name not in ("CHA", "SOC")}
    return next((name for name, score in unchosen.items() if score == line.value), line.factor)


def attack_line(attack: Attack, with_max: bool) -> Line:
    """Such as "Semi Auto Rifle +467, 3d10" and "3 a unit, range 110"."""
    figures = ", ".join(filter(None, [signed(figure(attack.bonus)), attack.damage]))

    details = [] if _type_goes_without_saying(attack) else [attack.type]
    if attack.bonus is None:
        details.append("no roll")
    elif attack.skill == 0:
        details.append("unskilled")
    if with_max and attack.max is not None:
        details.append(f"Max {attack.max}")
    if attack.per_unit != 1:
        details.append(f"{rate(attack.per_unit)} a unit")
    if attack.range is not None:
        details.append(f"range {figure(attack.range, 2)}")
    if attack.radius:
        details.append(f"radius {attack.radius}")

    unbroken_details = ", ".join(detail.replace(" ", _NO_BREAK) for detail in details)
    return Line(attack.weapon, "; ".join(filter(None, [unbroken_details, *brief_remarks(attack)])), figures)


def _type_goes_without_saying(attack: Attack) -> bool:
    """A radius shows an area attack, a range shows a ranged one, and one with neither is a Strike."""
    if attack.type in (attack.weapon, "Strike"):
        return True
    if attack.is_area:
        return bool(attack.radius)
    return attack.range is not None and attack.bonus is not None


def brief_remarks(attack: Attack) -> list[str]:
    """What matters in a fight and is not in its figures. The encounter page has these too."""
    remarks = []
    if attack.rounds:
        remarks += [f"a hit lands {attack.rounds} rounds", FLOTTO_SHOTS]
    if attack.is_ram:
        remarks.append(RAM)
    if attack.note and not is_routine_note(attack.note):
        remarks.append(attack.note)
    return remarks


def powers(persona: Persona) -> list[Line]:
    """Her mutations and abilities, each with what it does."""
    lines = []
    for mutation in persona.mutation_details:
        own_note = f"({mutation['note']}) " if mutation["note"] else ""
        lines.append(Line(mutation["name"], own_note + (mutation["effect"] or "")))
    for ability in persona.abilities:
        effect = EFFECTS.get(ability, "")
        lines.append(Line(ability, effect[:1].upper() + effect[1:]))
    return lines


def first_clause(power: Line) -> Line:
    """The start of an effect, marked as only a start."""
    clause, has_more, _ = power.text.partition("; ")
    return Line(power.name, f"{clause}…") if has_more else power


def armour(persona: Persona) -> list[Line]:
    """One line, or none if she wears nothing. Her DEF counts it already."""
    worn = [each["name"] for each in (persona.armour, persona.shield) if each]
    return [Line("Armour", ", ".join(worn))] if worn else []


def extras(persona: Persona) -> list[Line]:
    """What a card with room to spare also has, the more useful first."""
    saves = [f"{name} {signed(figure(bonus))}" for name, bonus in persona.saves.items() if bonus is not None]
    description = persona.text(DESCRIPTION.header)
    return [Line("Saves", ", ".join(saves)), *([Line("", description)] if description else [])]
