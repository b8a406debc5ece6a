"""Where everything stands on a persona's page.

The left panel is as wide as a phone, and holds all that she needs in a fight. A laptop's first screen also
shows the top of the other two. A field that is not named anywhere goes at the end.
"""

from sheetgen.rules.schema.kinds import Prose
from sheetgen.rules.topics import abilities, tasks
from sheetgen.rules.topics.description import NOTES
from sheetgen.rules.wording.credit import CREDIT
from sheetgen.workbook.page import cells
from sheetgen.workbook.page.cells import WIDTHS, Cell, Page, Panel
from sheetgen.workbook.page.lists import Names, list_of
from sheetgen.workbook.page.parts import counts, details, fight, list_blocks, task_grid, top, weapons
from sheetgen.workbook.page.parts.subject import Subject
from sheetgen.workbook.page.wording.fight import ARMS
from sheetgen.workbook.page.wording.load import LOADS
from sheetgen.workbook.page.wording.powers import POWERS
from sheetgen.workbook.page.wording.steps import AWARDS


def describe(subject: Subject) -> Page:
    """Her whole page."""
    page = Page()
    left = Panel(page, 1, len(cells.LEFT_WIDTHS))
    middle = Panel(page, cells.MIDDLE_COLUMN, len(cells.MIDDLE_WIDTHS))
    right = Panel(page, cells.RIGHT_COLUMN, len(cells.RIGHT_WIDTHS))

    top.add_top(left, middle, right, subject)
    _add_vitals_and_attack_table(left, subject)
    fight.add_body(middle, subject)
    list_blocks.add_ranks(middle, subject)
    list_blocks.add_gear(right, subject)
    weapons.add_weapons(left, middle, subject)

    _finish_left(left, subject)
    _finish_middle(middle, subject)
    _finish_right(right, subject)
    details.add_the_rest(middle, subject)
    Panel(page, 1, len(WIDTHS), page.last_row + 1).add(Cell(CREDIT, "left hint", len(WIDTHS)))
    return page


def _add_vitals_and_attack_table(left: Panel, subject: Subject) -> None:
    """Her hits run down the last column, beside both."""
    main, last_column = left.part(0, left.span - 1), left.part(left.span - 1, 1)
    fight.add_vitals(main)
    if subject.typed:
        fight.add_hits(last_column, subject)
    else:
        fight.add_ratio(last_column)
        main.span = left.span
    fight.add_attack_table(main, subject)
    left.row = max(main.row, last_column.row)


def _finish_left(left: Panel, subject: Subject) -> None:
    fight.add_attributes(left, subject)

    left.start("Experience and counts")
    experience, own = left.part(0, AWARDS), left.part(AWARDS, left.span - AWARDS)
    if subject.typed:
        fight.add_gained(experience, subject)
    else:
        fight.add_worth(experience)
    counts.add_counts(own, subject)
    left.row = max(experience.row, own.row) + 1

    if subject.typed:
        list_blocks.add_picked_up(left, subject)
    details.add_box(left, "In a fight", ARMS, subject, spare_lines=9 if subject.is_new else 5)
    details.add_prose(left, NOTES, subject, spare_lines=10 if subject.typed else 3)
    counts.add_long_own_columns(left, subject)
    if not fight.has_tool_table(subject):
        fight.add_spare_tool_table(left)


def _finish_middle(middle: Panel, subject: Subject) -> None:
    if subject.is_new:  # she needs these first
        details.add_who_she_is(middle, subject)
    list_blocks.add_mutations(middle, subject)
    list_blocks.add_more_ranks(middle, subject)
    task_grid.add_tasks(middle, subject)
    if not subject.is_new:
        details.add_who_she_is(middle, subject)


def _finish_right(right: Panel, subject: Subject) -> None:
    list_blocks.add_list(right, Names(tasks.GIFTS), subject, least_rows=2)
    details.add_box(right, "What her kind can do", POWERS, subject, spare_lines=3)
    list_blocks.add_list(right, Names(abilities.FIELD), subject)
    details.add_box(right, "What each load does", LOADS, subject, spare_lines=4 if subject.is_new else 0)
    for field in details.unplaced_fields(right.page):
        kind = list_of(field)
        if kind:
            list_blocks.add_list(right, kind, subject)
        elif isinstance(field.kind, Prose):
            details.add_prose(right, field, subject, spare_lines=3)
