"""Where an award of EXPS counts from."""

from collections.abc import Mapping

from sheetgen.formula.values import Value
from sheetgen.roster.tidying import Tidier
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.topics import identity, levels

_DECIDING = (levels.LEVEL_FIELD, identity.PLAYER_FIELD, identity.FAMILY, identity.VOCATION)


def starting_exps(typed: Mapping[str, Value], rulebook: Rulebook) -> int:
    """The EXPS that a blank stands for, given her cells as typed.

    That is the start of her typed Level if she is a player persona, and otherwise 0.
    """
    deciding = {field.header: typed[field.header] for field in _DECIDING if field.header in typed}
    cells = Tidier(rulebook).tidy(deciding, live=False, hints=False).cells
    # The rules give no figures to a row with no name.
    figures = rulebook.program.run({**cells, identity.NAME.header: "Anyone"})
    start: int = figures.get(levels.STARTING_EXPS) or 0
    return start
