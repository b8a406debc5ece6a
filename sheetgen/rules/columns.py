"""The rules that the workbook works out for every row of the Roster."""

from sheetgen.formula.nodes import rules_behind
from sheetgen.rules.all_topics import RESULTS
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.rules.schema.shapes import expressions

RULES = rules_behind([MESSAGE, *expressions(RESULTS, page_only=False)])
