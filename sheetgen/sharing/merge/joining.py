"""Joins a file that has no base in common with the others. Where they differ, the first wins."""

from sheetgen.problems import Problem
from sheetgen.sharing.merge import contents, matching
from sheetgen.sharing.merge.contents import COLUMNS, EXISTS, PLAYER, Place, digest, text_at
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Asker
from sheetgen.sharing.merge.versions import Kind, Version


def join(merged: Merged, version: Version, is_first: bool, asker: Asker) -> Version:
    """Gives the version under the ids that its personas now have. It `is_first` if it was named first."""
    version = _with_merged_ids(merged, version)
    earlier = list(merged.versions)
    merged.versions.append(version)
    for place, text in contents.changes_between(merged.texts, version.texts).items():
        existence = (place[0], EXISTS)
        if text_at(version.texts, existence) and not merged.text(existence):
            merged.take(existence, version)
        if place == existence or not _disagrees(merged, version, place, text):
            continue
        holder = _holder(merged, earlier, place)
        if holder is None or asker.prefers(version.path):
            merged.take(place, version)
        elif not asker.prefers(holder.path):
            claims = [_claim(holder, place, merged.text(place)), _claim(version, place, text)]
            if is_first:
                claims.reverse()
                merged.take(place, version)
            merged.warnings.append(_warning(merged, place, claims))
    if is_first:  # its personas come first too
        merged.values = {id: merged.values[id] for id in version.records} | merged.values
    return version


def _with_merged_ids(merged: Merged, version: Version) -> Version:
    """Namesakes are one persona. Two who only happen to have one id are kept apart."""
    has_workbook = any(known.snapshot.format for known in (*merged.versions, version))
    ours, theirs = contents.personas_in(merged.texts), contents.personas_in(version.texts)
    apart = {id: f"p{digest(id, len(merged.versions))}" for id in theirs if id in ours}
    return version.with_ids(apart | matching.namesakes(ours, theirs, loosely=has_workbook))


def _disagrees(merged: Merged, version: Version, place: Place, text: str) -> bool:
    if merged.holds(place, text):
        return False
    is_a_name = place[0] == COLUMNS or place[1] == PLAYER
    if is_a_name and text.casefold() == merged.text(place).casefold():
        return False
    return bool(text) or _has_a_place(merged, version, place)


def _holder(merged: Merged, earlier: list[Version], place: Place) -> Version | None:
    """The file that speaks for what the merge has there. None if it is blank and no file could fill it."""
    if merged.text(place):
        return merged.origin(place)
    return next((version for version in earlier if _has_a_place(merged, version, place)), None)


def _has_a_place(merged: Merged, version: Version, place: Place) -> bool:
    """An empty cell counts only where the file could have filled it."""
    subject, column = place
    if contents.rule_row(subject):
        return bool(version.snapshot.format)
    record = version.records.get(subject)
    if record is None:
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
