"""A record's cells in the spelling that the rules and the workbook expect."""

from collections.abc import Mapping

from sheetgen.formula.values import BLANK, Value
from sheetgen.parsing.catalogue import Catalogue
from sheetgen.parsing.numbers import Unclear
from sheetgen.parsing.text import is_blank_mark
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Rulebook
from sheetgen.rules.schema.tidying import Remark, Tidying


class Tidier:
    def __init__(self, rulebook: Rulebook) -> None:
        self._catalogues = {table: Catalogue(rulebook.rows(table)) for table in TABLES + CATALOGUES}

    def tidy(self, typed: Mapping[str, Value], live: bool) -> Tidying:
        row = Tidying(self._catalogues, live)
        for header, value in typed.items():
            field = FIELDS[header]
            try:
                tidy = BLANK if isinstance(value, str) and is_blank_mark(value) else field.kind.tidy(value)
            except Unclear as error:
                tidy = value if field.lenient else "?"
                row.errors += [] if field.lenient else [Remark(header, str(error))]
            if tidy is not BLANK:
                row.cells[header] = tidy
        for header, field in FIELDS.items():
            if header in row.cells:
                field.kind.settle(header, row)
        return row
