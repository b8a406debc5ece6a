"""Carries what users put in the cells of sheetgen's tabs: marks, notes, formulas and columns of their own.

A persona's values are not carried: they have been merged, and the new tab has them already.
"""

from copy import deepcopy

from sheetgen.rules.topics.description import PORTRAIT
from sheetgen.workbook.file.xml_tree import Element, new_element
from sheetgen.workbook.renewing.findings import Where
from sheetgen.workbook.renewing.moving.moves import Home
from sheetgen.workbook.renewing.moving.relinking import Site
from sheetgen.workbook.renewing.moving.table_moves import TableMove
from sheetgen.workbook.renewing.new_tab import NewCell
from sheetgen.workbook.renewing.old.users_cells import UsersCell, users_cells
from sheetgen.workbook.renewing.open_xml.formulas import BROKEN, found_in
from sheetgen.workbook.renewing.open_xml.references import LAST_ROW, Cell, Reference, address_of
from sheetgen.workbook.renewing.open_xml.sheet import set_formula
from sheetgen.workbook.renewing.open_xml.styles import BORDER, FILL
from sheetgen.workbook.renewing.renewal import Renewal

_KIND_OF_CONTENT = ("t", "cm", "vm")  # a cell's type, and whether it spills or holds a picture
_USUAL_WIDTH = 12


def carry_cells(renewal: Renewal, tab: str) -> None:
    carrier = _Carrier(renewal, tab)
    for cell in users_cells(renewal.old, tab):
        carrier.carry(cell)
    if renewal.old.own_columns(tab) or renewal.old.is_typed_roster(tab):
        _carry_columns(renewal, tab)


class _Carrier:
    def __init__(self, renewal: Renewal, tab: str) -> None:
        self._renewal = renewal
        self._old = renewal.old
        self._tab = tab

    def carry(self, old: UsersCell) -> None:
        home = self._renewal.moves.home(self._tab, old.place)
        if home is None:
            self._name_homeless(old)
            return
        new = self._renewal.new_tabs[home.title].as_written(home.place)
        is_copied = self._carry_content(old, home, new)
        self._carry_style(old, home, new, is_copied)

    def _name_homeless(self, old: UsersCell) -> None:
        if self._goes_with_a_deleted_persona(old):
            return
        is_unread_value = old.is_own and old.value and not old.typed  # as a total under the personas is
        if old.is_note or old.is_picture or old.formula or is_unread_value:
            self._name(old)
            return
        is_tab_kept = bool(self._renewal.moves.title(self._tab))
        if is_tab_kept and self._shows_a_mark(old):
            self._renewal.lost.add("a mark", self._tab, address_of(old.place))

    def _shows_a_mark(self, old: UsersCell) -> bool:
        """An empty cell in italics shows nothing, and nor does a hidden one."""
        shown_marks = old.marks if old.value else old.marks & {FILL, BORDER}
        return bool(shown_marks) and not self._old.sheet(self._tab).is_out_of_sight(old.place)

    def _goes_with_a_deleted_persona(self, old: UsersCell) -> bool:
        """Her inputs do, and the marks in her row. A note does not."""
        record = old.typed.record if old.typed else None
        if self._old.has_persona_rows(self._tab) and not old.is_note:
            record = self._old.record_at.get(old.place[0] + self._old.roster_offset(self._tab))
        return record is not None and record not in self._old.base.places

    def _name(self, old: UsersCell) -> None:
        thing = "a picture" if old.is_picture else "a formula" if old.formula else "a note"
        self._renewal.lost.add(thing, self._tab, address_of(old.place))

    def _carry_content(self, old: UsersCell, home: Home, new: NewCell) -> bool:
        """Says whether the old cell's content is now in the new one."""
        is_filled = bool(new.value) or new.is_result
        if old.is_picture:
            return self._carry_picture(old, home, is_filled)
        if new.is_input and (new.value or self._is_read(old)):
            return self._carry_input(old, home, new.value)
        if is_filled:
            if self._is_crowded_out(old, new):
                self._name(old)
            return False
        is_under_a_table = new.is_input and bool(old.formula or (old.is_own and old.value))
        return (old.is_note or is_under_a_table) and self._copy(old, home)

    def _carry_picture(self, old: UsersCell, home: Home, is_filled: bool) -> bool:
        if is_filled:
            self._name(old)
            return False
        if old.typed and old.typed.header == PORTRAIT.header:
            self._renewal.unprinted.add("a picture placed in a cell", self._tab, address_of(old.place))
        return self._copy(old, home)

    def _carry_input(self, old: UsersCell, home: Home, value: str) -> bool:
        """Its value is the roster's. The old cell stays only if it says the same, and has more to it."""
        if old.formula:
            if old.says(value) or old.typed in self._old.base.answered:
                return self._copy(old, home, result=value)
            if found_in(old.formula):
                self._renewal.replaced.add("a formula", self._tab, address_of(old.place))
            return False
        if old.is_note and not (old.is_own or old.typed or old.says(value)):
            self._name(old)  # it stood outside the inputs, and one has grown over it
        has_more = old.is_own or old.is_formatted
        return bool(has_more and value and old.says(value)) and self._copy(old, home, result=value)

    def _is_crowded_out(self, old: UsersCell, new: NewCell) -> bool:
        """Whether a note is lost, now that its cell has a text or a result of ours."""
        if not old.is_note or old.is_own or old.says(new.value):
            return False
        may_be_ours_recoloured = self._old.blueprint is None and old.formula and new.is_result
        return not may_be_ours_recoloured

    def _is_read(self, old: UsersCell) -> bool:
        """False under the last persona or the last name of a catalogue, as for a total."""
        if self._old.is_typed_roster(self._tab):
            return old.place[0] in self._old.record_at
        move = self._renewal.moves.of(self._tab)
        if old.is_in_own_column and isinstance(move, TableMove):
            return old.place[0] in move.rows.known
        return True

    def _copy(self, old: UsersCell, home: Home, result: str | None = None) -> bool:
        """Says whether it could be copied. In a cell that sheetgen reads, a formula gets this `result`."""
        new_tab = self._renewal.new_tabs[home.title]
        if home.place in new_tab.users_cells:
            self._name(old)
            return False
        where = Where("a formula", self._tab, address_of(old.place))
        site = Site(where, self._tab, home.title)
        formula = self._renewal.relinker.formula(old.formula, site) if old.formula else ""
        if BROKEN in formula and result is not None:  # an error there would stop the next sync
            return False

        new_tab.users_cells.add(home.place)
        cell = new_tab.cell_to_change(home.place)
        is_number = cell.attrib.pop("t", "n") == "n" and bool(result)
        cell[:] = map(deepcopy, old.element)
        cell.attrib.update({key: text for key, text in old.element.items() if key in _KIND_OF_CONTENT})
        if formula:
            _move_formula(cell, formula, old.place, home.place)
            is_stale = old.place in self._renewal.stale[self._tab]
            is_result_right = result is None or (old.value and old.says(result))
            if is_stale or not is_result_right:
                _store_result(cell, result, is_number)
            if is_stale and result:
                self._renewal.outdated.add(*where)
        self._old.strings.keep(cell)
        return True

    def _carry_style(self, old: UsersCell, home: Home, new: NewCell, is_copied: bool) -> None:
        """A cell that is wholly a user's keeps its whole style. One of ours gets only the marks."""
        styles, new_tab = self._renewal.styles, self._renewal.new_tabs[home.title]
        is_on_same_tab = home.title == self._renewal.moves.title(self._tab)
        stays_in_own_column = old.is_in_own_column and new.is_input and is_on_same_tab and old.style_id != 0
        was_never_ours = new.style_id == 0 and not old.has_our_look
        if stays_in_own_column or was_never_ours:
            has_new_value = new.value and not is_copied
            style_id = styles.users(old.style_id, new.style_id if has_new_value else None)
        else:
            keeps_format = is_copied and bool(old.formula or old.is_own)
            so_far = new_tab.sheet.style_at(home.place)  # another old cell may have marked it
            style_id = styles.marked(so_far, old.style_id, old.marks, keeps_format)
        if style_id != new.style_id:
            new_tab.cell_to_change(home.place).set("s", str(style_id))


def _move_formula(cell: Element, formula: str, old_place: Cell, new_place: Cell) -> None:
    set_formula(cell, formula)
    element = cell.find("{*}f")
    if element.get("ref"):  # the cells that it spills into
        down, across = new_place[0] - old_place[0], new_place[1] - old_place[1]
        element.set("ref", Reference("", element.get("ref")).filled(down, across).cells)


def _store_result(cell: Element, result: str | None, is_number: bool) -> None:
    stored = new_element("v")
    stored.text = result
    cell[1:] = [stored]
    cell.set("t", "n" if is_number else "str")


def _carry_columns(renewal: Renewal, tab: str) -> None:
    """An own column keeps its width and style. One of ours keeps its marks, and never gets narrower."""
    move, old_tab, own_columns = renewal.moves.of(tab), renewal.old.our_tab(tab), renewal.old.own_columns(tab)
    assert isinstance(move, TableMove)
    for number, new_number in move.columns.known.items():
        old, new = old_tab.sheet.column(number), renewal.new_tabs[move.title].settings.column(new_number)
        if old is None or new is None:
            continue
        old_id, new_id = int(old.get("style", 0)), int(new.get("style", 0))
        width = float(old.get("width", _USUAL_WIDTH))
        if number not in own_columns:
            width = max(width, float(new.get("width", _USUAL_WIDTH)))
        if number in own_columns and old_id:
            style_id = renewal.styles.users(old_id)
        else:
            marks = old_tab.authorship.marks((LAST_ROW, number), old_id)
            style_id = renewal.styles.marked(new_id, old_id, marks)
        new.set("style", str(style_id))
        new.set("width", str(width))
