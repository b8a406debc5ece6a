"""Finds the user's formulas whose stored results a merge has made out of date."""

from collections.abc import Iterator
from functools import cache

from sheetgen.formula.values import BLANK, Value
from sheetgen.parsing.cells import Formatted
from sheetgen.roster.roster import Roster
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.layout import ENCOUNTER, RESULT_TABS, ROSTER, ROSTER_RESULTS, RULES_TAB
from sheetgen.workbook.renewing.base import Base, OldWorkbook
from sheetgen.workbook.renewing.references import Cell, Name, Reference, found_in, tabs_in_texts

_RESULTS = {rule.name: rule for tab in RESULT_TABS if tab.shown for rule in tab.rules}
_Area = tuple[str, range, range]


def stale_formulas(base: Base, roster: Roster) -> set[tuple[int, str]]:
    """Those in the personas' cells, each as the index of its record in the base, and its header."""
    if not any(record.formulas for record in base.snapshot.records):
        return set()
    old = OldWorkbook(base)
    found = (
        old.inputs.get((tab, place)) for tab, places in stale_cells(old, roster).items() for place in places
    )
    return {(at, header) for at, header in filter(None, found) if header in old.records[at].formulas}


def stale_cells(old: OldWorkbook, roster: Roster) -> dict[str, set[Cell]]:
    """By tab, each formula that reads a value which is different now, or reads such a formula."""
    changes, reading = _Changes(old, roster), Reading(old)
    stale: dict[str, set[Cell]] = {tab: set() for tab in old.xlsx.tabs}
    waiting = {
        (tab, place): list(reading.areas(text, tab))
        for tab in old.tabs_in_use
        for place, text in old.sheet(tab).formulas.items()
    }

    def is_stale(tab: str, rows: range, columns: range) -> bool:
        if len(rows) == len(columns) == 1:
            return (rows[0], columns[0]) in stale[tab] or changes.within(tab, rows, columns)
        return changes.within(tab, rows, columns) or any(
            row in rows and at in columns for row, at in stale[tab]
        )

    count = None
    while count != (count := len(waiting)):
        for (tab, place), areas in list(waiting.items()):
            if any(is_stale(*area) for area in areas):
                stale[tab].update(old.sheet(tab).filled_by(place))
                del waiting[tab, place]
    return stale


def comparable(value: Value) -> str:
    """The same for a value that was only tidied, or saved with other digits."""
    value = value.number if isinstance(value, Formatted) else value
    try:
        return f"{float(value):.10g}"
    except ValueError:
        return " ".join(str(value).casefold().split())


class Reading:
    """The cells that a formula reads."""

    def __init__(self, old: OldWorkbook) -> None:
        self._old = old
        self._names: dict[str, list[str]] = {}
        for name in old.parts.tree(old.main).iterfind("{*}definedNames/*"):
            self._names.setdefault(name.get("name").lower(), []).append(name.text or "")
        for tab, part in old.xlsx.parts.items():
            for table in map(old.parts.tree, old.parts.of_kind(part, "table")):
                self._names[table.get("displayName").lower()] = [tab_prefix(tab) + table.get("ref")]

    def areas(self, formula: str, tab: str, within: tuple[str, ...] = ()) -> Iterator[_Area]:
        whole_tabs = [
            Reference(text, "A:XFD") for text in tabs_in_texts(formula) if "INDIRECT(" in formula.upper()
        ]
        for thing in (*found_in(formula), *whole_tabs):
            if isinstance(thing, Name):
                for text in () if (name := thing.name.lower()) in within else self._names.get(name, ()):
                    yield from self.areas(text, tab, (*within, name))
                continue
            tabs = self._old.xlsx.tabs
            if all(ends := [self._old.tab_named(end) for end in (thing.tab or tab).split(":")]):
                yield from (
                    (read, *thing.spans()) for read in tabs[tabs.index(ends[0]) : tabs.index(ends[-1]) + 1]
                )


class _Changes:
    """Which cells of sheetgen's tabs have another value in the new roster."""

    def __init__(self, old: OldWorkbook, roster: Roster) -> None:
        self._old, snapshot = old, old.base.snapshot
        self._personas = {at: roster.personas[place] for at, place in old.base.places.items()}
        self._changed: dict[int, set[str]] = {}  # the headers of each record that is kept
        for at, persona in self._personas.items():
            before, after = old.records[at].cells | old.records[at].own, {**persona.cells, **persona.own}
            after |= {was: after.pop(now) for was, now in old.base.renamed.items() if now in after}
            self._changed[at] = {
                header
                for header in {*before, *after}
                if comparable(before.get(header, BLANK)) != comparable(after.get(header, BLANK))
            }
        self._rules = snapshot.outdated or snapshot.house_rules != roster.rulebook.differences
        self._newcomers = len(roster.personas) > len(self._personas)
        self._plans = snapshot.plans != roster.plans
        self._anybody = (
            self._newcomers or len(self._personas) < len(old.records) or any(self._changed.values())
        )
        self.within, self._stored = (
            cache(self._within),
            cache(lambda tab: {row.number: row.cells for row in old.xlsx.rows(tab)}),
        )

    def _within(self, tab: str, rows: range, columns: range) -> bool:
        old, title = self._old, self._old.titles.get(tab, "")
        if tab in old.tabs.own:
            return False
        if old.has_persona_rows(tab):
            offset, headers = old.record_row(tab, 0), old.headers(tab).items()
            return (self._newcomers and rows[-1] + offset > max(old.record_at)) or any(
                self._differs(at, header, tab, (row - offset, column))
                for row, at in old.record_at.items()
                if row - offset in rows
                for column, header in headers
                if column in columns
            )
        if typed := len(rows) == len(columns) == 1 and old.inputs.get((tab, (rows[0], columns[0]))):
            return typed[1] in self._changed.get(typed[0], typed)
        if (
            shown := next((at for at, record in enumerate(old.records) if record.page == tab), None)
        ) is not None:
            return self._rules or bool(self._changed.get(shown, True))
        if title in (RULES_TAB, *old.catalogues):
            return self._rules
        return self._rules or self._anybody or (self._plans and title == ENCOUNTER)

    def _differs(self, at: int, header: str, tab: str, place: Cell) -> bool:
        if at not in self._changed:
            return True
        on_roster = self._old.titles[tab] == ROSTER
        if on_roster and header not in self._old.format.roster.results:
            return header in self._changed[at]
        if not (self._rules or self._changed[at]):
            return False
        rule = (ROSTER_RESULTS if on_roster else _RESULTS).get(header)
        stored = self._stored(tab).get(place[0], {}).get(place[1], BLANK)
        return rule is None or comparable(stored) != comparable(self._personas[at].figures[rule])
