"""What a user puts in the cells of sheetgen's tabs: marks, formulas, columns of her own, and notes."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass
from typing import cast

from sheetgen.workbook.file.xml_tree import Element, new_element
from sheetgen.workbook.layout import BANDS, ROSTER
from sheetgen.workbook.renewing.catalogues import own_columns
from sheetgen.workbook.renewing.moves import TableMove
from sheetgen.workbook.renewing.references import BROKEN, Cell, Reference, address_of, found_in
from sheetgen.workbook.renewing.renewal import Renewal
from sheetgen.workbook.renewing.sheet import set_formula
from sheetgen.workbook.renewing.stale import comparable

_OUR_TITLES = (ROSTER, *BANDS, "Your own")  # above the Roster's headers


@dataclass
class _OldCell:
    place: Cell
    element: Element
    style_id: int
    value: str
    formula: str | None
    typed: tuple[int, str] | None  # the record and the header, if a persona's value is typed here
    is_own: bool  # in a column of her own, or on such a line of a page
    is_note: bool  # sheetgen did not write it

    def says(self, value: str) -> bool:
        if self.formula or self.element.get("t", "n") == "n":
            return comparable(self.value) == comparable(value)
        return self.value == value


class OwnCells:
    def __init__(self, renewal: Renewal, tab: str) -> None:
        self._renewal, self._tab, self._old = renewal, tab, (old := renewal.old)
        self._sheet, title = old.sheet(tab), old.titles.get(tab)
        self._header_row, self._own = 0, {at for _, at, _, _ in own_columns(old, title)}
        self._named: Collection[int] = ()  # the rows that the roster knows of
        if self._own:
            self._named = self._table.rows.known
        if title == ROSTER and not old.tabs.on_pages:
            self._header_row, self._named = old.header(tab).number, old.record_at.keys()
            self._own = {at for at, text in old.headers(tab).items() if text in old.base.snapshot.own_columns}

    @property
    def _table(self) -> TableMove:
        """Of the Roster or a catalogue."""
        return cast(TableMove, self._renewal.moves.of(self._tab))

    def keep(self) -> None:
        looks, strings = self._old.looks, self._renewal.strings
        for place, element in self._sheet.cells.items():
            style_id, formula = int(element.get("s", 0)), self._sheet.formulas.get(place)
            value, typed = strings.value(element), self._old.inputs.get((self._tab, place))
            is_own = typed[1] in self._old.base.snapshot.own_columns if typed else place[1] in self._own
            if place[0] < self._header_row and self._old.format.number > 1 and not formula:
                is_note = value not in ("", *_OUR_TITLES)
            else:
                is_note = (
                    bool(value or formula) and not looks.is_ours(style_id) and place[0] != self._header_row
                )
            if is_own or is_note or formula or looks.is_marked(style_id) or strings.is_formatted(element):
                is_own &= place[0] > self._header_row
                self._keep(_OldCell(place, element, style_id, value, formula, typed, is_own, is_note))
        if self._own or self._header_row:
            self._keep_columns()

    def _keep(self, old: _OldCell) -> None:
        renewal, has_name = self._renewal, old.place[0] in self._named
        if (home := renewal.moves.home(self._tab, old.place)) is None:
            goes_with_a_persona = old.typed or (self._header_row and has_name)
            if (old.is_note or (old.is_own and old.value)) and not goes_with_a_persona:
                renewal.lost.add("a note", self._tab, address_of(old.place))
            return
        sheet, place = renewal.sheet(home[0]), home[1]
        new_id, value = sheet.style_at(place), renewal.strings.value(sheet.cells.get(place))
        is_input, is_result, stays = renewal.styles.new.is_input(new_id), sheet.has_formula(place), False
        if is_input and (value or has_name or not (self._header_row or old.place[1] in self._own)):
            stays = self._stands_for(old, value) and self._copy(old, home, value)
        elif value or is_result:
            if old.is_note and not (old.is_own or old.says(value) or (old.formula and is_result)):
                renewal.lost.add("a note", self._tab, address_of(old.place))
        elif (old.formula or old.is_own) if is_input else old.is_note:
            stays = self._copy(old, home)

        is_in_own_column = is_input and old.place[1] in self._own and home[0] == self._table.title
        if (is_in_own_column and old.style_id) or not (new_id or self._old.looks.is_ours(old.style_id)):
            style = renewal.styles.hers(old.style_id, new_id if value and not stays else None)
        else:
            style = renewal.styles.marked(new_id, old.style_id, stays and bool(old.formula or old.is_own))
        if style != new_id:
            sheet.cell(place).set("s", str(style))

    def _stands_for(self, old: _OldCell, value: str) -> bool:
        """An input's value is the roster's. Her cell stays only if it says the same, and has more to it."""
        if not old.formula:
            has_more = old.is_own or self._renewal.strings.is_formatted(old.element)
            return bool(has_more and value and old.says(value))
        if old.says(value) or old.typed in self._old.base.answered:
            return True
        if found_in(old.formula):
            self._renewal.replaced.add("a formula", self._tab, address_of(old.place))
        return False

    def _copy(self, old: _OldCell, home: tuple[str, Cell], value: str | None = None) -> bool:
        """A formula gets `value` as its result, if it is given."""
        renewal, (title, place) = self._renewal, home
        where, is_stale = (
            ("a formula", self._tab, address_of(old.place)),
            old.place in renewal.stale[self._tab],
        )
        formula = old.formula and renewal.relinker.formula(old.formula, where, self._tab, title)
        if formula and BROKEN in formula and value is not None:  # an error there would stop the next sync
            return False
        new = renewal.sheet(title).cell(place)
        is_number = new.attrib.pop("t", "n") == "n" and bool(value)
        new[:] = map(deepcopy, old.element)
        new.attrib.update({key: text for key, text in old.element.items() if key in ("t", "cm", "vm")})
        if formula:
            set_formula(new, formula)
            if cells := new[0].get("ref"):
                down, across = place[0] - old.place[0], place[1] - old.place[1]
                new[0].set("ref", Reference("", cells).filled(down, across).cells)
            if is_stale or not (value is None or (old.value and old.says(value))):
                new[1:] = [result := new_element("v")]
                result.text = value
                new.set("t", "n" if is_number else "str")
            if is_stale and value:
                renewal.outdated.add(*where)
        renewal.strings.renumber(new)
        return True

    def _keep_columns(self) -> None:
        sheet, styles = self._renewal.sheet(self._table.title), self._renewal.styles
        for at, new_at in self._table.columns.known.items():
            if (old := self._sheet.column(at)) is not None and (new := sheet.column(new_at)) is not None:
                old_id, new_id, is_own = int(old.get("style", 0)), int(new.get("style", 0)), at in self._own
                style = styles.hers(old_id) if is_own and old_id else styles.marked(new_id, old_id, False)
                widths = [float(column.get("width", 12)) for column in ([old] if is_own else [old, new])]
                new.attrib.update({"style": str(style), "width": str(max(widths))})
