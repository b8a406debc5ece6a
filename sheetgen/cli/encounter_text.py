"""What `encounter` prints: its figures as a table or JSON."""

import json
from typing import Any

from sheetgen.cli.terminal import table
from sheetgen.fights.encounter import Encounter
from sheetgen.formula.values import plain
from sheetgen.rules.persona import Persona
from sheetgen.rules.wording.figures import figure, thousands


def encounter_table(encounter: Encounter) -> str:
    foes = [["Foe", "Count", "CR each"]]
    foes += [
        [foe.persona.name, str(foe.count), ratio.text if (ratio := foe.persona.combat_ratio) else "no CR"]
        for foe in encounter.foes
    ]
    totals = [
        ["Total CR", encounter.cr_text],
        ["Fair fight, by the book", encounter.fair_fight],
        ["Total EXPS", thousands(encounter.exps)],
    ]
    party = [["Party", "Equal share", "Vocation %", "Share by vocation"]]
    party += [
        [each.persona.name, thousands(each.share), figure(each.percent), thousands(each.scaled_share)]
        for each in encounter.party
    ]
    nobody = "Nobody is in the party: give personas a Player, or use --party."
    blocks = [
        table(foes),
        table([row for row in totals if row[1]], left=2),
        table(party) if encounter.party else nobody,
        *encounter.notes,
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def encounter_json(encounter: Encounter) -> str:
    def chances(attacker: Persona, targets: list[Persona]) -> list[dict[str, Any]]:
        return [
            {**vars(attack), "chances": {target.name: encounter.chance(attack, target) for target in targets}}
            for attack in attacker.attacks
        ]

    foes, party = encounter.sides
    return json.dumps(
        {
            "total_cr": encounter.cr,
            "fair_fight": encounter.fair_fight or None,
            "party_cr": encounter.party_cr,
            "total_exps": encounter.exps,
            "foes": [
                {
                    "name": foe.persona.name,
                    "count": foe.count,
                    "cr": (ratio := foe.persona.combat_ratio) and ratio.cr,
                    "exps": ratio and ratio.exps,
                    "attacks": chances(foe.persona, party),
                }
                for foe in encounter.foes
            ],
            "party": [
                {
                    "name": each.persona.name,
                    "share": each.share,
                    "percent": each.percent,
                    "scaled_share": each.scaled_share,
                    "attacks": chances(each.persona, foes),
                }
                for each in encounter.party
            ],
            "notes": encounter.notes,
        },
        default=plain,
        indent=2,
    )
