"""Which of the referee's own columns go into the files that `build --players` writes.

No list of secret words is whole. So she is asked when the group's workbook is first made. That workbook
remembers that she has chosen, and from then on a column that it lacks stays back until she names it.
"""

from dataclasses import replace
from pathlib import Path

from sheetgen.roster.roster import Roster
from sheetgen.sharing.handing_out.choices import ask_about
from sheetgen.sharing.memory.memory import SHARED
from sheetgen.sharing.merge.contents import COLUMNS
from sheetgen.sharing.merge.questions import Ask


def with_chosen_columns(players: Roster, group_workbook: Path, ask: Ask | None) -> Roster:
    """With nobody to ask, and no earlier choice, `players` is handed out as it is."""
    in_doubt = [header for header in players.own_columns if header not in players.group_columns]
    if group_workbook.exists():
        from sheetgen.sharing.memory.peeking import memory_at  # openpyxl is slow to import

        memory = memory_at(group_workbook)
        if not (memory and memory.columns_were_chosen):
            return players
        handed_out = {header.casefold() for header in memory.base.get(COLUMNS, {}).values()}
        refused = [header for header in in_doubt if header.casefold() not in handed_out]
    elif ask and in_doubt:
        refused = [header for header in in_doubt if ask_about(header, ask) != SHARED]
    else:
        return players

    chosen = replace(players, private_columns=refused).players()
    return replace(chosen, kept_back=[*players.kept_back, *chosen.kept_back], columns_were_chosen=True)
