"""Roster files in, one `Roster` out."""

from dataclasses import replace

from sheetgen.files.reading import find_preferred, read_all
from sheetgen.garbage import collecting_seldom
from sheetgen.roster.assembling import roster_of_file
from sheetgen.roster.file_names import Location
from sheetgen.roster.roster import Roster


@collecting_seldom()
def load(
    *paths: Location,
    encoding: str | None = None,
    first_level_bonus: bool = True,
    prefer: Location | None = None,
) -> Roster:
    """Read .csv, .tsv, .xlsx and .jsonl files as one roster, merging the edits of related ones.

    `encoding` replaces the guess for text files. `first_level_bonus=False` turns that house rule on. Where
    two files have changed the same cell, `prefer` names the one to follow. Raises `SheetgenError` with every
    problem found.
    """
    if not paths:
        raise TypeError("load() needs at least one roster file")
    snapshots = read_all(paths, encoding)
    preferred = find_preferred(snapshots, prefer)
    if len(snapshots) == 1 and snapshots[0].format is None:
        return roster_of_file(snapshots[0], first_level_bonus)

    # Even one workbook needs these, since it remembers what the group has. They are slow to import.
    from sheetgen.sharing.handing_out.players_lines import with_players_lines
    from sheetgen.sharing.merge.merged_roster import roster_of
    from sheetgen.sharing.merge.merging import memories_of, merge
    from sheetgen.sharing.merge.questions import Asker

    asker = Asker(preferred)
    memories = with_players_lines(memories_of(snapshots))
    roster = roster_of(merge(memories, asker), list(memories), asker, first_level_bonus)
    return replace(roster, snapshots=snapshots)
