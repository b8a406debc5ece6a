"""The rules that the workbook works out for every row of the Roster."""

from sheetgen.formula.nodes import Column, Constant, Input, nodes_behind, rules_behind
from sheetgen.rules.all_topics import FIELDS, RESULTS
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.shapes import expressions


def _unlisted() -> list[str]:
    """An input or a table that no topic lists would be blank for everyone, without a word."""
    nodes, columns = nodes_behind([MESSAGE, *expressions(RESULTS)]), Rulebook().columns
    inputs = [node.name for node in nodes if isinstance(node, Input) and node.name not in FIELDS]
    used = (node.column if isinstance(node, Constant) else node for node in nodes)
    return inputs + [node.name for node in used if isinstance(node, Column) and node not in columns]


if unlisted := _unlisted():
    raise LookupError(f"Rules use {', '.join(unlisted)}, but no topic lists them.")

RULES = rules_behind([MESSAGE, *expressions(RESULTS, page_only=False)])
