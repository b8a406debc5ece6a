"""Who gets a page, and under what title."""

from collections.abc import Sequence

from sheetgen.formula.values import as_text
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
from sheetgen.rules.topics.tasks import EXPERTISE, INTERESTS, MOST
from sheetgen.workbook.file.titles import free_title
from sheetgen.workbook.page.description import describe
from sheetgen.workbook.page.lists import Ranks
from sheetgen.workbook.page.parts.subject import Subject
from sheetgen.workbook.page.persona_page import PICKER_PAGE, PersonaPage

MOST_PAGES = 40
BLANK_PAGES = ("New persona 1", "New persona 2")
_MEASURED = 20  # the personas with the most text, for whom the picker page leaves room


def pages_to_type_on(roster: Roster, rows: Sequence[Persona], taken: Sequence[str]) -> list[PersonaPage]:
    """`rows` are the roster's personas, and then a blank one for each blank page."""
    names = [persona.name or "Unnamed" for persona in roster.personas]
    titles = _titles([*names, *BLANK_PAGES], taken)
    rank_lines = min(MOST, _rank_lines(rows))
    common = {header for header in roster.own_columns if _most_have(header, roster.personas)}
    pages = []
    for place, persona in enumerate(rows):
        waiting = roster.waiting.get(place)
        own_columns = [header for header in roster.own_columns if header in persona.own or header in common]
        subject = Subject([persona], own_columns, rank_lines, True, waiting.record.tallied if waiting else {})
        page = PersonaPage(titles[place], place, place, persona, _id(roster, place), describe(subject))
        page.advice = waiting.advice if waiting else ""
        pages.append(page)
    return pages


def pages_to_read(roster: Roster, taken: Sequence[str]) -> list[PersonaPage]:
    """One for each player persona, and one on which any name can be picked, at first a foe's."""
    personas = roster.personas
    own_columns = [header for header in roster.own_columns if not roster.is_secret(header)]
    places = [place for place, persona in enumerate(personas) if persona.player][:MOST_PAGES]
    party = [personas[place] for place in places]
    common = {header for header in own_columns if _most_have(header, party)}
    picker_title, *titles = _titles([PICKER_PAGE, *(persona.name for persona in party)], taken)

    pages = []
    for number, place in enumerate(places):
        persona = personas[place]
        her_columns = [header for header in own_columns if header in persona.own or header in common]
        page = describe(Subject([persona], her_columns, MOST, typed=False))
        pages.append(PersonaPage(titles[number], number, place, persona, _id(roster, place), page))

    picked = next((place for place in range(len(personas)) if place not in places), 0)
    fullest = sorted(personas, key=_letters, reverse=True)[:_MEASURED]
    page = describe(Subject([personas[picked], *fullest], own_columns, MOST, typed=False))
    return [*pages, PersonaPage(picker_title, len(pages), picked, personas[picked], "", page, is_picker=True)]


def _rank_lines(personas: Sequence[Persona]) -> int:
    """The most lines that any page has for interests or for expertise."""
    kinds = Ranks(INTERESTS), Ranks(EXPERTISE)
    return max(kind.room([persona.text(kind.field.header) for persona in personas]) for kind in kinds)


def _most_have(header: str, party: Sequence[Persona]) -> bool:
    return 2 * sum(header in persona.own for persona in party) > len(party)


def _letters(persona: Persona) -> int:
    return sum(len(as_text(value)) for value in (*persona.cells.values(), *persona.own.values()))


def _id(roster: Roster, place: int) -> str:
    return roster.ids[place] if place < len(roster.ids) else ""


def _titles(names: Sequence[str], taken: Sequence[str]) -> list[str]:
    titles: list[str] = []
    for name in names:
        titles.append(free_title(name, [*taken, *titles]))
    return titles
