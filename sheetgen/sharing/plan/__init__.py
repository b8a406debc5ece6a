"""The plan of a sync: which files it reads, what it would write, and its report.

`group_location` says where the group's workbook is, and `sync_files` reads and checks the files. `syncing`
makes the two new workbooks from them. `changes` and `left_behind` tell the referee what was taken in, and
what was not.
"""
