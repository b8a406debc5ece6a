"""One persona's page in a workbook, and the hidden cells that its formulas work in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Input
from sheetgen.formula.values import Value
from sheetgen.rules.persona import Persona
from sheetgen.workbook.file.tab import Tab, as_number
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.page.cells import WIDTHS, Page, Place
from sheetgen.workbook.page.wording.steps import FROM_THE_PAGE

PICKER_PAGE = "Any Persona"  # the referee's page on which any name can be picked

WANTED = Input("Her place on the Roster")  # from 1, or 0
SHOWN = Input("The place whose figures are shown")  # that place, or 0 if the Roster does not read this page
# These have the first of a page's hidden cells, in this order.
_HIDDEN = (WANTED, SHOWN, *FROM_THE_PAGE)
SHOWN_AT = _HIDDEN.index(SHOWN)


@dataclass
class PersonaPage:
    """A page's description, with whose it is and where it stands in the workbook."""

    title: str
    number: int  # among the pages, from 0
    place: int  # of its persona in the roster, from 0
    persona: Persona
    id: str
    page: Page
    is_picker: bool = False
    advice: str = ""  # what to mend, on a page that goes back to its player unmerged
    # By the name of an input: what formulas find there, and how this page's own formulas read it.
    values: dict[str, Value] = field(default_factory=dict)
    references: dict[str, str] = field(default_factory=dict)
    _free: Iterator[int] = field(default_factory=lambda: count(len(_HIDDEN)))

    @cached_property
    def last_row(self) -> int:
        """The last that is shown. The map is in the next, and the hidden cells are under that."""
        return self.page.last_row

    def hidden(self, input: Input | None = None) -> Place:
        """The hidden cell of this input, or else a free one."""
        at = _HIDDEN.index(input) if input is not None else next(self._free)
        return Place(self.last_row + 2, len(WIDTHS) + 1 + at)

    def hide(self, tab: Tab, value: Value, formula: str = "") -> Place:
        """Puts a constant, or a formula with its result, in a free hidden cell."""
        place = self.hidden()
        tab.put(*place, value, "body", formula=formula)
        return place

    def set_input(self, tab: Tab, input: Input, formula: str, value: Value) -> None:
        """Fills the hidden cell of an input that only a page has."""
        place = self.hidden(input)
        tab.put(*place, value, "body", formula=formula)
        self.references[input.name], self.values[input.name] = place.absolute, value

    def address(self, place: Place) -> str:
        """As another tab refers to it."""
        return tab_prefix(self.title) + place.absolute

    @cached_property
    def figures(self) -> Figures:
        """What its formulas work out. Ask only once `values` is complete."""
        own = {header: as_number(value) for header, value in self.persona.own.items()}
        return self.persona.figures.program.run({**own, **self.persona.cells, **self.values})
