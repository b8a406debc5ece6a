"""A record's cells in the spelling that the rules and the workbook expect."""

from collections.abc import Mapping

from sheetgen.formula.values import BLANK, Value
from sheetgen.parsing.catalogue import Catalogue
from sheetgen.parsing.numbers import Unclear
from sheetgen.roster.limits import NAME_CHARACTERS
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Rulebook
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.tidying import Remark, Tidying


class Tidier:
    def __init__(self, rulebook: Rulebook) -> None:
        self._catalogues = {
            table: Catalogue(rulebook.rows(table), list(table.columns)) for table in TABLES + CATALOGUES
        }

    def tidy(self, typed: Mapping[str, Value], live: bool, hints: bool = True) -> Tidying:
        row = Tidying(self._catalogues, live, hints)
        unclear = set()
        for header, value in typed.items():
            field = FIELDS[header]
            try:
                tidy = _tidy(field, value, live)
            except Unclear as error:
                unclear.add(header)
                tidy = value if field.lenient else "?"
                row.errors += [] if field.lenient else [Remark(header, str(error))]
            if tidy is not BLANK:
                row.cells[header] = tidy
        for header, field in FIELDS.items():
            if header in row.cells and header not in unclear and not _stays_as_typed(field, live):
                field.kind.settle(header, row)
            if header in row.cells and header not in unclear:
                field.kind.report_uncounted(header, row)
        return row


def _stays_as_typed(field: Field, live: bool) -> bool:
    """In these columns formulas ignore a value that they cannot read, so paper must ignore it too."""
    return live and field.lenient and not field.kind.prose


def _tidy(field: Field, value: Value, live: bool) -> Value:
    if (
        isinstance(value, str)
        and len(value) > NAME_CHARACTERS
        and not (field.kind.prose or field.kind.is_list)
    ):
        raise Unclear(f"more than {NAME_CHARACTERS} characters, which is the limit.")
    blank = isinstance(value, str) and field.kind.means_blank(value)
    if _stays_as_typed(field, live):
        return BLANK if blank and not field.kind.is_list else value
    return BLANK if blank else field.kind.tidy(value)
