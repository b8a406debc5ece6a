"""Two folders in which to play a campaign: one of real files, and a quick one of snapshots."""

import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import sheetgen
from sheetgen.files.reading import read
from sheetgen.roster.snapshot import ID_HEADER, Record, Snapshot, digest_of
from sheetgen.rules.all_topics import FIELDS
from sheetgen.sharing.merging.assembling import roster_of
from sheetgen.sharing.merging.families import merge
from sheetgen.sharing.writing.drafting import Draft
from sheetgen.sharing.writing.renewal import Renewal
from tests.sharing.editing import retype
from tests.support.rosters import write

CSV, REFEREES, GROUPS = "game.csv", "game.xlsx", "game-players.xlsx"


def _rows(snapshot):
    return [{**record.cells, **record.own, ID_HEADER: record.id} for record in snapshot.records]


class Files:
    def start(self, rows):
        self.save(CSV, rows)
        for roster in (sheetgen.load(CSV), sheetgen.load(CSV).players()):
            sheetgen.build(roster, ".", outputs=["workbook"])

    def rows(self, name):
        return _rows(read(Path(name)))

    def save(self, name, rows):
        if name == CSV:
            write([{header: row[header] for header in row if header != ID_HEADER} for row in rows], name)
        else:
            retype(name, rows)

    def copy(self, name, to):
        shutil.copy(name, to)

    def merged(self, names, prefer):
        return [{**each.cells, **each.own} for each in sheetgen.load(*names, prefer=prefer).personas]

    def sync(self, names, prefer):
        return bool(sheetgen.sync(*names, prefer=prefer, workers=0).files)

    def all_text(self, name):
        with ZipFile(name) as archive:
            return (
                "".join(archive.read(part).decode() for part in archive.namelist()) + read(Path(name)).memory
            )


class Snapshots:
    def __init__(self):
        self._files, self._saves = {}, count()

    def start(self, rows):
        self._files[CSV] = Snapshot(Path(CSV), [])
        self.save(CSV, rows)
        snapshots = [self._files[CSV]]
        merged = merge(snapshots)
        roster = roster_of(merged)
        self._write(Draft(Path(REFEREES), roster, merged, {}))
        self._write(Draft(Path(GROUPS), roster.players(), merged, {}))

    def rows(self, name):
        return _rows(self._files[name])

    def save(self, name, rows):
        old = self._files[name]
        records = [
            Record(
                Path(name),
                number,
                {header: value for header, value in row.items() if header in FIELDS},
                {header: value for header, value in row.items() if header not in (*FIELDS, ID_HEADER)},
                live=name != CSV,
                id="" if name == CSV else row.get(ID_HEADER, ""),
            )
            for number, row in enumerate(rows, 3)
        ]
        own = list(dict.fromkeys([*old.own_columns, *(header for each in records for header in each.own)]))
        self.change(name, records=records, own_columns=own)

    def type(self, name, persona, **cells):
        rows = [row | cells if row["Name"] == persona else row for row in self.rows(name)]
        self.save(name, [{header: value for header, value in row.items() if value != ""} for row in rows])

    def change(self, name, **fields):
        old = self._files[name]
        digest = digest_of(str(next(self._saves)).encode()) if old.format else ""
        self._files[name] = replace(old, digest=digest, **fields)

    def copy(self, name, to):
        records = [replace(record, file=Path(to)) for record in self._files[name].records]
        self._files[to] = replace(self._files[name], path=Path(to), records=records)

    def merged(self, names, prefer):
        return [each.cells | each.own for each in self._merge(names, prefer).records]

    def load(self, names, prefer):
        return roster_of(self._merge(names, prefer))

    def sync(self, names, prefer):
        merged = self._merge(names, prefer)
        renewal = Renewal(roster_of(merged), merged, *merged.snapshots[:2], Path(GROUPS), [])
        if renewal.is_needed:
            self.changes = [str(each) for each in renewal.changes]
            self._write(renewal.whole)
            self._write(renewal.players)
        return renewal.is_needed

    def all_text(self, name):
        return repr([self.rows(name), self._files[name].house_rules]) + self._files[name].memory

    def _merge(self, names, prefer):
        return merge([self._files[name] for name in names], prefer and Path(prefer))

    def _write(self, new):
        roster, name = new.roster, new.path.name
        self._files[name] = Snapshot(
            new.path,
            [],
            roster.own_columns,
            roster.hidden_columns,
            format=2,
            house_rules=roster.rulebook.differences,
            plans=roster.plans,
            memory=new.memory.encode(),
        )
        self.save(
            name,
            [
                {**p.cells, **p.own, ID_HEADER: each}
                for each, p in zip(roster.ids, roster.personas, strict=True)
            ],
        )
