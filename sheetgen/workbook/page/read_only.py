"""A page that the Roster feeds: how it finds its persona there."""

from sheetgen.fights.lists import NAMES
from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Input
from sheetgen.formula.spreadsheet import formula
from sheetgen.formula.values import Value
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.rules.schema.rows import NAME
from sheetgen.rules.topics.gear import EQUIPMENT
from sheetgen.workbook.file import style
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.layout import PERSONA_NAMES, ROSTER, ROSTER_HEADER
from sheetgen.workbook.page import wording
from sheetgen.workbook.page.description import LINK
from sheetgen.workbook.page.persona_page import SHOWN, WANTED, PersonaPage
from sheetgen.workbook.page.steps_tab import Steps

GEAR_TEXT = wording.on_the_roster(EQUIPMENT.header)
_NAME = f.typed_text(Input(NAME.name))
_SEARCH = f.when(f.is_blank(_NAME), 0, f.search(_NAME, NAMES))
_LINK = "Edit her on the Roster"
_NOBODY = "Nobody on the Roster has this name."
_COPY = "A copy of a page shows only the persona that its original shows."


def write(book: Book, page: PersonaPage, steps: Steps) -> str:
    """Gives the formula of what the page says while it shows no figures."""
    tab, persona, [[name_at]] = book.tabs[page.title], page.persona, page.page.inputs[NAME.name]
    cell, wanted, names = page.page.cells[name_at], page.hidden(WANTED).absolute, book.locate(NAMES)

    def put(input: Input, text: str, value: Value) -> None:
        page.values[input.name] = value
        tab.put(*page.hidden(input), value, "body", formula=text)

    def constant(text: str) -> str:
        tab.put(*(place := page.hidden()), text, "body")
        return place.absolute

    def search(name: str) -> str:
        return formula(_SEARCH, lambda node: name if isinstance(node, Input) else book.locate(node))

    if page.is_picker:
        tab.put(*name_at, persona.name, cell.style, cell.span)
        tab.accept(str(name_at), PERSONA_NAMES, help=("Any persona", "Pick a name to see her page."))
        put(WANTED, search(name_at.absolute), page.place + 1)
    else:
        # By her name first, since a row that is copied to make a foe takes her id with it.
        name, ids = constant(persona.name), book.roster_cells(ID_HEADER)
        by_id = f"MATCH({constant(page.id)},{ids},0)-{ROSTER_HEADER}" if page.id else "0"
        in_reach = f"IFERROR(IF({by_id}>ROWS({names}),0,MAX(0,{by_id})),0)"
        put(WANTED, f"IF({search(name)}>0,{search(name)},{in_reach})", page.place + 1)
        text = f"IF({wanted}=0,{name},INDEX({names},{wanted}))"
        tab.put(*name_at, persona.name, style.READ_ONLY[cell.style], cell.span, formula=text)
    put(SHOWN, f"IFERROR(IF({wanted}={steps.cell(WANTED, page)},{wanted},0),0)", page.place + 1)
    link = f'HYPERLINK("#{tab_prefix(ROSTER)}A"&({wanted}+{ROSTER_HEADER}),"{_LINK}")'
    tab.put(*LINK, _LINK, "link", formula=f'IF({wanted}=0,"",{link})')

    # No formula can read the wates out of her Equipment, so their sum holds only while its text is the same.
    now, items = steps.cell(GEAR_TEXT, page), persona.gear["equipment"]
    unchanged = f"EXACT({now},{constant(persona.text(EQUIPMENT.header))})"
    wate = sum(item["wate"] or 0 for item in items)
    tab.put(*(wate_at := page.hidden()), wate, "body")
    put(wording.GEAR_WATE, f'IF({now}="",0,IF({unchanged},{wate_at.absolute},""))', wate)
    unweighed = int(persona.gear["at_least"])
    put(wording.GEAR_UNWEIGHED, f"IF({unchanged},{unweighed},0)", unweighed)
    return f'IF({wanted}=0,"{_NOBODY}","{_COPY}")'
