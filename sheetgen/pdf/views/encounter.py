"""Template variables for the encounter page."""

from collections.abc import Sequence

from sheetgen.fights.encounter import Encounter, Foe, Member, Progress
from sheetgen.fights.forecast import Forecast
from sheetgen.fights.wording import LEFT_OUT, likelihood, mean, stalemate
from sheetgen.pdf.printer import even_parts
from sheetgen.pdf.views.persona import View, brief_view
from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import Persona
from sheetgen.rules.topics.adjustments import COVER, EDGES
from sheetgen.rules.topics.description import REFEREE_NOTES
from sheetgen.rules.wording.figures import figure, percent, thousands

_MOST_TARGETS = 6  # columns that fit across the page
_Viewed = tuple[Persona, View]


def encounter_view(encounter: Encounter) -> View:
    foes = [(each.persona, _foe(each)) for each in encounter.foes]
    party = [(each.persona, _member(each)) for each in encounter.party]
    return {
        "name": encounter.name,
        "forecast": encounter.forecast and _forecast(encounter.forecast),
        "cr": encounter.cr_text,
        "fair_fight": encounter.fair_fight,
        "exps": thousands(encounter.exps),
        "party_cr": encounter.party_cr_text,
        "odds": "",  # 0.1.0's templates ask for the ratio of CRs, and print a dash in its place
        "hex_defence": figure(encounter.hex_defence),
        "cover": [
            {"hidden": hidden, "penalty": figure(encounter.figures[penalty])}
            for hidden, penalty in COVER.by_name().items()
        ],
        "behind_bonus": figure(encounter.figures[EDGES.constant("From behind")]),
        "flank_bonus": figure(encounter.figures[EDGES.constant("From a rear flank")]),
        "notes": encounter.notes,
        "foes": [view for _, view in foes],
        "party": [view for _, view in party],
        "foe_attacks": _grids(foes, party),
        "party_attacks": _grids(party, foes) if party else [],
    }


def _forecast(forecast: Forecast) -> View:
    return {
        "party_wins": likelihood(forecast.party_wins),
        "units": mean(forecast.units),
        "down": mean(forecast.down),
        "fights": thousands(forecast.fights),
        "left_out": LEFT_OUT,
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
    }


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
            "attackers": [_attacker(*each, [target for target, _ in group]) for each in attackers],
        }
        for group in groups
    ]


def _attacker(persona: Persona, view: View, targets: Sequence[Persona]) -> View:
    attacks = [
        {
            **attack_view,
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
