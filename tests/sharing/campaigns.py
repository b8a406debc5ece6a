"""Seeded random campaigns through `sheetgen.sync`, checked against `oracle.py`.

`python -m tests.sharing.campaigns` prints the figures in docs/merging.md.
"""

import argparse
import json
import os
import random
import shutil
import tempfile
import zlib
from collections import Counter
from contextlib import chdir, contextmanager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count, product
from pathlib import Path
from unittest.mock import patch

import sheetgen
from sheetgen.files.reading import read
from tests.sharing.editing import GROUPS, REFEREES
from tests.sharing.oracle import HPM, LISTS, Edit, File, Oracle, checked_values, is_same, items_in
from tests.sharing.workbooks import GAINED, HITS, plain_workbooks, rows_of, start
from tests.support.rosters import row

DRIVE, CONFLICTED, ONLINE, MAIL = WAYS = (
    "a shared drive",
    "a drive with conflicted copies",
    "one online sheet",
    "a copy each",
)
PLAYERS = ["Ana", "Ben", "Cleo", "Dev"]
FIRST_NIGHT = datetime(2027, 2, 1, tzinfo=UTC)
CELLS_FOR = {GAINED: 3, HITS: 10}


@dataclass(frozen=True)
class Group:
    """How a group works."""

    way: str
    crossed: bool = False  # the players edit each other's personas, and the referee edits their cells
    delayed: float = 0.0  # the share of saves that come one to three weeks late
    uses_hits: bool = False  # or else the players type over HPS

    def __str__(self):
        return f"{self.way} {self.crossed} {self.delayed} {self.uses_hits}"


class Campaign:
    """`tally` counts its syncs and what went amiss in them, and `log` tells the whole story."""

    def __init__(self, seed, workbooks, group, players=PLAYERS):
        self.workbooks, self.group, self.players = workbooks, group, players
        self.dice = random.Random(f"{seed} {group}")
        self.uses_gained = self.dice.random() < 0.5
        self.on_a_drive = group.way in (DRIVE, CONFLICTED)
        self.now, self.numbers = FIRST_NIGHT, count(1)
        self.tally, self.wrong, self.log = Counter(), [], []
        self.sent, self.on_their_way, self.as_handed_out = [], [], None
        gear = {"Credits": 50, "Equipment": "Rope; Rations x5", "Interests": "Repair"}
        party = [
            row(Name=f"Hero {player}", Player=player, EXPS=1000 * at, HPM=HPM, DEX=9 + at, **gear)
            for at, player in enumerate(self.players, 1)
        ]
        start([*party, row(Name="Secret Foe")])
        self.oracle = Oracle(self.merged())
        self.referees = File(Path(REFEREES))
        if group.way == MAIL:
            self.files = {player: self.copy(File(Path(GROUPS))) for player in self.players}
        else:
            self.shared = File(Path(GROUPS)) if self.on_a_drive else self.copy(File(Path(GROUPS)))
            self.files = dict.fromkeys(self.players, self.shared)

    def play(self, nights=10):
        for _ in range(nights):
            self.now = FIRST_NIGHT + timedelta(weeks=self.tally["nights"])
            self.tally["nights"] += 1
            self.play_a_night()
        return self

    # A night

    def play_a_night(self):
        dice, way = self.dice, self.group.way
        mail = [file for weeks, file in self.on_their_way if weeks == 1]
        self.on_their_way = [(weeks - 1, file) for weeks, file in self.on_their_way if weeks > 1]
        present = [player for player in self.players if dice.random() < 0.85]
        forker = dice.choice(present) if way == CONFLICTED and present and dice.random() < 0.3 else None
        moments, fork, takes_it_home = [], None, dice.random() < 0.25
        for editor in dice.sample([*present, None], len(present) + 1):
            moments += [self.copy(self.shared)] if forker else []
            if editor is None:
                self.referee_edits()
            elif editor == forker:  # she has the file as it was at some earlier moment of the night
                fork = dice.choice(moments)
                if not takes_it_home:
                    self.player_edits(forker, fork)
            elif way == MAIL:
                mail += self.edit_a_copy(editor)
            else:
                self.player_edits(editor, self.shared)

        if way == ONLINE:
            mail += self.send(self.shared)
        if self.on_a_drive and self.shared.edits and dice.random() < self.group.delayed:
            self.hold_up_the_drive()
        if fork and not takes_it_home and dice.random() < 0.3:  # the referee notices it at once
            mail.append(fork)
            fork = None
        self.sync_the_mail(mail)
        if fork:
            if takes_it_home:
                self.now += timedelta(days=3)
                self.player_edits(forker, fork)
            self.sync([fork])
        if self.on_a_drive:
            self.as_handed_out = Path(GROUPS).read_bytes()

    def edit_a_copy(self, player):
        """Gives what she mails."""
        if self.dice.random() < 0.3:  # she picks up the renewed workbook
            self.files[player] = self.copy(File(Path(GROUPS)))
        return self.send(self.files[player]) if self.player_edits(player, self.files[player]) else []

    def sync_the_mail(self, mail):
        """Sometimes with an old file again, and sometimes in two goes."""
        if self.sent and self.dice.random() < 0.2:
            mail.append(self.copy(self.dice.choice(self.sent)))
        if len(mail) > 1 and self.dice.random() < 0.3:
            cut = self.dice.randint(1, len(mail) - 1)
            self.sync(mail[:cut])
            self.sync(mail[cut:])
        else:
            self.sync(mail)

    # What is typed

    def player_edits(self, player, file):
        """Says whether she typed anything."""
        dice = self.dice
        rows = {row.get("Player"): row for row in rows_of(file.path)}
        hers, cells = rows[player], {}
        if dice.random() < 0.6:
            cells |= self.wound_or_heal(hers)
        if dice.random() < 0.6:
            cells |= self.award(hers)
        if dice.random() < 0.4:
            cells["Credits"] = dice.randint(1, 300)
        if dice.random() < 0.3:
            cells |= self.change_a_list(hers)
        if dice.random() < 0.15:
            cells["Notes"] = "" if dice.random() < 0.25 else f"note {next(self.numbers)}"
        if dice.random() < 0.1:
            cells["Weapon 2"] = dice.choice(["Axe", "Spear", "Chain", ""])
        if dice.random() < 0.04:
            cells["Name"] = f"Hero {player} {next(self.numbers)}"
        edited = self.type(file, hers, cells)
        if self.group.crossed and dice.random() < 0.2:
            other = rows[dice.choice([other for other in self.players if other != player])]
            wound = {HITS: [dice.randint(1, 12)]} if self.group.uses_hits else {"HPS": dice.randint(1, 39)}
            options = [wound, {"Credits": dice.randint(1, 39)}, self.change_a_list(other)]
            edited |= self.type(file, other, dice.choice(options))
        return edited

    def referee_edits(self):
        dice, crossed = self.dice, self.group.crossed
        hers = dice.choice(rows_of(REFEREES)[: len(self.players)])
        cells = {"STR": dice.randint(5, 18)} if dice.random() < 0.3 else {}
        if dice.random() < 0.3:
            cells["Referee Notes"] = f"Secret {next(self.numbers)}"
        if crossed and dice.random() < 0.3:
            cells["HPS"] = dice.choice(["", dice.randint(1, 39)])
        if crossed and dice.random() < 0.15:
            cells |= self.award(hers)
        if crossed and dice.random() < 0.2:
            cells |= self.change_a_list(hers)
        self.type(self.referees, hers, cells)

    def wound_or_heal(self, row):
        dice = self.dice
        if not self.group.uses_hits:
            return {"HPS": "" if "HPS" in row and dice.random() < 0.4 else dice.randint(1, 39)}
        lost = HPM - row.get("HPS", HPM) + sum(row.get(HITS, ()))
        if lost > 0 and dice.random() < 0.4:
            return {HITS: [-dice.choice([lost, dice.randint(1, lost)])]}
        return {HITS: [dice.randint(1, 12) for _ in range(dice.randint(1, 2))]}

    def award(self, row):
        award = self.dice.randint(50, 900)
        return {GAINED: [award]} if self.uses_gained else {"EXPS": row["EXPS"] + award}

    def change_a_list(self, row):
        """Adds an item, removes one, or changes its count or rank."""
        column = "Equipment" if self.dice.random() < 0.8 else "Interests"
        mark, names = LISTS[column]
        items, name = items_in(row, column), self.dice.choice(names)
        if name not in items:
            items[name] = name
        elif self.dice.random() < 0.5:
            del items[name]
        else:
            items[name] = f"{name}{mark}{self.dice.randint(2, 6)}"
        return {column: "; ".join(items.values())}

    def type(self, file, row, cells):
        """Under GAINED and HITS, `cells` has only her new entries."""
        cells = {
            column: value
            for column, value in cells.items()
            if column in CELLS_FOR or value != row.get(column, "")
        }
        if not cells:
            return False
        self.now += timedelta(minutes=1)
        self.log.append(f"{file.path}: {row['Player']} {cells}")
        before, after = checked_values(row), checked_values(row | cells)
        for column in before:
            if after[column] != before[column]:
                file.edits.append(Edit(self.now, row["Player"], column, after[column], str(before[column])))
        for column in sorted(cells.keys() & CELLS_FOR.keys()):
            cells |= self.add_entries(file, row, column, cells.pop(column))
        self.workbooks.type(file.path, row["Name"], **cells)
        self.workbooks.date(file.path, self.now)
        return True

    def add_entries(self, file, row, column, new):
        """Gives the cells to type. The referee's Roster has only the total."""
        total, sign = ("EXPS", 1) if column == GAINED else ("HPS", -1)
        number, entries, cells = row.get(total, HPM), list(row.get(column, ())), {}
        if len(entries) + len(new) > CELLS_FOR[column]:  # so she types the total, and clears them
            number, entries = number + sign * sum(entries), []
            cells[total] = number
        handout = json.loads(read(file.path).memory)["handout"]
        for entry in new:
            entries.append(entry)
            file.edits.append(Edit(self.now, row["Player"], column, entry, "", (handout, number, *entries)))
        return {total: number + sign * sum(entries)} if file is self.referees else cells | {column: entries}

    # How files travel

    def copy(self, file):
        """Under a name and with a file time that say nothing."""
        path = Path(shutil.copyfile(file.path, f"game-players ({next(self.numbers)}).xlsx"))
        os.utime(path, (self.now.timestamp(),) * 2)
        self.log.append(f"{path} is a copy of {file.path}")
        return File(path, list(file.edits))

    def send(self, file):
        """Gives a copy, unless it is delayed."""
        sent = self.copy(file)
        if self.group.way == ONLINE:
            self.workbooks.date(sent.path, None)
            os.utime(sent.path, (self.now.timestamp(),) * 2)
        if self.dice.random() >= self.group.delayed:
            return [sent]
        self.on_their_way.append((self.dice.randint(1, 3), sent))
        return []

    def hold_up_the_drive(self):
        """The night's save misses the sync, and turns up later as a conflicted copy."""
        if self.as_handed_out:
            self.on_their_way.append((self.dice.randint(1, 3), self.copy(self.shared)))
            self.shared.path.write_bytes(self.as_handed_out)
            self.shared.edits.clear()

    # Syncing and checking

    def merged(self):
        rows = rows_of(REFEREES)[: len(self.players)]
        return {
            (row["Player"], column): value for row in rows for column, value in checked_values(row).items()
        }

    def sync(self, mail):
        in_place = [self.referees, self.shared] if self.on_a_drive else [self.referees]
        self.sent += [*mail, *(self.copy(file) for file in in_place[1:] if file.edits)]
        self.oracle.learn([*in_place, *mail])
        asked = {}  # the right answer for each place, or None if it was not offered

        def ask(question):
            place = question.subject.split()[1], question.item or question.column
            right = self.oracle.cells[place]
            offered = [answer for answer in question.answers if is_same(place, answer.value, right)]
            asked[place] = offered[0] if offered else None
            self.log.append(f"  asked {question} {[str(answer) for answer in question.answers]}")
            self.log.append(f"  it is {right!r}" if offered else f"  NOT OFFERED: {right!r}")
            return asked[place] or question.answers[0]

        self.log.append(f"sync {[str(file.path) for file in mail]}")
        if sheetgen.sync(REFEREES, *(file.path for file in mail), ask=ask, workers=0).files:
            for file in in_place:
                file.edits.clear()
        merged = self.merged()
        for place in merged | self.oracle.cells:
            value, right = merged.get(place), self.oracle.cells.get(place)
            could_be_right = place not in asked or asked[place]
            if could_be_right and not is_same(place, value, right):
                self.wrong.append(f"{place} is {value!r}, not {right!r}")
                self.log.append(f"  WRONG: {self.wrong[-1]}")
        self.oracle.cells = merged  # so that a wrong value counts once
        self.tally.update(syncs=1, asking=bool(asked), unanswerable=not all(asked.values()))
        self.tally["wrong"] = len(self.wrong)


@contextmanager
def new_campaign(seed, group):
    """In a folder of its own, on plain workbooks."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder), plain_workbooks() as workbooks:
        yield Campaign(seed, workbooks, group)


def play(seed, group):
    with new_campaign(seed, group) as campaign:
        return campaign.play()


def memory_sizes(way, *syncs):
    """The bytes of the referee's memory, as her workbook packs it, after these numbers of syncs."""
    with new_campaign(0, Group(way, uses_hits=True)) as campaign:
        for number in syncs:
            while campaign.tally["syncs"] < number:
                campaign.play(1)
            yield len(zlib.compress(read(Path(REFEREES)).memory.encode()))


@contextmanager
def merging_only():
    """Nothing that is typed here is an error, and nobody reads the reports. They are half of the time."""
    with (
        patch("sheetgen.sharing.waiting.finding.errors_on_pages", lambda *_: {}),
        patch("sheetgen.roster.checking._mistakes", lambda *_: []),
        patch("sheetgen.roster.checking.PersonaReader._remark_on", lambda *_: None),
        patch("sheetgen.roster.assembling._warnings_about", lambda *_: []),
        patch("sheetgen.sharing.plan.left_behind.unread_copies", lambda *_: []),
        patch("sheetgen.sharing.plan.changes.list_changes", lambda *_: []),
        patch("sheetgen.api.sync.printing", lambda *_: nullcontext()),
    ):
        yield


def tally_of(group, seeds, trace):
    """The log of each campaign that went amiss is kept in the folder `trace`."""
    tally = Counter()
    for seed in seeds:
        with merging_only():
            campaign = play(seed, group)
        tally += campaign.tally
        if trace and (campaign.wrong or campaign.tally["unanswerable"]):
            trace.mkdir(exist_ok=True)
            (trace / f"{group} {seed}.txt").write_text("\n".join(campaign.log), "utf-8")
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, default=(23000, 23120), metavar=("FIRST", "END"))
    parser.add_argument("--wounds", choices=["typed", "hits"], help="play only one way of keeping hit points")
    parser.add_argument("--trace", metavar="DIR", type=Path, help="keep the logs of those that went amiss")
    parser.add_argument("--memory", action="store_true", help="measure the memory's size instead")
    arguments = parser.parse_args()
    if arguments.memory:
        for way in WAYS:
            short, long = memory_sizes(way, 20, 200)
            print(f"The memory with {way}: {short:,} bytes after 20 syncs, {long:,} after 200.")
        return
    print("| Wounds | The group uses | Editors | Late | Syncs | That ask | No right answer | Wrong |")
    print("|---|---|---|--:|--:|--:|--:|--:|")
    ways_of_wounds = [arguments.wounds] if arguments.wounds else ["typed", "hits"]
    for wounds, delayed, crossed, way in product(ways_of_wounds, (0.0, 0.3), (False, True), WAYS):
        tally = tally_of(
            Group(way, crossed, delayed, wounds == "hits"), range(*arguments.seeds), arguments.trace
        )
        print(
            f"| {wounds} | {way} | {'several' if crossed else 'one'} | {delayed:.0%} | {tally['syncs']:,} "
            f"| {tally['asking'] / tally['syncs']:.1%} | {tally['unanswerable']} | {tally['wrong']} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
