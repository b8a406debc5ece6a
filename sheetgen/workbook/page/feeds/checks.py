"""Whether a page may show figures: only while they are worked out from its own cells."""

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Input
from sheetgen.formula.spreadsheet import formula
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.topics import tasks
from sheetgen.workbook.layout import COUNTED
from sheetgen.workbook.page.feeds.ranges import Feeder
from sheetgen.workbook.page.persona_page import SHOWN, WANTED
from sheetgen.workbook.page.steps_tab import Steps
from sheetgen.workbook.page.wording.steps import GEAR_WATE, step

# All that her figures come from, as one text. The page and the Roster must both have the same.
_READ = [*map(Input, dict.fromkeys([*COUNTED, tasks.GIFTS.header])), GEAR_WATE]
ALL_INPUTS = step(f.join(*(part for input in _READ for part in (input, "|"))))

_MOVED = (
    "Rows, columns or labels of this page have been added, moved or deleted, so it has no figures. Undo that."
)
_FAILED = "A formula in a cream cell has failed. Mend it, or type the value."
_COPY = (
    "This page is a copy, or her row on the Roster has been changed. It has no figures until the referee "
    "renews the workbook. A New persona page has them at once."
)


def write_checks(feeder: Feeder, steps: Steps) -> str:
    """Gives the formula of what the page says while it shows no figures."""
    page, number = feeder.page, feeder.page.number + 1
    page.set_input(feeder.tab, WANTED, f"IFERROR(IF({_nothing_has_moved(feeder)},{number},0),0)", number)
    wanted = page.references[WANTED.name]

    page.values[SHOWN.name] = number
    on_the_page = feeder.hide(
        page.figures[ALL_INPUTS], formula(ALL_INPUTS.body, lambda node: page.references[node.name])
    )
    on_the_roster = steps.cell(ALL_INPUTS, page)
    page.set_input(feeder.tab, SHOWN, f"IFERROR(IF({on_the_page}={on_the_roster},{wanted},0),0)", number)
    return f'IF({wanted}=0,"{_MOVED}",IF(ISERROR({on_the_page}),"{_FAILED}","{_COPY}"))'


def _nothing_has_moved(feeder: Feeder) -> str:
    """Each range must have its size, and each label its text."""
    sizes = "+".join(f"{'COLUMNS' if cells.is_row else 'ROWS'}({cells})" for cells in feeder.ranges)
    size = sum(cells.size for cells in feeder.ranges)
    layout = feeder.page.page
    labels = layout.labels()
    texts = feeder.hide("".join(str(layout.cells[label].content) for label in labels))
    return f"AND({sizes}={size},{'&'.join(map(str, labels))}={texts})"


def is_as_written(feeder: Feeder) -> str:
    """The address of a cell that is 1 until she changes any of her inputs."""
    page = feeder.page
    headers = [header for header in FIELDS if header in page.references]
    tests = [f'{page.references[header]}&""={feeder.hide(page.values[header])}&""' for header in headers]
    return feeder.hide(1, f"IFERROR(IF(AND({','.join(tests)}),1,0),0)")
