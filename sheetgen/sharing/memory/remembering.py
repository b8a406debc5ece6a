"""The memory for a new workbook. The group's covers what that workbook holds, and nothing more."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from sheetgen import clock
from sheetgen.formula.values import Value
from sheetgen.problems import Problem
from sheetgen.roster.file_names import without_players
from sheetgen.roster.roster import Roster
from sheetgen.rules.rulebook import Rulebook
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import Contents, digest, text_at
from sheetgen.sharing.merge.merged import Merged


def contents_of(roster: Roster, merged: Merged) -> Contents:
    """`roster` is all or part of `merged`, just as it is to be written."""
    keys = {header: key for key, header in merged.own_columns.items() if header in roster.own_columns}
    values = {
        id: contents.persona_values(persona.cells, persona.own, keys)
        for id, persona in zip(roster.ids, roster.personas, strict=True)
    }
    others = contents.other_values(keys, roster.hidden_columns, roster.rulebook.differences, roster.plans)
    return contents.as_texts(values | others)


def for_the_referee(roster: Roster, merged: Merged, memory: Memory, number: int) -> Memory:
    """`memory` has all that goes on from the workbook before it."""
    base = contents_of(roster, merged)
    players = (id for id, persona in zip(roster.ids, roster.personas, strict=True) if persona.player)
    return replace(
        memory,
        base=base,
        for_group=False,
        number=number,
        handout=digest(number, base),
        stems=memory.stems or [digest(without_players(roster.stem))],
        players=sorted({*memory.players, *players}),
        builds=memory.builds or [digest(clock.now())],
        marks=[],
        notes=sorted(note_digests(roster.notices, merged).values()),
    )


def for_the_group(roster: Roster, merged: Merged, number: int, last: Memory | None) -> Memory:
    """`last` is that of the group's workbook before it, which holds nothing that the group may not know."""
    memory = merged.memory
    base = contents_of(roster, merged)
    sources = {
        key: _public_part(source, base, merged, last.sources.get(key, {}) if last else {})
        for key, source in memory.sources.items()
    }
    sources = {key: source for key, source in sources.items() if contents.personas_in(source)}
    edited = {
        place for place in memory.edited if any(text_at(known, place) for known in (base, *sources.values()))
    }
    stems, handout = memory.stems or [digest(without_players(roster.stem))], digest(number, base, True)
    return Memory(base, True, number, handout, stems, sorted(roster.ids), [], edited, sources, memory.builds)


def _public_part(source: Contents, base: Contents, merged: Merged, known: Contents) -> Contents:
    """The cells of a roster file that the group has `known` before, or has in its `base`, unedited."""
    public: Contents = {}
    for place, text in contents.changes_between({}, source).items():
        subject, column = place
        is_withdrawn = (subject in merged.texts and subject not in base) or (
            contents.is_own(column) and column not in base[contents.COLUMNS]
        )
        if is_withdrawn or text != text_at(known, place):
            text = "" if place in merged.memory.edited else text_at(base, place)
        if text:
            public.setdefault(subject, {})[column] = text
    return public


def sheet_digests(players: Roster) -> dict[str, str]:
    """They differ whenever a player persona's printed sheet would."""
    book, digests = Rulebook(), {}
    for id, persona in zip(players.ids, players.personas, strict=True):
        results = persona.results if players.rulebook != book else None
        if results and results == replace(persona, figures=book.program.run(persona.cells)).results:
            results = None  # no house rule touches her
        digests[id] = digest(_sorted_texts(persona.cells), _sorted_texts(persona.own), results)
    return digests


def _sorted_texts(cells: Mapping[str, Value]) -> list[tuple[str, str]]:
    return sorted((header, contents.text_of(value)) for header, value in cells.items())


def note_digests(notices: Iterable[Problem], merged: Merged) -> Mapping[Problem, str]:
    """The same for a note about the same persona, in whichever file and row she is found."""
    ids = {
        (str(record.file), record.row): id
        for version in merged.versions
        for id, record in version.records.items()
    }
    return {
        notice: digest(ids.get((notice.file, notice.row or 0)), notice.message, notice.value)
        for notice in notices
    }
