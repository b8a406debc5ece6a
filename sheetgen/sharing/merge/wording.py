"""The questions, in a gamer's words. Each says what may have happened at the table, and cuts no value."""

from collections.abc import Sequence
from datetime import datetime

from sheetgen.sharing.merge import contents, lists, standing
from sheetgen.sharing.merge.contents import EXISTS, EXPS, HPS, PLANS, Place
from sheetgen.sharing.merge.edits import Doubt, Edit
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Answer, Question
from sheetgen.sharing.merge.typed import is_tally


def question(
    merged: Merged, rivals: Sequence[Edit], doubted: Edit | None, answers: tuple[Answer, ...]
) -> Question:
    """About the `doubted` one of the edits for a place. With None, each is sure and they only disagree."""
    place = rivals[0].place
    cell, key = lists.cell_and_key(place)
    name, header = merged.describe(cell)
    item = ""
    if key:
        texts = [answer.value for answer in answers if answer.value]
        item = lists.name_of(header, texts[0])
    reasons = _Reasons(merged, place, name, item)
    reason = reasons.about(doubted) if doubted else reasons.disagreeing(rivals)
    return Question(name, header, reason, answers, item)


def value(place: Place, text: str) -> str:
    """What a question calls this text."""
    _, key = lists.cell_and_key(place)
    if not text and key:
        return "not listed"
    if not text and is_tally(place) and place[1] == HPS:
        return "no wound"
    return contents.shown_in_full(place, text)


def after_hits(start: int, steps: Sequence[int]) -> str:
    """As in "12, which is 20 after a hit of 11 and 3 healed"."""
    entries = [f"a hit of {-step:,}" if step < 0 else f"{step:,} healed" for step in steps]
    listed = entries[0] if len(entries) == 1 else f"{', '.join(entries[:-1])} and {entries[-1]}"
    return f"{start + sum(steps):,}, which is {start:,} after {listed}"


class _Reasons:
    """Why the referee is asked about one place. `item` is its name, if it is in a list."""

    def __init__(self, merged: Merged, place: Place, name: str, item: str) -> None:
        self._merged = merged
        self._place = place
        self._name = name
        self._item = item
        self._tally = place[1] if is_tally(place) else None

    def disagreeing(self, edits: Sequence[Edit]) -> str:
        """For sure edits in several files."""
        if not all(edit.additions for edit in edits):
            return self._changed_twice()
        files = " and in ".join(self._merged.short_name(edit.version) for edit in edits)
        if self._tally == HPS:
            return f"{self._what_now()} She has new hits in {files}."
        if len(edits) == 2 and edits[0].additions == edits[1].additions:
            return f"{self._once_or_twice(edits[0])} It is new in {files}."
        return f"{self._what_now()} She has new awards in {files}."

    def about(self, edit: Edit) -> str:
        """For an edit that has a doubt."""
        name, file = self._name, self._merged.short_name(edit.version)
        match edit.doubt:
            case Doubt.GONE_BACK if not edit.additions:
                return self._gone_back(edit, file)
            case Doubt.MAY_BE_OLD:
                return self._may_be_old(edit, file)
            case Doubt.CONFLICTED_COPY:
                return f"{self._what_now()} {file} and another copy were both edited{_on(edit.version.time)}."
            case Doubt.NO_MEMORY:
                return (
                    f"{self._what_now()} {file} has lost its hidden memory tab, so either may be the newer."
                )
            case Doubt.NEWER_BASE:
                main = self._merged.short_name(self._merged.main)
                return f"{self._what_now()} {file} was handed out later than {main}, which may be a backup."
            case Doubt.EDITED_BUT_DELETED:
                return f"Does {name} stay? Deleted in one file, but {self._the_edit(edit)} in another."
            case Doubt.GROUP_CHANGED_A_RULE:
                what = "fights" if self._place[0] == PLANS else "rules"
                return f"Do you allow this? The group has changed the {what} in {file}."
            case Doubt.GROUP_DELETED_HER:
                return f"Has {self._name} left the game? She is gone from {file}."
            case Doubt.NO_PLAYER:
                return f"Is {name} yours now? With no Player in {file}, she would become a referee persona."
            case Doubt.LEVEL_FALLS:
                exps = standing.number(self._merged, self._place, edit.text)
                level = standing.level(self._merged, self._place[0], exps)
                return f"Has {self._name} lost EXPS? With those in {file} she would fall to level {level}."
        if edit.additions:
            return self._added_and_changed(edit, file)
        return self._changed_twice()

    def _what_now(self) -> str:
        if self._tally == HPS:
            return f"How many hit points has {self._name} now?"
        if self._tally == EXPS:
            return f"How many EXPS has {self._name} now?"
        if self._item:
            return f"What has become of {self._name}'s {self._item}?"
        return "Which is right?"

    def _changed_twice(self) -> str:
        return f"{self._what_now()} This was changed in more than one file."

    def _added_and_changed(self, edit: Edit, file: str) -> str:
        if self._tally == HPS:
            return f"{self._what_now()} She has new hits in {file}, and her HPS were changed elsewhere too."
        award = f"{sum(edit.additions[0]):,}"
        if self._merged.holds(self._place, edit.text):
            return f"{self._once_or_twice(edit)} It is new in {file}, but she has that total already."
        return (
            f"{self._what_now()} She has gained {award} in {file}, and her EXPS were changed elsewhere too."
        )

    def _may_be_old(self, edit: Edit, file: str) -> str:
        asked = self._what_now()
        if self._tally == HPS and self._number(edit.text) < self._number(self._merged.text(self._place)):
            asked = f"Is {self._name} still wounded?"
        return f"{asked} {file} was saved{_on(edit.version.time)}, and may be out of date."

    def _once_or_twice(self, edit: Edit) -> str:
        return f"Did {self._name} gain {sum(edit.additions[0]):,} once, or twice?"

    def _gone_back(self, edit: Edit, file: str) -> str:
        when = _on(edit.parent.save.time) if edit.parent else ""
        was, now = value(self._place, edit.before), value(self._place, edit.text)
        if not any(self._merged.holds(self._place, text) for text in (edit.before, edit.text)):
            return f"{self._what_now()} {file} shows {now}, which may be from before the last change."
        if self._tally == HPS:
            had = f"{was} HPS" if edit.before else was
            has_more = self._number(edit.text) > self._number(edit.before)
            asked = f"Has {self._name} healed?" if has_more else f"Is {self._name} wounded again?"
            return f"{asked} She had {had}{when}, and {file} shows {now}."
        if self._tally == EXPS:
            return f"Was {self._name}'s award taken back? She had {was} EXPS{when}, and {file} shows {now}."
        if self._item and not edit.text:
            return f"Does {self._name} still have {was}? She did{when}, and {file} does not list it."
        if self._item and not edit.before:
            return f"Has {self._name} got {now} back? It was gone{when}, and {file} lists it."
        if not edit.text and contents.is_persona(self._place[0]) and self._place[1] != EXISTS:
            return f"Was this cleared? It was {was}{when}, and it is blank in {file}."
        return f"Was this changed back? It was {was}{when}, and {file} shows {now}."

    def _the_edit(self, claim: Edit) -> str:
        if claim.cause is None:
            return "it is edited"
        cell, _ = lists.cell_and_key(claim.cause.place)
        _, header = self._merged.describe(cell)
        return f"{header} is changed to {value(claim.cause.place, claim.cause.text)}"

    def _number(self, text: str) -> int:
        return standing.number(self._merged, self._place, text)


def _on(time: float) -> str:
    """As in " on 1 February". Some saves have no time that is known."""
    try:
        day = datetime.fromtimestamp(time)
    except (OverflowError, OSError, ValueError):
        return " earlier"
    return f" on {day.day} {day:%B}" if time > 0 else " earlier"
