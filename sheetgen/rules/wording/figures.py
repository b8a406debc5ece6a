"""Figures as they are printed."""

from fractions import Fraction

from sheetgen.formula.values import Number, Value, as_text


def figure(value: Value | None, places: int = 4) -> str:
    """Nothing for a missing value; a number without needless decimals, which is never rounded to 0."""
    if value is None or isinstance(value, int | str):
        return "" if value is None else as_text(value)
    text = f"{float(value):.{places}f}".rstrip("0").rstrip(".")
    return text if text != "0" or not value else f"{float(value):.2g}"


def signed(bonus: str) -> str:
    """A printed figure with its plus or minus sign. Nothing stays nothing."""
    if bonus.startswith("-"):
        return bonus.replace("-", "−")
    return bonus and f"+{bonus}"


def thousands(value: int | None) -> str:
    return "" if value is None else f"{value:,}"


def rate(per_unit: Number) -> str:
    return str(per_unit) if per_unit < 1 and per_unit.denominator <= 10 else figure(per_unit, 2)


def percent(chance: Fraction) -> str:
    return f"{figure(chance * 100, 1)}%"
