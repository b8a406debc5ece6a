"""Template variables for the encounter page."""

from collections.abc import Sequence

from sheetgen.fights.encounter import Encounter
from sheetgen.pdf.views import View, attack_view, brief_view
from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import Persona
from sheetgen.rules.wording.figures import figure, percent, thousands

_MOST_TARGETS = 6  # columns that fit across the page


def encounter_variables(encounter: Encounter) -> View:
    return {"encounter": encounter_view(encounter)}


def encounter_view(encounter: Encounter) -> View:
    foes, party = encounter.sides
    return {
        "cr": encounter.cr_text,
        "fair_fight": encounter.fair_fight,
        "exps": thousands(encounter.exps),
        "party_cr": encounter.party_cr_text,
        "odds": "",
        "hex_defence": figure(encounter.hex_defence),
        "notes": encounter.notes,
        "foes": [
            {**brief_view(foe.persona), "count": str(foe.count), "copies": list(range(1, foe.count + 1))}
            for foe in encounter.foes
        ],
        "party": [
            {
                **brief_view(each.persona),
                "share": thousands(each.share),
                "percent": figure(each.percent),
                "scaled_share": thousands(each.scaled_share),
            }
            for each in encounter.party
        ],
        "foe_attacks": _grids(encounter, foes, party),
        "party_attacks": _grids(encounter, party, foes) if party else [],
    }


def _grids(encounter: Encounter, attackers: Sequence[Persona], targets: Sequence[Persona]) -> list[View]:
    groups = [targets[at : at + _MOST_TARGETS] for at in range(0, len(targets) or 1, _MOST_TARGETS)]
    return [
        {
            "targets": [brief_view(target) for target in group],
            "attackers": [
                {
                    **brief_view(attacker),
                    "attacks": [
                        {
                            **attack_view(attack),
                            "chances": [_chance(encounter, attack, target) for target in group],
                        }
                        for attack in attacker.attacks
                    ],
                }
                for attacker in attackers
            ],
        }
        for group in groups
    ]


def _chance(encounter: Encounter, attack: Attack, target: Persona) -> str:
    chance = encounter.chance(attack, target)
    if chance is None:
        return "no roll" if attack.skilled is None else "no DEF"
    return percent(chance) if chance else "cannot hit"
