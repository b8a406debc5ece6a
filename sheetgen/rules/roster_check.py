"""Every check on a persona's row, and the one message that the workbook shows for them."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, rule
from sheetgen.rules.schema.fields import IN_USE, INPUTS, READY, Check, Field, topic
from sheetgen.rules.topics import abilities, attacks, body, combat_ratio, identity, mutations, weapons

FIELDS: dict[str, Field] = {
    each.header: each for module in (identity, body, weapons, attacks, combat_ratio) for each in module.FIELDS
}
CHECKS: list[Check] = [
    *(each.check for each in FIELDS.values()),
    *(check for module in (identity, weapons, abilities, mutations, combat_ratio) for check in module.CHECKS),
]
_LONGEST_HINT = 50


def _sentence(check: Check) -> str:
    expected = check.expected if len(check.expected) <= _LONGEST_HINT else "a choice from its list"
    return f"{check.column} needs {expected}. "


MISTAKES = topic(INPUTS)("Mistakes", f.join(*(f.when(check.fails, _sentence(check)) for check in CHECKS)))

_REMARKS = f.join(
    f.when(f.is_filled(combat_ratio.NEEDS), f.join("No CR: fill in ", combat_ratio.NEEDS, ". ")),
    f.when(
        f.is_filled(abilities.NOT_HERS),
        f.join("Another family's ability, not counted: ", abilities.NOT_HERS, ". "),
    ),
    f.when(
        f.is_filled(mutations.UNKNOWN), f.join("Unknown mutation, not counted: ", mutations.UNKNOWN, ". ")
    ),
)
_BROKEN_TABLE = "A rules table has a mistake: see the top of the Rules tab."
MESSAGE = rule(
    "Roster Check",
    given(IN_USE, then=f.when(f.is_blank(READY), _BROKEN_TABLE, f.or_else(MISTAKES, _REMARKS))),
    INPUTS,
)
