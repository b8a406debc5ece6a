"""Writes a new workbook into the file that it replaces, so that what its users added stays.

The old file is opened as a package of XML parts. The users' own tabs stay in it, with all that hangs on them.
sheetgen's tabs are taken out, new ones are put in, and what users added to the old ones is carried across.
Whatever cannot be carried is named, so that nothing is lost in silence. Start reading at `renew.py`.

    old/       The old workbook, and what in it is a user's. That is whatever its blueprint lacks.
    moving/    Where each old cell is in the new workbook, and the rewriting of references to it.
    carrying/  One file for each kind of thing that is carried: cells, comments, colour rules and so on.
    open_xml/  The file format: parts, tabs, texts, styles and formulas. It knows nothing of personas.

Two words are used throughout. A `tab` is an old tab, by the title that it has in the file, which a user may
have changed. A `title` is one that sheetgen gives, or the title of a tab in the new workbook. "Ours" is what
sheetgen wrote, and "own" is a user's, as in an own tab or an own column.
"""
