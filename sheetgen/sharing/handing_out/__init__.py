"""What the group may see of the referee's workbook.

`Roster.players` takes out all that is plainly hers: foes, and hidden or secret columns. This package
settles the rest. A column of her own stays back until she says otherwise (`choices`, `handout`). A line
that a player made is the group's (`players_lines`). The hidden memory gives nothing away (`group_memory`).
"""
