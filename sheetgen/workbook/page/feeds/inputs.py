"""Her single inputs, her lists and her own columns, as the Roster reads them."""

from sheetgen.formula.values import BLANK
from sheetgen.rules.all_topics import FIELDS
from sheetgen.workbook.file.tab import as_number
from sheetgen.workbook.page.cells import OWN, Line
from sheetgen.workbook.page.feeds.ranges import Feeder
from sheetgen.workbook.page.lists import PARTS, Names, line_input, list_of
from sheetgen.workbook.page.steps_tab import page_formula, stored

LINES_A_FORMULA = 20  # more could pass Excel's limit on a formula's length
_SEPARATOR = "; "


def feed_inputs(feeder: Feeder) -> None:
    """Everything but Gained and Hits, which have no column on the Roster."""
    page = feeder.page
    for header, lines in page.page.inputs.items():
        if header not in FIELDS:
            continue
        kind = list_of(FIELDS[header])
        if kind:
            _feed_list(feeder, kind)
            continue
        [[place]] = lines
        feeder.feed_from_range(header, feeder.range_of(place), place)
        page.values[header] = stored(page.page.cells[place].value)
    for line in page.page.inputs[OWN]:
        _feed_own_column(feeder, line)


def _feed_own_column(feeder: Feeder, line: Line) -> None:
    """A plain number is typed as text there, and is a number on the Roster."""
    label, place = line
    header, value = feeder.page.page.text_of(label), feeder.page.page.cells[place].value
    if header is BLANK:  # a spare line has no column until the workbook is renewed
        return
    cell = feeder.watch(label, place).cell(place)
    as_typed = f'IF({cell}="","",{cell})'
    formula = f'IFERROR(IF(VALUE({cell})&""={cell},VALUE({cell}),{as_typed}),{as_typed})'
    feeder.feed(header, formula, stored(as_number(value)))


def _feed_list(feeder: Feeder, kind: Names) -> None:
    """Its lines are joined into one text, some at a time."""
    page, header = feeder.page, kind.field.header
    lines = page.page.inputs[header]
    pattern = page_formula(kind.item, lambda part: f"{{{PARTS.index(part)}}}")

    def item_formula(line: Line) -> str:
        cells = [feeder.range_of(place).cell(place) for place in line]
        return f'IF(TRIM({cells[0]})="","","{_SEPARATOR}"&{pattern.format(*cells)})'

    def item_text(line: Line) -> str:
        values = page.page.values_of(line)
        return _SEPARATOR + kind.on_the_roster(values) if values[0] else BLANK

    parts, whole = [], ""
    for start in range(0, len(lines), LINES_A_FORMULA):
        some = lines[start : start + LINES_A_FORMULA]
        text = "".join(map(item_text, some))
        parts.append(feeder.hide(text, "&".join(map(item_formula, some))))
        whole += text
    feeder.feed(header, f"MID({'&'.join(parts)},{len(_SEPARATOR) + 1},32767)", whole.removeprefix(_SEPARATOR))

    for number, (place, *_) in enumerate(lines, 1):
        page.references[line_input(header, number)] = feeder.range_of(place).cell(place)
        page.values[line_input(header, number)] = page.page.cells[place].value
