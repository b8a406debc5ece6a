"""What is in a fight and not in its forecast, and whose it is."""

import re
from collections.abc import Iterator, Sequence

from sheetgen.fights.distance import best_attacks
from sheetgen.fights.forecast import Forecast
from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import Persona

_ALWAYS = "Nobody takes cover, rolls a critical or retreats."
_FIGHTING_ABILITIES = ("Flying", "Burrowing", "Antigrav", "Psionic", "Ambusher", "Traps", "Poisonous")
# Words in a weapon's name or note, by what they show that it does.
_EFFECTS = {"poison": r"poison|venom|toxi[nc]", "stun": r"\bstun|freez|knocks? out|paraly"}
# The catalogue's notes that only explain figures which are counted.
_COUNTED_NOTE = re.compile(
    r"damage never below zero|each shot drains .*|round the radius down|a Spie's dice .*"
)


def left_out(foes: Sequence[Persona], party: Sequence[Persona], forecast: Forecast) -> str:
    owners = {
        persona.name: ", ".join(dict.fromkeys(_things(persona, enemies, forecast)))
        for side, enemies in ((foes, party), (party, foes))
        for persona in side
    }
    named = "; ".join(f"{name}'s {things}" for name, things in owners.items() if things)
    return f"It leaves out {named}. {_ALWAYS}" if named else _ALWAYS


def _things(persona: Persona, enemies: Sequence[Persona], forecast: Forecast) -> Iterator[str]:
    yield from (mutation["name"] for mutation in persona.mutation_details)
    yield from (ability for ability in persona.abilities if ability in _FIGHTING_ABILITIES)
    used = [
        attack for enemy in enemies for attack, *_ in best_attacks(persona, enemy.defence, forecast.apart)
    ]
    for attack in persona.attacks:
        if reasons := ", ".join(_reasons(attack, forecast.units if attack in used else 0)):
            yield f"{attack.weapon} ({reasons})"
    for worn in (persona.armour, persona.shield):
        if worn and worn["note"]:
            yield f"{worn['name']} ({worn['note']})"


def _reasons(attack: Attack, units: float) -> Iterator[str]:
    """`units` is for how long she uses it."""
    text = f"{attack.weapon} {attack.note or ''}"
    effects = [effect for effect, words in _EFFECTS.items() if re.search(words, text, re.IGNORECASE)]
    if attack.type == "Psionic":
        effects.append("psionic save")
    has_note = attack.note and not _COUNTED_NOTE.fullmatch(attack.note)
    yield from effects or (["special effect"] if has_note or attack.bonus is None else [])
    if attack.damage_if_all_hit is None:
        yield "no damage given"
    if attack.is_area:
        yield "area"
    shots = re.match(r"[0-9]+", attack.shots or "")  # of dice, such as 1d4, the fewest
    if shots and int(shots[0]) < attack.per_unit * units:
        yield "runs dry"
