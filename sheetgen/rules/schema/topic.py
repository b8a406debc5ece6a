"""One subject of the game, with all that it brings to the roster, the workbook and the outputs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sheetgen.formula.nodes import Rule
from sheetgen.rules.schema.fields import Check, Field, Notice
from sheetgen.rules.schema.shapes import Shape
from sheetgen.rules.schema.table import Table


@dataclass(frozen=True, eq=False)
class Topic:
    name: str  # the band over its columns on the Roster
    fields: Sequence[Field] = ()
    tables: Sequence[Table] = ()
    results: Mapping[str, Shape] = field(default_factory=dict)  # by their key in JSON and in templates
    checks: Sequence[Check] = ()  # beside those that each field makes of its own cell
    notices: Sequence[Notice] = ()

    @property
    def figures(self) -> list[Rule]:
        """The results that are one rule each. The workbook shows them for everyone."""
        return [shape for shape in self.results.values() if isinstance(shape, Rule)]
