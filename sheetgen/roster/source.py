"""All that one file brings to a roster."""

from dataclasses import dataclass, field

from sheetgen.fights.plans import Plans
from sheetgen.problems import Problem
from sheetgen.roster.table.records import RosterTable
from sheetgen.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Source:
    table: RosterTable
    warnings: list[Problem]
    own_tabs: list[str] = field(default_factory=list)
    rulebook: Rulebook | None = None  # only a sheetgen workbook has rules and plans
    plans: Plans = field(default_factory=Plans)
