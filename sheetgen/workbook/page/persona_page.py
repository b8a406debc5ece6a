"""One persona's page in a workbook, and who gets one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Input
from sheetgen.formula.values import Value, as_text
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import is_secret
from sheetgen.rules.persona import Persona
from sheetgen.rules.topics.tasks import EXPERTISE, INTERESTS, MOST
from sheetgen.workbook.file.tab import as_number
from sheetgen.workbook.file.titles import free_title, tab_prefix
from sheetgen.workbook.page.cells import WIDTHS, Page, Place
from sheetgen.workbook.page.description import describe
from sheetgen.workbook.page.lists import Ranks
from sheetgen.workbook.page.wording import FROM_THE_PAGE

MOST_PAGES = 40
PICKER_PAGE = "Any Persona"
BLANK_PAGES = ("New persona 1", "New persona 2")
_MEASURED = 20  # the personas with the most text, for whom the picker page leaves room

# Cells of a page's hidden row of formulas
WANTED = Input("Her place on the Roster")  # from 1, or 0
SHOWN = Input(
    "The place whose figures are shown"
)  # that place, or 0 if the hidden tabs do not read this page
_HIDDEN = (WANTED, SHOWN, *FROM_THE_PAGE)
SHOWN_AT = _HIDDEN.index(SHOWN)


@dataclass
class PersonaPage:
    title: str
    number: int  # among the pages, from 0
    place: int  # of its persona in the roster, from 0
    persona: Persona
    id: str
    page: Page
    is_picker: bool = False
    # What formulas read in place of her cells, and beside them, by the name of each input.
    values: dict[str, Value] = field(default_factory=dict)
    _free: Iterator[int] = field(default_factory=lambda: count(len(_HIDDEN)))

    @cached_property
    def last_row(self) -> int:
        return self.page.last_row

    def hidden(self, input: Input | None = None) -> Place:
        """The hidden cell of this input, or else a free one. They stand in a row under the map."""
        at = _HIDDEN.index(input) if input is not None else next(self._free)
        return Place(self.last_row + 2, len(WIDTHS) + 1 + at)

    def address(self, place: Place) -> str:
        """As another tab refers to it."""
        return tab_prefix(self.title) + place.absolute

    @cached_property
    def figures(self) -> Figures:
        """Once `values` is complete."""
        own = {header: as_number(value) for header, value in self.persona.own.items()}
        return self.persona.figures.program.run({**own, **self.persona.cells, **self.values})


def pages_to_type_on(roster: Roster, rows: Sequence[Persona], taken: Sequence[str]) -> list[PersonaPage]:
    """`rows` are the roster's personas, and then a blank one for each blank page."""
    names = [*(persona.name for persona in roster.personas), *BLANK_PAGES]
    lines = max(
        Ranks(field).room([row.text(field.header) for row in rows]) for field in (INTERESTS, EXPERTISE)
    )
    pages = (describe([row], roster.own_columns, min(lines, MOST), typed=True) for row in rows)
    return [
        PersonaPage(title, at, at, rows[at], _id(roster, at), page)
        for at, (title, page) in enumerate(zip(_titles(names, taken), pages, strict=True))
    ]


def pages_to_read(roster: Roster, taken: Sequence[str]) -> list[PersonaPage]:
    """One for each player persona, and one on which any name can be picked, at first a foe's."""
    personas = roster.personas
    own = [header for header in roster.own_columns if not is_secret(header, roster.hidden_columns)]
    places = [at for at, persona in enumerate(personas) if persona.player][:MOST_PAGES]
    picker, *titles = _titles([PICKER_PAGE, *(personas[at].name for at in places)], taken)
    pages = [
        PersonaPage(
            title, number, at, personas[at], _id(roster, at), describe([personas[at]], own, MOST, False)
        )
        for number, (title, at) in enumerate(zip(titles, places, strict=True))
    ]
    at = next((at for at in range(len(personas)) if at not in places), 0)
    fullest = sorted(personas, key=_letters, reverse=True)[:_MEASURED]
    page = describe([personas[at], *fullest], own, MOST, False)
    return [*pages, PersonaPage(picker, len(pages), at, personas[at], "", page, is_picker=True)]


def _letters(persona: Persona) -> int:
    return sum(len(as_text(value)) for value in (*persona.cells.values(), *persona.own.values()))


def _id(roster: Roster, place: int) -> str:
    return roster.ids[place] if place < len(roster.ids) else ""


def _titles(names: Sequence[str], taken: Sequence[str]) -> list[str]:
    titles: list[str] = []
    for name in names:
        titles.append(free_title(name, [*taken, *titles]))
    return titles
