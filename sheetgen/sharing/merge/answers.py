"""The answers that a question offers: what each file has, and what they come to together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from sheetgen.formula.values import Value
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.schema.kinds import Prose
from sheetgen.sharing.merge import contents, lists, standing, wording
from sheetgen.sharing.merge.contents import EXPS, HPS, Place, text_at
from sheetgen.sharing.merge.edits import Doubt, Edit
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Answer
from sheetgen.sharing.merge.tallies import Steps, whole_number
from sheetgen.sharing.merge.typed import is_tally
from sheetgen.sharing.merge.versions import Version

_MOST_SUMS = 6  # so that a question stays short enough to read


@dataclass(frozen=True)
class Choice:
    """What an answer puts into the merge: this `value`, or with None the one that the `version` has."""

    version: Version
    value: Value | None = None


def choices(merged: Merged, place: Place, rivals: Sequence[Edit], may_keep: bool) -> dict[Answer, Choice]:
    """In the order in which they are offered. With `may_keep`, the first leaves the merge as it is."""
    holders = [(edit.text, edit.version) for edit in rivals]
    if may_keep:
        holders.insert(0, (merged.text(place), merged.origin(place)))
    offered = {}
    for text, version in holders:
        words = wording.value(place, text)
        offered[Answer(text, version.path, words, merged.short_name(version))] = Choice(version)

    texts = [text for text, _ in holders]
    for value, words in _combinations(merged, place, rivals, list(texts)):
        if str(value) not in texts:
            texts.append(str(value))
            offered[Answer(str(value), None, words)] = Choice(rivals[0].version, value)
    return offered


def _combinations(
    merged: Merged, place: Place, rivals: Sequence[Edit], texts: Sequence[str]
) -> Iterator[tuple[Value, str]]:
    """The values that no file holds, each with its words."""
    if is_tally(place) and place[1] == EXPS:
        yield from _with_awards(merged, place, rivals)
    elif is_tally(place) and place[1] == HPS:
        yield from _with_hits(merged, place, rivals)
    else:
        yield from _texts_together(place, rivals, texts)


def _with_awards(merged: Merged, place: Place, rivals: Sequence[Edit]) -> Iterator[tuple[int, str]]:
    awarded = [edit for edit in rivals if edit.additions]
    missed = _missed_exps(merged, place, rivals)
    if not (awarded or missed):
        return
    start = standing.number(merged, place) + missed
    for runs in product(*(edit.additions for edit in awarded)):
        awards = [award for run in runs for award in run]
        total = start + sum(awards)
        # A file that has more than this may know of an award that the merge has lost.
        ahead = [edit for edit in awarded if standing.number(merged, place, edit.text) > total]
        if ahead:
            yield total, f"{total:,}, with what is new in {merged.short_name(ahead[0].version)} and no more"
        elif len(awards) + bool(missed) > 1:
            yield total, f"{total:,}, with every award added"
        else:
            yield total, f"{total:,}, with the award added"


def _missed_exps(merged: Merged, place: Place, rivals: Sequence[Edit]) -> int:
    """Those that a later handout began with, and that the referee's workbook lacks if it is a backup."""
    main = merged.main
    handouts = [(edit.version.memory.number, edit.version.base) for edit in rivals if edit.version.memory]
    if not main.memory or not handouts:
        return 0
    number, base = max(handouts, key=lambda handout: handout[0])
    if number <= main.memory.number:
        return 0
    handed_out = standing.number(merged, place, text_at(base, place))
    return max(handed_out - standing.number(merged, place, text_at(main.base, place)), 0)


def _with_hits(merged: Merged, place: Place, rivals: Sequence[Edit]) -> Iterator[tuple[int, str]]:
    """A number that somebody typed may already allow for her first few hits, and not for the last."""
    wounded = [edit for edit in rivals if edit.additions]
    if not wounded:
        return
    typed = [edit.text for edit in rivals if not edit.additions and edit.doubt is not Doubt.GONE_BACK]
    starts = [standing.number(merged, place, text) for text in (*typed, merged.text(place))]
    sums: dict[int, str] = {}
    for start, runs in product(starts, product(*map(_last_hits, wounded))):
        steps = [step for run in runs for step in run]
        if steps:
            sums.setdefault(start + sum(steps), wording.after_hits(start, steps))
    yield from list(sums.items())[:_MOST_SUMS]


def _last_hits(edit: Edit) -> list[Steps]:
    """All of its new hits, then all but the first, and so on down to none."""
    return [steps[skipped:] for steps in edit.additions for skipped in range(len(steps) + 1)]


def _texts_together(place: Place, rivals: Sequence[Edit], texts: Sequence[str]) -> Iterator[tuple[str, str]]:
    filled = list(dict.fromkeys(text for text in texts if text))
    separator = _separator(place, rivals, filled)
    if separator and len(filled) > 1:
        yield separator.join(filled), "both together" if len(filled) == 2 else "all of them together"


def _separator(place: Place, rivals: Sequence[Edit], texts: Sequence[str]) -> str | None:
    """What stands between two texts in this place. None if it can hold only one."""
    (subject, column), key = lists.cell_and_key(place)
    if not contents.is_persona(subject):
        return None
    if key:  # two files have each added an item of this name
        return "; " if not any(edit.before for edit in rivals) else None
    if contents.is_own(column):
        return "; " if all(whole_number(text) is None for text in texts) else None
    if column in FIELDS and isinstance(FIELDS[column].kind, Prose):
        return "; " if FIELDS[column].kind.is_list else "\n"
    return None
