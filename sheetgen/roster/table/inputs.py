"""A row's cells under our headers, and the test that a header which we only guessed at must pass."""

from collections.abc import Iterator, Sequence

from sheetgen.formula.values import Value, as_text
from sheetgen.parsing.cells import Formatted
from sheetgen.problems import Problem, quoted
from sheetgen.roster.checking import PersonaReader
from sheetgen.roster.file_types.grid import Row
from sheetgen.roster.file_types.number_formats import as_shown
from sheetgen.roster.table.header import Header
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.rows import REQUIRED

_VALID_REQUIRED: dict[str, Value] = dict.fromkeys(REQUIRED, 10)


def inputs(header: Header, row: Row) -> dict[str, Value]:
    cells: dict[str, Value] = {}
    for at, value in row.cells.items():
        if name := header.known.get(at):
            field = FIELDS[name]
            if at in row.formats or field.kind.prose:
                value = _as_meant(field, value, row.formats.get(at), header.is_live)
            if name in header.spread_lists:
                value = field.kind.appended(as_text(cells.get(name, "")), as_text(value))
            cells[name] = value
    return cells


def _as_meant(field: Field, value: Value, number_format: str | None, live: bool) -> Value:
    """A figure counts whatever its format, unless that shows a modifier, a percentage or feet."""
    shown = as_shown(value, number_format)
    other_sense = isinstance(shown, Formatted) and (
        field.kind.means_more_as_shown(shown) or (field.lenient and "%" in shown)
    )
    return shown if field.kind.prose or (other_sense and not live) else value


def try_guesses(header: Header, rows: Sequence[Row]) -> Iterator[Problem]:
    """A guess stands only if every cell under it fits, so no column of the user's becomes an error."""
    if not header.on_trial:
        return
    reader = PersonaReader(Rulebook())
    sound = set()
    for row in rows:
        while tried := {at: _group(name) for at, name in header.on_trial.items() if at in row.cells}:
            cells = {
                name: value for name, value in inputs(header, row).items() if _group(name) in tried.values()
            }
            key = frozenset(cells.items())
            faulty = set() if key in sound else set(map(_group, reader.faulty(_VALID_REQUIRED | cells)))
            if not faulty.intersection(tried.values()):
                sound.add(key)
                break
            for at in (at for at in tried if tried[at] in faulty):
                cause = f"{quoted(row.texts[at])} in row {row.number} does not fit {header.known[at]}"
                yield header.about(at, f"kept as a column of your own, since {cause}.")
                header.make_own(at)


def _group(name: str) -> str:
    """The columns of one attack are all kept, or all become her own."""
    return name[-1] if name[-1].isdigit() else name
