"""Writes the record of the workbook format that the code now has: python scripts/record_format.py

It refuses a format that a numbered version in the changelog has released.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

from sheetgen.workbook.formats.current import CURRENT, current_record
from sheetgen.workbook.formats.record import record_path


def as_json(value: Any, indent: str = "") -> str:
    """A list of plain values takes one line, so that a changed row of a table is one changed line."""
    inner = indent + " "
    if isinstance(value, dict):
        lines = (f"{inner}{json.dumps(key)}: {as_json(part, inner)}" for key, part in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and any(isinstance(part, list | dict) for part in value):
        return "[\n" + ",\n".join(inner + as_json(part, inner) for part in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


changelog = (Path(__file__).parents[1] / "CHANGELOG.md").read_text("utf-8")
if re.search(rf"^## \d.*\s+.*Workbook format {CURRENT.number}\b", changelog, re.MULTILINE):
    sys.exit(f"Format {CURRENT.number} is released, so its record stays. Raise FORMAT in workbook/layout.py.")
record_path(CURRENT.number).write_text(as_json(current_record()) + "\n", "utf-8")
