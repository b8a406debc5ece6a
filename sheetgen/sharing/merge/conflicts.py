"""Takes the edits that are sure, and asks about the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sheetgen.sharing.merge import answers, contents, lists, matching, standing, wording
from sheetgen.sharing.merge.contents import EXISTS, EXPS, PLANS, PLAYER, YES, Place
from sheetgen.sharing.merge.edits import Doubt, Edit
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Asker
from sheetgen.sharing.merge.tallies import whole_number
from sheetgen.sharing.merge.versions import Kind


class Resolver:
    """Settles each place once, with the edits that all the files have for it."""

    def __init__(self, merged: Merged, asker: Asker) -> None:
        self._merged = merged
        self._asker = asker

    def resolve(self, edits: Iterable[Edit]) -> None:
        """Puts the edits into the merge."""
        subjects: dict[str, dict[str, list[Edit]]] = {}
        for edit in edits:
            subject, column = edit.place
            subjects.setdefault(subject, {}).setdefault(column, []).append(edit)
        for subject, columns in subjects.items():
            self._settle_subject(subject, columns)

    def _settle_subject(self, subject: str, columns: dict[str, list[Edit]]) -> None:
        """Whether a persona or an added row is there is settled before any of its cells."""
        merged = self._merged
        existence = (subject, EXISTS)
        was_there = bool(merged.text(existence))
        claims = columns.pop(EXISTS, [])
        is_deleted = any(not claim.text for claim in claims) if was_there else not claims
        if is_deleted:
            claims += _claims_to_keep(columns)
        self._settle(existence, claims)
        if claims and not merged.text(existence):
            return
        # A file that adds her has given all of its cells with her.
        adder = None if was_there else merged.origins.get(existence)
        for column, edits in columns.items():
            self._settle((subject, column), [edit for edit in edits if edit.version is not adder])

    def _settle(self, place: Place, edits: Sequence[Edit]) -> None:
        rivals = self._distinct(place, edits)
        changing = [edit for edit in rivals if edit.additions or not self._merged.holds(place, edit.text)]
        if not changing:
            return
        if len(rivals) == 1 and self._adds_to_an_answer(rivals[0]):
            [edit] = rivals
            total = standing.number(self._merged, place) + sum(edit.additions[0])
            self._merged.take(place, edit.version, total)
            return
        for edit in changing:
            doubt = self._doubt(edit)
            if doubt:
                self._ask(place, rivals, replace(edit, doubt=doubt), may_keep=True)
                return
        if len(rivals) == 1:
            self._merged.take(place, rivals[0].version)
        else:
            # Every file has changed the old value or has it itself, so it needs no answer of its own.
            doubted = next((edit for edit in rivals if edit.doubt), None)
            self._ask(place, rivals, doubted, may_keep=False)

    def _distinct(self, place: Place, edits: Sequence[Edit]) -> list[Edit]:
        """One edit for each text, a sure one if there is any. New awards and hits are never the same."""

        def rank(edit: Edit) -> tuple[bool, bool]:
            return not self._asker.prefers(edit.version.path), edit.doubt is not None

        distinct: list[Edit] = []
        for edit in sorted(edits, key=rank):
            is_repeat = any(self._merged.same(place, edit.text, other.text) for other in distinct)
            if edit.additions or not is_repeat:
                distinct.append(edit)
        return distinct

    def _adds_to_an_answer(self, edit: Edit) -> bool:
        """A copy that is never renewed stays apart from the merge by what the referee once answered."""
        if not (edit.additions and edit.only_adds and edit.parent) or edit.doubt or edit.is_overtaken:
            return False
        if edit.place[1] == EXPS and sum(edit.additions[0]) < 0:
            return False
        return edit.parent.save.totals.get(edit.place) == self._merged.text(edit.place)

    def _ask(self, place: Place, rivals: Sequence[Edit], doubted: Edit | None, may_keep: bool) -> None:
        merged = self._merged
        choices = answers.choices(merged, place, rivals, may_keep)
        answer = self._asker.answer(wording.question(merged, rivals, doubted, tuple(choices)))
        merged.has_news = True
        chosen = choices.get(answer) if answer else None
        if answer and chosen and not merged.holds(place, answer.value):
            merged.take(place, chosen.version, chosen.value)
        for edit in rivals:
            has_lost_its_memory = edit.version.snapshot.format and not edit.version.memory
            if has_lost_its_memory and not merged.holds(place, edit.text):
                merged.memory.answered.append(edit.fingerprint)

    def _doubt(self, edit: Edit) -> Doubt | None:
        """Why it cannot be taken unasked, if there is a reason."""
        if edit.doubt:
            return edit.doubt
        seldom_meant = self._seldom_meant(edit)
        if seldom_meant:
            return seldom_meant
        if edit.place[1] == EXISTS:
            return Doubt.EDITED_BUT_DELETED if self._deletes_an_edit(edit) else None
        if self._was_changed_elsewhere(edit):
            return Doubt.CHANGED_ELSEWHERE
        return Doubt.LEVEL_FALLS if self._lowers_her_level(edit) else None

    def _seldom_meant(self, edit: Edit) -> Doubt | None:
        """What the group may do only with the referee's word."""
        if edit.version.kind is not Kind.GROUPS or self._merged.main.kind is not Kind.REFEREES:
            return None
        subject, column = edit.place
        if subject == PLANS or contents.rule_row(subject):
            return Doubt.GROUP_CHANGED_A_RULE
        if column == EXISTS and not edit.text:
            return Doubt.GROUP_DELETED_HER
        if column == PLAYER and not matching.player({PLAYER: edit.text}):
            return Doubt.NO_PLAYER
        return None

    def _was_changed_elsewhere(self, edit: Edit) -> bool:
        merged = self._merged
        has_changed = not merged.holds(edit.place, edit.before)
        if edit.version.kind is Kind.ROSTER_FILE:
            cell, _ = lists.cell_and_key(edit.place)
            return has_changed and cell in merged.memory.edited
        if self._is_formula_in_both(edit):
            return False
        return has_changed or edit.is_overtaken

    def _is_formula_in_both(self, edit: Edit) -> bool:
        """Two formulas in a column of the user's own differ only by what they read."""
        subject, column = edit.place
        if not contents.is_own(column):
            return False
        _, header = self._merged.describe(edit.place)
        records = [version.records.get(subject) for version in (edit.version, self._merged.main)]
        return all(record and header in record.formulas for record in records)

    def _deletes_an_edit(self, edit: Edit) -> bool:
        merged, (subject, _) = self._merged, edit.place
        if edit.text:
            return False
        if edit.version.kind is Kind.ROSTER_FILE:
            return any((subject, column) in merged.memory.edited for column in merged.texts[subject])
        return merged.texts[subject] != edit.version.base.get(subject)

    def _lowers_her_level(self, edit: Edit) -> bool:
        """EXPS that are no proper number are left for the roster's checks to name."""
        if edit.place[1] != EXPS or edit.version.kind is not Kind.GROUPS:
            return False
        if edit.text and (whole_number(edit.text) is None or edit.text.startswith("-")):
            return False
        new = standing.number(self._merged, edit.place, edit.text)
        old = standing.number(self._merged, edit.place)
        id = edit.place[0]
        return new < old and standing.level(self._merged, id, new) < standing.level(self._merged, id, old)


def _claims_to_keep(columns: dict[str, list[Edit]]) -> list[Edit]:
    """A file that has edited a deleted persona or row speaks for keeping it."""
    for edits in columns.values():
        for edit in edits:
            existence = (edit.place[0], EXISTS)
            if contents.text_at(edit.version.texts, existence):
                return [Edit(edit.version, existence, YES, "", Doubt.EDITED_BUT_DELETED, cause=edit)]
    return []
