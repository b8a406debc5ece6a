"""The blank sheet's reminders, spelt out from the same tables that the rules use."""

from collections.abc import Sequence

from sheetgen.formula.nodes import Constant
from sheetgen.formula.values import Value
from sheetgen.pdf.views.persona import View
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.table import Table
from sheetgen.rules.tables.persona_tables import ALIEN, ANTHRO, CONSTANTS, LOADS, PRIMES, ROBOT, VOCATIONS
from sheetgen.rules.topics import body, load, rolls, tasks
from sheetgen.rules.topics.attack_table import KEY_ATTRIBUTE, WEIGHTED
from sheetgen.rules.wording.figures import figure


def reminders(rulebook: Rulebook, family: str = "Anthro") -> View:
    def value(constant: Constant) -> str:
        return figure(rulebook.value(constant))

    def constant(name: str) -> str:
        return value(CONSTANTS.constant(name))

    def by_name(table: Table) -> View:
        return {str(name): figure(value) for name, value in rulebook.rows(table)}

    nobody = rulebook.program.run({})
    return {
        "family": family,
        "rows": [
            {
                "name": name,
                "skilled": _sum(weights),
                "max": f"Skilled + {figure(base)}",
                "force": _force(force),
            }
            for name, *weights, base, force in rulebook.rows(ANTHRO)
        ],
        "natural_rows": {"Alien": _alien_rows(rulebook), "Robot": _robot_rows(rulebook)}.get(family, []),
        "vocations": [
            {
                "name": name,
                "bonus": figure(bonus),
                "raw": " / ".join(f"{figure(raw)}%" if raw else "none" for raw in raws),
            }
            for name, bonus, *raws in rulebook.rows(VOCATIONS)
        ],
        "task_bonus": "level × "
        + ", ".join(
            f"{figure(times)} from level {figure(level)}"
            for level, times in rulebook.rows(tasks.LEVEL_BONUSES)
        ),
        "roll_difficulties": by_name(rolls.DIFFICULTIES),
        "task_difficulties": by_name(tasks.DIFFICULTIES),
        "loads": by_name(LOADS),
        "load_initiative": {name: figure(nobody[change]) for name, change in load.INITIATIVE_CHANGES.items()},
        "sizes": by_name(load.SIZES),
        "primes": {
            name: [figure(start) for start in rulebook.columns[PRIMES[name]][1:]]
            for name in KEY_ATTRIBUTE.values()
        },
        "defence": f"{constant('Anthro DEF base')} + {constant('Anthro DEF per DEX')} × DEX",
        "robot_defence": constant("Robot DEF"),
        "restarts_with": value(body.DYING.constant("Robot restarts with")),
    }


def _alien_rows(rulebook: Rulebook) -> list[View]:
    return [
        {
            "name": name,
            "skilled": _times(skilled, f"({KEY_ATTRIBUTE[str(name)]} + level)"),
            "raw": _times(raw, f"({KEY_ATTRIBUTE[str(name)]} + level)"),
            "max": f"Skilled + {figure(base)}",
            "force": _times(force, "level"),
        }
        for name, skilled, raw, base, force in rulebook.rows(ALIEN)
    ]


def _robot_rows(rulebook: Rulebook) -> list[View]:
    return [
        {
            "name": name,
            "skilled": "{} + ({key} Prime + level) × {key}".format(
                _sum(weights), key=KEY_ATTRIBUTE[str(name)]
            ),
            "raw": figure(raw),
            "max": "none",
            "force": _force(force),
        }
        for name, *weights, raw, force in rulebook.rows(ROBOT)
    ]


def _sum(weights: Sequence[Value]) -> str:
    return " + ".join(
        name if weight == 1 else f"{figure(weight)} {name}"
        for weight, name in zip(weights, WEIGHTED, strict=True)
        if weight
    )


def _times(factor: Value, term: str) -> str:
    return term.strip("()") if factor == 1 else f"{figure(factor)} × {term}"


def _force(per_str: Value) -> str:
    return f"STR × {figure(per_str)}" if per_str else "none"
