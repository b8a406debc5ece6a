"""What a user puts in the cells of sheetgen's tabs: marks, formulas, columns of her own, and notes."""

from copy import deepcopy

from sheetgen.workbook.file.xml_tree import Element, new_element
from sheetgen.workbook.layout import BANDS, ROSTER
from sheetgen.workbook.renewing.catalogues import own_columns
from sheetgen.workbook.renewing.moves import TableMove
from sheetgen.workbook.renewing.references import BROKEN, Cell, Reference, address_of, found_in
from sheetgen.workbook.renewing.renewal import Renewal
from sheetgen.workbook.renewing.sheet import set_formula
from sheetgen.workbook.renewing.stale import comparable

_OUR_TITLES = (ROSTER, *BANDS, "Your own")  # above the Roster's headers


class OwnCells:
    def __init__(self, renewal: Renewal, tab: str) -> None:
        self._renewal, self._tab, self._old = renewal, tab, (old := renewal.old)
        self._sheet, self._move, title = old.sheet(tab), renewal.moves.of(tab), old.titles.get(tab)
        self._own_headers = set(old.base.snapshot.own_columns)
        self._header_row, self._own = 0, {at for catalogue, at, _, _ in own_columns(old, title)}
        if title == ROSTER and not old.tabs.on_pages:
            self._header_row = old.header(tab).number
            self._own = {at for at, header in old.headers(tab).items() if header in self._own_headers}

    def keep(self) -> None:
        looks, strings = self._old.looks, self._renewal.strings
        for place, cell in self._sheet.cells.items():
            if (
                looks.is_marked(int(cell.get("s", 0)))
                or self._is_own(place)
                or (
                    len(cell)
                    and (place in self._sheet.formulas or self._is_note(place) or strings.is_formatted(cell))
                )
            ):
                self._keep(place, cell)
        if isinstance(self._move, TableMove) and (self._own or self._header_row):
            self._keep_columns(self._move)

    def _keep(self, place: Cell, cell: Element) -> None:
        renewal, style_id = self._renewal, int(cell.get("s", 0))
        if (home := renewal.moves.home(self._tab, place)) is None:
            is_personas = (self._header_row and place[0] in self._old.record_at) or (
                self._tab,
                place,
            ) in self._old.inputs
            if (
                self._is_note(place) or (self._is_own(place) and renewal.strings.value(cell))
            ) and not is_personas:
                renewal.lost.add("a note", self._tab, address_of(place))
            return
        title, new_place = home
        sheet = renewal.sheet(title)
        new_id, new_value = sheet.style_at(new_place), renewal.strings.value(sheet.cells.get(new_place))
        is_input, is_formula = renewal.styles.new.is_input(new_id), place in self._sheet.formulas
        if is_input and (new_value or not self._has_no_name(place)):
            stays = self._outlives_the_merge(place, new_value) and self._copy(place, home, new_value)
        elif new_value or sheet.has_formula(new_place):
            stays, is_ours = (
                False,
                self._is_own(place)
                or self._is_same(place, new_value)
                or (is_formula and sheet.has_formula(new_place)),
            )
            if self._is_note(place) and not is_ours:
                renewal.lost.add("a note", self._tab, address_of(place))
        else:
            stays = (
                (is_formula or self._is_own(place)) if is_input else self._is_note(place)
            ) and self._copy(place, home)

        is_in_own_column = (
            is_input
            and place[1] in self._own
            and isinstance(self._move, TableMove)
            and self._move.title == title
        )
        if (is_in_own_column and style_id) or not (new_id or self._old.looks.is_ours(style_id)):
            style = renewal.styles.hers(style_id, new_id if new_value and not stays else None)
        else:
            style = renewal.styles.marked(new_id, style_id, stays and (is_formula or self._is_own(place)))
        if style != new_id:
            sheet.cell(new_place).set("s", str(style))

    def _outlives_the_merge(self, place: Cell, new_value: str) -> bool:
        """An input is the roster's. Her cell stands for it only if it says the same, and has more to it."""
        old, typed = self._old, self._old.inputs.get((self._tab, place))
        if (formula := self._sheet.formulas.get(place)) is None:
            has_more = self._is_own(place) or self._renewal.strings.is_formatted(self._sheet.cells[place])
            return (
                has_more
                and self._renewal.strings.value(self._sheet.cells[place]) != ""
                and self._is_same(place, new_value)
            )
        if self._is_same(place, new_value) or typed in old.base.answered:
            return True
        if found_in(formula):
            self._renewal.replaced.add("a formula", self._tab, address_of(place))
        return False

    def _copy(self, place: Cell, home: tuple[str, Cell], value: str | None = None) -> bool:
        """A formula gets `value` as its result, if it is given."""
        renewal, old, (title, new_place) = self._renewal, self._sheet.cells[place], home
        where, is_stale = ("a formula", self._tab, address_of(place)), place in renewal.stale[self._tab]
        if formula := self._sheet.formulas.get(place):
            formula = renewal.relinker.formula(formula, where, self._tab, title)
            if BROKEN in formula and value:  # the value is right, and the formula would give an error
                return False
        new = renewal.sheet(title).cell(new_place)
        is_number = new.get("t", "n") == "n" and bool(value)
        new[:] = map(deepcopy, old)
        new.attrib.pop("t", None)
        new.attrib.update({key: text for key, text in old.items() if key in ("t", "cm", "vm")})
        if formula:
            set_formula(new, formula)
            if cells := new[0].get("ref"):
                new[0].set(
                    "ref", Reference("", cells).filled(new_place[0] - place[0], new_place[1] - place[1]).cells
                )
            if is_stale or (value is not None and not self._is_same(place, value)):
                new[1:] = [result := new_element("v")]
                result.text = value
                new.set("t", "n" if is_number else "str")
            if is_stale and value:
                renewal.outdated.add(*where)
        renewal.strings.renumber(new)
        return True

    def _keep_columns(self, move: TableMove) -> None:
        sheet, styles = self._renewal.sheet(move.title), self._renewal.styles
        for at, new_at in move.columns.known.items():
            old, new = self._sheet.column(at), sheet.column(new_at)
            if old is not None and new is not None:
                old_id, new_id = int(old.get("style", 0)), int(new.get("style", 0))
                if at in self._own:
                    new.set("width", old.get("width", new.get("width")))
                new.set(
                    "style",
                    str(
                        styles.hers(old_id)
                        if at in self._own and old_id
                        else styles.marked(new_id, old_id, False)
                    ),
                )

    def _is_own(self, place: Cell) -> bool:
        """In a column of her own, or on such a line of a page."""
        if place[1] in self._own:
            return place[0] >= self._header_row
        return (
            self._old.tabs.on_pages
            and self._old.inputs.get((self._tab, place), (0, ""))[1] in self._own_headers
        )

    def _is_note(self, place: Cell) -> bool:
        """Something that sheetgen did not write."""
        cell, is_formula = self._sheet.cells[place], place in self._sheet.formulas
        if self._old.looks.is_ours(int(cell.get("s", 0))):
            is_in_a_band = place[0] < self._header_row and self._old.format.number > 1 and not is_formula
            return is_in_a_band and self._renewal.strings.value(cell) not in ("", *_OUR_TITLES)
        return is_formula or bool(self._renewal.strings.value(cell))

    def _has_no_name(self, place: Cell) -> bool:
        """In a row that is no persona's, or no weapon's, so that the roster knows nothing of it."""
        if self._header_row:
            return place[0] not in self._old.record_at
        return (
            place[1] in self._own
            and isinstance(self._move, TableMove)
            and place[0] not in self._move.rows.known
        )

    def _is_same(self, place: Cell, new_value: str) -> bool:
        value = self._renewal.strings.value(self._sheet.cells[place])
        if place in self._sheet.formulas:
            return comparable(value) == comparable(new_value)
        return value == new_value or (
            self._sheet.cells[place].get("t", "n") == "n" and comparable(value) == comparable(new_value)
        )
