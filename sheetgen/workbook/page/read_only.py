"""A page that the Roster feeds: how it finds its persona there."""

from sheetgen.fights.lists import NAMES
from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Input
from sheetgen.formula.spreadsheet import formula
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.rules.schema.rows import NAME
from sheetgen.rules.topics.gear import EQUIPMENT
from sheetgen.workbook.file import style
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.layout import PERSONA_NAMES, ROSTER, ROSTER_HEADER
from sheetgen.workbook.page.parts.top import LINK
from sheetgen.workbook.page.persona_page import SHOWN, WANTED, PersonaPage
from sheetgen.workbook.page.steps_tab import Steps
from sheetgen.workbook.page.wording.steps import GEAR_UNWEIGHED, GEAR_WATE, on_the_roster

GEAR_TEXT = on_the_roster(EQUIPMENT.header)
_NAME = f.typed_text(Input(NAME.name))
_SEARCH = f.when(f.is_blank(_NAME), 0, f.search(_NAME, NAMES))
_LINK = "Edit her on the Roster"
_NOBODY = "Nobody on the Roster has this name."
_COPY = "A copy of a page shows only the persona that its original shows."


def write(book: Book, page: PersonaPage, steps: Steps) -> str:
    """Gives the formula of what the page says while it shows no figures."""
    tab, wanted = book.tabs[page.title], page.hidden(WANTED).absolute
    if page.is_picker:
        _find_whoever_is_picked(book, page)
    else:
        _find_her(book, page)
    shown = f"IFERROR(IF({wanted}={steps.cell(WANTED, page)},{wanted},0),0)"
    page.set_input(tab, SHOWN, shown, page.place + 1)

    link = f'HYPERLINK("#{tab_prefix(ROSTER)}A"&({wanted}+{ROSTER_HEADER}),"{_LINK}")'
    tab.put(*LINK, _LINK, "aside link", page.page.cells[LINK].span, formula=f'IF({wanted}=0,"",{link})')
    _weigh_gear(book, page, steps)
    return f'IF({wanted}=0,"{_NOBODY}","{_COPY}")'


def _search(book: Book, name_cell: str) -> str:
    """The formula of the place on the Roster of the name in this cell, or 0."""
    return formula(_SEARCH, lambda node: name_cell if isinstance(node, Input) else book.locate(node))


def _find_whoever_is_picked(book: Book, page: PersonaPage) -> None:
    tab = book.tabs[page.title]
    [[name_at]] = page.page.inputs[NAME.name]
    tab.put(*name_at, page.persona.name, "new name", page.page.cells[name_at].span)
    tab.accept(str(name_at), PERSONA_NAMES, help=("Any persona", "Pick a name to see her page."))
    page.set_input(tab, WANTED, _search(book, name_at.absolute), page.place + 1)


def _find_her(book: Book, page: PersonaPage) -> None:
    """By her name first, since a row that is copied to make a foe takes her id with it."""
    tab, names = book.tabs[page.title], book.locate(NAMES)
    name = page.hide(tab, page.persona.name).absolute
    by_name, by_id = _search(book, name), "0"
    if page.id:
        by_id = f"MATCH({page.hide(tab, page.id).absolute},{book.roster_cells(ID_HEADER)},0)-{ROSTER_HEADER}"
    in_reach = f"IFERROR(IF({by_id}>ROWS({names}),0,MAX(0,{by_id})),0)"
    page.set_input(tab, WANTED, f"IF({by_name}>0,{by_name},{in_reach})", page.place + 1)

    [[name_at]] = page.page.inputs[NAME.name]
    cell, wanted = page.page.cells[name_at], page.references[WANTED.name]
    name_now = f"IF({wanted}=0,{name},INDEX({names},{wanted}))"
    tab.put(*name_at, page.persona.name, style.READ_ONLY[cell.style], cell.span, formula=name_now)


def _weigh_gear(book: Book, page: PersonaPage, steps: Steps) -> None:
    """No formula can read the wates in her Equipment, so their sum holds only while its text does."""
    tab, persona = book.tabs[page.title], page.persona
    now, written = steps.cell(GEAR_TEXT, page), page.hide(tab, persona.text(EQUIPMENT.header)).absolute
    unchanged = f"EXACT({now},{written})"
    wate = sum(item["wate"] or 0 for item in persona.gear["equipment"])
    wate_cell = page.hide(tab, wate).absolute
    page.set_input(tab, GEAR_WATE, f'IF({now}="",0,IF({unchanged},{wate_cell},""))', wate)
    unweighed = int(persona.gear["at_least"])
    page.set_input(tab, GEAR_UNWEIGHED, f"IF({unchanged},{unweighed},0)", unweighed)
