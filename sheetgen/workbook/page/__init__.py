"""A tab that shows one persona as her character sheet.

In the group's workbook a player types on her page. Its cream cells feed her row of the Roster, the tabs of
results work her figures out from that row, and the page shows them. In the referee's workbook the page is
only read, and the Roster feeds all of it.

A page is made in two stages.

1. `description` says where everything stands. It stacks the `parts` in three panels, and gives a `Page`:
   plain `cells`, which know nothing of spreadsheets. What a cell shows is a rule, or a text from `wording`.
2. `page_tabs` writes that description into the workbook. `cream_cells` writes the inputs, `feeds` the
   formulas by which the Roster reads them, and `results` the figures. Steps that only pages need are on a
   hidden tab, `steps_tab`. Last comes the `page_map`, by which sheetgen reads the page back.

To move something, change `description` or one of the `parts`. The formulas and the reader follow.
"""
