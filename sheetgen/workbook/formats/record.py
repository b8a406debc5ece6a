"""A workbook format as data. A released format's record is kept beside this file, and never changes."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from sheetgen.formula.values import exact, plain
from sheetgen.roster.table.header import Live
from sheetgen.rules.schema.table import CellType, Heading, Table


@dataclass(frozen=True)
class Format:
    """All that a reader must know in order to read a workbook of one format."""

    number: int
    tabs: Sequence[str]  # all but the persona pages
    shown: Mapping[str, Sequence[str]]  # the headers of each tab of results that players read
    page_hint: str  # how a text starts by which a persona's page is known
    roster: Live
    tables: Sequence[Table]  # with the figures that the book had then


def record_path(number: int) -> Path:
    return Path(__file__).with_name(f"format-{number}.json")


@cache
def recorded(number: int) -> Format:
    record = json.loads(record_path(number).read_text("utf-8"))
    roster = record["roster"]
    spellings = {text: header for header, also in roster["inputs"].items() for text in (header, *also)}
    return Format(
        record["format"],
        record["tabs"],
        record["shown"],
        record["page hint"],
        Live(spellings, roster["needed"], roster["results"]),
        [table_of(table) for table in record["tables"]],
    )


def table_record(table: Table) -> dict[str, Any]:
    return {
        "name": table.name,
        "title": table.title,
        "catalogue": table.catalogue,
        "headings": [
            [heading.label, heading.type.name, plain(heading.low), *heading.choices]
            for heading in table.headings
        ],
        "rows": [[plain(value) for value in row] for row in table.rows],
    }


def table_of(record: Mapping[str, Any]) -> Table:
    headings = [
        Heading(label, CellType[name], exact(low), tuple(choices))
        for label, name, low, *choices in record["headings"]
    ]
    return Table(record["name"], record["title"], headings, record["rows"], catalogue=record["catalogue"])
