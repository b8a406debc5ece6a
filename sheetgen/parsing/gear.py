"""A list of equipment, and the wate that an item ends in."""

import re
from fractions import Fraction

from sheetgen.formula.values import Number, exact

_KILOS: dict[str, Number] = {"kg": 1, "kgs": 1, "g": Fraction(1, 1000)}
_AMOUNT = r"[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{0,6}[.,]?[0-9]{1,6}"
_WATE = re.compile(rf"(?:[ ,:]\(?|\()({_AMOUNT}) ?(kgs?|(?-i:g))\.?(\)?)$", re.IGNORECASE)
# Not a comma within brackets, within a number, or before a wate.
_COMMA = re.compile(
    rf",(?![^(]{{0,80}}\))(?!(?<=[0-9],)[0-9])(?! ?(?:{_AMOUNT}) ?k?gs?(?:,|$))", re.IGNORECASE
)


def gear_items(text: str) -> list[tuple[str, Number | None]]:
    """Each item with its wate in kg. Commas part the items only where nothing else does."""
    parts = re.split(r"[;\n]", text) if ";" in text or "\n" in text else _COMMA.split(text)
    return [_item(" ".join(part.split())) for part in parts if part.strip()]


def _item(text: str) -> tuple[str, Number | None]:
    if not (found := _WATE.search(text, max(0, len(text) - 24))):
        return text, None
    amount, unit, closed = found.groups()
    name = text[: found.start()].rstrip(" ,:-–")
    if closed and "(" not in found[0]:  # as in Rope (20 hexes, 2 kg)
        name += ")"
    in_thousands = re.fullmatch(r"[1-9][0-9]*(,[0-9]{3})+", amount)
    return name, exact(Fraction(amount.replace(",", "" if in_thousands else ".")) * _KILOS[unit.lower()])
