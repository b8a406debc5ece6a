"""Invisible marks that keep users' text from upsetting a page."""

import re
from typing import Any

_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
# No line holds a word this long. WeasyPrint would measure all that is left of it again for each line.
_ENORMOUS_WORD = re.compile(r"(?<!\S)\S{200,}")
_TEN_LETTERS = re.compile(r".{10}")


def marked(value: Any) -> Any:
    """A copy of a template variable, with the marks in every text."""
    if isinstance(value, str):
        return value if len(value) < 200 and value.isascii() else _marked_text(value)
    if isinstance(value, dict):
        return {key: marked(item) for key, item in value.items()}
    return [marked(item) for item in value] if isinstance(value, list | tuple) else value


def _marked_text(text: str) -> str:
    text = _ENORMOUS_WORD.sub(lambda word: _TEN_LETTERS.sub("\\g<0>\N{ZERO WIDTH SPACE}", word[0]), text)
    return "\n".join(map(_with_direction, text.split("\n")))


def _with_direction(line: str) -> str:
    """A line that starts in Arabic or Hebrew runs right to left, its last full stop included."""
    if not _RIGHT_TO_LEFT.search(line):
        return line
    if _RIGHT_TO_LEFT.match(next(filter(str.isalpha, line), "")):
        # A wrapped line is laid out afresh, outside the embedding, so its end needs the mark too.
        line = f"\N{RIGHT-TO-LEFT EMBEDDING}{line}\N{RIGHT-TO-LEFT MARK}\N{POP DIRECTIONAL FORMATTING}"
    # Without this mark, the dice after such a name would be read as part of it, and torn apart.
    return f"{line}\N{LEFT-TO-RIGHT MARK}"
