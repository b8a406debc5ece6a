"""The memory that a built workbook starts with, so that a later sync can tell what has been edited."""

from dataclasses import replace

from sheetgen.roster.roster import Roster
from sheetgen.sharing.handing_out.group_memory import fit_for_the_group
from sheetgen.sharing.memory import remembering
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.versions import Kind

_NUMBER_OF_A_PART = -1  # a workbook of only some personas is never the campaign's latest


def number_of(roster: Roster, merged: Merged, replaced: Memory | None, latest: Memory | None) -> int:
    """One more than the `latest` workbook of the campaign, unless it holds what the `replaced` one did."""
    if replaced and replaced.base == remembering.contents_of(roster, merged):
        return replaced.number
    if roster.part:
        return _NUMBER_OF_A_PART
    return max((memory.number + 1 for memory in (latest, merged.main.memory) if memory), default=0)


def for_the_referee(
    roster: Roster, merged: Merged, number: int, replaced: Memory | None, loses_edits: bool
) -> Memory:
    """`loses_edits` is true when --force throws away what was typed in the `replaced` workbook."""
    memory = merged.memory
    if replaced and not merged.main.memory and replaced.sources.keys() & memory.sources.keys():
        # It is built again from its roster file, and the group's copies still belong to it.
        if loses_edits:
            replaced = replaced.without_saves()
        memory = replace(replaced, edited=memory.edited, sources=memory.sources, sheets={})
    if not memory.sheets and any(persona.player for persona in roster.personas):
        memory = replace(memory, sheets=remembering.sheet_digests(roster.players()))
    if roster.paper or roster.templates:  # a build that prints nothing leaves them as they were
        memory = memory.printing_with(roster.paper or memory.paper, roster.templates)
    return remembering.for_the_referee(roster, merged, memory, number)


def for_the_group(players: Roster, merged: Merged, number: int, replaced: Memory | None) -> Memory:
    """What the referee's workbook does not hold yet stays an edit in the group's, for a sync to find."""
    main = merged.main
    last = replaced if replaced and replaced.for_group else None
    if main.memory and main.kind is Kind.GROUPS:
        base = {id: texts for id, texts in main.base.items() if id in players.ids or not players.part}
        memory = replace(main.memory, base=base)
    elif main.memory:
        number = number if players.part else main.memory.number
        memory = _without_the_groups_edits(remembering.for_the_group(players, merged, number, last), merged)
    else:
        memory = remembering.for_the_group(players, merged, number, last)
    if players.columns_were_chosen:
        memory = replace(memory, columns_were_chosen=True)
    return fit_for_the_group(memory, players, players.paper or (last or memory).paper)


def _without_the_groups_edits(memory: Memory, merged: Merged) -> Memory:
    """Each cell that came from a file of the group's has the base that it had there."""
    base = {subject: dict(texts) for subject, texts in memory.base.items()}
    for (subject, column), version in merged.origins.items():
        if version.kind is Kind.GROUPS and subject in base:
            base[subject][column] = contents.text_at(version.base, (subject, column))
    return replace(memory, base=contents.as_texts(base))
