"""What is in a fight and not in its forecast, and whose it is."""

import re
from collections.abc import Iterator, Sequence

from sheetgen.fights.distance import best_attacks
from sheetgen.fights.forecast import Forecast
from sheetgen.formula.values import Number
from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import Persona
from sheetgen.rules.wording.attacks import FLOTTO_SHOTS_A_UNIT, is_routine_note

ALWAYS_LEFT_OUT = "Nobody takes cover, rolls a critical or retreats."
_FIGHTING_ABILITIES = ("Flying", "Burrowing", "Antigrav", "Psionic", "Ambusher", "Traps", "Poisonous")
# Words in a weapon's name or note, by what they show that it does.
_EFFECTS = {"poisons": r"poison(?! save)|venom|toxi[nc]", "stuns": r"\bstun|freez|knocks? out|paraly"}
# Stands for whose a thing is, until a phrase has its place in her line. No roster's text can hold it.
_WHOSE = "\0"


def left_out_by_fighter(foes: Sequence[Persona], party: Sequence[Persona], forecast: Forecast) -> list[str]:
    """A line for each fighter who has anything, such as "Vesk's Sonar, and that her Rifle runs dry"."""
    lines = []
    for side, enemies in ((foes, party), (party, foes)):
        for persona in side:
            phrases = list(dict.fromkeys(_phrases(persona, enemies, forecast)))
            if phrases:
                line = _listed(phrases, ", and ")
                lines.append(line.replace(_WHOSE, f"{persona.name}'s", 1).replace(_WHOSE, "her"))
    return list(dict.fromkeys(lines))


def left_out_sentences(lines: Sequence[str]) -> str:
    """Those lines as running text, with what no forecast plays."""
    if not lines:
        return ALWAYS_LEFT_OUT
    return f"It leaves out {'; '.join(lines)}. {ALWAYS_LEFT_OUT}"


def _phrases(persona: Persona, enemies: Sequence[Persona], forecast: Forecast) -> Iterator[str]:
    powers = [mutation["name"] for mutation in persona.mutation_details]
    powers += [ability for ability in persona.abilities if ability in _FIGHTING_ABILITIES]
    if powers:
        yield f"{_WHOSE} {_listed(list(dict.fromkeys(powers)))}"

    used = [
        attack for enemy in enemies for attack, *_ in best_attacks(persona, enemy.defence, forecast.apart)
    ]
    for attack in persona.attacks:
        yield from _attack_phrases(attack, units_in_use=forecast.units if attack in used else 0)

    for worn in (persona.armour, persona.shield):
        if worn and worn["note"]:
            yield f"the effect of {_WHOSE} {worn['name']} ({worn['note']})"


def _attack_phrases(attack: Attack, units_in_use: float) -> Iterator[str]:
    weapon = f"{_WHOSE} {attack.weapon}"
    effects = _known_effects(attack)
    if not effects and _has_special_effect(attack):
        yield f"the effect of {weapon} ({attack.note})" if attack.note else f"the effect of {weapon}"
    if attack.damage_if_all_hit is None:
        yield f"the damage of {weapon} (none is typed)"

    if attack.is_area:
        effects.append("hits an area")
    if attack.is_ram:
        effects.append("does more damage above 3 h/u")
    if _runs_dry(attack, units_in_use):
        effects.append("runs dry")
    if effects:
        yield f"that {weapon} {_listed(effects)}"


def _known_effects(attack: Attack) -> list[str]:
    text = f"{attack.weapon} {attack.note or ''}"
    effects = [effect for effect, words in _EFFECTS.items() if re.search(words, text, re.IGNORECASE)]
    if attack.type == "Psionic":
        effects.append("calls for a psionic save")
    return effects


def _has_special_effect(attack: Attack) -> bool:
    if attack.bonus is None:  # it has no attack roll
        return True
    return not is_routine_note(attack.note or "")


def _runs_dry(attack: Attack, units_in_use: float) -> bool:
    fewest_shots = re.match(r"[0-9]+", attack.shots or "")  # they may be dice, such as 1d4
    if not fewest_shots:
        return False
    shots_a_unit: Number = FLOTTO_SHOTS_A_UNIT if attack.rounds else attack.per_unit
    return int(fewest_shots[0]) < shots_a_unit * units_in_use


def _listed(items: Sequence[str], before_the_last: str = " and ") -> str:
    *others, last = items
    return ", ".join(others) + before_the_last + last if others else last
