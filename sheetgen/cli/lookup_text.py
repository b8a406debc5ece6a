"""What `lookup` prints."""

from collections.abc import Mapping, Sequence

from sheetgen.cli.terminal import table
from sheetgen.formula.values import Value
from sheetgen.problems import did_you_mean, quoted
from sheetgen.roster.roster import lookup
from sheetgen.rules.rulebook import CATALOGUES
from sheetgen.rules.wording.figures import figure

_LONGEST_IN_A_COLUMN = 12


def lookup_tables(text: str) -> str:
    found = [rows for rows in lookup(text).values() if rows]
    if not found:
        names = (name for catalogue in CATALOGUES for name in catalogue.names)
        return f"No weapon, armour or mutation matches {quoted(text)}.{did_you_mean(text, names)}"
    return "\n\n".join(map(_table, found))


def _table(rows: Sequence[Mapping[str, Value]]) -> str:
    """Columns that are empty are left out, and those with long text go under their row."""
    longest = {label: max(len(figure(row[label])) for row in rows) for label in rows[0]}
    [name, *filled] = [label for label, length in longest.items() if length]
    long = [label for label in filled if longest[label] > _LONGEST_IN_A_COLUMN]
    labels = [name, *(label for label in filled if label not in long)]
    header, *lines = table(
        [labels, *([figure(row[label]) for label in labels] for row in rows)], left=2
    ).split("\n")
    entries = (
        "\n".join([line, *(f"    {label}: {figure(row[label])}" for label in long if row[label])])
        for line, row in zip(lines, rows, strict=True)
    )
    return "\n".join([header, *entries])
