"""A page that waits, and what the referee and its player are told of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen.problems import Problem
from sheetgen.roster.checking import IS_BLANK
from sheetgen.roster.snapshot import Record
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import NAME, PLAYER
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.versions import Version
from sheetgen.sharing.waiting import fingerprints
from sheetgen.sharing.waiting.finding import Errors


@dataclass(frozen=True, eq=False)
class WaitingPage:
    """The page of the persona `id` in `file`."""

    file: Version
    id: str
    errors: Sequence[Problem]

    @property
    def record(self) -> Record:
        """What is typed on it."""
        return self.file.records[self.id]

    @property
    def fingerprint(self) -> str:
        """See `fingerprints.fingerprint`."""
        return fingerprints.fingerprint(self.record, self.file.memory)

    @property
    def first_handout(self) -> str:
        """See `fingerprints.first_handout`."""
        return fingerprints.first_handout(self.record, self.file.memory)

    @property
    def is_as_handed_back(self) -> bool:
        """Whether an earlier sync wrote it, and nobody has typed on it since."""
        return fingerprints.is_as_handed_back(self.record, self.file.memory)

    @property
    def is_new(self) -> bool:
        """Whether she is a new persona, of whom nothing was handed out."""
        return self.id not in self.file.base

    @property
    def faulty_headers(self) -> set[str]:
        """Those of the cells that are to be mended."""
        return {_header(error) for error in self.errors}

    @property
    def advice(self) -> str:
        """For the page's top line. It names no file, and no cell, since the new page may differ."""
        sentences = ["Not taken in yet."]
        if self._blanks:
            sentences.append(f"Fill in {', '.join(map(_header, self._blanks))}.")
        if self._mistakes:
            first = self._mistakes[0]
            sentences.append(str(Problem(first.message, column=_header(first), value=first.value)))
        return " ".join(sentences)

    def warning(self, outcome: str) -> Problem:
        """Names the player, the page and each cell. `outcome` is a sentence on what becomes of it."""
        record = self.record
        texts = self.file.base.get(self.id, {}) | {
            header: contents.text_of(record.cells[header])
            for header in (PLAYER, NAME)
            if header in record.cells
        }
        whose = f"{texts[PLAYER]}'s" if PLAYER in texts else "a new"
        what = "page" if record.page else "row"
        name = f" for {texts[NAME]}" if NAME in texts else ""
        lines = [f"{whose} {what}{name} waits until it is mended. {outcome}"]
        if self._blanks:
            lines.append(f"  Not filled in: {', '.join(error.column for error in self._blanks)}.")
        lines += [f"  {replace(error, file='', row=None)}" for error in self._mistakes]
        if record.page:
            return Problem("\n".join(lines), f"{self.file.path.name}, {record.page} tab")
        return Problem("\n".join(lines), self.file.path.name, record.row)

    @property
    def _blanks(self) -> list[Problem]:
        return [error for error in self.errors if error.message.startswith(IS_BLANK)]

    @property
    def _mistakes(self) -> list[Problem]:
        return [error for error in self.errors if error not in self._blanks]


def waiting_pages(merged: Merged, errors: Errors) -> list[WaitingPage]:
    """In the order of their files."""
    return [
        WaitingPage(file, id, errors[file.path, record.row])
        for file in merged.versions
        for id, record in file.records.items()
        if record.waits
    ]


def _header(error: Problem) -> str:
    """From a column such as "STR (cell C5)". Blank if it is only "cell C5"."""
    return "" if error.column.startswith("cell ") else error.column.partition(" (cell ")[0]
