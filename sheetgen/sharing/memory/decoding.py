"""Reads a memory of any format, and migrates it as its workbook is migrated."""

import json
from dataclasses import replace

from sheetgen.sharing.memory import format_2, format_3
from sheetgen.sharing.memory.memory import Memory, from_json
from sheetgen.sharing.memory.old_contents import migrated_contents


def decode(text: str | None, outdated: bool = False) -> Memory | None:
    """None when there is no memory, or none that can be used.

    An `outdated` workbook was migrated as it was read. Its base must be too, or that would pass for an edit.
    """
    try:
        data = json.loads(text or "")
        format = data.pop("format", 2)  # which did not say
        if format == 2:
            return format_2.memory_from(data)
        memory = format_3.memory_from(data) if format == 3 else from_json(data)
        return replace(memory, base=migrated_contents(memory.base, format)) if outdated else memory
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
