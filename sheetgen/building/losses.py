"""What an existing workbook holds that the one built over it would lack, in words."""

from collections.abc import Iterator

from sheetgen.problems import quoted
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import EXISTS, HIDDEN, PLANS, Place, text_at
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.merging import same_campaign
from sheetgen.sharing.merge.versions import Kind, Version


def lost_edits(old: Version, merged: Merged, for_group: bool) -> Iterator[str]:
    """The edits in the `old` workbook that `merged`, the build's input, does not hold."""
    edits = _edits_in(old, merged, for_group)
    added_or_deleted = {subject for subject, column in edits if column == EXISTS}
    for place in edits:
        subject, column = place
        if subject in added_or_deleted and column != EXISTS:
            continue  # she is named once, and not for each of her cells
        if not merged.holds(place, text_at(old.texts, place)):
            yield _in_words(place, old, merged)
    for error in old.snapshot.errors:
        yield f"a cell in row {error.row} that sheetgen cannot place"
    for record in old.snapshot.records:
        if record.errors:
            yield f"what is typed on the page {record.page}"


def lost_tabs_and_formulas(old: Version, merged: Merged) -> Iterator[str]:
    """For an `old` workbook that is replaced, and not renewed."""
    kept_tabs = {tab for version in merged.versions for tab in version.snapshot.own_tabs}
    for tab in old.snapshot.own_tabs:
        if tab not in kept_tabs:
            yield f"the tab {quoted(tab)}"
    had_formulas = {header for record in old.snapshot.records for header in record.formulas}
    has_formulas = {header for record in merged.records for header in record.formulas}
    for header in sorted(had_formulas - has_formulas):
        yield f"a formula under {header}"


def _edits_in(old: Version, merged: Merged, for_group: bool) -> list[Place]:
    """What came from a roster file is no loss, nor is what a later workbook among the inputs has seen."""
    if merged.main.kind is Kind.GROUPS and not for_group:
        return list(contents.changes_between({}, old.texts))  # the group's file never stands in for hers
    since_written = contents.changes_between(old.base, old.texts)
    if _is_built_from_a_later_workbook(old, merged, for_group):
        is_taken_in = old.snapshot.digest in merged.memory.taken
        return [] if is_taken_in else list(since_written)
    earlier = old.memory.edited - since_written.keys() if old.memory else set()
    return [*since_written, *sorted(earlier)]


def _is_built_from_a_later_workbook(old: Version, merged: Merged, for_group: bool) -> bool:
    main = merged.main
    if not (main.memory and old.memory):
        return False
    if main.memory.number < old.memory.number and not for_group:
        return False
    return same_campaign(main.snapshot, old.snapshot, {main.snapshot: main.memory, old.snapshot: old.memory})


def _in_words(place: Place, old: Version, merged: Merged) -> str:
    text = text_at(old.texts, place)
    subject, header = contents.describe(place, old.texts, old.base, merged.texts)
    if place[0] == PLANS:
        return "the fights on its Encounter tab"
    if place[0] == HIDDEN:
        return f"the {'hiding' if text else 'unhiding'} of {subject}"
    if not header:
        return subject if text else f"the deletion of {subject}"
    return f"{subject}, {header} {quoted(text) if text else 'cleared'}"
