"""What `lookup` prints."""

from sheetgen.cli.terminal import table
from sheetgen.problems import did_you_mean, quoted
from sheetgen.roster.roster import lookup
from sheetgen.rules.rulebook import CATALOGUES
from sheetgen.rules.wording.figures import figure


def lookup_tables(text: str) -> str:
    found = [rows for rows in lookup(text).values() if rows]
    if not found:
        names = (name for each in CATALOGUES for name in each.names)
        return f"No weapon or mutation matches {quoted(text)}.{did_you_mean(text, names, 3)}"
    return "\n\n".join(
        table([list(rows[0]), *([figure(value) for value in row.values()] for row in rows)], left=2)
        for rows in found
    )
