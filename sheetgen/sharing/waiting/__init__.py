"""One player never stops the others: a page with an error waits, and all else is taken.

`finding` marks each such page before the merge, which then takes nothing from it. `handing_back` puts the
page into the group's new workbook just as it was typed, with the base that it was typed against. So once it
is mended, the merge sees the same edits, and counts each award once. A row waits in the same way, where a
large group types on its Roster.

A waiting page is known by its fingerprint, a digest of what is typed on it. The group's memory has the
fingerprint of each page that was handed back. The referee's has them all, and knows which are settled.
"""
