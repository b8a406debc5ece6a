"""The formulas by which the Roster reads a page that a player types on.

A formula reads a cell by its place in a range that starts at its label. A direct reference would follow a
cell that is cut and pasted, and then give one input's value for another's. No such range holds a result,
which would make it circular.
"""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Input
from sheetgen.formula.spreadsheet import formula
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.topics import gear, levels, tasks
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.layout import COUNTED
from sheetgen.workbook.page import wording
from sheetgen.workbook.page.cells import GAINED, OWN, Place
from sheetgen.workbook.page.lists import PARTS, Gear, Names, list_of
from sheetgen.workbook.page.persona_page import SHOWN, WANTED, PersonaPage
from sheetgen.workbook.page.steps_tab import Steps, page_formula, stored

# All that her figures come from, as one text. A page shows figures only while the Roster has the same.
_READ = [*map(Input, dict.fromkeys([*COUNTED, tasks.GIFTS.header])), wording.GEAR_WATE]
ALL_INPUTS = wording.step(f.join(*(part for input in _READ for part in (input, "|"))))

_LINES_A_FORMULA = 20
_WATES_IN_A_NAME = ("*kg", "*kg)*", "* kg *", "* g)*", "* lb*", "*lb)*", "* oz*", "* kilo*", "* pound*")
_MOVED = (
    "Rows, columns or labels of this page have been added, moved or deleted, so it has no figures. Undo that."
)
_FAILED = "A formula in a cream cell has failed. Mend it, or type the value."
_COPY = (
    "This page is a copy, or its row on the Roster has been changed, so it has no figures until the referee "
    "renews the workbook. On a New persona page they follow at once."
)


def write(book: Book, page: PersonaPage, steps: Steps) -> str:
    """Gives the formula of what the page says while it shows no figures."""
    inputs = _Inputs(book, page)
    inputs.write_feeds()
    inputs.write_check()
    wanted, own = page.hidden(WANTED).absolute, page.hidden()
    page.values[SHOWN.name] = page.number + 1
    text = formula(ALL_INPUTS.body, lambda node: inputs.local[node.name])
    book.tabs[page.title].put(*own, page.figures[ALL_INPUTS], "body", formula=text)
    same = f"{own.absolute}={steps.cell(ALL_INPUTS, page)}"
    inputs.put(SHOWN, f"IFERROR(IF({same},{wanted},0),0)", page.number + 1)
    return f'IF({wanted}=0,"{_MOVED}",IF(ISERROR({own.absolute}),"{_FAILED}","{_COPY}"))'


class _Inputs:
    def __init__(self, book: Book, page: PersonaPage) -> None:
        self._book, self._page, self._tab = book, page, book.tabs[page.title]
        self._cells, self._lines = page.page.cells, page.page.inputs
        self._ranges: dict[tuple[Place, Place], None] = {}
        self.local: dict[str, str] = {}  # by the name of an input, how this page's formulas read it

    def write_feeds(self) -> None:
        page = self._page
        for header, lines in self._lines.items():
            if header == OWN:
                for label, place in lines:
                    if name := as_text(self._cells[label].value):
                        self._feed_directly(name, place, label, place)
            elif header != GAINED and (kind := list_of(FIELDS[header])):
                self._list(kind)
            elif header != GAINED:
                self._feed_directly(header, lines[0][0], *self._range(header))
        self._awards()
        self._gear()
        self.put(wording.EXPS_HANDED_OUT, *self._constant(page.persona.exps or 0))

    def _feed_directly(self, header: str, place: Place, first: Place, last: Place) -> None:
        self._ranges[first, last] = None
        # Gnumeric takes a lone number for a row, even in a range of one row.
        number = (
            f"1,{1 + place.column - first.column}" if first.row == last.row else 1 + place.row - first.row
        )
        self.local[header] = f"INDEX({first}:{last},{number})"
        cells = f"{self._page.address(first)}:{last.absolute}"
        self._book.feeds[self._page.place, header] = f"INDEX({cells},{number})"
        if header in self._page.persona.cells:
            self._page.values[header] = stored(self._page.persona.cells[header])

    def _feed(self, header: str, text: str, value: Value) -> None:
        """Through a hidden cell."""
        self._tab.put(*(place := self._page.hidden()), value, "body", formula=text)
        self.local[header], self._page.values[header] = place.absolute, value
        self._book.feeds[self._page.place, header] = self._page.address(place)

    def put(self, input: Input, text: str, value: Value) -> None:
        self._tab.put(*(place := self._page.hidden(input)), value, "body", formula=text)
        self.local[input.name], self._page.values[input.name] = place.absolute, value

    def _constant(self, value: Value) -> tuple[str, Value]:
        self._tab.put(*(place := self._page.hidden()), value, "body")
        return place.absolute, value

    def _range(self, header: str, part: int = 0) -> tuple[Place, Place]:
        """From its label. It ends under a column of inputs, so that moving the last cannot shrink it."""
        place = last = self._lines[header][0][part]
        label = self._page.page.label_of(place)
        if label.row < place.row:
            label, below = Place(label.row, place.column), place
            while (cell := self._cells.get(below)) and cell.header:
                below = Place(below.row + cell.rows, below.column)
            is_alone = label.row + 1 == place.row == below.row - self._cells[place].rows
            last = place if is_alone else below
        self._ranges[label, last] = None
        return label, last

    def _list(self, kind: Names) -> None:
        header = kind.field.header
        ranges = [self._range(header, part) for part in range(1 + len(kind.figures))]

        pattern = page_formula(kind.item, lambda part: f"{{{PARTS.index(part)}}}")

        def item(line: Sequence[Place]) -> str:
            cells = [f"INDEX({first}:{last},{line[0].row - first.row + 1})" for first, last in ranges]
            return f'IF(TRIM({cells[0]})="","","; "&{pattern.format(*cells)})'

        parts, whole, lines = [], "", self._lines[header]
        for start in range(0, len(lines), _LINES_A_FORMULA):
            some = lines[start : start + _LINES_A_FORMULA]
            text = "".join(f"; {kind.on_the_roster(line)}" for line in self._values(some) if line[0])
            self._tab.put(*(place := self._page.hidden()), text, "body", formula="&".join(map(item, some)))
            parts.append(place.absolute)
            whole += text
        self._feed(header, f"MID({'&'.join(parts)},3,32767)", whole[2:])

    def _values(self, lines: Sequence[Sequence[Place]]) -> Iterator[list[Value]]:
        return ([self._cells[place].value for place in line] for line in lines)

    def _awards(self) -> None:
        header, line = levels.EXPS.header, self._lines[GAINED][0]
        label, exps = self._page.page.label_of(line[0]), self.local[header]
        self._ranges[label, line[-1]] = None
        awards = f"{label}:{line[-1]}"
        self.put(wording.AWARDS_TYPED, f"COUNT({awards})", 0)
        self.put(wording.AWARDS_MISTYPED, f"COUNTA({awards})-COUNT({awards})-1", 0)
        total = f'IF(COUNT({awards})=0,IF({exps}="","",{exps}),IF(ISTEXT({exps}),"?",{exps}+SUM({awards})))'
        mistyped = self.local[wording.AWARDS_MISTYPED.name]
        self._feed(header, f'IF({mistyped}>0,"?",{total})', self._page.persona.cells.get(header, BLANK))

    def _gear(self) -> None:
        header = gear.EQUIPMENT.header
        names, counts, wates = ("{}:{}".format(*self._range(header, part)) for part in range(3))
        lines = [line for line in self._values(self._lines[header]) if line[0]]
        counted = f'SUMPRODUCT(({names}<>"")*1,{counts},{wates})'
        single = f'SUMPRODUCT(({names}<>"")*({counts}=""),{wates})'
        total = sum(map(Gear.wate_of, lines))
        self.put(wording.GEAR_WATE, f"{counted}+{single}", total)
        # Under their two labels, a count or a wate may be text.
        texts = f"COUNTA({counts},{wates})-COUNT({counts},{wates})-2"
        in_names = "+".join(f'COUNTIF({names},"{pattern}")' for pattern in _WATES_IN_A_NAME)
        found = sum(
            fnmatchcase(as_text(line[0]).lower(), text) for line in lines for text in _WATES_IN_A_NAME
        )
        self.put(wording.GEAR_UNWEIGHED, f"{texts}+{in_names}", found)

    def write_check(self) -> None:
        """Each range must have its size, and each label its text."""
        sizes = "+".join(
            f"{'COLUMNS' if first.row == last.row else 'ROWS'}({first}:{last})"
            for first, last in self._ranges
        )
        size = sum(1 + (last.row - first.row or last.column - first.column) for first, last in self._ranges)
        labels = sorted({label for header in self._lines for label in self._page.page.labels_of(header)})
        texts, _ = self._constant("".join(str(self._cells[label].content) for label in labels))
        tests = f"{sizes}={size},{'&'.join(map(str, labels))}={texts}"
        number = self._page.number + 1
        self.put(WANTED, f"IFERROR(IF(AND({tests}),{number},0),0)", number)
