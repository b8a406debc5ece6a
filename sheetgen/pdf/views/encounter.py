"""Template variables for the encounter page."""

import math
from collections.abc import Sequence

from sheetgen.fights.encounter import Encounter, Foe, Member, Progress
from sheetgen.fights.fighters import LONGEST, Breakdown
from sheetgen.fights.forecast import Forecast
from sheetgen.fights.left_out import ALWAYS_LEFT_OUT
from sheetgen.fights.wording import likelihood, mean, stalemate, start
from sheetgen.pdf.printer import even_parts
from sheetgen.pdf.views.card_text import brief_remarks
from sheetgen.pdf.views.persona import View, brief_view
from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import Persona
from sheetgen.rules.schema.table import Table
from sheetgen.rules.topics.adjustments import COVER, EDGES, INJURIES, LENGTHS, PSIONIC_INTENSITY
from sheetgen.rules.topics.description import REFEREE_NOTES
from sheetgen.rules.wording.figures import figure, percent, thousands

_MOST_TARGETS = 6  # columns that fit across the page
_ROOM_FOR_LUCK = 1.5  # times the mean length
_INJURIES = ("killed", "injured", "unhurt", "robot")  # the rows of that table
_Viewed = tuple[Persona, View]


def encounter_view(encounter: Encounter) -> View:
    def values(table: Table) -> dict[str, str]:
        return {name: figure(encounter.figures[value]) for name, value in table.by_name().items()}

    foes = [(foe.persona, _foe(foe)) for foe in encounter.foes]
    party = [(member.persona, _member(member)) for member in encounter.party]
    forecast = encounter.forecast
    return {
        "name": encounter.name,
        "forecast": forecast and _forecast(encounter, forecast),
        "units_to_track": min(LONGEST, math.ceil(_ROOM_FOR_LUCK * forecast.units)) if forecast else 1,
        "cr": encounter.cr_text,
        "fair_fight": encounter.fair_fight,
        "exps": thousands(encounter.exps),
        "party_cr": encounter.party_cr_text,
        "hex_defence": figure(encounter.hex_defence),
        "cover": [{"hidden": hidden, "penalty": penalty} for hidden, penalty in values(COVER).items()],
        "behind_bonus": values(EDGES)["From behind"],
        "flank_bonus": values(EDGES)["From a rear flank"],
        "exps_by_length": [{"length": length, "percent": part} for length, part in values(LENGTHS).items()],
        "exps_by_injuries": dict(zip(_INJURIES, values(INJURIES).values(), strict=True)),
        "notes": encounter.notes,
        "foes": [view for _, view in foes],
        "party": [view for _, view in party],
        "foe_attacks": _grids(foes, party),
        "party_attacks": _grids(party, foes) if party else [],
    }


def _forecast(encounter: Encounter, forecast: Forecast) -> View:
    return {
        "party_wins": likelihood(forecast.party_wins),
        "units": mean(forecast.units),
        "down": mean(forecast.down),
        "fights": thousands(forecast.fights),
        "start": start(forecast),
        "farther": [
            {"start": start(far), "party_wins": likelihood(far.party_wins)} for far in encounter.farther
        ],
        "left_out": encounter.left_out,
        "left_out_lines": encounter.left_out_lines,
        "always_left_out": ALWAYS_LEFT_OUT,
        "stalemate": stalemate(forecast),
        "risks": [
            {"name": name, "risk": likelihood(risk), "bar": f"{100 * risk:.1f}%"}
            for name, risk in forecast.risks.items()
        ],
    }


def _foe(foe: Foe) -> View:
    persona = foe.persona
    return {
        **brief_view(persona),
        "count": str(foe.count),
        "copies": list(range(1, foe.count + 1)),
        "wounded": foe.wounded,
        "referee_notes": persona.text(REFEREE_NOTES.header),
        "share": thousands(foe.share),
        "intensity": figure(persona.figures.get(PSIONIC_INTENSITY)) if _is_psionic(persona) else "",
        "demolition_tables": [list(map(_breakdown, lines)) for lines in foe.demolition_tables],
    }


def _is_psionic(persona: Persona) -> bool:
    kinds = [attack.type for attack in persona.attacks] + [
        found["kind"] for found in persona.mutation_details
    ]
    return any(kind and kind.lower() == "psionic" for kind in (*kinds, *persona.abilities))


def _breakdown(line: Breakdown) -> View:
    ended = next((name for name, left in {**line.attributes, "HPM": line.hpm}.items() if not left), "")
    return {"damage": thousands(line.damage), "system": line.system, "destroyed_by": ended}


def _member(member: Member) -> View:
    return {
        **brief_view(member.persona),
        "share": thousands(member.share),
        "percent": figure(member.percent),
        "scaled_share": thousands(member.scaled_share),
        "after": _progress(member.after),
        "scaled_after": _progress(member.scaled_after),
    }


def _progress(progress: Progress | None) -> View | None:
    return {"exps": thousands(progress.exps), "new_level": figure(progress.new_level)} if progress else None


def _grids(attackers: Sequence[_Viewed], targets: Sequence[_Viewed]) -> list[View]:
    """As few as hold the targets, and of even size."""
    groups = even_parts(targets, -(-len(targets) // _MOST_TARGETS) or 1)
    return [
        {
            "targets": [view for _, view in group],
            "attackers": [_attacker(*attacker, [target for target, _ in group]) for attacker in attackers],
        }
        for group in groups
    ]


def _attacker(persona: Persona, view: View, targets: Sequence[Persona]) -> View:
    attacks = [
        {
            **attack_view,
            "brief_remarks": brief_remarks(attack),
            "chances": [_chance(attack, target) for target in targets],
            "rolls": [_roll(attack, target) for target in targets],
        }
        for attack, attack_view in zip(persona.attacks, view["attacks"], strict=True)
    ]
    return {**view, "attacks": attacks}


def _chance(attack: Attack, target: Persona) -> str:
    chance = attack.chance(target.defence)
    if chance is None:
        return "no roll" if attack.bonus is None else "no DEF"
    return percent(chance) if chance else "cannot hit"


def _roll(attack: Attack, target: Persona) -> str:
    return f"{attack.roll_needed(target.defence)}+" if attack.chance(target.defence) else ""
