"""Which cells of sheetgen's tabs have another value in the new roster. In doubt, a cell has changed."""

from functools import cache, cached_property

from sheetgen.formula.values import BLANK, Value
from sheetgen.roster.roster import Roster
from sheetgen.workbook.file.fingerprints import comparable
from sheetgen.workbook.layout import ENCOUNTER, RESULT_TABS, ROSTER, ROSTER_RESULTS, RULES_TAB
from sheetgen.workbook.renewing.old.workbook import OldWorkbook
from sheetgen.workbook.renewing.open_xml.references import Cell, Reference

_SHOWN_RESULTS = {rule.name: rule for tab in RESULT_TABS if tab.shown for rule in tab.rules}


class Changes:
    def __init__(self, old: OldWorkbook, roster: Roster) -> None:
        self._old = old
        snapshot = old.base.snapshot
        # By the index of her old record, each persona who is kept.
        self._personas = {record: roster.personas[place] for record, place in old.base.places.items()}
        self._rules_differ = snapshot.outdated or snapshot.house_rules != roster.rulebook.differences
        self._plans_differ = snapshot.plans != roster.plans
        self._has_newcomers = len(roster.personas) > len(self._personas)
        self._changed_headers = cache(self._find_changed_headers)
        self._stored = cache(self._read_stored)
        self.within = cache(self._within)

    def _within(self, area: Reference) -> bool:
        """Whether any cell of this area has changed."""
        old, title = self._old, self._old.titles.get(area.tab)
        if area.tab in old.tabs.own:
            return False
        if old.has_persona_rows(area.tab):
            return self._within_persona_rows(area)
        typed = old.inputs.get((area.tab, area.first))
        if typed and area.is_one_cell:
            return typed.record not in self._personas or typed.header in self._changed_headers(typed.record)
        for index, record in enumerate(old.records):
            if record.page == area.tab:
                return self._rules_differ or self._has_changed(index)
        if title in (RULES_TAB, *old.catalogues):
            return self._rules_differ
        return self._rules_differ or self._anybody_differs or (self._plans_differ and title == ENCOUNTER)

    def _within_persona_rows(self, area: Reference) -> bool:
        old = self._old
        offset = old.roster_offset(area.tab)
        reaches_spare_rows = area.row_span[-1] + offset > max(old.record_at)
        if self._has_newcomers and reaches_spare_rows:
            return True
        headers = {at: header for at, header in old.headers(area.tab).items() if at in area.column_span}
        records = {
            row - offset: index for row, index in old.record_at.items() if row - offset in area.row_span
        }
        return any(
            self._differs(record, header, area.tab, (row, column))
            for row, record in records.items()
            for column, header in headers.items()
        )

    def _differs(self, record: int, header: str, tab: str, place: Cell) -> bool:
        """Of one input or result in a persona's row."""
        if record not in self._personas:
            return True
        is_on_roster = self._old.titles[tab] == ROSTER
        if is_on_roster and header not in self._old.format.roster.results:
            return header in self._changed_headers(record)
        if not (self._rules_differ or self._has_changed(record)):
            return False
        rule = (ROSTER_RESULTS if is_on_roster else _SHOWN_RESULTS).get(header)
        if rule is None:
            return True
        stored = self._stored(tab).get(place[0], {}).get(place[1], BLANK)
        return comparable(stored) != comparable(self._personas[record].figures[rule])

    @cached_property
    def _anybody_differs(self) -> bool:
        return self._has_newcomers or any(map(self._has_changed, range(len(self._old.records))))

    def _has_changed(self, record: int) -> bool:
        return record not in self._personas or bool(self._changed_headers(record))

    def _find_changed_headers(self, record: int) -> set[str]:
        old_record, persona = self._old.records[record], self._personas[record]
        before, after = old_record.cells | old_record.own, {**persona.cells, **persona.own}
        for old_header, new_header in self._old.base.renamed.items():
            if new_header in after:
                after[old_header] = after.pop(new_header)
        return {
            header
            for header in {*before, *after}
            if comparable(before.get(header, BLANK)) != comparable(after.get(header, BLANK))
        }

    def _read_stored(self, tab: str) -> dict[int, dict[int, Value]]:
        return {row.number: row.cells for row in self._old.xlsx.rows(tab)}
