"""Writes the record of the workbook format that the code now has: python scripts/record_format.py

It refuses a format that a numbered version in the changelog has released.
"""

import json
import re
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any

from sheetgen.fights import sides
from sheetgen.workbook.formats.current import CURRENT
from sheetgen.workbook.formats.record import Format, record_path, table_record
from sheetgen.workbook.page.page_map import PageMap
from sheetgen.workbook.tabs.encounter_layout import SHOWN


def as_record(format: Format) -> dict[str, Any]:
    inputs: dict[str, list[str]] = {header: [] for header in format.roster.spellings.values()}
    for text, header in format.roster.spellings.items():
        if text != header:
            inputs[header].append(text)
    return {
        "format": format.number,
        "tabs": list(format.tabs),
        "shown": {title: list(headers) for title, headers in format.shown.items()},
        "page hint": format.page_hint,
        "roster": {
            "inputs": inputs,
            "needed": list(format.roster.needed),
            "results": list(format.roster.results),
        },
        "tables": list(map(table_record, format.tables)),
    }


def current_record() -> dict[str, Any]:
    """With the places that only the present format's reader knows, so that a change to those shows too."""
    encounter = [*(header for typed in sides.TYPED.values() for header in typed), sides.PICKER.name]
    page = [part.name for part in fields(PageMap)]
    return as_record(CURRENT) | {"encounter": encounter + [rule.name for rule in SHOWN], "page": page}


def as_json(value: Any, indent: str = "") -> str:
    """A list of plain values takes one line, so that a changed row of a table is one changed line."""
    inner = indent + " "
    if isinstance(value, dict):
        lines = (f"{inner}{json.dumps(key)}: {as_json(part, inner)}" for key, part in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and any(isinstance(part, list | dict) for part in value):
        return "[\n" + ",\n".join(inner + as_json(part, inner) for part in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


if __name__ == "__main__":
    changelog = (Path(__file__).parents[1] / "CHANGELOG.md").read_text("utf-8")
    if re.search(rf"^## \d.*\s+.*Workbook format {CURRENT.number}\b", changelog, re.MULTILINE):
        sys.exit(f"Format {CURRENT.number} is released. Raise FORMAT in workbook/layout.py.")
    record_path(CURRENT.number).write_text(as_json(current_record()) + "\n", "utf-8")
