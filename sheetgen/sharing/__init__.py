"""Keeps the referee's workbook and the group's in step. `sheetgen sync` is the way in.

The referee has one workbook, with everyone in it. The group is handed another, and may make copies of it.
Each workbook has a hidden memory of what it held when it was written, which is called its base. Whatever
differs from a file's base has been edited there. A sync goes through these rooms:

    plan/         finds the files, runs the steps below, and words the report
    waiting/      sets aside each page that has an error, and later hands it back as it was typed
    merge/        takes the edits of every file into the referee's, and asks about those that are not sure
    handing_out/  cuts the result down to what the group may see
    memory/       what each new workbook is to remember

Nothing here writes a file. `api/sync.py` saves all that the plan holds, or none of it.
"""
