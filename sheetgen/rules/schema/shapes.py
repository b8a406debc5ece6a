"""How results are laid out as plain data, for JSON, templates and the Python API."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Expr
from sheetgen.formula.values import BLANK


@dataclass(frozen=True)
class OnlyIf:
    """None, or left out of a list, unless `present` is filled."""

    present: Expr
    shape: Shape


@dataclass(frozen=True)
class FilledOnly:
    """A dict without its blanks."""

    parts: Mapping[str, Expr]


@dataclass(frozen=True)
class PageOnly:
    """Live on her page of the workbook, but not worth columns for every row of the Roster."""

    shape: Shape


# A function stands for a result that is on paper alone, since no formula can give it.
Shape: TypeAlias = (
    "Expr | Mapping[str, Shape] | list[Shape] | OnlyIf | FilledOnly | PageOnly | Callable[[Figures], Any]"
)


def resolve(shape: Shape, figures: Figures) -> Any:
    """One persona's values in this shape, with None for a blank."""
    if isinstance(shape, Expr):
        return figures.get(shape)
    if isinstance(shape, dict):
        return {
            key: figures.get(part) if isinstance(part, Expr) else resolve(part, figures)
            for key, part in shape.items()
        }
    if isinstance(shape, OnlyIf):
        return None if figures[shape.present] is BLANK else resolve(shape.shape, figures)
    if isinstance(shape, list):
        return [value for part in shape if (value := resolve(part, figures)) is not None]
    if isinstance(shape, FilledOnly):
        return {key: value for key, value in resolve(shape.parts, figures).items() if value is not None}
    if isinstance(shape, PageOnly):
        return resolve(shape.shape, figures)
    return shape(figures) if callable(shape) else resolve(dict(shape), figures)


def expressions(shape: Shape, page_only: bool = True) -> Iterator[Expr]:
    """Every expression in a shape."""
    parts: list[Shape] = []
    match shape:
        case Expr():
            yield shape
        case OnlyIf():
            parts = [shape.present, shape.shape]
        case FilledOnly():
            parts = [shape.parts]
        case PageOnly() if page_only:
            parts = [shape.shape]
        case list():
            parts = shape
        case Mapping():
            parts = list(shape.values())
    for part in parts:
        yield from expressions(part, page_only)
