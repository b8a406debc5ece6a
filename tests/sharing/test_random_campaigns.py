"""Random campaigns against a model: no edit is lost without an error, order never matters, nothing leaks."""

import random
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

import pytest

import sheetgen
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.sharing.history.versions import digest
from tests.sharing import model
from tests.sharing.folders import CSV, GROUPS, REFEREES, Files, Snapshots
from tests.support.rosters import ATTRIBUTES

WHO = "Description"  # the test's own way to tell personas apart


@dataclass
class File:
    rows: list
    written: model.Past  # when sheetgen wrote it
    taken_in: model.Past | None = None  # when sheetgen last read it
    # Two of these tricks on one row could be read in two ways, by a person too.
    tricked: set = field(default_factory=set)

    def personas(self):
        return {row[WHO]: {header: row[header] for header in row if header != ID_HEADER} for row in self.rows}

    def catch_up(self, merged):
        """Where an edit of its own is the merged value again, its next edit starts from there."""
        for place, edit in self.taken_in.edits.items() if self.taken_in else ():
            if edit != self.written.edits.get(place) and merged.value(*place) == edit[-1]:
                self.taken_in.edits[place] = merged.edits[place]

    def past(self):
        plain = self.written.edited_to(self.personas())
        if not self.taken_in:
            return plain
        past = self.taken_in.edited_to(self.personas())
        past.overruled |= set(plain.edits.values()) - set(past.edits.values())
        return past


class Campaign:
    def __init__(self, seed, folder):
        self.dice, self.folder, self.numbers = random.Random(seed), folder, count(1)
        self.secrets, self.tally = set(), Counter()
        rows = [self.persona(player=at < 4) for at in range(6)]
        folder.start(rows)
        self.files = {CSV: File(rows, model.Past())}
        self.files[CSV].taken_in = self.files[CSV].past()
        self.hand_out(self.files[CSV].taken_in)

    def hand_out(self, past):
        for name, its_past in ((REFEREES, past), (GROUPS, past.for_the_group())):
            self.files[name] = File(self.folder.rows(name), its_past)
            assert self.files[name].personas() == its_past.personas(), name
        self.secrets -= {value for row in self.files[GROUPS].rows for value in row.values()}
        text = self.folder.all_text(GROUPS)
        assert not [each for each in self.secrets if each in text or digest(each, length=8) in text]

    def word(self, secret=False):
        word = f"{'Secret' if secret else 'Open'}{next(self.numbers)}x"
        if secret:
            self.secrets.add(word)
        return word

    def persona(self, player):
        figures = {header: self.dice.randint(3, 90) for header in (*ATTRIBUTES, "HPM", "SOC")}
        words = {header: self.word(not player) for header in ("Name", "Notes", "Skills")}
        return {WHO: self.word(), "Vocation": "Nomad", **figures, **words} | (
            {"Player": self.word()} if player else {}
        )

    def edit(self, name):
        file = self.files[name]
        for _ in range(self.dice.randint(1, 3)):
            row = self.dice.choice(file.rows)
            moves = [self.figure] * 4 + [self.text, self.own_column, self.add]
            if row[WHO] not in file.tricked:
                moves += [self.rename, self.delete, self.copy_row]
                moves += [self.swap_names, self.reuse_row, self.sort_without_ids] * (name != CSV)
            if name == REFEREES:
                moves += [self.revert, self.change_side] * 2
            if name in (REFEREES, CSV):
                moves += [self.referee_note]
            if name == GROUPS:
                moves += [self.revert]
            move = self.dice.choice(moves)
            move(file, row, name)
            self.tally[move.__name__] += 1
        self.folder.save(name, file.rows)

    def figure(self, _file, row, _name):
        row[self.dice.choice(["EXPS", "HPM"])] = 100 + next(self.numbers)

    def text(self, _file, row, name):
        row["Notes"] = self.word(name == REFEREES and "Player" not in row)

    def own_column(self, _file, row, _name):
        row["Luck"] = self.word()

    def referee_note(self, _file, row, _name):
        row["Referee Notes"] = self.word(secret=True)

    def revert(self, file, row, _name):
        column = self.dice.choice(["EXPS", "HPM"])
        edit = file.written.edits.get((row[WHO], column))
        row.pop(column, None)
        if edit and edit[2] and edit[2][-1]:
            row[column] = edit[2][-1]

    def change_side(self, file, row, _name):
        if "Player" not in row and row[WHO] not in file.tricked:
            row |= {"Player": self.word(), "Name": self.word(), "Notes": self.word()}
            file.tricked.add(row[WHO])
        elif self.can_go(row):
            row.pop("Player", None)

    def add(self, file, _row, name):
        file.rows.append(self.persona(player=name not in (REFEREES, CSV) or self.dice.random() < 0.5))
        file.tricked.add(file.rows[-1][WHO])

    def rename(self, file, row, name):
        if name != CSV or row == file.taken_in.personas().get(row[WHO]):
            row["Name"] = self.word()
            file.tricked.add(row[WHO])

    def swap_names(self, file, row, _name):
        other = self.dice.choice(file.rows)
        if other[WHO] not in file.tricked and "Player" in row and "Player" in other:
            row["Name"], other["Name"] = other["Name"], row["Name"]
            file.tricked |= {row[WHO], other[WHO]}

    def delete(self, file, row, _name):
        if self.can_go(row) and len(file.rows) > 1:
            file.rows.remove(row)

    def copy_row(self, file, row, _name):
        file.rows.insert(self.dice.randrange(len(file.rows)), row | {WHO: self.word(), "Name": self.word()})
        file.tricked |= {each[WHO] for each in file.rows if each["STR"] == row["STR"]}

    def reuse_row(self, file, row, _name):
        if self.can_go(row):
            new = self.persona(player=True) | {ID_HEADER: row.get(ID_HEADER, "")}
            file.rows[file.rows.index(row)] = new
            file.tricked.add(new[WHO])

    def sort_without_ids(self, file, _row, _name):
        if not file.tricked:
            ids = [row.get(ID_HEADER, "") for row in file.rows]
            self.dice.shuffle(file.rows)
            file.rows[:] = [row | {ID_HEADER: each} for row, each in zip(file.rows, ids, strict=True)]
            file.tricked |= {row[WHO] for row in file.rows}

    def can_go(self, row):
        return row[WHO] != "Open4x"  # so that the group always has somebody

    def play_a_night(self):
        if self.dice.random() < 0.6:
            original = self.dice.choice([name for name in self.files if name not in (CSV, REFEREES)])
            name = f"copy{next(self.numbers)}.xlsx"
            self.folder.copy(original, name)
            self.files[name] = deepcopy(self.files[original])
            self.files[name].taken_in = None
        for name in self.files:
            if self.dice.random() < (0.7 if name in (REFEREES, GROUPS) else 0.3):
                self.edit(name)
        others = [name for name in self.files if name not in (REFEREES, GROUPS) and self.dice.random() < 0.5]
        names = [REFEREES, GROUPS, *others]
        if not any(self.sync(names, prefer) for prefer in (None, self.dice.choice(names))):
            assert any(self.sync(names[:2], prefer) for prefer in (None, REFEREES, GROUPS))

    def sync(self, names, prefer):
        pasts = {name: self.files[name].past() for name in names}
        fresh = set(pasts[REFEREES].edits.values()) - set(self.files[REFEREES].written.edits.values())
        expected = model.merge(pasts, fresh, prefer)
        shuffled = self.dice.sample(names, len(names))
        if expected is None:
            if prefer is None:
                with pytest.raises(sheetgen.SheetgenError, match="--prefer"):
                    self.folder.merged(shuffled, prefer)
                self.tally["conflict"] += 1
            return False
        if len({cells["Name"] for cells in expected.personas().values()}) < len(expected.personas()):
            raise Namesakes
        personas = self.folder.merged(names, prefer)
        assert {each[WHO]: each for each in personas} == expected.personas()
        assert self.folder.merged(shuffled, prefer) == personas
        if self.folder.sync(names, prefer):
            for name in names[2:]:
                self.files[name].taken_in = pasts[name]
            for file in self.files.values():
                file.catch_up(expected)
            self.hand_out(expected)
            assert self.folder.merged(shuffled, None) == self.folder.merged([REFEREES], None)
        return True


class Namesakes(Exception):
    """The model does not number namesakes, so its campaign ends there."""


def play(seed, folder, nights):
    campaign = Campaign(seed, folder)
    try:
        for _ in range(nights):
            campaign.play_a_night()
    except Namesakes:
        pass
    return campaign.tally


def test_campaigns_of_snapshots():
    tally = sum((play(seed, Snapshots(), nights=6) for seed in range(25)), Counter())
    assert (len(tally), min(tally.values()) >= 3) == (14, True), tally  # every move, and conflicts


def test_a_campaign_of_real_files():
    assert play(1, Files(), nights=1)
