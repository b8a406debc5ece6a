"""Carries the colour rules, dropdowns and sparklines that users put on sheetgen's tabs.

The format calls a dropdown, limits and help a data validation; here it is a check. Data bars, sparklines and
rules that read another tab stand in a newer part of the format, the tab's extensions.
"""

from sheetgen.workbook.file.blueprint_tab import colour_rules_of
from sheetgen.workbook.file.xml_tree import (
    Element,
    copy_for_another_tab,
    name_of,
    remove,
    remove_with_empty_lists,
)
from sheetgen.workbook.renewing.findings import Where
from sheetgen.workbook.renewing.moving.relinking import Site
from sheetgen.workbook.renewing.old.authorship import fingerprint_of_check, fingerprint_of_colour_rule
from sheetgen.workbook.renewing.open_xml.parts import link_ids_in
from sheetgen.workbook.renewing.open_xml.references import Reference, address_of, areas_in
from sheetgen.workbook.renewing.renewal import Renewal


def carry_rules(renewal: Renewal, tab: str) -> None:
    _Carrier(renewal, tab).carry()


class _Carrier:
    def __init__(self, renewal: Renewal, tab: str) -> None:
        self._renewal = renewal
        self._tab = tab
        self._title = renewal.moves.title(tab)
        self._root = renewal.old.sheet(tab).root
        self._authorship = renewal.old.our_tab(tab).authorship
        self._own_columns = renewal.old.own_columns(tab)
        self._our_bar_ids: set[str] = set()  # a data bar has a second half, with this id, in the extensions

    def carry(self) -> None:
        for colour_rules in map(copy_for_another_tab, self._root.iterfind("{*}conditionalFormatting")):
            if self._move_colour_rules(colour_rules):
                self._renewal.new_tabs[self._title].settings.add(colour_rules)
        for check in map(copy_for_another_tab, self._root.iterfind("{*}dataValidations/*")):
            if self._move_check(check):
                checks = self._renewal.new_tabs[self._title].settings.setting("dataValidations")
                checks.append(check)
                checks.set("count", str(len(checks)))
        for extension in map(copy_for_another_tab, self._root.iterfind("{*}extLst/*")):
            if self._move_extension(extension):
                self._renewal.new_tabs[self._title].settings.setting("extLst").append(extension)

    # Each of these fits a copy to the new tab, and says whether anything of it is left to put there.

    def _move_colour_rules(self, rules: Element) -> bool:
        for rule in rules.findall("{*}cfRule"):
            if self._is_our_colour_rule(rule):
                self._our_bar_ids.update(bar_id.text for bar_id in rule.iter("{*}id"))
                remove(rule)
        has_users_rules = rules.find("{*}cfRule") is not None
        return has_users_rules and self._move(rules, "a colour rule", _cells_of(rules))

    def _move_check(self, check: Element) -> bool:
        users_cells = " ".join(self._users_areas(check))
        if not users_cells:
            return False
        ours = self._our_check_on(self._renewal.moves.areas(self._tab, users_cells))
        if ours is None:
            return self._move(check, "a dropdown", users_cells)
        # A cell can have only one.
        if fingerprint_of_check(ours) != fingerprint_of_check(check):
            self._renewal.lost.add("a dropdown", self._tab, users_cells)
        return False

    def _move_extension(self, extension: Element) -> bool:
        if link_ids_in(extension):  # such as a list of slicers, whose parts are not carried
            return False
        for cells in list(extension.iter("{*}sqref")):
            rule = cells.getparent()
            if not self._move_newer_rule(rule):
                remove_with_empty_lists(rule)
        for group in list(extension.iter("{*}sparklineGroup")):
            if group.find("{*}sparklines") is None:
                remove_with_empty_lists(group)
        return extension.find(".//{*}sqref") is not None

    def _move_newer_rule(self, rule: Element) -> bool:
        if name_of(rule) == "dataValidation":
            return self._move_check(rule)
        if name_of(rule) == "sparkline":
            return self._move(rule, "a sparkline", _cells_of(rule))
        return self._move_colour_rules(rule)

    def _move(self, rule: Element, thing: str, old_cells: str) -> bool:
        """`old_cells` are all of the rule's, or those that are not ours."""
        new_cells = self._renewal.moves.areas(self._tab, old_cells)
        if not new_cells:
            self._renewal.lost.add(thing, self._tab, old_cells)
            return False
        shift = _top_row(new_cells) - _top_row(_cells_of(rule))
        _set_cells(rule, new_cells)
        site = Site(Where(thing, self._tab, old_cells), self._tab, self._title, rule_shift=shift)
        self._renewal.relinker.inside(rule, site)
        return True

    def _is_our_colour_rule(self, rule: Element) -> bool:
        old = self._renewal.old
        if rule.get("id") in self._our_bar_ids or self._authorship.wrote_colour_rule(rule):
            return True
        if not (old.has_lost_its_blueprint and self._title):
            return False
        new_tab = self._renewal.book.tabs[self._title]
        return fingerprint_of_colour_rule(rule, old.looks) in colour_rules_of(new_tab)

    def _users_areas(self, check: Element) -> list[str]:
        """Programs join equal checks into one, so some of its columns may be ours and others a user's."""
        users_areas = []
        for area in areas_in(_cells_of(check)):
            columns = [column for column in area.column_span if not self._is_our_check(check, area, column)]
            if len(columns) == len(area.column_span):
                users_areas.append(area.cells)
                continue
            top, bottom = area.row_span[0], area.row_span[-1]
            users_areas += [f"{address_of((top, at))}:{address_of((bottom, at))}" for at in columns]
        return users_areas

    def _is_our_check(self, check: Element, area: Reference, column: int) -> bool:
        place = area.row_span[0], column
        typed = self._renewal.old.inputs.get((self._tab, place))
        is_own = column in self._own_columns
        if typed:
            is_own = typed.header in self._renewal.old.base.snapshot.own_columns
        return self._authorship.wrote_check(check, place, is_own)

    def _our_check_on(self, new_cells: str) -> Element | None:
        if not new_cells:
            return None
        areas = areas_in(new_cells)
        for check in self._renewal.new_tabs[self._title].settings.root.iterfind("{*}dataValidations/*"):
            if any(ours.overlaps(area) for ours in areas_in(check.get("sqref")) for area in areas):
                return check
        return None


def _cells_of(rule: Element) -> str:
    """The older part of the format has them in an attribute, and the newer in an element."""
    return str(rule.get("sqref") or rule.findtext("{*}sqref") or "")


def _set_cells(rule: Element, cells: str) -> None:
    if rule.get("sqref"):
        rule.set("sqref", cells)
    else:
        rule.find("{*}sqref").text = cells


def _top_row(cells: str) -> int:
    return min(area.first[0] for area in areas_in(cells))
