"""Decides which uses of a reused piece can share one layout: those that stand in the same kind of place."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from xml.etree.ElementTree import Element

from sheetgen.pdf.workers.jobs import USE, Use

_Place = tuple[object, ...]


def share_layouts(root: Element, uses: Sequence[Use], share: bool) -> dict[int, int]:
    """For each use, the use whose layout it takes. Only those are left holding their piece's HTML."""
    found = list(_uses(root, ()))
    html = {number: (element.text, list(element)) for number, element, _ in found}
    firsts: dict[object, int] = {}
    models = {}
    for number, element, place in found:
        source = uses[number].source
        models[number] = firsts.setdefault((source, place) if share else number, number)
        element.text, children = html.get(source, ("", [])) if models[number] == number else ("", [])
        element[:] = deepcopy(children)
    return models


def _uses(parent: Element, outer: _Place) -> Iterator[tuple[int, Element, _Place]]:
    """A place is all that usually decides an element's width and styles."""
    for at, element in enumerate(parent):
        column = at if parent.tag == "tr" else None
        place = (outer, element.tag, column, *map(element.get, ("class", "id", "style")))
        if number := element.get(USE):
            yield int(number), element, place
        elif len(element):
            yield from _uses(element, place)
