"""Two kinds of workbook for `sheetgen.sync` to work on: real ones, and plain ones that are far quicker.

A plain workbook is a pickled snapshot. Only the reading and writing of .xlsx and PDF files are stood in for.
"""

import os
import pickle
import re
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

import pytest

import sheetgen
from sheetgen.files.reading import read
from sheetgen.formula.evaluate import Program
from sheetgen.roster.snapshot import ID_HEADER, Record, Snapshot, digest_of
from sheetgen.roster.tidying import Tidier
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import Rulebook
from sheetgen.workbook.layout import FORMAT
from sheetgen.workbook.renewing.renew import Written
from tests.sharing import editing
from tests.support.engines import rewritten
from tests.support.rosters import write

GAINED, HITS = "Gained", "Hits"


def rows_of(path):
    """Each persona's cells as they stand in the file. Her EXPS and HPS are without her awards and hits."""
    rows = []
    for record in read(Path(path)).records:
        rows.append({**record.cells, **record.own, ID_HEADER: record.id})
        if record.gained:
            rows[-1] |= {GAINED: list(record.gained), "EXPS": record.cells["EXPS"] - sum(record.gained)}
        if record.hits:
            rows[-1] |= {HITS: list(record.hits), "HPS": record.cells["HPS"] + sum(record.hits)}
    return rows


def start(rows):
    roster = sheetgen.load(write(rows, editing.CSV))
    for part in (roster, roster.players()):
        sheetgen.build(part, ".", outputs=["workbook"])


def all_text(path):
    """But for the formula that looks for the word "secret" under Player."""
    with ZipFile(path) as archive:
        text = "".join(archive.read(part).decode() for part in archive.namelist())
    return text.replace('FIND(" secret "', "") + read(Path(path)).memory


class Real:
    def type(self, path, name, **cells):
        editing.edit(
            path, name, **{header: None if value == "" else value for header, value in cells.items()}
        )

    def date(self, path, time):
        """Says when it was saved. With None it does not say, as a download from an online sheet may not."""
        stated = "" if time is None else f"<dcterms:modified>{time:%Y-%m-%dT%H:%M:%SZ}</dcterms:modified>"
        stated = stated.replace("modified>", 'modified xmlns:dcterms="http://purl.org/dc/terms/">', 1)
        dated = rewritten(
            path, lambda xml: re.sub("<dcterms:modified.*</dcterms:modified>", stated, xml), "dated"
        )
        dated.replace(path)


class Plain:
    def __init__(self):
        self._now = 1_800_000_000

    def next_week(self):
        self._now += 7 * 24 * 3600

    def type(self, path, name, **cells):
        cells = {header.replace("_", " "): value for header, value in cells.items()}
        self.save(path, [row | cells if row["Name"] == name else row for row in rows_of(path)])

    def date(self, path, time):
        self.change(path, modified=time)

    def save(self, path, rows):
        rows = [{header: value for header, value in row.items() if value not in ("", [])} for row in rows]
        if Path(path).suffix == ".csv":
            write([{header: row[header] for header in row if header != ID_HEADER} for row in rows], path)
        else:
            records = _records(rows)
            own = [*read(Path(path)).own_columns, *(header for record in records for header in record.own)]
            self.change(path, records=records, own_columns=list(dict.fromkeys(own)))

    def change(self, path, **fields):
        """Each save is a second after the last."""
        self._now += 1
        time = datetime.fromtimestamp(self._now, UTC)
        snapshot = replace(read(Path(path)), **{"untouched": False, "modified": time} | fields)
        Path(path).write_bytes(pickle.dumps((snapshot, time)))


@contextmanager
def plain_workbooks():
    with (
        patch("sheetgen.workbook.reading.reader.read_workbook", _read),
        patch("sheetgen.files.new_workbook.write_workbook", _write),
        patch("sheetgen.api.sync._papers", return_value=()),
        patch("sheetgen.sharing.handing_out.handout.catalogue_headers", return_value=[]),
        patch.object(os, "fsync"),
        patch.object(Rulebook, "program", property(_program)),
        patch("sheetgen.roster.checking.Tidier", _tidier),
        patch("sheetgen.sharing.merge.merged.Tidier", _tidier),
    ):
        yield Plain()


def _made_once(make):
    """Compiling the rules, and indexing the catalogues, would be most of the time of each sync."""
    made = {}
    return lambda rulebook: made.get(repr(rulebook)) or made.setdefault(repr(rulebook), make(rulebook))


_program, _tidier = _made_once(lambda rulebook: Program(rulebook.columns)), _made_once(Tidier)


def _records(rows):
    """As the reader gives them. A persona with hits must have her HPS or HPM typed."""
    records = []
    for number, row in enumerate(rows, 3):
        gained, hits = tuple(row.get(GAINED, ())), tuple(row.get(HITS, ()))
        cells = {header: value for header, value in row.items() if header in FIELDS}
        ours = (*FIELDS, ID_HEADER, GAINED, HITS)
        own = {header: value for header, value in row.items() if header not in ours}
        if gained:
            cells["EXPS"] = cells.get("EXPS", 0) + sum(gained)
        if hits:
            cells["HPS"] = cells.get("HPS", cells.get("HPM")) - sum(hits)
        id = row.get(ID_HEADER, "")
        records.append(Record(Path(), number, cells, own, True, id=id, gained=gained, hits=hits))
    return records


def _read(path, data):
    snapshot, _ = pickle.loads(data)
    records = [replace(record, file=path) for record in snapshot.records]
    return replace(snapshot, path=path, records=records, digest=digest_of(data))


def _write(roster, *_, **__):
    personas = zip(roster.ids, roster.personas, strict=True)
    snapshot = Snapshot(
        Path(),
        _records([{**persona.cells, **persona.own, ID_HEADER: id} for id, persona in personas]),
        roster.own_columns,
        roster.hidden_columns,
        format=FORMAT,
        house_rules=roster.rulebook.differences,
        plans=roster.plans,
        memory=roster.memory,
        untouched=True,
    )
    return Written(pickle.dumps((snapshot, None)))


def cells(header, *paths):
    """By name, in the referee's workbook or in these files together."""
    personas = sheetgen.load(*(paths or [editing.REFEREES])).personas
    return {persona.name: {**persona.cells, **persona.own}.get(header) for persona in personas}


def sync(*copies, answers=(), **options):
    """Gives the report. It must ask just one question for each of the `answers`, which count from 1."""
    asked = []

    def ask(question):
        asked.append(question)
        assert len(asked) <= len(answers), question
        return question.answers[answers[len(asked) - 1] - 1]

    report = sheetgen.sync(editing.REFEREES, *copies, ask=ask, workers=0, **options)
    assert len(asked) == len(answers)
    report.asked = [f"{question} {' / '.join(map(str, question.answers))}" for question in asked]
    return report


def sync_choosing(words, *copies):
    """Gives the one question, and answers it with the answer that has these words."""
    asked = []

    def ask(question):
        asked.append(question)
        [answer] = [answer for answer in question.answers if words in str(answer)]
        return answer

    sheetgen.sync(editing.REFEREES, *copies, ask=ask, workers=0)
    [question] = asked
    return question


def refusal(*copies, **options):
    """The error of a sync with nobody to ask, which must have written nothing."""
    before = editing.files()
    with pytest.raises(sheetgen.SheetgenError) as caught:
        sheetgen.sync(editing.REFEREES, *copies, workers=0, **options)
    assert editing.files() == before
    return str(caught.value)
