"""What `encounter` prints: each fight's summary, a row for each count of foes, or JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sheetgen.cli.terminal import table
from sheetgen.fights.encounter import Encounter, Progress
from sheetgen.fights.wording import likelihood, mean, stalemate, start
from sheetgen.formula.values import plain
from sheetgen.rules.persona import Persona
from sheetgen.rules.wording.figures import figure, thousands

_NOBODY = "Nobody is in the party: give personas a Player, put yes under In Party, or use --party."
_NO_FORECAST = "There is no forecast, since one side has nobody who can fight."


def summaries(fights: Sequence[Encounter]) -> str:
    return "\n\n".join(map(_summary, fights))


def by_count(fights: Sequence[Encounter], varied: Sequence[int]) -> str:
    """`varied` has the places of the foes whose counts differ from row to row."""
    first = fights[0]
    forecasts = [fight.forecast for fight in fights if fight.forecast]  # all of them, or none
    notes = "\n".join(first.notes)
    if not forecasts:
        return _blocks(_forecast(first), notes)
    columns = [
        *([first.foes[at].persona.name, *(str(fight.foes[at].count) for fight in fights)] for at in varied),
        ["Party wins", *(likelihood(forecast.party_wins) for forecast in forecasts)],
        *(
            [f"From {forecast.apart} hexes", *(likelihood(fight.farther[at].party_wins) for fight in fights)]
            for at, forecast in enumerate(first.farther)
        ),
        ["Units", *(mean(forecast.units) for forecast in forecasts)],
        ["Down", *(f"{mean(forecast.down)} of {len(forecast.risks)}" for forecast in forecasts)],
        ["Total EXPS", *(thousands(fight.exps) for fight in fights)],
        ["Fights played", *(thousands(forecast.fights) for forecast in forecasts)],
    ]
    if any(map(stalemate, forecasts)):
        columns.append(["Undecided", *(likelihood(forecast.undecided) for forecast in forecasts)])
    rows = [list(row) for row in zip(*columns, strict=True)]
    longest = max(fights, key=lambda fight: fight.forecast.units if fight.forecast else 0)
    return _blocks(
        table(rows, left=0), f"This is a forecast, {start(forecasts[0])}. {longest.left_out}", notes
    )


def as_json(fights: Sequence[Encounter], always_a_list: bool) -> str:
    results = [_results(fight) for fight in fights]
    return json.dumps(results if always_a_list or len(results) > 1 else results[0], default=plain, indent=2)


def _summary(fight: Encounter) -> str:
    risks = fight.forecast.risks if fight.forecast else {}
    foes = [["Foe", "Count", "CR each", "EXPS each", ""]] + [
        [
            foe.persona.name,
            str(foe.count),
            ratio.text if (ratio := foe.persona.combat_ratio) else "no CR",
            thousands(ratio.exps if ratio else None),
            "wounded" if foe.wounded else "",
        ]
        for foe in fight.foes
    ]
    totals = [
        ["Total CR", fight.cr_text],
        ["Fair fight, by the book", fight.fair_fight],
        ["Total EXPS", thousands(fight.exps)],
    ]
    party = [["Party", "Goes down", "Equal share", "Vocation %", "Share by vocation"]] + [
        [
            member.persona.name,
            likelihood(risks[member.persona.name]) if member.persona.name in risks else "",
            thousands(member.share),
            figure(member.percent),
            thousands(member.scaled_share),
        ]
        for member in fight.party
    ]
    return _blocks(
        fight.name and f"== {fight.name} ==",
        _forecast(fight),
        table(foes),
        table([row for row in totals if row[1]], left=2),
        table(party) if fight.party else "",
        "\n".join(fight.notes),
    )


def _forecast(fight: Encounter) -> str:
    if not (forecast := fight.forecast):
        return _NO_FORECAST if fight.party else _NOBODY
    lines = [
        f"The party wins {likelihood(forecast.party_wins)} of {forecast.fights:,} fights played, "
        f"{start(forecast)}.",
        stalemate(forecast),
        f"On average a fight lasts {mean(forecast.units)} units, "
        f"and {mean(forecast.down)} of {len(forecast.risks)} go down.",
        " ".join(f"{start(far).capitalize()} it wins {likelihood(far.party_wins)}." for far in fight.farther),
        f"This is a forecast. {fight.left_out}",
    ]
    return "\n".join(filter(None, lines))


def _blocks(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _results(fight: Encounter) -> dict[str, Any]:
    foes, party = fight.sides
    return {
        "name": fight.name or None,
        "forecast": fight.forecast and asdict(fight.forecast),
        "farther": [asdict(forecast) for forecast in fight.farther],
        "left_out": fight.left_out or None,
        "live_guide": fight.live_guide,
        "total_cr": fight.cr,
        "fair_fight": fight.fair_fight or None,
        "party_cr": fight.party_cr,
        "total_exps": fight.exps,
        "foes": [
            {
                "name": foe.persona.name,
                "count": foe.count,
                "cr": (ratio := foe.persona.combat_ratio) and ratio.cr,
                "exps": ratio and ratio.exps,
                "share": foe.share,
                "wounded": foe.wounded,
                "demolition_tables": [list(map(asdict, lines)) for lines in foe.demolition_tables],
                "attacks": _attacks(foe.persona, party),
            }
            for foe in fight.foes
        ],
        "party": [
            {
                "name": member.persona.name,
                "share": member.share,
                "percent": member.percent,
                "scaled_share": member.scaled_share,
                "after": _progress(member.after),
                "scaled_after": _progress(member.scaled_after),
                "attacks": _attacks(member.persona, foes),
            }
            for member in fight.party
        ],
        "notes": fight.notes,
    }


def _progress(progress: Progress | None) -> dict[str, Any] | None:
    return asdict(progress) if progress else None


def _attacks(attacker: Persona, targets: Sequence[Persona]) -> list[dict[str, Any]]:
    return [
        {
            **results,
            "chances": {target.name: attack.chance(target.defence) for target in targets},
            "rolls_needed": {target.name: attack.roll_needed(target.defence) for target in targets},
        }
        for attack, results in zip(attacker.attacks, attacker.results["attacks"], strict=True)
    ]
