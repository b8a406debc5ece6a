"""Takes the edits that are sure, and asks about the rest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sheetgen.problems import Problem
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.persona import Persona
from sheetgen.rules.topics.levels import LEVEL_FIELD
from sheetgen.sharing.merge import contents, matching
from sheetgen.sharing.merge.contents import EXISTS, EXPS, GAINED, PLANS, PLAYER, YES, Place
from sheetgen.sharing.merge.edits import Edit
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Answer, Asker, Question
from sheetgen.sharing.merge.versions import Kind

_CONFLICT = "this was changed in more than one file."


class Resolver:
    def __init__(self, merged: Merged, asker: Asker) -> None:
        self._merged, self._asker = merged, asker

    def resolve(self, edits: Iterable[Edit]) -> None:
        subjects: dict[str, dict[str, list[Edit]]] = {}
        for edit in edits:
            subjects.setdefault(edit.place[0], {}).setdefault(edit.place[1], []).append(edit)
        for subject, columns in subjects.items():
            self._subject(subject, columns)

    def _subject(self, subject: str, columns: dict[str, list[Edit]]) -> None:
        """Whether a persona or an added row is there is settled before any of its cells."""
        merged, place = self._merged, (subject, EXISTS)
        claims, was_there = columns.pop(EXISTS, []), merged.text(place)
        edits = [edit for found in columns.values() for edit in found]
        editors = [edit for edit in edits if contents.text_at(edit.version.texts, place)]
        is_deleted = any(not claim.text for claim in claims) if was_there else not claims
        if editors and is_deleted:
            claims.append(self._edit_of_the_deleted(editors[0]))
        self._cell(place, claims)
        if claims and not merged.text(place):
            return
        adder = None if was_there else merged.origins.get(place)
        for column, found in columns.items():
            self._cell((subject, column), [edit for edit in found if edit.version is not adder])

    def _edit_of_the_deleted(self, edit: Edit) -> Edit:
        header, text = self._merged.describe(edit.place)[1], contents.shown(edit.place, edit.text)
        doubt = f"deleted in one file, but {header} is changed to {text} in another."
        return replace(edit, place=(edit.place[0], EXISTS), text=YES, doubt=doubt)

    def _cell(self, place: Place, edits: Sequence[Edit]) -> None:
        merged = self._merged
        rivals: list[Edit] = []
        for edit in sorted(edits, key=lambda edit: (not self._asker.prefers(edit.version.path), edit.doubt)):
            if not any(merged.same(place, edit.text, rival.text) for rival in rivals):
                rivals.append(edit)
        if len(rivals) == 1 and self._settles_awards(rivals[0]):
            return
        new = [edit for edit in rivals if not merged.holds(place, edit.text)]
        if not new:
            return
        reason = next(filter(None, map(self._objection, new)), "")
        if reason or rivals[1:]:
            self._ask(place, reason or _CONFLICT, rivals, may_keep=bool(reason))
        else:
            merged.take(place, new[0].version)

    def _ask(self, place: Place, reason: str, edits: Sequence[Edit], may_keep: bool) -> None:
        merged = self._merged
        answers = {
            Answer(edit.text, edit.version.path, contents.shown(place, edit.text)): edit for edit in edits
        }
        text = merged.text(place)
        kept = [Answer(text, merged.origin(place).path, contents.shown(place, text))] if may_keep else []
        total, added = self._with_awards(*edits), []
        if total is not None and str(total) not in (text, *(edit.text for edit in edits)):
            added = [
                Answer(str(total), None, f"{total:,}, with {'every' if edits[1:] else 'the'} award added")
            ]
        answer = self._asker.answer(Question(*merged.describe(place), reason, (*kept, *answers, *added)))
        merged.has_news = True
        if answer and (answer in added or (answer in answers and not merged.holds(place, answer.value))):
            merged.take(place, answers.get(answer, edits[0]).version, total if answer in added else None)
        declined = (edit for offered, edit in answers.items() if offered != answer)
        merged.memory.answered.extend(
            edit.fingerprint for edit in declined if not edit.version.memory and edit.version.snapshot.format
        )

    def _objection(self, edit: Edit) -> str:
        """Why it cannot be taken unasked, if there is a reason."""
        merged, (subject, column) = self._merged, edit.place
        if edit.doubt:
            return edit.doubt
        if edit.version.kind is Kind.GROUPS and merged.main.kind is Kind.REFEREES:
            if subject == PLANS or contents.rule_row(subject):
                return "this was changed in a file of the group's."
            if column == EXISTS and not edit.text:
                return "she is gone from a file of the group's."
            if column == PLAYER and not matching.player({PLAYER: edit.text}):
                return "with no Player she would become a referee persona."
        if column == EXISTS:
            return "deleted in one file, but edited in another." if self._deletes_an_edit(edit) else ""
        if self._clashes(edit):
            return _CONFLICT
        if column == EXPS and edit.version.kind is Kind.GROUPS:
            if self._awards(edit)[1]:
                return "an award under Gained was cleared or typed over after it had been counted."
            if (level := self._level(subject, edit.text)) < self._level(subject, merged.text(edit.place)):
                return f"she would fall to level {level}."
        return ""

    def _clashes(self, edit: Edit) -> bool:
        """Whether the cell was changed elsewhere too. Two formulas differ only by what they read."""
        merged, (subject, column) = self._merged, edit.place
        if edit.version.kind is Kind.ROSTER_FILE:
            return edit.place in merged.memory.edited and not merged.holds(edit.place, edit.before)
        records = (version.records.get(subject) for version in (edit.version, merged.main))
        header = merged.describe(edit.place)[1]
        if contents.is_own(column) and all(record and header in record.formulas for record in records):
            return False
        return edit.is_overtaken or not merged.holds(edit.place, edit.before)

    def _deletes_an_edit(self, deletion: Edit) -> bool:
        merged, subject = self._merged, deletion.place[0]
        if deletion.text:
            return False
        if deletion.version.kind is Kind.ROSTER_FILE:
            return any((subject, column) in merged.memory.edited for column in merged.texts[subject])
        return merged.texts[subject] != deletion.version.base.get(subject)

    def _awards(self, edit: Edit) -> tuple[Counter[str], Counter[str]]:
        """Those that are new under Gained, and those that are gone from it and not typed into EXPS."""
        subject, column = edit.place
        if column != EXPS:
            return Counter(), Counter()
        now = Counter(map(contents.text_of, edit.version.records[subject].gained))
        counted = Counter(edit.copy.changes.get((subject, GAINED), "").split() if edit.copy else ())
        if _number(edit.text) - _sum(now) == _number(edit.before):
            return now, Counter()
        return now - counted, counted - now

    def _with_awards(self, *edits: Edit) -> int | None:
        """The merged EXPS with the new awards, if there are any."""
        new = sum((self._awards(edit)[0] for edit in edits), Counter[str]())
        return _number(self._merged.text(edits[0].place)) + _sum(new) if new else None

    def _settles_awards(self, edit: Edit) -> bool:
        """A copy that is never renewed may be behind by EXPS that the referee was asked about before."""
        merged, new = self._merged, self._awards(edit)[0]
        if not new or edit.doubt or _number(edit.text) != _number(edit.before) + _sum(new):
            return False
        if edit.copy and merged.text(edit.place) == edit.copy.totals.get(edit.place[0]) and _sum(new) >= 0:
            merged.take(edit.place, edit.version, self._with_awards(edit))
            return True
        if not merged.holds(edit.place, edit.text):
            return False
        if edit.is_overtaken:  # both have typed the night's award
            name, holder = merged.describe(edit.place)[0], merged.origin(edit.place).path
            message = f"{name}'s award of {_sum(new):,} is counted once, since {holder} has the same total."
            merged.notices.append(Problem(message, str(edit.version.path)))
        else:
            self._ask(edit.place, "her new award may be one that was counted before.", [edit], may_keep=True)
        return True

    def _level(self, id: str, exps: str) -> int:
        merged = self._merged
        typed = {header: value for header, value in merged.values[id].items() if header in FIELDS}
        cells = merged.tidier.tidy(typed | {EXPS: exps or 0}, False, False).cells
        cells.pop(LEVEL_FIELD.header, None)
        return Persona(cells, merged.rulebook.program.run(cells)).level or 0


def _number(text: str) -> int:
    return int(text) if text.removeprefix("-").isdecimal() else 0


def _sum(awards: Counter[str]) -> int:
    return sum(map(_number, awards.elements()))
