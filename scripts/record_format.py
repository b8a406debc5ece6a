"""Writes the record of the workbook format that the code now has: python scripts/record_format.py

If that format has been released, raise FORMAT in sheetgen/workbook/layout.py first, and add a migration.
"""

import json
import re

from sheetgen.workbook.formats.current import CURRENT
from sheetgen.workbook.formats.record import as_record, record_path

text = json.dumps(as_record(CURRENT), indent=1, ensure_ascii=False)
# Each list of plain values goes on one line, so that a changed row is one changed line.
text = re.sub(
    r"\[\n((?:.*[^\[{\n]\n)+?) *\]",
    lambda found: f"[{re.sub(r'(?m)^ +', '', found[1])[:-1]}]".replace("\n", " "),
    text,
)
record_path(CURRENT.number).write_text(text + "\n", "utf-8")
