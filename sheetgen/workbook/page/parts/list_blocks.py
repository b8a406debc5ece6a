"""Her lists, with one item a line.

The range that formulas read a list by ends in the row under it. So each list ends in a gap, since a formula
there would be circular.
"""

from dataclasses import replace

from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Input
from sheetgen.formula.values import BLANK, Value
from sheetgen.rules.topics import gear, mutations, tasks
from sheetgen.workbook.file import style
from sheetgen.workbook.page.cells import ROW_HEIGHT, Cell, Highlight, Panel
from sheetgen.workbook.page.lists import Gear, Names, Ranks, line_input
from sheetgen.workbook.page.parts.subject import Subject
from sheetgen.workbook.page.wording import load, powers
from sheetgen.workbook.page.wording.steps import list_item

PICKED_UP = "Picked up"
_PICKED_UP_LINES = 3
_MOST_SHOWN = 200  # lines of a list on a page that is only read
_RANKS = Ranks(tasks.INTERESTS), Ranks(tasks.EXPERTISE)
_FIRST_RANK_LINES = 7  # as many as fit above the weapons
_MUTATION_SPAN = 3


def _items(kind: Names, subject: Subject) -> list[str]:
    """The item on each of her lines. A spare line's is blank."""
    texts = subject.texts(kind.field.header)
    room = kind.room(texts)
    if not subject.typed:
        room = min(room, kind.most or _MOST_SHOWN)
    return [*kind.items(texts[0]), *[BLANK] * room][:room]


def _figure_labels(kind: Names, subject: Subject) -> list[str]:
    """Formulas cannot take a count and a wate out of the Roster's text, but they can take a rank."""
    if subject.typed or isinstance(kind, Ranks):
        return list(kind.figures)
    return []


def _add_labels(panel: Panel, title: str, figures: list[str]) -> None:
    panel.start(title)
    panel.add(
        Cell(title, "heading", panel.span - len(figures)), *(Cell(label, "band label") for label in figures)
    )


def _shown(kind: Names, number: int, lines: int, subject: Subject) -> list[Expr]:
    """What the cells of this line show on a page that is only read."""
    if isinstance(kind, Ranks):
        ranked = tasks.ranked(kind.field, subject.rank_lines)[number - 1]
        return [given(ranked.rank, then=ranked.name), ranked.rank]
    return [list_item(kind.field.header, number, number == lines)]


def _line(kind: Names, items: list[str], number: int, span: int, subject: Subject) -> list[Cell]:
    """The cells of her line of this number, from 1. Its figures take a column each."""
    item, figures = items[number - 1], len(_figure_labels(kind, subject))
    values: list[Value] = [BLANK] * (1 + figures)
    shown: list[Expr | str] = [BLANK] * (1 + figures)
    if not subject.typed:
        shown = [*_shown(kind, number, len(items), subject)]
    elif item:
        values = list(kind.line(item))
    looks = [
        ("short item" if isinstance(kind, Ranks) else "item", span - figures),
        *[("number entry", 1)] * figures,
    ]
    return [
        Cell(content, look, width, header=kind.field.header, value=value)
        for content, (look, width), value in zip(shown, looks, values, strict=True)
    ]


def add_list(panel: Panel, kind: Names, subject: Subject, least_rows: int = 1) -> None:
    """A long item gets more rows."""
    items = _items(kind, subject)
    _add_labels(panel, kind.field.header, _figure_labels(kind, subject))
    for number, item in enumerate(items, 1):
        cells = _line(kind, items, number, panel.span, subject)
        rows = max(least_rows, panel.rows_for([cells[0].value or item], span=cells[0].span))
        is_merged = rows > 1 or cells[0].span > 1  # and no program fits a row to such a cell
        if subject.typed and not is_merged and panel.row not in panel.page.heights:
            panel.page.growing_rows.add(panel.row)
        panel.add(*cells, rows=rows)
    panel.add()


def add_gear(panel: Panel, subject: Subject) -> None:
    """Her load comes first, so that a long list cannot push it out of sight."""
    panel.add(Cell("Load", "heading", panel.span))
    slowed = Highlight(load.SLOWED_FLAG, style.RED)
    panel.add(Cell(load.CARRYING, "figure", panel.span, highlights=[slowed], name="Carrying"))
    panel.add(Cell(load.LIMITS, "hint", panel.span))
    add_list(panel, Gear(gear.EQUIPMENT), subject)


def add_picked_up(panel: Panel, subject: Subject) -> None:
    """More lines of her Equipment, which a phone reaches without scrolling sideways.

    Count starts in a column that holds no text: LibreOffice would complete a 1 to an 11/15 above it.
    """
    kind, spans = Gear(gear.EQUIPMENT), (4, 2, 1)
    labels = [Cell(PICKED_UP, "heading"), *(Cell(label, "band label") for label in kind.figures)]
    line = _line(kind, [BLANK], 1, panel.span, subject)

    def spread(cells: list[Cell]) -> list[Cell]:
        return [replace(cell, span=span) for cell, span in zip(cells, spans, strict=True)]

    panel.start(PICKED_UP)
    panel.add(*spread(labels))
    for _ in range(_PICKED_UP_LINES):
        panel.add(*spread(line), rows=2)
    panel.add()


def add_ranks(panel: Panel, subject: Subject) -> None:
    """The first lines of her interests, beside those of her expertise."""
    _add_rank_lines(panel, subject, "{}", range(1, _FIRST_RANK_LINES + 1))


def add_more_ranks(panel: Panel, subject: Subject) -> None:
    """Any lines that `add_ranks` had no room for."""
    longest = max(len(_items(kind, subject)) for kind in _RANKS)
    _add_rank_lines(panel, subject, "More {}", range(_FIRST_RANK_LINES + 1, longest + 1))


def _add_rank_lines(panel: Panel, subject: Subject, title: str, numbers: range) -> None:
    span = panel.span // len(_RANKS)
    halves = [panel.part(0, span), panel.part(span, span)]
    for half, kind in zip(halves, _RANKS, strict=True):
        items = _items(kind, subject)
        hers = [number for number in numbers if number <= len(items)]
        if not hers:
            continue
        half.add(Cell(title.format(kind.field.header), "heading", span - 1), Cell("Rank", "band label"))
        for number in hers:
            _add_rank_line(half, _line(kind, items, number, span, subject), items[number - 1])
        half.add()
    panel.row = max(half.row for half in halves)


def _add_rank_line(panel: Panel, cells: list[Cell], item: str) -> None:
    """A long name gets a taller row. More rows would push the weapons down."""
    name, rank = cells
    rows = panel.rows_for([item], span=name.span)
    if rows > 1:
        name = replace(name, style="item")
        heights = panel.page.heights
        heights[panel.row] = max(heights.get(panel.row, 0), rows * ROW_HEIGHT)
    panel.add(name, rank)


def add_mutations(panel: Panel, subject: Subject) -> None:
    """Each beside what it does."""
    kind = Names(mutations.FIELD)
    header, items, span = kind.field.header, _items(kind, subject), panel.span - _MUTATION_SPAN
    panel.start(header)
    panel.add(Cell(header, "heading", _MUTATION_SPAN), Cell("What it does", "band label", span))
    for number, item in enumerate(items, 1):
        [name] = _line(kind, items, number, _MUTATION_SPAN, subject)
        text: Expr = Input(line_input(header, number)) if subject.typed else list_item(header, number, False)
        rows = max(2, panel.rows_for([item], span=_MUTATION_SPAN))
        panel.add(name, Cell(powers.effect_of(text, len(items)), "fact", span), rows=rows)
    panel.add()
