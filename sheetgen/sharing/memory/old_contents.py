"""Takes the contents that an old memory holds through the same migrations as its workbook."""

from pathlib import Path

from sheetgen.fights.plans import Plans
from sheetgen.formula.values import Value, exact
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Differences, Rulebook, differences
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import COLUMNS, HIDDEN, PLANS, Contents, Values


def migrated_contents(old: Contents, format: int) -> Contents:
    """The contents of a workbook of that `format`, as they would be read today."""
    from sheetgen.workbook.formats.migrations import migrated  # openpyxl is slow to import

    new = migrated(_as_snapshot(old, format))
    # Own columns have had their keys since format 3.
    old_keys = {header: key for key, header in old.get(COLUMNS, {}).items()} if format > 2 else {}
    keys = {header: old_keys.get(header) or contents.own_key(header) for header in new.own_columns}
    values = {record.id: contents.persona_values(record.cells, record.own, keys) for record in new.records}
    values |= contents.other_values(keys, new.hidden_columns, _still_house_rules(new.house_rules), Plans())
    return contents.as_texts(values) | {PLANS: old.get(PLANS, {})}


def _as_snapshot(old: Contents, format: int) -> Snapshot:
    headers = old.get(COLUMNS, {})
    records = []
    for id, texts in contents.personas_in(old).items():
        cells: dict[str, Value] = {
            column: text for column, text in texts.items() if not contents.is_own(column)
        }
        own: dict[str, Value] = {headers[key]: text for key, text in texts.items() if key in headers}
        records.append(Record(Path(), 0, cells, own, id=id))
    return Snapshot(
        Path(),
        records,
        own_columns=list(headers.values()),
        hidden_columns=[header for key, header in headers.items() if key in old.get(HIDDEN, ())],
        format=format,
        house_rules=_house_rules(old, format),
    )


def _house_rules(old: Contents, format: int) -> Differences:
    """A memory has only texts, and the migrations expect numbers where a table has them."""
    from sheetgen.workbook.formats.migrations import format_of  # openpyxl is slow to import

    rows: dict[str, Values] = {}
    for table in format_of(format).tables:
        numeric = {heading.label for heading in table.headings if heading.numeric}
        for subject, texts in old.items():
            if subject.startswith(f"{table.name}|"):
                rows[subject] = {
                    label: exact(float(text)) if label in numeric and text[-1].isdigit() else text
                    for label, text in texts.items()
                }
    return contents.house_rules_in(rows)


def _still_house_rules(house_rules: Differences) -> Differences:
    """One that the book has since adopted is no longer a house rule."""
    rulebook = Rulebook(house_rules)
    tables = (differences(table, rulebook.rows(table)) for table in (*TABLES, *CATALOGUES))
    return {row: cells for table in tables for row, cells in table.items()}
