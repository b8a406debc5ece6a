"""The memory for a new workbook. The group's covers what that workbook holds, and nothing more."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from sheetgen import clock
from sheetgen.formula.values import Value
from sheetgen.problems import Problem
from sheetgen.roster.file_names import without_players
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import without_folders
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import COLUMNS, PORTRAIT, Contents, Place, digest, text_at
from sheetgen.sharing.merge.merged import Merged


def contents_of(roster: Roster, merged: Merged) -> Contents:
    """The base of a workbook with this roster, which is all or part of `merged`, as it is to be written."""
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
        stems=_stems(memory, roster),
        players=sorted({*memory.players, *players}),
        builds=memory.builds or [digest(clock.now())],
        marks=[],
        notes=sorted(note_digests(roster.notices, merged).values()),
    )


def for_the_group(roster: Roster, merged: Merged, number: int, last: Memory | None) -> Memory:
    """`last` is that of the group's workbook before it, which holds nothing that the group may not know."""
    base = contents_of(roster, merged)
    sources = {}
    for key, source in merged.memory.sources.items():
        known_before = last.sources.get(key, {}) if last else {}
        public = _public_part(source, base, merged, known_before)
        if contents.personas_in(public):
            sources[key] = public

    def is_public(place: Place) -> bool:
        return any(text_at(known, place) for known in (base, *sources.values()))

    return Memory(
        base=base,
        for_group=True,
        number=number,
        handout=digest(number, base, True),
        stems=_stems(merged.memory, roster),
        players=sorted(roster.ids),
        edited=set(filter(is_public, merged.memory.edited)),
        sources=sources,
        builds=merged.memory.builds,
    )


def _stems(memory: Memory, roster: Roster) -> list[str]:
    return memory.stems or [digest(without_players(roster.stem))]


def _public_part(source: Contents, base: Contents, merged: Merged, known_before: Contents) -> Contents:
    """The cells of a roster file that the group has known before, or has in its `base`, unedited."""
    public: Contents = {}
    for place, text in contents.changes_between({}, source).items():
        subject, column = place
        is_withdrawn_subject = subject in merged.texts and subject not in base
        is_withdrawn_column = contents.is_own(column) and column not in base[COLUMNS]
        is_known = text == text_at(known_before, place)
        if is_withdrawn_subject or is_withdrawn_column or not is_known:
            text = "" if place in merged.memory.edited else text_at(base, place)
        if text:
            public.setdefault(subject, {})[column] = text
    return public


def sheet_digests(players: Roster) -> dict[str, str]:
    """By id. They differ whenever a player persona's printed sheet would."""
    book = Rulebook()
    digests = {}
    for id, persona in zip(players.ids, players.personas, strict=True):
        is_house_ruled = players.rulebook != book and _differs_under(book, persona)
        results = persona.results if is_house_ruled else None
        cells = dict(persona.cells)
        if PORTRAIT in cells:  # the same, whether it is as the referee typed it or as the group has it
            cells[PORTRAIT] = without_folders(persona.text(PORTRAIT))
        digests[id] = digest(_sorted_texts(cells), _sorted_texts(persona.own), results)
    return digests


def _differs_under(rulebook: Rulebook, persona: Persona) -> bool:
    return persona.results != replace(persona, figures=rulebook.program.run(persona.cells)).results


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
