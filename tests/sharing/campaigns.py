"""Seeded random campaigns through `sheetgen.sync`, against an oracle that knows when each edit was made.

`python -m tests.sharing.campaigns` prints the figures in docs/sharing.md.
"""

import argparse
import os
import random
import shutil
import tempfile
import zlib
from collections import Counter
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count, product
from pathlib import Path

import sheetgen
from sheetgen.files.reading import read
from tests.sharing.editing import GROUPS, REFEREES
from tests.sharing.workbooks import GAINED, plain_workbooks, rows_of, start
from tests.support.rosters import row

DRIVE, ONLINE, MAIL = WAYS = "a shared drive", "one online sheet", "a copy each"
PLAYERS = ["Ana", "Ben", "Cleo", "Dev"]  # the oracle knows each persona by her player
CHECKED = ["Name", "HPS", "EXPS", "Credits", "Notes", "Weapon 2", "STR", "Referee Notes"]
FIRST_NIGHT = datetime(2027, 2, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Edit:
    time: datetime
    player: str
    column: str  # GAINED adds its value to her EXPS
    value: object
    before: str


@dataclass
class File:
    path: Path
    edits: list = field(default_factory=list)  # all that were made in it since it was handed out


class Oracle:
    """Each cell has the value of its latest edit, among those that have reached the referee."""

    def __init__(self, cells):
        self.cells, self._times, self._known = cells, {}, set()

    def learn(self, files):
        """A cell that was changed and changed back between two saves leaves no trace, and so is no edit."""
        edits = []
        for file in sorted(files, key=lambda file: len(file.edits)):
            new = [edit for edit in file.edits if edit not in self._known]
            self._known.update(new)
            first, last = ({(edit.player, edit.column): edit for edit in order} for order in (new[::-1], new))
            undone = {place for place in last if first[place].before == str(last[place].value)}
            edits += [edit for edit in new if (edit.player, edit.column) not in undone]
        for edit in sorted(edits, key=lambda edit: edit.time):
            place = edit.player, edit.column
            if edit.column == GAINED:
                self.cells[edit.player, "EXPS"] += edit.value
            elif edit.time >= self._times.get(place, edit.time):
                self.cells[place], self._times[place] = edit.value, edit.time


class Campaign:
    """With `crossed` edits, the players edit each other's personas, and the referee edits their cells."""

    def __init__(self, seed, workbooks, way, crossed=False, delayed=0.0, players=PLAYERS):
        self.players = players
        self.dice = random.Random(f"{seed} {way} {crossed} {delayed}")
        self.workbooks, self.way, self.crossed, self.delayed = workbooks, way, crossed, delayed
        self.uses_gained = self.dice.random() < 0.5
        self.now, self.numbers, self.tally, self.wrong, self.log = FIRST_NIGHT, count(1), Counter(), [], []
        self.sent, self.on_their_way, self.as_handed_out = [], [], None
        party = [
            row(Name=f"Hero {player}", Player=player, EXPS=1000 * at, HPM=40, DEX=9 + at, Credits=50)
            for at, player in enumerate(self.players, 1)
        ]
        start([*party, row(Name="Secret Foe")])
        self.oracle = Oracle(self.merged())
        self.referees = File(Path(REFEREES))
        if way == MAIL:
            self.files = {player: self.copy(File(Path(GROUPS))) for player in self.players}
        else:
            shared = File(Path(GROUPS))
            self.files = dict.fromkeys(self.players, shared if way == DRIVE else self.copy(shared))

    def play(self, nights=10):
        for _ in range(nights):
            self.now = FIRST_NIGHT + timedelta(weeks=self.tally["nights"])
            self.tally["nights"] += 1
            self.play_a_night()
        return self

    def play_a_night(self):
        mail = [file for weeks, file in self.on_their_way if weeks == 1]
        self.on_their_way = [(weeks - 1, file) for weeks, file in self.on_their_way if weeks > 1]
        present = [player for player in self.players if self.dice.random() < 0.85]
        for editor in self.dice.sample([*present, None], len(present) + 1):
            if editor is None:
                self.referee_edits()
                continue
            if self.way == MAIL and self.dice.random() < 0.3:  # she picks up the renewed workbook
                self.files[editor] = self.copy(File(Path(GROUPS)))
            if self.player_edits(editor) and self.way == MAIL:
                mail += self.send(self.files[editor])
        if self.way == ONLINE:
            mail += self.send(self.files[self.players[0]])
        if self.way == DRIVE and self.files[self.players[0]].edits and self.dice.random() < self.delayed:
            self.hold_up_the_drive()
        if self.sent and self.dice.random() < 0.2:
            mail.append(self.copy(self.dice.choice(self.sent)))
        cut = self.dice.randint(1, len(mail) - 1) if mail[1:] and self.dice.random() < 0.3 else len(mail)
        for batch in filter(None, (mail[:cut], mail[cut:])) if mail else [[]]:
            self.sync(batch)
        if self.way == DRIVE:
            self.as_handed_out = Path(GROUPS).read_bytes()

    def player_edits(self, player):
        file, dice = self.files[player], self.dice
        rows = {row.get("Player"): row for row in rows_of(file.path)}
        hers, cells = rows[player], {}
        if dice.random() < 0.6:
            cells["HPS"] = "" if "HPS" in hers and dice.random() < 0.4 else dice.randint(1, 39)
        if dice.random() < 0.6:
            cells[GAINED if self.uses_gained else "EXPS"] = self.award(hers)
        if dice.random() < 0.4:
            cells["Credits"] = dice.randint(1, 300)
        if dice.random() < 0.15:
            cells["Notes"] = "" if dice.random() < 0.25 else f"note {next(self.numbers)}"
        if dice.random() < 0.1:
            cells["Weapon 2"] = dice.choice(["Axe", "Spear", "Chain", ""])
        if dice.random() < 0.04:
            cells["Name"] = f"Hero {player} {next(self.numbers)}"
        edited = self.type(file, hers, cells)
        if self.crossed and dice.random() < 0.2:
            other = rows[dice.choice([other for other in self.players if other != player])]
            edited |= self.type(file, other, {dice.choice(["HPS", "Credits"]): dice.randint(1, 39)})
        return edited

    def referee_edits(self):
        dice, hers = self.dice, self.dice.choice(rows_of(REFEREES)[: len(self.players)])
        cells = {"STR": dice.randint(5, 18)} if dice.random() < 0.3 else {}
        if dice.random() < 0.3:
            cells["Referee Notes"] = f"Secret {next(self.numbers)}"
        if self.crossed and dice.random() < 0.3:
            cells["HPS"] = dice.choice(["", dice.randint(1, 39)])
        if self.crossed and dice.random() < 0.15:
            cells[GAINED if self.uses_gained else "EXPS"] = self.award(hers)
        self.type(self.referees, hers, cells)

    def award(self, row):
        return self.dice.randint(50, 900) + (0 if self.uses_gained else row["EXPS"])

    def type(self, file, row, cells):
        cells = {column: value for column, value in cells.items() if value != row.get(column, "")}
        self.now += timedelta(minutes=1)
        file.edits += [
            Edit(self.now, row["Player"], column, value, str(row.get(column, "")))
            for column, value in cells.items()
        ]
        self.log += [f"{file.path}: {row['Player']} {cells}"] if cells else []
        if award := cells.pop(GAINED, None):
            gained = row.get(GAINED, [])
            if file is self.referees:
                cells["EXPS"] = row["EXPS"] + award
            elif len(gained) == 3:  # her cells are full, so she types the total and clears them
                cells |= {"EXPS": row["EXPS"] + sum(gained), GAINED: [award]}
            else:
                cells[GAINED] = [*gained, award]
        if cells:
            self.workbooks.type(file.path, row["Name"], **cells)
            self.workbooks.date(file.path, self.now)
        return bool(cells)

    def copy(self, file):
        """Under a name and with a file time that say nothing."""
        path = Path(shutil.copyfile(file.path, f"game-players ({next(self.numbers)}).xlsx"))
        os.utime(path, (self.now.timestamp(),) * 2)
        self.log.append(f"{path} is a copy of {file.path}")
        return File(path, list(file.edits))

    def send(self, file):
        sent = self.copy(file)
        if self.way == ONLINE:
            self.workbooks.date(sent.path, None)
            os.utime(sent.path, (self.now.timestamp(),) * 2)
        if self.dice.random() >= self.delayed:
            return [sent]
        self.on_their_way.append((self.dice.randint(1, 3), sent))
        return []

    def hold_up_the_drive(self):
        """The night's save misses the sync, and turns up later as a conflicted copy."""
        shared = self.files[self.players[0]]
        if self.as_handed_out:
            self.on_their_way.append((self.dice.randint(1, 3), self.copy(shared)))
            shared.path.write_bytes(self.as_handed_out)
            shared.edits.clear()

    def merged(self):
        rows = rows_of(REFEREES)[: len(self.players)]
        return {(row["Player"], column): row.get(column, "") for row in rows for column in CHECKED}

    def sync(self, mail):
        in_place = [self.referees, *([self.files[self.players[0]]] if self.way == DRIVE else [])]
        self.sent += [*mail, *(self.copy(file) for file in in_place[1:] if file.edits)]
        self.oracle.learn([*in_place, *mail])
        asked = {}

        def ask(question):
            place = question.subject.split()[1], question.column
            right = (
                answer for answer in question.answers if answer.value == str(self.oracle.cells.get(place))
            )
            asked[place] = next(right, None)
            self.log.append(f"  asked {question} {[str(answer) for answer in question.answers]}")
            self.log += [] if asked[place] else [f"  none is {self.oracle.cells.get(place)!r}"]
            return asked[place] or question.answers[0]

        self.log.append(f"sync {[str(file.path) for file in mail]}")
        if sheetgen.sync(REFEREES, *(file.path for file in mail), ask=ask, workers=0).files:
            for file in in_place:
                file.edits.clear()
        merged = self.merged()
        for place, right in self.oracle.cells.items():
            if str(merged[place]) != str(right) and (place not in asked or asked[place]):
                self.wrong.append(f"{place} is {merged[place]!r}, not {right!r}")
                self.log.append(f"  WRONG: {self.wrong[-1]}")
        self.oracle.cells = merged  # so that a wrong value counts once
        self.tally.update(syncs=1, asking=bool(asked), unanswerable=not all(asked.values()))
        self.tally["wrong"] = len(self.wrong)


@contextmanager
def new_campaign(*arguments):
    """In a folder of its own, on plain workbooks."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder), plain_workbooks() as workbooks:
        yield Campaign(arguments[0], workbooks, *arguments[1:])


def play(seed, way, crossed=False, delayed=0.0):
    with new_campaign(seed, way, crossed, delayed) as campaign:
        return campaign.play()


def memory_sizes(way, *syncs):
    """The bytes of the referee's memory, as her workbook packs it, after these numbers of syncs."""
    with new_campaign(0, way) as campaign:
        for number in syncs:
            while campaign.tally["syncs"] < number:
                campaign.play(1)
            yield len(zlib.compress(read(Path(REFEREES)).memory.encode()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, default=(8000, 8200), metavar=("FIRST", "END"))
    parser.add_argument(
        "--trace", metavar="DIR", type=Path, help="keep the log of each campaign that went wrong"
    )
    arguments = parser.parse_args()
    print("| The group uses | Editors a cell | Saves delayed | Syncs | That ask | Wrong values |")
    print("|---|---|--:|--:|--:|--:|")
    for delayed, crossed, way in product((0.0, 0.3), (False, True), WAYS):
        tally = Counter()
        for seed in range(*arguments.seeds):
            campaign = play(seed, way, crossed, delayed)
            tally += campaign.tally
            if campaign.wrong and arguments.trace:
                arguments.trace.mkdir(exist_ok=True)
                log = arguments.trace / f"{way} {crossed} {delayed} {seed}.txt"
                log.write_text("\n".join(campaign.log), "utf-8")
        cells = [way, "several" if crossed else "one", f"{delayed:.0%}", f"{tally['syncs']:,}"]
        print(
            "|",
            " | ".join(cells),
            f"| {tally['asking'] / tally['syncs']:.1%} | {tally['wrong']} |",
            flush=True,
        )
    for way in WAYS:
        print(
            "The memory with {}: {:,} bytes after 20 syncs, {:,} after 200.".format(
                way, *memory_sizes(way, 20, 200)
            )
        )


if __name__ == "__main__":
    main()
