"""Joins a file that has no base in common with the others. Where they differ, the first wins."""

from sheetgen.problems import Problem
from sheetgen.sharing.merge import contents, matching
from sheetgen.sharing.merge.contents import COLUMNS, EXISTS, PLAYER, Place, digest, text_at
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Asker
from sheetgen.sharing.merge.versions import Kind, Version


def join(merged: Merged, version: Version, is_first: bool, asker: Asker) -> Version:
    """Gives the version under the ids that its personas now have."""
    has_workbook = any(known.snapshot.format for known in (*merged.versions, version))
    ours, theirs = contents.personas_in(merged.texts), contents.personas_in(version.texts)
    apart = {id: f"p{digest(id, len(merged.versions))}" for id in theirs if id in ours}
    version = version.with_ids(apart | matching.namesakes(ours, theirs, loosely=has_workbook))
    earlier = list(merged.versions)
    merged.versions.append(version)
    for place, text in contents.changes_between(merged.texts, version.texts).items():
        subject, column = place
        if text_at(version.texts, (subject, EXISTS)) and not merged.text((subject, EXISTS)):
            merged.take((subject, EXISTS), version)
        was, is_name = merged.text(place), subject == COLUMNS or column == PLAYER
        is_same = merged.holds(place, text) or (is_name and text.casefold() == was.casefold())
        if column == EXISTS or is_same or not (text or _has_a_place(merged, version, place)):
            continue
        holders = (
            [merged.origin(place)] if was else [old for old in earlier if _has_a_place(merged, old, place)]
        )
        if not holders or asker.prefers(version.path):
            merged.take(place, version)
        elif not asker.prefers(holders[0].path):
            claims = [_claim(holders[0], place, was), _claim(version, place, text)]
            merged.warnings.append(_warning(merged, place, claims[::-1] if is_first else claims))
            if is_first:
                merged.take(place, version)
    if is_first:
        merged.values = {id: merged.values[id] for id in version.records} | merged.values
    return version


def _has_a_place(merged: Merged, version: Version, place: Place) -> bool:
    """An empty cell counts only where the file could have filled it."""
    subject, column = place
    if contents.rule_row(subject):
        return bool(version.snapshot.format)
    if (record := version.records.get(subject)) is None:
        return False
    has_column = column in (*record.spellings, *record.places, *version.texts[COLUMNS])
    if merged.is_secret(place, version):
        return has_column and version.kind is not Kind.GROUPS
    # A roster file may leave out any of our columns, to the same effect as leaving it blank.
    return has_column or (version.kind is Kind.ROSTER_FILE and not contents.is_own(column))


def _claim(version: Version, place: Place, text: str) -> str:
    record = version.records.get(place[0])
    where = f"{record.file} (row {record.row})" if record and not record.page else version.path
    return f"{contents.shown_in_full(place, text)} in {where}"


def _warning(merged: Merged, place: Place, claims: list[str]) -> Problem:
    subject, header = merged.describe(place)
    return Problem(
        f"{subject}: {header or 'it'} is {' but '.join(claims)}. These files cannot tell which is newer, "
        "so the first is used. To choose, add --prefer FILE."
    )
