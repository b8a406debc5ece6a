"""Pairs the results and labels of a format 3 page with those of today's page, which is laid out anew."""

from collections import Counter
from collections.abc import Iterator, Mapping

from sheetgen.formula.nodes import Expr, Rule
from sheetgen.rules.all_topics import RESULTS
from sheetgen.rules.schema.shapes import FilledOnly, OnlyIf, PageOnly, Shape
from sheetgen.workbook.page.page_map import COMPARED
from sheetgen.workbook.renewing.open_xml.references import Cell

# What each number in a format 3 page's map stands for: a result's path in the JSON, or else its rule's name.
_RESULTS = {
    68: "attacks.0.type",
    84: "attacks.1.type",
    99: "attacks.2.type",
    114: "attacks.3.type",
    300: "attacks.0.bonus",
    306: "attacks.1.bonus",
    312: "attacks.2.bonus",
    318: "attacks.3.bonus",
    321: "Attack 1 Max",
    324: "Attack 2 Max",
    327: "Attack 3 Max",
    330: "Attack 4 Max",
    399: "family",
    400: "level",
    401: "exps",
    416: "defence",
    418: "moves.land",
    423: "initiative",
    427: "task_bonus",
    432: "combat_ratio.exps",
    486: "attack_table.strike.skilled",
    487: "attack_table.strike.raw",
    488: "Strike Max",
    489: "attack_table.strike.force",
    490: "attack_table.fling.skilled",
    491: "attack_table.fling.raw",
    492: "Fling Max",
    493: "attack_table.fling.force",
    494: "attack_table.shoot.skilled",
    495: "attack_table.shoot.raw",
    496: "Shoot Max",
    497: "attack_table.shoot.force",
    498: "tool_table.strike.skilled",
    499: "tool_table.strike.raw",
    500: "Tool Strike Max",
    501: "tool_table.strike.force",
    502: "tool_table.fling.skilled",
    503: "tool_table.fling.raw",
    504: "Tool Fling Max",
    505: "tool_table.fling.force",
    506: "tool_table.shoot.skilled",
    507: "tool_table.shoot.raw",
    508: "Tool Shoot Max",
    509: "tool_table.shoot.force",
    539: "attacks.0.damage",
    541: "attacks.0.range",
    553: "attacks.1.damage",
    555: "attacks.1.range",
    567: "attacks.2.damage",
    569: "attacks.2.range",
    581: "attacks.3.damage",
    583: "attacks.3.range",
    590: "rolls.AWE",
    591: "rolls.CHA",
    592: "rolls.CON",
    593: "rolls.DEX",
    594: "rolls.INT",
    595: "rolls.MND",
    596: "rolls.STR",
    737: "combat_ratio.text",
    912: "even_match_text",
}


def paired_results(old_results: Mapping[Cell, int], new_results: Mapping[Cell, int]) -> dict[Cell, Cell]:
    """Each page's results are as its map numbers them. One that today's page does not show is left out."""
    new_places: dict[Expr, Cell] = {}
    for place, number in sorted(new_results.items()):
        new_places.setdefault(COMPARED[number], place)
    by_name = {result.name: place for result, place in new_places.items() if isinstance(result, Rule)}
    by_name |= {path: new_places[result] for path, result in _paths(RESULTS) if result in new_places}
    names = {place: _RESULTS.get(number) for place, number in old_results.items()}
    return {place: by_name[name] for place, name in names.items() if name in by_name}


def paired_labels(old_labels: Mapping[Cell, str], new_labels: Mapping[Cell, str]) -> dict[Cell, Cell]:
    """Those that stand just once on each page."""
    counts = Counter([*old_labels.values(), *new_labels.values()])
    new_places = {text: place for place, text in new_labels.items() if counts[text] == 2}
    old_places = {text: place for place, text in old_labels.items() if counts[text] == 2}
    return {old_places[text]: new_places[text] for text in old_places.keys() & new_places.keys()}


def _paths(shape: Shape, path: str = "") -> Iterator[tuple[str, Expr]]:
    """Each result in a shape, with a path such as "attacks.0.bonus"."""
    match shape:
        case Expr():
            yield path.removeprefix("."), shape
        case OnlyIf() | PageOnly():
            yield from _paths(shape.shape, path)
        case FilledOnly():
            yield from _paths(shape.parts, path)
        case list():
            for number, part in enumerate(shape):
                yield from _paths(part, f"{path}.{number}")
        case Mapping():
            for key, part in shape.items():
                yield from _paths(part, f"{path}.{key}")
