"""The blank sheet's reminders, spelt out from the same tables that the rules use."""

from sheetgen.pdf.views.persona import View
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.table import Table
from sheetgen.rules.tables.persona_tables import ANTHRO, CONSTANTS, LOADS, VOCATIONS
from sheetgen.rules.topics import rolls, tasks
from sheetgen.rules.wording.figures import figure


def reminders(rulebook: Rulebook) -> View:
    def constant(name: str) -> str:
        return figure(rulebook.value(CONSTANTS.constant(name)))

    def by_name(table: Table) -> View:
        return {str(name): figure(value) for name, value in rulebook.rows(table)}

    attributes = list(ANTHRO.columns)[1:5]
    return {
        "rows": [
            {
                "name": name,
                "skilled": " + ".join(
                    each if weight == 1 else f"{figure(weight)} {each}"
                    for weight, each in zip(weights, attributes, strict=True)
                ),
                "max": f"Skilled + {figure(base)}",
                "force": f"STR × {force}" if force else "none",
            }
            for name, *weights, base, force in rulebook.rows(ANTHRO)
        ],
        "vocations": [
            {
                "name": name,
                "bonus": figure(bonus),
                "raw": " / ".join(f"{figure(each)}%" if each else "none" for each in raws),
            }
            for name, bonus, *raws in rulebook.rows(VOCATIONS)
        ],
        "task_bonus": "level × "
        + ", ".join(
            f"{figure(each)} from level {figure(level)}" for level, each in rulebook.rows(tasks.LEVEL_BONUSES)
        ),
        "roll_difficulties": by_name(rolls.DIFFICULTIES),
        "task_difficulties": by_name(tasks.DIFFICULTIES),
        "loads": by_name(LOADS),
        "defence": f"{constant('Anthro DEF base')} + {constant('Anthro DEF per DEX')} × DEX",
    }
