"""Where everything stands on a persona's page. A field that is not named here goes at its end."""

from collections.abc import Sequence

from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing.cells import Formatted
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.persona import Persona
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.kinds import Prose
from sheetgen.rules.topics import abilities, armour, body, gear, identity, levels, mutations, rolls, tasks
from sheetgen.rules.topics import combat_ratio as ratio
from sheetgen.rules.topics.attack_table import FAMILY_TABLE, HAS_TOOL_TABLE, TOOL_TABLE
from sheetgen.rules.topics.attacks import ATTACK_LINES
from sheetgen.rules.topics.attributes import ATTRIBUTES, SOC
from sheetgen.rules.topics.description import AGE, HITE, NOTES, WATE
from sheetgen.rules.topics.even_match import EVEN_MATCH_TEXT
from sheetgen.rules.topics.movement import MOVE
from sheetgen.rules.wording.credit import CREDIT
from sheetgen.workbook.page import wording
from sheetgen.workbook.page.cells import GAINED, OWN, WIDTHS, Cell, Page, Panel, Place
from sheetgen.workbook.page.lists import Gear, Names, Ranks, list_of
from sheetgen.workbook.page.task_grid import add_tasks

NAME_ROW, TOP_LINE_ROW = 2, 3
LINK = Place(6, 3)  # to her row on the Roster, where a page to type on explains Gained
_SPARE_OWN = 3
_MOST_SHOWN = 200  # lines of a list on a page that is only read
_SHORT_HEADER, _SHORT_VALUE = 24, 12  # of an own column that fits on one line
_ATTACK_FIGURES = ("Skilled", "Raw", "Max", "Force")


def describe(personas: Sequence[Persona], own_columns: Sequence[str], rank_lines: int, typed: bool) -> Page:
    """The page of the first persona, with room for any of them. `typed` says that a player types on it.

    Formulas read no more interests or kinds of expertise than `rank_lines`, since each takes several steps.
    """
    return _Description(personas, rank_lines, typed).page_with(own_columns)


def _result(label: str, content: Expr, style: str, span: int = 1) -> tuple[Cell, Cell]:
    return Cell(label, "label cell", span), Cell(content, style, span)


def _formatted(values: Sequence[Value]) -> Value:
    """A cell that is only read takes its number format from any value that has one, such as a date."""
    return next((value for value in values if isinstance(value, Formatted)), BLANK)


class _Description:
    def __init__(self, personas: Sequence[Persona], rank_lines: int, typed: bool) -> None:
        self.personas, self.rank_lines, self.typed, self.page = personas, rank_lines, typed, Page()
        self.figures = [persona.figures for persona in personas]

    def page_with(self, own_columns: Sequence[str]) -> Page:
        page, below = self.page, TOP_LINE_ROW + 1
        left, middle, right = Panel(page, 1, 8), Panel(page, 10, 3, below), Panel(page, 14, 2, below)
        self._who(left)
        self._nightly(left)
        self._attributes(left)
        self._combat(left)
        self._weapons(left)
        # She can change her family on the page, so an anthro has the tool table too, where it leaves no gap.
        may_have_tools = any(figures[~identity.IS_ANTHRO] is True for figures in self.figures)
        if may_have_tools and self.typed:
            self._tool_table(left)
        self._box(left, wording.ARMS, spare_lines=3)
        if may_have_tools and not self.typed:
            self._tool_table(left)
        self._prose(left, NOTES, spare_lines=3)
        left.add()
        add_tasks(left, self.figures, self.rank_lines)
        self._box(left, wording.POWERS, "What her genus, abilities and mutations do", spare_lines=3)

        self._list(middle, Gear(gear.EQUIPMENT), "Her weapons and her shield are added to her load.")
        self._load(middle)
        for field in (mutations.FIELD, abilities.FIELD):
            self._list(middle, Names(field))
        long_own = self._own_lines(right, own_columns)
        for kind in filter(None, map(list_of, self._unplaced())):
            self._list(right, kind)

        for field in self._unplaced():
            if isinstance(field.kind, Prose):
                self._prose(left, field, spare_lines=1)
        self._own_prose(left, long_own)
        self._the_rest(left)
        if not may_have_tools:
            left.add()
            self._tool_table(left)
        Panel(page, 1, len(WIDTHS), page.last_row + 1).add(Cell(CREDIT, "hint", len(WIDTHS)))
        return page

    # Cells

    def _unplaced(self) -> list[Field]:
        return [
            field for header, field in FIELDS.items() if header not in self.page.inputs and not field.secret
        ]

    def _input(self, field: Field, span: int = 1, style: str = "") -> Cell:
        kind, header = field.kind, field.header
        style = style or ("fraction" if kind.fraction else "number" if kind.numeric else "entry")
        shown = wording.on_the_roster(header) if kind.prose else field.typed
        values = [persona.cells.get(header, BLANK) for persona in self.personas]
        return Cell(shown, style, span, header=header, value=values[0] if self.typed else _formatted(values))

    def _labelled(self, field: Field, span: int = 1, style: str = "") -> tuple[Cell, Cell]:
        return Cell(field.header, "input label", span), self._input(field, span, style)

    def _box(self, panel: Panel, text: Rule, title: str = "", spare_lines: int = 0) -> None:
        if title:
            panel.start(title)
            panel.add(Cell(title, "label cell", panel.span))
        rows = panel.rows_for([figures[text] for figures in self.figures], spare_lines)
        panel.add(Cell(text, "box", panel.span), rows=rows)

    # The left, from the top

    def _who(self, panel: Panel) -> None:
        panel.start("Top")
        others = identity.PLAYER_FIELD, identity.FAMILY, identity.GENUS, identity.VOCATION
        panel.add_labelled(
            self._labelled(identity.NAME, 3, "name entry"),
            *map(self._labelled, (*others, identity.IN_PARTY_FIELD)),
        )
        Panel(self.page, 10, 3).add_labelled(self._labelled(identity.SPECIES), self._labelled(AGE, 2))
        Panel(self.page, 14, 2).add_labelled(self._labelled(HITE), self._labelled(WATE))
        panel.add(Cell(wording.top_line(self.rank_lines, self.typed), "top line", len(WIDTHS)))

    def _nightly(self, panel: Panel) -> None:
        fields = body.HPS, body.HPM, levels.EXPS
        labels, cells = zip(*(self._labelled(field, style="big number") for field in fields), strict=True)
        level = _result("Level now", levels.LEVEL, "figure")
        if self.typed:
            total = _result("Total EXPS", levels.EXPS.value, "big thousands")
            panel.add(*labels, Cell(GAINED, "left input label", wording.AWARDS), total[0], level[0])
            panel.add(
                *cells, *[Cell(BLANK, "big number", header=GAINED)] * wording.AWARDS, total[1], level[1]
            )
        else:
            panel.add_labelled(
                *zip(labels, cells, strict=True),
                _result("CR", ratio.CR_TEXT, "figure"),
                _result("Worth EXPS", ratio.EXPS, "big thousands"),
                _result("Even match", EVEN_MATCH_TEXT, "result", 2),
                level,
            )
        panel.add(
            Cell(wording.HEALTH, "under", 2),
            Cell(wording.GAINED_HINT if self.typed else BLANK, "under", 4),
            Cell(wording.NEXT_LEVEL, "under", 2),
        )

    def _attributes(self, panel: Panel) -> None:
        panel.add_labelled(
            *(self._labelled(field, style="big number") for field in (*ATTRIBUTES.values(), SOC))
        )
        panel.add(*(Cell(roll, "bonus") for roll in rolls.ROLLS.values()), Cell("add to 1d20", "under"))
        panel.add(*(Cell(wording.UNDER_A_ROLL.get(name, BLANK), "under") for name in ATTRIBUTES))

    def _combat(self, panel: Panel) -> None:
        vitals = (
            _result("DEF now", armour.DEF.value, "figure"),
            _result("Move now", MOVE.value, "figure"),
            _result("Initiative", rolls.INITIATIVE, "figure bonus"),
        )
        labels = (Cell(label, "label cell") for label in (identity.FAMILY.value, *_ATTACK_FIGURES))
        panel.add(*labels, *(label for label, _ in vitals))
        beside = (
            [cell for _, cell in vitals],
            *(
                [Cell(field.header, "input label"), self._input(field, 2)]
                for field in (armour.ARMOUR, armour.SHIELD_FIELD)
            ),
        )
        for (name, row), cells in zip(FAMILY_TABLE.items(), beside, strict=True):
            panel.add(Cell(name, "name cell"), *(Cell(figure, "figure") for figure in row.figures), *cells)
        panel.add(Cell(wording.ATTACK_HINT, "under", 5), Cell(wording.PACES, "under", 3))

    def _weapons(self, panel: Panel) -> None:
        results = "Type", "To hit", "Max", "Damage", "Range"
        panel.add(
            Cell("Weapon", "input label", 2),
            Cell("Weapon Skill", "input label"),
            *(Cell(label, "label cell") for label in results),
        )
        for line in ATTACK_LINES:
            weapon = line.weapon
            panel.add(
                self._input(weapon.fields.name, 2, "item"),
                self._input(weapon.fields.skill),
                Cell(weapon.type, "result"),
                Cell(line.bonus, "bonus"),
                Cell(line.max, "result"),
                Cell(line.damage, "bonus"),
                Cell(weapon.range, "result"),
            )
        # The range that formulas read a column of inputs by ends in this row, so it holds no formula.
        advice = "Pick a weapon from the list. For any other, type its Attack Type and Damage further down."
        panel.add(Cell(advice if self.typed else BLANK, "hint", panel.span))

    def _tool_table(self, panel: Panel) -> None:
        panel.start("Tool table")
        panel.add(
            *(Cell(label, "label cell", only_if=HAS_TOOL_TABLE) for label in ("With tools", *_ATTACK_FIGURES))
        )
        for name, row in TOOL_TABLE.items():
            figures = (Cell(figure, "figure", only_if=HAS_TOOL_TABLE) for figure in row.figures)
            panel.add(Cell(name, "name cell", only_if=HAS_TOOL_TABLE), *figures)

    def _prose(self, panel: Panel, field: Field, spare_lines: int) -> None:
        panel.start(field.header)
        rows = panel.rows_for([persona.text(field.header) for persona in self.personas], spare_lines)
        panel.add_labelled(self._labelled(field, panel.span, "prose"), rows=rows)

    def _own_prose(self, panel: Panel, own_columns: Sequence[str]) -> None:
        for header in own_columns:
            rows = max(panel.rows_for(self._own_values(header), 1, 6), panel.rows_for([header], 0, 2))
            panel.add(self._own_label(header, 2), self._own_cell(header, "any prose", 6), rows=rows)
        panel.add()

    def _the_rest(self, panel: Panel) -> None:
        panel.start("The rest")
        panel.add(Cell("Only for a weapon that is not in the list, or differs from it", "hint", panel.span))
        for line in ATTACK_LINES:
            fields = (field for field in line.weapon.fields.all if field.header not in self.page.inputs)
            panel.add(*(cell for field in fields for cell in self._labelled(field)))
        panel.add(
            Cell(
                "Few need these. A blank one is worked out, except an alien's DEF and Move.",
                "hint",
                panel.span,
            )
        )
        while fields_in_line := self._unplaced()[: panel.span]:
            panel.add_labelled(*map(self._labelled, fields_in_line))

    # The lists

    def _list(self, panel: Panel, kind: Names, note: str = "") -> None:
        field, header = kind.field, kind.field.header
        room = kind.room([persona.text(header) for persona in self.personas])
        room = room if self.typed else min(room, kind.most or _MOST_SHOWN)
        # Formulas cannot take a count and a wate out of the Roster's text.
        figures = kind.figures if self.typed or isinstance(kind, Ranks) else ()
        span, items = panel.span - len(figures), kind.items(self.personas[0].text(header))
        panel.start(header)
        panel.add(Cell(header, "input label", span), *(Cell(label, "input label") for label, _ in figures))
        for at, item in enumerate([*items, *[BLANK] * room][:room]):
            line = kind.line(item) if item and self.typed else [BLANK] * (1 + len(figures))
            shown: Sequence[Expr | str] = [BLANK] * len(line)
            if not self.typed and isinstance(kind, Ranks):
                ranked = tasks.ranked(field, self.rank_lines)[at]
                shown = [given(ranked.rank, then=ranked.name), ranked.rank]
            elif not self.typed:
                shown = [wording.list_item(header, at + 1, at + 1 == room)]
            rows = panel.rows_for([line[0] or item], span=span)
            looks = [("item" if rows == 1 else "prose", span), *[("number", 1)] * len(figures)]
            cells = zip(shown, looks, line, strict=True)
            panel.add(
                *(Cell(text, *look, header=header, value=value) for text, look, value in cells), rows=rows
            )
        # The range that formulas read a list by ends in this row, so it holds no formula.
        panel.add(Cell(note, "under", panel.span))

    def _load(self, panel: Panel) -> None:
        panel.start("Load")
        panel.add(Cell(wording.CARRYING, "bonus", panel.span))
        panel.add(Cell(wording.LOADS, "box", panel.span), rows=panel.rows_for([], 5))

    def _own_values(self, header: str) -> list[Value]:
        return [persona.own.get(header, BLANK) for persona in self.personas]

    def _own_label(self, header: str, span: int) -> Cell:
        return Cell(header, "wrapped name", span, header=OWN if self.typed else "", value=header)

    def _own_cell(self, header: str, style: str, span: int = 1) -> Cell:
        values = self._own_values(header)
        value = values[0] if self.typed else _formatted(values)
        return Cell(
            wording.on_the_roster(header), style, span, header=OWN if self.typed else header, value=value
        )

    def _own_lines(self, panel: Panel, own_columns: Sequence[str]) -> list[str]:
        """Gives those that need more room."""
        short = [
            header
            for header in own_columns
            if len(header) <= _SHORT_HEADER
            and all(len(as_text(value)) <= _SHORT_VALUE for value in self._own_values(header))
        ]
        if short or self.typed:
            panel.start(OWN)
            panel.add(Cell("Money, and anything else you track", "input label", panel.span))
            for header in short:
                panel.add(self._own_label(header, 1), self._own_cell(header, "any entry"))
            for _ in range(_SPARE_OWN * self.typed):
                panel.add(Cell(BLANK, "item", header=OWN), Cell(BLANK, "any entry", header=OWN))
            panel.add()
        return [header for header in own_columns if header not in short]
