"""Users add things at random, their programs save, personas move, and the referee syncs.

All that was added is then kept or named, and nothing else is named. SEEDS=200 tries more than the usual few.
"""

import os
import random
import re
from dataclasses import dataclass

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font, PatternFill, Protection
from openpyxl.worksheet.datavalidation import DataValidation

from sheetgen.workbook.file import style
from tests.pages.typing_on import cell_of, type_on
from tests.renewing.campaign import GROUPS, NEWCOMER, REFEREES, editing, start, sync
from tests.renewing.habits import PROGRAMS
from tests.renewing.workbooks import ROWS, digits
from tests.support.rosters import roster_cell

THINGS_A_WORKBOOK = 18
DELETED, STARTED_ON = "Ada", "New persona 1"
INPUTS = ["STR", "Vocation", "EXPS", "Credits", "Notes"]


@dataclass
class Thing:
    kind: str  # as a message calls it
    token: str  # six hex digits, by which it is found again
    tab: str
    cell: str
    goes_with_a_persona: bool
    input: tuple[str, str] | None  # a name and a header, if it was put on one of her inputs


def add_mark(cell, token, dice):
    cell.fill = PatternFill("solid", f"FF{token}")


def add_note(cell, token, dice):
    cell.value = f"Note {token}"
    cell.font = Font(color="FF" + dice.choice(["FFFFFF", "000000", style.INK]))


def add_comment(cell, token, dice):
    cell.comment = Comment(f"Note {token}", "Pat")


def add_link(cell, token, dice):
    value, cell.hyperlink = cell.value, f"https://example.org/{token}"
    cell.value = value
    cell.protection = Protection(cell.protection.locked, hidden=True)  # or openpyxl skips an empty cell


def add_dropdown(cell, token, dice):
    check = DataValidation("list", f'"{token},x"', sqref=cell.coordinate, error="Type one of these.")
    cell.parent.add_data_validation(check)


def add_colour_rule(cell, token, dice):
    rule = FormulaRule([f'{cell.coordinate}="{token}"'], fill=style.fill(style.PINK))
    cell.parent.conditional_formatting.add(cell.coordinate, rule)


ADDERS = {
    "a mark": add_mark,
    "a note": add_note,
    "a comment": add_comment,
    "a link": add_link,
    "a dropdown": add_dropdown,
    "a colour rule": add_colour_rule,
}


def input_cell(book, name, header):
    if "New persona 2" in book.sheetnames:
        return cell_of(book[name], header)
    number = next(cell.row for cell in book["Roster"]["A"] if cell.value == name)
    return roster_cell(book, number, header)


def random_cell(book, kind, dice):
    """One that can be selected. A note needs an empty one that sheetgen does not read."""
    while True:
        tab = dice.choice([tab for tab in book if tab.sheet_state == "visible"])
        cell = tab.cell(dice.randint(1, dice.choice([6, 40, 130])), dice.randint(1, 18))
        is_free = (
            cell.value is None and not cell.has_style and tab.title in ("Rules", "Start", "Bo", STARTED_ON)
        )
        is_in_sight = type(cell).__name__ != "MergedCell" and not tab.row_dimensions[cell.row].hidden
        is_in_a_table = tab.title == "Rules" and cell.column < 13
        if is_in_sight and (kind != "a note" or (is_free and not is_in_a_table)):
            return cell


def add_things(book, dice):
    things = {}
    while len(things) < THINGS_A_WORKBOOK:
        kind, token = dice.choice(list(ADDERS)), f"{dice.randrange(0x100000, 0xFFFFFF):X}"
        input = (
            (dice.choice(["Bo", "Cy"]), dice.choice(INPUTS))
            if kind != "a note" and dice.random() < 0.3
            else None
        )
        cell = input_cell(book, *input) if input else random_cell(book, kind, dice)
        tab = cell.parent.title
        if (tab, cell.coordinate) in things:
            continue
        ADDERS[kind](cell, token, dice)
        is_in_her_row = cell.row == 3 and tab in ("Roster", "Attack Tables", "Combat Ratio", "Figures")
        things[tab, cell.coordinate] = Thing(
            kind, token, tab, cell.coordinate, is_in_her_row or tab == DELETED, input
        )
    sums = book.create_sheet("Sums", dice.randint(0, 3))
    sums.append([f"='{cell.parent.title}'!{cell.coordinate}" for cell in sum_cells(book)])
    return list(things.values())


def sum_cells(book):
    return [input_cell(book, name, header) for name in ("Bo", "Cy") for header in INPUTS]


def tokens_in(book):
    """By token, the tab and the cell where it stands."""
    found = {}
    for tab in book:
        texts = [(str(check.sqref), check.formula1) for check in tab.data_validations.dataValidation]
        texts += [
            (str(cells.sqref), rule.formula) for cells in tab.conditional_formatting for rule in cells.rules
        ]
        for cell in tab._cells.values():
            marks = (
                cell.comment and cell.comment.text,
                cell.hyperlink and cell.hyperlink.target,
                digits(book, cell.fill.fgColor),
            )
            texts.append((cell.coordinate, (*marks, cell.data_type == "s" and cell.value[:11])))
        for address, text in texts:
            found |= dict.fromkeys(re.findall(r"\b[0-9A-F]{6}\b", str(text)), (tab.title, address))
    return found


def named_in(lost):
    """Each as its kind, its tab and its cell."""
    named = set()
    for line in lost:
        kind, tab, cells = re.fullmatch(r"(.+?) on the tab (.+?) \((.+)\)", line).groups()
        named |= {(kind, tab, cell) for cell in re.findall(r"[A-Z]+[0-9]+", cells)}
    return named


def change_personas(referees, groups, dice):
    """The first persona is deleted, a list grows, and a player starts a persona."""
    for cell in referees["Roster"][3]:
        if cell.data_type != "f":
            cell.value = None
    more = [f"Thing {letter}" for letter in "abcdefghijklmnopqrstuvwx"[: dice.randint(1, 24)]]
    input_cell(referees, "Bo", "Equipment").value = "; ".join(["Rope", "Lamp", *more])
    type_on(groups[STARTED_ON], NEWCOMER)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 3))))
def test_all_that_users_add_is_kept_or_named(seed):
    dice = random.Random(seed)
    start(ROWS)
    with editing(REFEREES) as referees, editing(GROUPS) as groups:
        added = {REFEREES: add_things(referees, dice), GROUPS: add_things(groups, dice)}
        change_personas(referees, groups, dice)
    PROGRAMS[seed % 3](REFEREES)
    PROGRAMS[(seed + 1 + seed // 3) % 3](GROUPS)

    lost = sync()

    for path, things in added.items():
        book, named = openpyxl.load_workbook(path), named_in(lost[path])
        kept = tokens_in(book)
        assert named <= {(thing.kind, thing.tab, thing.cell) for thing in things}
        for thing in things:
            is_named = (thing.kind, thing.tab, thing.cell) in named
            may_go_unnamed = thing.kind == "a mark" and thing.goes_with_a_persona
            assert (thing.token in kept) != is_named or (may_go_unnamed and not is_named), thing
            if thing.input and not (is_named and thing.kind == "a dropdown"):  # ours has its place
                cell = input_cell(book, *thing.input)
                assert kept.get(thing.token) == (cell.parent.title, cell.coordinate), thing
        sums = [cell.value for cell in book["Sums"][1]]
        assert sums == [f"='{cell.parent.title}'!{cell.coordinate}" for cell in sum_cells(book)]
        assert DELETED not in book.sheetnames
