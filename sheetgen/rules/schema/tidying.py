"""One persona's cells on their way to the spelling that the rules and the workbook expect."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sheetgen.formula.values import Value
from sheetgen.parsing.catalogue import Catalogue
from sheetgen.rules.schema.table import Table


class Remark(NamedTuple):
    column: str
    message: str
    value: str | None = None  # the part of the cell that it is about, if not all of it


@dataclass
class Tidying:
    """The cells of a `live` workbook must give the figures that its formulas show."""

    catalogues: Mapping[Table, Catalogue]  # every table in force, to look names up in
    live: bool
    hints: bool = True  # whether warnings suggest what was meant
    cells: dict[str, Value] = field(default_factory=dict)
    errors: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
